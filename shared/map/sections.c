#include "map/sections.h"

#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    PREDICTED = 1,
    SEEN_BY_ALL = 2,
    DISABLED = 4,
};

typedef struct section_header {
    char tag[4];
    uint32_t size;
    uint32_t count;
} section_header;

/* An entity's name, position and yaw are those of its marker. */
typedef struct entity_record {
    uint32_t marker;
    uint16_t kind;
    uint8_t shape;
    uint8_t flags;
    zeno_vector extent;
    zeno_vector vector;
    int32_t fields[ZENO_ENTITY_FIELDS];
    uint32_t color;
    char label[ZENO_ENTITY_TEXT_CAPACITY];
} entity_record;

/* Its key and its text follow. */
typedef struct property_record {
    uint32_t marker;
    uint32_t is_number;
    double number;
} property_record;

static_assert(sizeof(section_header) == 12 && sizeof(entity_record) == 84 && sizeof(property_record) == 16,
              "the binary form has no padding");

typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

typedef struct reader {
    const uint8_t *bytes;
    size_t left;
} reader;

static void put(writer *out, const void *source, size_t size)
{
    if (out->bytes)
        memcpy(out->bytes + out->size, source, size);
    out->size += size;
}

static void write_entity(writer *out, const zeno_map *parts, uint32_t index)
{
    const zeno_entity_state *entity = &parts->entities[index];
    entity_record record = {
        .marker = entity->marker,
        .kind = entity->kind,
        .shape = entity->shape,
        .flags =
            (uint8_t)(entity->predicted * PREDICTED | entity->seen_by_all * SEEN_BY_ALL | entity->disabled * DISABLED),
        .extent = entity->extent,
        .vector = entity->vector,
        .color = entity->color,
    };
    memcpy(record.fields, entity->fields, sizeof record.fields);
    memcpy(record.label, entity->label, strnlen(entity->label, sizeof record.label));
    put(out, &record, sizeof record);
}

static void write_property(writer *out, const zeno_map *parts, uint32_t index)
{
    const zeno_property *property = &parts->properties[index];
    property_record record = {property->marker, property->is_number, property->is_number ? property->number : 0.0};
    put(out, &record, sizeof record);
    put(out, property->key, strlen(property->key) + 1);
    put(out, property->text, strlen(property->text) + 1);
}

static void write_section(writer *out, const char *tag, const zeno_map *parts, uint32_t count,
                          void (*write_item)(writer *out, const zeno_map *parts, uint32_t index))
{
    if (count == 0)
        return;
    writer start = *out;
    out->size += sizeof(section_header);
    for (uint32_t i = 0; i < count; i++)
        write_item(out, parts, i);
    section_header head = {.size = (uint32_t)(out->size - start.size - sizeof head), .count = count};
    memcpy(head.tag, tag, sizeof head.tag);
    put(&start, &head, sizeof head);
}

size_t zeno_map_sections_write(const zeno_map *parts, uint8_t *bytes)
{
    writer out = {0};
    out.bytes = bytes;
    write_section(&out, "ENTS", parts, parts->entity_count, write_entity);
    write_section(&out, "PROP", parts, parts->property_count, write_property);
    return out.size;
}

static bool take(reader *in, void *target, size_t size)
{
    if (size > in->left)
        return false;
    memcpy(target, in->bytes, size);
    *in = (reader){in->bytes + size, in->left - size};
    return true;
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

/* These two name what is wrong, or return NULL. */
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
    };
    memcpy(entity->fields, record.fields, sizeof entity->fields);
    map->entity_count++;
    if (record.flags & ~(PREDICTED | SEEN_BY_ALL | DISABLED))
        return "flag";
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

/* A section that is not known may change how the map plays, so it is never skipped. */
bool zeno_map_sections_read(zeno_map *map, const uint8_t *bytes, size_t size, zeno_error *error)
{
    reader in = {bytes, size};
    for (size_t i = 0; i < sizeof SECTIONS / sizeof *SECTIONS; i++)
        if (in.left >= 4 && memcmp(in.bytes, SECTIONS[i].tag, 4) == 0 && !read_section(&in, &SECTIONS[i], map, error))
            return false;
    if (in.left == 0)
        return true;
    char tag[5] = "";
    char plain[sizeof tag];
    take(&in, tag, 4);
    zeno_text_copy_plain(plain, sizeof plain, tag);
    return zeno_fail(error, "the map's section \"%s\" is unknown or out of order; it may need a newer Zeno", plain);
}
