#include "map/section_records.h"
#include "map/sections.h"

#include <string.h>

typedef struct writer {
    uint8_t *bytes;
    size_t size;
} writer;

static void put(writer *out, const void *source, size_t size)
{
    if (out->bytes)
        memcpy(out->bytes + out->size, source, size);
    out->size += size;
}

static void write_part(writer *out, const zeno_map *map, uint32_t index)
{
    const zeno_triangle_mesh *mesh = &map->parts.items[index].mesh;
    zeno_path path = map->parts.items[index].path;
    put(out, &(part_record){mesh->vertex_count, mesh->triangle_count, path.count, path.repeat}, sizeof(part_record));
    put(out, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    put(out, mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]));
    for (uint32_t i = 0; i < path.count; i++) {
        const zeno_keyframe *key = &path.keyframes[i];
        put(out, &(point_record){key->seconds, key->position, key->yaw_degrees, key->ease}, sizeof(point_record));
    }
}

static void write_entity(writer *out, const zeno_map *map, uint32_t index)
{
    const zeno_entity_state *entity = &map->entities[index];
    entity_record record = {
        .marker = entity->marker,
        .kind = entity->kind,
        .shape = entity->shape,
        .flags = (uint8_t)(entity->predicted * PREDICTED | entity->seen_by_all * SEEN_BY_ALL |
                           entity->disabled * DISABLED | entity->solid * SOLID | entity->bubble * BUBBLE),
        .extent = entity->extent,
        .vector = entity->vector,
        .color = entity->color,
        .open_to_teams = entity->open_to_teams,
        .time_scale = entity->effect.scale,
    };
    memcpy(record.fields, entity->fields, sizeof record.fields);
    memcpy(record.label, entity->label, strnlen(entity->label, sizeof record.label));
    put(out, &record, sizeof record);
}

static void write_property(writer *out, const zeno_map *map, uint32_t index)
{
    const zeno_property *property = &map->properties[index];
    property_record record = {property->marker, property->is_number, property->is_number ? property->number : 0.0};
    put(out, &record, sizeof record);
    put(out, property->key, strlen(property->key) + 1);
    put(out, property->text, strlen(property->text) + 1);
}

static void write_section(writer *out, const char *tag, const zeno_map *map, uint32_t count,
                          void (*write_item)(writer *out, const zeno_map *map, uint32_t index))
{
    if (count == 0)
        return;
    writer start = *out;
    out->size += sizeof(section_header);
    for (uint32_t i = 0; i < count; i++)
        write_item(out, map, i);
    section_header head = {.size = (uint32_t)(out->size - start.size - sizeof head), .count = count};
    memcpy(head.tag, tag, sizeof head.tag);
    put(&start, &head, sizeof head);
}

size_t zeno_map_sections_write(const zeno_map *map, uint8_t *bytes)
{
    writer out = {0};
    out.bytes = bytes;
    write_section(&out, "PART", map, map->parts.count, write_part);
    write_section(&out, "ENTS", map, map->entity_count, write_entity);
    write_section(&out, "PROP", map, map->property_count, write_property);
    return out.size;
}
