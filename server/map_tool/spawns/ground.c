#include "map_tool/spawns/ground.h"

#include "rules/rule_table.h"

zeno_ground zeno_ground_of(const zeno_map *map)
{
    zeno_rules rules = zeno_rules_default();
    return (zeno_ground){&map->mesh, zeno_move_context_make(map->collision, &rules.movement, rules.tick_rate)};
}

zeno_face zeno_ground_face(const zeno_ground *ground, uint32_t triangle)
{
    zeno_face face;
    for (uint32_t i = 0; i < 3; i++)
        face.corners[i] = ground->mesh->vertices[ground->mesh->indices[3 * triangle + i]];
    zeno_vector across = zeno_vector_cross(zeno_vector_subtract(face.corners[1], face.corners[0]),
                                           zeno_vector_subtract(face.corners[2], face.corners[0]));
    face.normal = zeno_vector_direction(across, (zeno_vector){0});
    face.area = zeno_vector_length(across) / 2.0f;
    return face;
}

bool zeno_ground_is_level(const zeno_ground *ground, const zeno_face *face)
{
    return fabsf(face->normal.y) > ground->movement.walkable_normal_y;
}

zeno_sight zeno_ground_look(const zeno_ground *ground, zeno_position from, zeno_vector direction, float most_metres)
{
    zeno_collision_hit hit;
    if (!zeno_collision_cast(ground->movement.collision, from, zeno_vector_scale(direction, most_metres), 0.0f, &hit))
        return (zeno_sight){.metres = most_metres};
    zeno_face face = zeno_ground_face(ground, hit.triangle);
    return (zeno_sight){true, zeno_vector_dot(face.normal, direction) > 0.0f, !zeno_ground_is_level(ground, &face),
                        hit.fraction * most_metres};
}

zeno_position zeno_ground_eye(const zeno_ground *ground, zeno_position feet)
{
    feet.y += (double)(ground->movement.rules.height - ground->movement.rules.radius);
    return feet;
}

zeno_position zeno_face_centre(const zeno_face *face)
{
    zeno_vector sum = zeno_vector_add(face->corners[0], zeno_vector_add(face->corners[1], face->corners[2]));
    return zeno_position_moved((zeno_position){0}, zeno_vector_scale(sum, 1.0f / 3.0f));
}

/* A ceiling has a floor below it, and an underside has a top above it. A sheet with neither is a floor, however wound.
 */
static bool is_lone_sheet(const zeno_ground *ground, const zeno_face *face)
{
    zeno_position centre = zeno_face_centre(face);
    for (int side = -1; side <= 1; side += 2) {
        zeno_position from = {centre.x, centre.y + side * 0.002, centre.z};
        if (zeno_ground_look(ground, from, (zeno_vector){0.0f, (float)side, 0.0f}, 2 * ZENO_MAP_MOST_METRES).blocked)
            return false;
    }
    return true;
}

double zeno_ground_walkable_area(const zeno_ground *ground)
{
    double area = 0.0;
    for (uint32_t i = 0; i < ground->mesh->triangle_count; i++) {
        zeno_face face = zeno_ground_face(ground, i);
        if (zeno_ground_is_level(ground, &face) && (face.normal.y > 0.0f || is_lone_sheet(ground, &face)))
            area += (double)face.area;
    }
    return area;
}
