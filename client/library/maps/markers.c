/* A map's markers and their properties in the public types, for clients and replays. */
#include "library/maps/maps.h"

#include "base/sized.h"

bool zeno_marker_get(const zeno_map *map, uint32_t index, zeno_client_marker *marker)
{
    if (map == NULL || index >= map->marker_count)
        return false;
    const zeno_marker *source = &map->markers[index];
    zeno_client_marker found = {
        .name = source->name, .position = zeno_xyz_of_vector(source->position), .yaw_degrees = source->yaw_degrees};
    zeno_map_properties_of(map, index, &found.property_count);
    return zeno_sized_copy(marker, &found, sizeof found);
}

static bool copy_property(const zeno_property *source, zeno_client_property *property)
{
    zeno_client_property found = {
        .key = source->key, .text = source->text, .is_number = source->is_number, .number = source->number};
    return zeno_sized_copy(property, &found, sizeof found);
}

bool zeno_marker_get_property(const zeno_map *map, uint32_t marker, uint32_t index, zeno_client_property *property)
{
    uint32_t count = 0;
    const zeno_property *first = map != NULL ? zeno_map_properties_of(map, marker, &count) : NULL;
    return index < count && copy_property(&first[index], property);
}

bool zeno_marker_find_property(const zeno_map *map, uint32_t marker, const char *key, zeno_client_property *property)
{
    const zeno_property *found = map != NULL && key != NULL ? zeno_map_find_property(map, marker, key) : NULL;
    return found != NULL && copy_property(found, property);
}
