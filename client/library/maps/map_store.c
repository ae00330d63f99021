#include "library/maps/maps.h"

#include "library/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The oldest files go when the directory holds more than this. */
#define MOST_CACHE_BYTES (UINT64_C(512) << 20)

typedef struct stored_map {
    struct stored_map *next;
    zeno_map *map;
    uint32_t users;
} stored_map;

struct zeno_map_store {
    stored_map *first;
    char directory[]; /* empty for none */
};

zeno_map_store *zeno_map_store_create(const char *directory)
{
    size_t length = directory != NULL ? strlen(directory) : 0;
    zeno_map_store *store = calloc(1, sizeof *store + length + 1);
    if (store != NULL && length > 0)
        memcpy(store->directory, directory, length + 1);
    return store;
}

static void drop_maps(zeno_map_store *store, bool also_those_in_use)
{
    for (stored_map **link = &store->first; *link != NULL;) {
        stored_map *stored = *link;
        if (stored->users > 0 && !also_those_in_use) {
            link = &stored->next;
            continue;
        }
        *link = stored->next;
        zeno_map_destroy(stored->map);
        free(stored);
    }
}

void zeno_map_store_destroy(zeno_map_store *store)
{
    if (store != NULL)
        drop_maps(store, true);
    free(store);
}

zeno_map_file_name zeno_map_file_name_of(const uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    zeno_map_file_name name;
    for (size_t i = 0; i < ZENO_MAP_HASH_SIZE; i++)
        (void)snprintf(name.text + 2 * i, sizeof name.text - 2 * i, "%02x.zmap", hash[i]);
    return name;
}

static const zeno_map *find_in_memory(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    for (stored_map *stored = store->first; stored != NULL; stored = stored->next) {
        if (memcmp(stored->map->hash, hash, ZENO_MAP_HASH_SIZE) == 0) {
            stored->users++;
            return stored->map;
        }
    }
    return NULL;
}

static const zeno_map *decode_and_keep(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE],
                                       const uint8_t *bytes, size_t size, zeno_error *error)
{
    zeno_map *map = zeno_map_decode(bytes, size, error);
    if (map == NULL)
        return NULL;
    bool is_the_one = memcmp(map->hash, hash, ZENO_MAP_HASH_SIZE) == 0;
    stored_map *stored = is_the_one ? malloc(sizeof *stored) : NULL;
    if (stored == NULL) {
        zeno_fail(error, "%s", is_the_one ? "out of memory" : "it is not the map that was announced");
        zeno_map_destroy(map);
        return NULL;
    }
    drop_maps(store, false);
    *stored = (stored_map){store->first, map, 1};
    store->first = stored;
    return map;
}

const zeno_map *zeno_map_store_find(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    const zeno_map *map = find_in_memory(store, hash);
    zeno_file file;
    if (map != NULL || store->directory[0] == '\0' ||
        !zeno_platform_read_file(store->directory, zeno_map_file_name_of(hash).text, ZENO_MAP_MOST_BYTES, &file))
        return map;
    zeno_error ignored; /* A damaged file is downloaded again. */
    map = decode_and_keep(store, hash, (const uint8_t *)file.bytes, file.size, &ignored);
    free(file.bytes);
    return map;
}

const zeno_map *zeno_map_store_add(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE], const uint8_t *bytes,
                                   size_t size, zeno_error *error)
{
    const zeno_map *map = find_in_memory(store, hash);
    if (map != NULL)
        return map;
    map = decode_and_keep(store, hash, bytes, size, error);
    if (map != NULL && store->directory[0] != '\0') {
        zeno_platform_trim_directory(store->directory, zeno_map_file_name_of(hash).text, MOST_CACHE_BYTES - size);
        (void)zeno_platform_write_file(store->directory, zeno_map_file_name_of(hash).text, bytes, size);
    }
    return map;
}

void zeno_map_store_release(zeno_map_store *store, const zeno_map *map)
{
    for (stored_map *stored = store->first; stored != NULL; stored = stored->next)
        stored->users -= stored->map == map;
}
