#include "library/maps/maps.h"

#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "base/thread.h"
#include "library/platform/background.h"
#include "library/platform/platform.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The oldest files go when the directory holds more than this. */
#define MOST_CACHE_BYTES (UINT64_C(512) << 20)

/* The store and the loader each hold it, and the last to let go frees it. So nothing ever waits for a loader. */
struct zeno_stored_map {
    zeno_stored_map *next;
    atomic_uint users; /* rises only under the store's mutex */
    uint8_t hash[ZENO_MAP_HASH_SIZE];
    atomic_int holders;
    atomic_bool is_loading;

    /* These are the loader's while it is loading. */
    zeno_stored_map *evicted; /* freeing a large map takes a while too */
    uint8_t *download;
    size_t download_size;
    zeno_map *map;
    zeno_error error;
    char directory[];
};

struct zeno_map_store {
    zeno_mutex mutex; /* for the list */
    zeno_stored_map *first;
    char directory[]; /* empty for none */
};

zeno_map_store *zeno_map_store_create(const char *directory)
{
    size_t length = directory != NULL ? strlen(directory) : 0;
    zeno_map_store *store = calloc(1, sizeof *store + length + 1);
    if (store == NULL)
        return NULL;
    store->mutex = (zeno_mutex)ZENO_MUTEX_INITIALIZER;
    if (length > 0)
        memcpy(store->directory, directory, length + 1);
    return store;
}

static void let_go(zeno_stored_map *stored)
{
    if (atomic_fetch_sub(&stored->holders, 1) > 1)
        return;
    zeno_map_destroy(stored->map);
    free(stored);
}

static void let_go_of_list(zeno_stored_map *first)
{
    while (first != NULL) {
        zeno_stored_map *next = first->next;
        let_go(first);
        first = next;
    }
}

void zeno_map_store_destroy(zeno_map_store *store)
{
    if (store != NULL)
        let_go_of_list(store->first);
    free(store);
}

zeno_map_file_name zeno_map_file_name_of(const uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    zeno_map_file_name name;
    for (size_t i = 0; i < ZENO_MAP_HASH_SIZE; i++)
        (void)snprintf(name.text + 2 * i, sizeof name.text - 2 * i, "%02x.zmap", hash[i]);
    return name;
}

static void decode(zeno_stored_map *stored, const uint8_t *bytes, size_t size)
{
    stored->map = zeno_map_decode(bytes, size, &stored->error);
    if (stored->map == NULL || memcmp(stored->map->hash, stored->hash, ZENO_MAP_HASH_SIZE) == 0)
        return;
    zeno_fail(&stored->error, "it is not the map that was announced");
    zeno_map_destroy(stored->map);
    stored->map = NULL;
}

static void load(void *context)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    zeno_stored_map *stored = context;
    zeno_map_file_name name = zeno_map_file_name_of(stored->hash);
    let_go_of_list(stored->evicted);
    zeno_file file;
    if (stored->download != NULL) {
        decode(stored, stored->download, stored->download_size);
        bool has_store = atomic_load(&stored->holders) > 1;
        if (stored->map != NULL && stored->directory[0] != '\0' && has_store) {
            zeno_platform_trim_directory(stored->directory, name.text, MOST_CACHE_BYTES - stored->download_size);
            (void)zeno_platform_write_file(stored->directory, name.text, stored->download, stored->download_size);
        }
        free(stored->download);
    } else if (zeno_platform_read_file(stored->directory, name.text, ZENO_MAP_MOST_BYTES, &file)) {
        decode(stored, (const uint8_t *)file.bytes, file.size);
        free(file.bytes);
    }
    atomic_store(&stored->is_loading, false);
    let_go(stored);
}

/* One that is still loading stays, so that a server cannot start the same load again and again. */
static zeno_stored_map *take_unused(zeno_map_store *store)
{
    zeno_stored_map *unused = NULL;
    for (zeno_stored_map **link = &store->first; *link != NULL;) {
        zeno_stored_map *stored = *link;
        if (atomic_load(&stored->users) > 0 || zeno_stored_map_is_loading(stored)) {
            link = &stored->next;
            continue;
        }
        *link = stored->next;
        stored->next = unused;
        unused = stored;
    }
    return unused;
}

static zeno_stored_map *share(const zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    for (zeno_stored_map *stored = store->first; stored != NULL; stored = stored->next) {
        if (memcmp(stored->hash, hash, ZENO_MAP_HASH_SIZE) == 0 &&
            (zeno_stored_map_is_loading(stored) || stored->map != NULL)) {
            atomic_fetch_add(&stored->users, 1);
            return stored;
        }
    }
    return NULL;
}

static zeno_stored_map *add(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE], uint8_t **download,
                            size_t size)
{
    size_t length = strlen(store->directory);
    zeno_stored_map *stored = *download != NULL || length > 0 ? calloc(1, sizeof *stored + length + 1) : NULL;
    if (stored == NULL)
        return NULL;
    atomic_init(&stored->users, 1);
    memcpy(stored->hash, hash, ZENO_MAP_HASH_SIZE);
    atomic_init(&stored->holders, 2);
    atomic_init(&stored->is_loading, true);
    stored->evicted = take_unused(store);
    stored->download = *download;
    stored->download_size = size;
    *download = NULL;
    memcpy(stored->directory, store->directory, length + 1);
    stored->next = store->first;
    store->first = stored;
    return stored;
}

zeno_stored_map *zeno_map_store_obtain(zeno_map_store *store, const uint8_t hash[ZENO_MAP_HASH_SIZE],
                                       uint8_t **download, size_t size, bool in_background)
{
    zeno_mutex_lock(&store->mutex);
    zeno_stored_map *shared = share(store, hash);
    zeno_stored_map *stored = shared != NULL ? shared : add(store, hash, download, size);
    zeno_mutex_unlock(&store->mutex);
    if (stored == shared)
        return stored;
    if (stored->download == NULL)
        zeno_platform_expect_file(stored->directory, zeno_map_file_name_of(hash).text);
    if (!in_background || !zeno_background_start(load, stored))
        load(stored);
    return stored;
}

bool zeno_stored_map_is_loading(const zeno_stored_map *stored)
{
    return atomic_load(&stored->is_loading);
}

const zeno_map *zeno_stored_map_get(const zeno_stored_map *stored, zeno_error *error)
{
    *error = stored->error;
    return stored->map;
}

void zeno_stored_map_release(zeno_stored_map *stored)
{
    if (stored != NULL)
        atomic_fetch_sub(&stored->users, 1);
}
