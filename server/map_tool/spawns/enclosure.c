#include "map_tool/spawns/enclosure.h"

#include "sim/angle.h"

#define WALL_SEARCH_METRES 200.0f
#define WALL_DISTANCE_METRES 0.5f
#define LEVEL_MARGIN_METRES 2.0
#define EMPTY_RECTANGLE ((zeno_rectangle){HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL})

enum {
    DIRECTION_PAIRS = 4,
    MOST_WALLS_TRIED = 8192,
};

static zeno_rectangle joined(zeno_rectangle a, zeno_rectangle b)
{
    return (zeno_rectangle){fmin(a.west, b.west), fmax(a.east, b.east), fmin(a.north, b.north), fmax(a.south, b.south)};
}

static zeno_rectangle with_point(zeno_rectangle a, zeno_position point)
{
    return joined(a, (zeno_rectangle){point.x, point.x, point.z, point.z});
}

zeno_enclosure zeno_enclosure_at(const zeno_ground *ground, zeno_position feet)
{
    zeno_position eye = zeno_ground_eye(ground, feet);
    zeno_enclosure found = {.span = EMPTY_RECTANGLE};
    found.buried = zeno_ground_look(ground, eye, (zeno_vector){0, 1, 0}, WALL_SEARCH_METRES).from_behind;
    for (int pair = 0; pair < DIRECTION_PAIRS; pair++) {
        zeno_vector direction = zeno_look_direction((float)pair * (180.0f / DIRECTION_PAIRS), 0.0f);
        zeno_sight ahead = zeno_ground_look(ground, eye, direction, WALL_SEARCH_METRES);
        zeno_sight behind = zeno_ground_look(ground, eye, zeno_vector_scale(direction, -1.0f), WALL_SEARCH_METRES);
        found.blocked_share += (ahead.blocked + behind.blocked) / (2.0 * DIRECTION_PAIRS);
        found.buried &= ahead.from_behind && behind.from_behind;
        if (!ahead.at_wall || !behind.at_wall)
            continue;
        found.between_walls = true;
        found.span = with_point(found.span, zeno_position_moved(eye, zeno_vector_scale(direction, ahead.metres)));
        found.span = with_point(found.span, zeno_position_moved(eye, zeno_vector_scale(direction, -behind.metres)));
    }
    found.between_walls &= !found.buried;
    return found;
}

static zeno_rectangle span_beside(const zeno_ground *ground, const zeno_face *wall, float metres)
{
    zeno_position place = zeno_position_moved(zeno_face_centre(wall), zeno_vector_scale(wall->normal, metres));
    zeno_sight floor = zeno_ground_look(ground, place, (zeno_vector){0, -1, 0}, WALL_SEARCH_METRES);
    if (!floor.blocked || floor.at_wall)
        return EMPTY_RECTANGLE;
    place.y -= (double)floor.metres;
    zeno_enclosure found = zeno_enclosure_at(ground, place);
    return found.between_walls ? found.span : EMPTY_RECTANGLE;
}

/* Starting from the walls finds a level that a grid wide enough for the whole map would pass over. */
bool zeno_enclosure_find_level(const zeno_ground *ground, zeno_rectangle *level)
{
    uint32_t wall_count = 0;
    for (uint32_t i = 0; i < ground->mesh->triangle_count; i++) {
        zeno_face face = zeno_ground_face(ground, i);
        wall_count += !zeno_ground_is_level(ground, &face);
    }
    zeno_rectangle span = EMPTY_RECTANGLE;
    for (uint32_t i = 0, wall = 0; i < ground->mesh->triangle_count; i++) {
        zeno_face face = zeno_ground_face(ground, i);
        if (!zeno_ground_is_level(ground, &face) && wall++ % (1 + wall_count / MOST_WALLS_TRIED) == 0)
            span = joined(span, joined(span_beside(ground, &face, WALL_DISTANCE_METRES),
                                       span_beside(ground, &face, -WALL_DISTANCE_METRES)));
    }
    *level = (zeno_rectangle){span.west - LEVEL_MARGIN_METRES, span.east + LEVEL_MARGIN_METRES,
                              span.north - LEVEL_MARGIN_METRES, span.south + LEVEL_MARGIN_METRES};

    zeno_vector least;
    zeno_vector most;
    zeno_collision_bounds(ground->movement.collision, &least, &most);
    double map_area = (double)((most.x - least.x) * (most.z - least.z));
    return span.west <= span.east && 2.0 * (level->east - level->west) * (level->south - level->north) < map_area;
}
