#include "map/map_warnings.h"

static const char *doubt_about(zeno_path path)
{
    if (!path.repeat || path.count == 0)
        return NULL;
    if (path.count == 1)
        return "has only one point, so it never moves";
    const zeno_keyframe *first = path.keyframes;
    const zeno_keyframe *last = &path.keyframes[path.count - 1];
    bool is_closed = first->position.x == last->position.x && first->position.y == last->position.y &&
                     first->position.z == last->position.z &&
                     fmod((double)last->yaw_degrees - (double)first->yaw_degrees, 360.0) == 0.0;
    return is_closed ? NULL : "does not end where it began, so it jumps back and drops its riders";
}

static bool stops_time_at(const zeno_entity_state *entity, zeno_vector place)
{
    return entity->bubble && !entity->disabled && entity->effect.scale == 0 &&
           zeno_vector_length(zeno_vector_subtract(place, entity->position)) < 0.5f * entity->extent.x;
}

static void warn_of_stopped_spawn(const zeno_map *map, zeno_vector feet, FILE *stream)
{
    for (uint32_t i = 0; i < map->entity_count; i++)
        if (stops_time_at(&map->entities[i], feet)) {
            fprintf(stream,
                    "warning: the spawn at [%g, %g, %g] is inside the bubble \"%s\", which stops time for ever\n",
                    (double)feet.x, (double)feet.y, (double)feet.z, map->entities[i].name);
            return;
        }
}

void zeno_map_write_warnings(const zeno_map *map, FILE *stream)
{
    for (uint32_t i = 0; i < map->parts.count; i++) {
        const char *doubt = doubt_about(map->parts.items[i].path);
        if (doubt)
            fprintf(stream, "warning: the repeating path of the mover \"%s\" %s\n", map->parts.items[i].name, doubt);
    }
    for (uint32_t i = 0; i < map->spawn_count; i++)
        warn_of_stopped_spawn(map, map->spawns[i].position, stream);
}
