#include "map/map.h"

#include "base/text.h"
#include "map/sections.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

typedef enum array {
    VERTICES,
    TRIANGLES,
    SPAWNS,
    MARKERS,
    ARRAY_COUNT,
} array;

typedef struct header {
    uint8_t magic[8];
    uint32_t version;
    uint32_t counts[ARRAY_COUNT];
} header;

/* A map's arrays point straight into its binary form, so memory must have the layout that docs/maps.md gives. */
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the binary form is little-endian");
static_assert(sizeof(header) == 28 && sizeof(zeno_vector) == 12 && sizeof(zeno_spawn) == 16 &&
                  sizeof(zeno_marker) == 80,
              "the binary form has no padding");

/* The first byte is not text, and the rest is spoiled by any conversion of line ends. */
static const uint8_t MAGIC[8] = {0x89, 'Z', 'M', 'A', 'P', '\r', '\n', 0x1A};

static const struct {
    const char *name;
    size_t item_size;
    uint32_t most;
} ARRAYS[ARRAY_COUNT] = {
    {"vertices", sizeof(zeno_vector), ZENO_MAP_MOST_VERTICES},
    {"triangles", 3 * sizeof(uint32_t), ZENO_MAP_MOST_TRIANGLES},
    {"spawns", sizeof(zeno_spawn), ZENO_MAP_MOST_SPAWNS},
    {"markers", sizeof(zeno_marker), ZENO_MAP_MOST_MARKERS + ZENO_MAP_MOST_ENTITIES},
};

/* At ARRAY_COUNT, version 1 has its checksum, and version 2 the size of its sections. */
static size_t offset_of(const header *head, array wanted)
{
    size_t offset = sizeof(header);
    for (array i = VERTICES; i < wanted; i++)
        offset += head->counts[i] * ARRAYS[i].item_size;
    return offset;
}

static size_t sections_offset(const header *head)
{
    return offset_of(head, ARRAY_COUNT) + (head->version > 1 ? sizeof(uint32_t) : 0);
}

static bool check_counts(const header *head, zeno_error *error)
{
    for (array i = VERTICES; i < ARRAY_COUNT; i++)
        if (head->counts[i] > ARRAYS[i].most)
            return zeno_fail(error, "the map has %u %s; the most is %u", head->counts[i], ARRAYS[i].name,
                             ARRAYS[i].most);
    return true;
}

static bool check_place(const char *what, uint32_t index, zeno_vector place, float yaw_degrees, zeno_error *error)
{
    const float most = ZENO_MAP_MOST_METRES;
    if (!(fabsf(place.x) <= most && fabsf(place.y) <= most && fabsf(place.z) <= most))
        return zeno_fail(error, "%s %u is at [%g, %g, %g]; each coordinate must be from %d to %d", what, index,
                         (double)place.x, (double)place.y, (double)place.z, -ZENO_MAP_MOST_METRES,
                         ZENO_MAP_MOST_METRES);
    if (!(fabsf(yaw_degrees) <= 360.0f))
        return zeno_fail(error, "%s %u has a yaw of %g; it must be from -360 to 360", what, index, (double)yaw_degrees);
    return true;
}

static bool check_marker(const zeno_marker *marker, uint32_t index, zeno_error *error)
{
    size_t length = strnlen(marker->name, sizeof marker->name);
    if (length == 0 || length == sizeof marker->name || !zeno_text_is_plain(marker->name, length))
        return zeno_fail(error, "marker %u has a bad name; it must be 1 to %d bytes of plain UTF-8 text", index,
                         ZENO_MARKER_NAME_CAPACITY - 1);
    return check_place("marker", index, marker->position, marker->yaw_degrees, error);
}

static bool check_mesh(const zeno_triangle_mesh *mesh, zeno_error *error)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!check_place("vertex", i, mesh->vertices[i], 0.0f, error))
            return false;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return zeno_fail(error, "triangle %u uses vertex %u, but there are only %u", i / 3, mesh->indices[i],
                             mesh->vertex_count);
    return true;
}

static bool check_contents(const zeno_map *map, zeno_error *error)
{
    if (!check_mesh(&map->mesh, error))
        return false;
    for (uint32_t i = 0; i < map->spawn_count; i++)
        if (!check_place("spawn", i, map->spawns[i].position, map->spawns[i].yaw_degrees, error))
            return false;
    for (uint32_t i = 0; i < map->marker_count; i++)
        if (!check_marker(&map->markers[i], i, error))
            return false;
    return true;
}

static void compute_hash(const uint8_t *bytes, size_t size, uint8_t hash[ZENO_MAP_HASH_SIZE])
{
    /* Here this only selects the fastest BLAKE2b; the hash is the same if it fails. */
    int status = sodium_init();
    (void)status;
    crypto_generichash(hash, ZENO_MAP_HASH_SIZE, bytes, size, NULL, 0);
}

/* One block holds the map and then its binary form, which is left for the caller to fill in. */
static zeno_map *allocate(const header *head, size_t size, zeno_error *error)
{
    if (size > ZENO_MAP_MOST_BYTES) {
        zeno_fail(error, "the map takes %zu bytes; the most is %d", size, ZENO_MAP_MOST_BYTES);
        return NULL;
    }
    zeno_map *map = calloc(1, sizeof *map + size);
    if (!map) {
        zeno_fail(error, "out of memory for a map of %zu bytes", size);
        return NULL;
    }
    map->bytes = (const uint8_t *)(map + 1);
    map->size = size;
    map->mesh.vertices = (const void *)(map->bytes + offset_of(head, VERTICES));
    map->mesh.vertex_count = head->counts[VERTICES];
    map->mesh.indices = (const void *)(map->bytes + offset_of(head, TRIANGLES));
    map->mesh.triangle_count = head->counts[TRIANGLES];
    map->spawns = (const void *)(map->bytes + offset_of(head, SPAWNS));
    map->spawn_count = head->counts[SPAWNS];
    map->markers = (const void *)(map->bytes + offset_of(head, MARKERS));
    map->marker_count = head->counts[MARKERS];
    return map;
}

static bool read_sections(zeno_map *map, const header *head, zeno_error *error)
{
    size_t start = sections_offset(head);
    if (!zeno_map_sections_read(map, map->bytes + start, map->size - ZENO_MAP_HASH_SIZE - start, error))
        return false;
    uint32_t count = map->marker_count - map->entity_count;
    return count <= ZENO_MAP_MOST_MARKERS ||
           zeno_fail(error, "the map has %u markers; the most is %d", count, ZENO_MAP_MOST_MARKERS);
}

static bool build_collision(const zeno_triangle_mesh *mesh, zeno_collision **collision, zeno_error *error)
{
    *collision = zeno_collision_create(mesh, ZENO_SIMD_BEST);
    return *collision || zeno_fail(error, "out of memory for %u triangles", mesh->triangle_count);
}

static bool finish_mover(zeno_map *map, zeno_entity_state *entity, zeno_error *error)
{
    zeno_part *part = &map->parts.items[entity->part];
    if (!check_mesh(&part->mesh, error) || !build_collision(&part->mesh, &part->collision, error))
        return false;
    zeno_bounds own = zeno_entity_own_bounds(entity, map->parts);
    entity->extent = zeno_vector_subtract(own.most, own.least);
    return !zeno_entity_fault(entity) || zeno_fail(error, "it is over %g m across", (double)ZENO_MOST_ENTITY_EXTENT);
}

static bool finish_movers(zeno_map *map, zeno_error *error)
{
    for (uint32_t i = 0; i < map->entity_count; i++)
        if (map->entities[i].shape == ZENO_SHAPE_PART && !finish_mover(map, &map->entities[i], error))
            return zeno_fail_at(error, "mover \"%s\"", map->entities[i].name);
    return true;
}

static zeno_map *finish(zeno_map *map, const header *head, zeno_error *error)
{
    memcpy(map->hash, map->bytes + map->size - ZENO_MAP_HASH_SIZE, ZENO_MAP_HASH_SIZE);
    if (check_contents(map, error) && read_sections(map, head, error) && finish_movers(map, error) &&
        build_collision(&map->mesh, &map->collision, error))
        return map;
    zeno_map_destroy(map);
    return NULL;
}

bool zeno_map_is_binary(const uint8_t *bytes, size_t size)
{
    const size_t telling = 5; /* A file with spoiled line ends is still meant as a map. */
    return size > 0 && memcmp(bytes, MAGIC, size < telling ? size : telling) == 0;
}

static bool check_frame(const uint8_t *bytes, size_t size, header *head, zeno_error *error)
{
    if (!zeno_map_is_binary(bytes, size))
        return zeno_fail(error, "this is not a Zeno map: it does not start as a .zmap file does");
    if (size < sizeof *head)
        return zeno_fail(error, "the map is cut short: %zu bytes do not hold its header", size);
    memcpy(head, bytes, sizeof *head);
    if (memcmp(head->magic, MAGIC, sizeof MAGIC) != 0)
        return zeno_fail(error, "the map is corrupt: its signature is spoiled, as happens when it is copied as text");
    if (head->version == 0 || head->version > ZENO_MAP_FORMAT_VERSION)
        return zeno_fail(error, "the map has format version %u; this program reads versions 1 to %d", head->version,
                         ZENO_MAP_FORMAT_VERSION);
    if (!check_counts(head, error))
        return false;

    uint32_t sections_size = 0;
    if (head->version > 1 && size >= sections_offset(head))
        memcpy(&sections_size, bytes + offset_of(head, ARRAY_COUNT), sizeof sections_size);
    uint64_t whole_size = (uint64_t)sections_offset(head) + sections_size + ZENO_MAP_HASH_SIZE;
    if (size != whole_size)
        return zeno_fail(error, "the map is %s: it has %zu bytes where its header calls for %llu",
                         size < whole_size ? "cut short" : "too long", size, (unsigned long long)whole_size);
    size_t checked_size = size - ZENO_MAP_HASH_SIZE;
    uint8_t hash[ZENO_MAP_HASH_SIZE];
    compute_hash(bytes, checked_size, hash);
    if (memcmp(hash, bytes + checked_size, sizeof hash) != 0)
        return zeno_fail(error, "the map is corrupt: its checksum does not match");
    return true;
}

zeno_map *zeno_map_decode(const uint8_t *bytes, size_t size, zeno_error *error)
{
    header head = {0};
    zeno_map *map = check_frame(bytes, size, &head, error) ? allocate(&head, size, error) : NULL;
    if (!map)
        return NULL;
    memcpy(map + 1, bytes, size);
    return finish(map, &head, error);
}

/* Whatever follows a name's NUL would otherwise change the hash. */
static void clear_name_tails(uint8_t *markers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        char *name = (char *)markers + i * sizeof(zeno_marker);
        size_t length = strnlen(name, ZENO_MARKER_NAME_CAPACITY);
        memset(name + length, 0, ZENO_MARKER_NAME_CAPACITY - length);
    }
}

zeno_map *zeno_map_assemble(const zeno_map *contents, zeno_error *error)
{
    const zeno_triangle_mesh *mesh = &contents->mesh;
    size_t sections_size = zeno_map_sections_write(contents, NULL);
    header head = {.version = sections_size > 0 ? 2 : 1,
                   .counts = {mesh->vertex_count, mesh->triangle_count, contents->spawn_count, contents->marker_count}};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    size_t checked_size = sections_offset(&head) + sections_size;
    zeno_map *map = check_counts(&head, error) ? allocate(&head, checked_size + ZENO_MAP_HASH_SIZE, error) : NULL;
    if (!map)
        return NULL;

    uint8_t *bytes = (uint8_t *)(map + 1);
    const void *sources[ARRAY_COUNT] = {mesh->vertices, mesh->indices, contents->spawns, contents->markers};
    memcpy(bytes, &head, sizeof head);
    for (array i = VERTICES; i < ARRAY_COUNT; i++)
        if (head.counts[i] > 0)
            memcpy(bytes + offset_of(&head, i), sources[i], head.counts[i] * ARRAYS[i].item_size);
    clear_name_tails(bytes + offset_of(&head, MARKERS), contents->marker_count);
    if (sections_size > 0)
        memcpy(bytes + offset_of(&head, ARRAY_COUNT), &(uint32_t){(uint32_t)sections_size}, sizeof(uint32_t));
    zeno_map_sections_write(contents, bytes + sections_offset(&head));
    compute_hash(bytes, checked_size, bytes + checked_size);
    return finish(map, &head, error);
}

zeno_map *zeno_map_create(const zeno_triangle_mesh *mesh, const zeno_spawn *spawns, uint32_t spawn_count,
                          const zeno_marker *markers, uint32_t marker_count, zeno_error *error)
{
    zeno_map contents = {
        .mesh = *mesh, .spawns = spawns, .spawn_count = spawn_count, .markers = markers, .marker_count = marker_count};
    return zeno_map_assemble(&contents, error);
}

void zeno_map_destroy(zeno_map *map)
{
    if (!map)
        return;
    zeno_collision_destroy(map->collision);
    for (uint32_t i = 0; i < map->parts.count; i++)
        zeno_collision_destroy(map->parts.items[i].collision);
    free(map->keyframes);
    free(map->parts.items);
    free(map->entities);
    free(map->properties);
    free(map);
}

const zeno_property *zeno_map_properties_of(const zeno_map *map, uint32_t marker, uint32_t *count)
{
    uint32_t first = 0;
    for (uint32_t end = map->property_count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (map->properties[middle].marker < marker)
            first = middle + 1;
        else
            end = middle;
    }
    for (*count = 0; first + *count < map->property_count && map->properties[first + *count].marker == marker;)
        ++*count;
    return *count > 0 ? &map->properties[first] : NULL;
}

const zeno_property *zeno_map_find_property(const zeno_map *map, uint32_t marker, const char *key)
{
    uint32_t count;
    const zeno_property *properties = zeno_map_properties_of(map, marker, &count);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(properties[i].key, key) == 0)
            return &properties[i];
    return NULL;
}
