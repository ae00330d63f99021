#include "map/sections.h"

#include "base/text.h"
#include "map/section_records.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const uint8_t *bytes;
    size_t left;
} reader;

/* Returns the items where they lie, or NULL if there are too few. */
static const void *take_array(reader *in, uint32_t count, size_t item_size)
{
    const uint8_t *items = in->bytes;
    if (count > in->left / item_size)
        return NULL;
    *in = (reader){items + count * item_size, in->left - count * item_size};
    return items;
}

static bool take(reader *in, void *target, size_t size)
{
    const void *source = take_array(in, 1, size);
    return source && memcpy(target, source, size);
}

/* NULL unless it is plain text that ends within `capacity` bytes. */
static const char *take_text(reader *in, size_t capacity)
{
    const char *text = (const char *)in->bytes;
    size_t room = capacity < in->left ? capacity : in->left;
    size_t length = strnlen(text, room);
    if (length == room || !zeno_text_is_plain(text, length))
        return NULL;
    *in = (reader){in->bytes + length + 1, in->left - length - 1};
    return text;
}

static bool copy_text(char target[ZENO_ENTITY_TEXT_CAPACITY], const char *source)
{
    const char *text = take_text(&(reader){(const uint8_t *)source, SIZE_MAX}, ZENO_ENTITY_TEXT_CAPACITY);
    return text && memcpy(target, text, strlen(text) + 1);
}

/* These name what is wrong, or return NULL. */
static const char *read_path(reader *in, const part_record *record, zeno_map *map, zeno_path *path)
{
    if (record->point_count > ZENO_MAP_MOST_PATH_POINTS || record->repeat > (record->point_count > 0))
        return "path";
    if (record->point_count == 0)
        return NULL;
    /* No more points can follow than fit in the rest of the section. */
    if (!map->keyframes && !(map->keyframes = calloc(in->left / sizeof(point_record) + 1, sizeof *map->keyframes)))
        return "path, for which there is no memory";
    zeno_keyframe *keys = &map->keyframes[map->keyframe_count];
    map->keyframe_count += record->point_count;
    *path = (zeno_path){keys, record->point_count, record->repeat};
    for (uint32_t i = 0; i < path->count; i++) {
        point_record point;
        if (!take(in, &point, sizeof point))
            return "size";
        keys[i] = (zeno_keyframe){point.seconds, point.position, point.yaw_degrees, point.ease};
        if (point.ease > 1 || zeno_path_fault(*path, i) || zeno_map_reach(point.position) > ZENO_MAP_MOST_METRES)
            return "point in its path";
    }
    return NULL;
}

/* Parts come first and hold only multiples of four bytes, so their meshes are aligned. */
static const char *read_part(reader *in, zeno_map *map, void *items)
{
    zeno_part *part = (zeno_part *)items + map->parts.count++;
    map->parts.items = items;
    part_record record;
    if (!take(in, &record, sizeof record))
        return "size";
    part->mesh.vertices = take_array(in, record.vertex_count, sizeof(zeno_vector));
    part->mesh.vertex_count = record.vertex_count;
    part->mesh.indices = take_array(in, record.triangle_count, sizeof(uint32_t[3]));
    part->mesh.triangle_count = record.triangle_count;
    if (!part->mesh.vertices || !part->mesh.indices || record.triangle_count == 0)
        return "size";
    return read_path(in, &record, map, &part->path);
}

static const char *read_entity(reader *in, zeno_map *map, void *items)
{
    zeno_entity_state *entity = (zeno_entity_state *)items + map->entity_count;
    map->entities = items;
    entity_record record;
    if (!take(in, &record, sizeof record))
        return "size";
    if (record.marker >= map->marker_count || (map->entity_count > 0 && record.marker <= entity[-1].marker))
        return "marker";
    const zeno_marker *marker = &map->markers[record.marker];
    *entity = (zeno_entity_state){
        .kind = record.kind,
        .shape = record.shape,
        .predicted = record.flags & PREDICTED,
        .seen_by_all = record.flags & SEEN_BY_ALL,
        .disabled = record.flags & DISABLED,
        .carrier = ZENO_NO_PLAYER,
        .position = marker->position,
        .extent = record.extent,
        .yaw_degrees = marker->yaw_degrees,
        .vector = record.vector,
        .color = record.color,
        .marker = (uint16_t)record.marker,
        .solid = record.flags & SOLID,
        .bubble = record.flags & BUBBLE,
        .open_to_teams = record.open_to_teams,
    };
    if (entity->bubble)
        entity->effect = (zeno_time_effect){.end = ZENO_NEVER, .scale = record.time_scale, .caster = ZENO_NO_PLAYER};
    memcpy(entity->fields, record.fields, sizeof entity->fields);
    map->entity_count++;
    if (record.flags & ~(PREDICTED | SEEN_BY_ALL | DISABLED | SOLID | BUBBLE) ||
        (record.open_to_teams != 0 && !entity->solid))
        return "flag";
    if (record.time_scale != entity->effect.scale)
        return "time_scale";
    if (!copy_text(entity->name, marker->name))
        return "name";
    return copy_text(entity->label, record.label) ? zeno_entity_fault(entity) : "label";
}

static const char *read_property(reader *in, zeno_map *map, void *items)
{
    uint32_t index = map->property_count++;
    zeno_property *property = (zeno_property *)items + index;
    map->properties = items;
    property_record record;
    if (!take(in, &record, sizeof record))
        return "size";
    *property = (zeno_property){record.marker, .is_number = record.is_number, .number = record.number};
    if (record.marker >= map->marker_count || (index > 0 && record.marker < property[-1].marker))
        return "marker";
    if (index >= ZENO_MARKER_MOST_PROPERTIES && property[-ZENO_MARKER_MOST_PROPERTIES].marker == record.marker)
        return "marker, which has too many properties";
    if (record.is_number > 1 || !(record.is_number ? isfinite(record.number) : record.number == 0.0))
        return "number";
    property->key = take_text(in, ZENO_PROPERTY_KEY_CAPACITY);
    const char *earlier = index > 0 && property[-1].marker == record.marker ? property[-1].key : "";
    if (!property->key || strcmp(property->key, earlier) <= 0)
        return "key";
    property->text = take_text(in, ZENO_PROPERTY_TEXT_CAPACITY);
    return property->text ? NULL : "text";
}

typedef struct section {
    const char *tag, *item_name;
    uint32_t most;
    size_t item_size;
    const char *(*read_item)(reader *in, zeno_map *map, void *items); /* first gives `items` to the map */
} section;

/* In the order of the binary form. */
static const section SECTIONS[] = {
    {"PART", "part", ZENO_MAP_MOST_ENTITIES, sizeof(zeno_part), read_part},
    {"ENTS", "entity", ZENO_MAP_MOST_ENTITIES, sizeof(zeno_entity_state), read_entity},
    {"PROP", "property", ZENO_MAP_MOST_PROPERTIES, sizeof(zeno_property), read_property},
};

static bool read_section(reader *in, const section *kind, zeno_map *map, zeno_error *error)
{
    section_header head;
    if (!take(in, &head, sizeof head) || head.size > in->left)
        return zeno_fail(error, "the map's section %s is cut short", kind->tag);
    if (head.count == 0 || head.count > kind->most)
        return zeno_fail(error, "the map's section %s has %u items; it must have from 1 to %u", kind->tag, head.count,
                         kind->most);
    reader content = {in->bytes, head.size};
    *in = (reader){in->bytes + head.size, in->left - head.size};
    void *items = calloc(head.count, kind->item_size);
    if (!items)
        return zeno_fail(error, "out of memory for the map's section %s", kind->tag);
    uint32_t index = 0;
    do {
        const char *fault = kind->read_item(&content, map, items);
        if (fault)
            return zeno_fail(error, "%s %u has a bad %s", kind->item_name, index, fault);
    } while (++index < head.count);
    return content.left == 0 || zeno_fail(error, "the map's section %s is longer than its items", kind->tag);
}

static bool match_parts_to_movers(zeno_map *map, zeno_error *error)
{
    uint16_t count = 0;
    uint64_t vertex_count = map->mesh.vertex_count;
    uint64_t triangle_count = map->mesh.triangle_count;
    for (uint32_t i = 0; i < map->entity_count; i++) {
        zeno_entity_state *entity = &map->entities[i];
        if (entity->shape != ZENO_SHAPE_PART)
            continue;
        if (count == map->parts.count)
            return zeno_fail(error, "entity %u is a mover with no part", i);
        if (zeno_parts_have_name((zeno_parts){map->parts.items, count}, entity->name))
            return zeno_fail(error, "two movers are named \"%s\"", entity->name);
        entity->part = count++;
        zeno_part *part = &map->parts.items[entity->part];
        memcpy(part->name, entity->name, sizeof part->name);
        vertex_count += part->mesh.vertex_count;
        triangle_count += part->mesh.triangle_count;
    }
    if (vertex_count > ZENO_MAP_MOST_VERTICES || triangle_count > ZENO_MAP_MOST_TRIANGLES)
        return zeno_fail(error, "with its movers, the map has over %d vertices or %d triangles", ZENO_MAP_MOST_VERTICES,
                         ZENO_MAP_MOST_TRIANGLES);
    return count == map->parts.count || zeno_fail(error, "part %u belongs to no mover", count);
}

/* A section that is not known may change how the map plays, so it is never skipped. */
bool zeno_map_sections_read(zeno_map *map, const uint8_t *bytes, size_t size, zeno_error *error)
{
    reader in = {bytes, size};
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS; i++)
        if (in.left >= 4 && memcmp(in.bytes, SECTIONS[i].tag, 4) == 0 && !read_section(&in, &SECTIONS[i], map, error))
            return false;
    if (in.left == 0)
        return match_parts_to_movers(map, error);
    char tag[5] = "";
    char plain[sizeof tag];
    take(&in, tag, 4);
    zeno_text_copy_plain(plain, sizeof plain, tag);
    return zeno_fail(error, "the map's section \"%s\" is unknown or out of order; it may need a newer Zeno", plain);
}
