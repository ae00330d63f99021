#include "controller/scene.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    MOST_SCENES = 64,
    MOST_TRIANGLES = 1 << 16,
};

static const zeno_movement_rules DEFAULT_RULES = {
    .speed = 5,
    .run_multiplier = 1.5f,
    .jump_speed = 4.2f,
    .jump_cooldown_seconds = 0.6f,
    .max_jumps = 1,
    .max_slope_degrees = 50,
    .slope_acceleration = 1,
    .gravity = -9.81f,
    .radius = 0.2f,
    .height = 1.8f,
    .step_height = 0.3f,
    .forward_check_distance = 0.1f,
    .ground_check_distance = 2,
    .ground_threshold = 0.01f,
    .knockback_friction = 8,
};

scene *scene_empty(void)
{
    static scene scenes[MOST_SCENES];
    static int count;
    cr_assert_lt(count, MOST_SCENES);
    scene *level = &scenes[count++];
    level->rules = DEFAULT_RULES;
    level->tick_rate = 60;
    level->scale = ZENO_FULL_SPEED;
    level->corners = malloc(sizeof(zeno_vector) * 3 * MOST_TRIANGLES);
    return level;
}

scene *scene_with_floor(void)
{
    scene *level = scene_empty();
    scene_add_strip(level, -500, 0, 500, 0, 500);
    scene_place(level, 0, 0, 0);
    return level;
}

scene *scene_on_ramp(double degrees)
{
    scene *level = scene_empty();
    double rise = 100 * tan(radians(degrees));
    scene_add_strip(level, -100, -rise, 100, rise, 100);
    scene_place(level, 0, 0.202 / cos(radians(degrees)) - 0.2, 0);
    return level;
}

void scene_add_triangle(scene *level, zeno_vector a, zeno_vector b, zeno_vector c)
{
    if (level->triangle_count == MOST_TRIANGLES)
        abort();
    zeno_vector *corners = level->corners + 3 * (size_t)level->triangle_count++;
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void scene_add_quad(scene *level, zeno_vector a, zeno_vector b, zeno_vector c, zeno_vector d)
{
    scene_add_triangle(level, a, b, c);
    scene_add_triangle(level, a, c, d);
}

void scene_add_box(scene *level, zeno_vector least, zeno_vector most)
{
    static const int FACES[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    zeno_vector at[8];
    for (int i = 0; i < 8; i++)
        at[i] = (zeno_vector){i & 1 ? most.x : least.x, i & 2 ? most.y : least.y, i & 4 ? most.z : least.z};
    for (int i = 0; i < 6; i++)
        scene_add_quad(level, at[FACES[i][0]], at[FACES[i][1]], at[FACES[i][2]], at[FACES[i][3]]);
}

void scene_add_strip(scene *level, double x0, double y0, double x1, double y1, float half_width)
{
    scene_add_quad(level, (zeno_vector){(float)x0, (float)y0, -half_width},
                   (zeno_vector){(float)x0, (float)y0, half_width}, (zeno_vector){(float)x1, (float)y1, half_width},
                   (zeno_vector){(float)x1, (float)y1, -half_width});
}

void scene_add_corner(scene *level, double degrees, float height)
{
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)(-20 * cos(radians(degrees / 2)));
        float z = (float)(20 * side * sin(radians(degrees / 2)));
        scene_add_quad(level, (zeno_vector){0, 0, 0}, (zeno_vector){0, height, 0}, (zeno_vector){x, height, z},
                       (zeno_vector){x, 0, z});
    }
}

void scene_build(scene *level)
{
    uint32_t corner_count = 3 * level->triangle_count;
    uint32_t *indices = calloc(corner_count + 1, sizeof *indices);
    for (uint32_t i = 0; i < corner_count; i++)
        indices[i] = i;
    zeno_collision_destroy(level->collision);
    zeno_triangle_mesh mesh = {level->corners, corner_count, indices, level->triangle_count};
    level->collision = zeno_collision_create(&mesh, level->simd);
    free(indices);
    cr_assert_not_null(level->collision);
    level->context = zeno_move_context_make(level->collision, &level->rules, level->tick_rate);
}

void scene_place(scene *level, double x, double y, double z)
{
    scene_build(level);
    zeno_character_teleport(&level->player, (zeno_position){x, y, z}, (zeno_vector){0}, &level->context);
    level->highest_y = level->player.position.y;
}

zeno_move_outcome scene_run(scene *level, zeno_move_input input, int ticks)
{
    zeno_move_outcome any = {0};
    for (int tick = 0; tick < ticks; tick++) {
        zeno_position before = level->player.position;
        zeno_move_outcome outcome =
            zeno_character_step(&level->player, &level->cache, &input, level->scale, 1, &level->context);
        any.jumped |= outcome.jumped;
        any.landed |= outcome.landed;
        level->last_motion = zeno_position_offset(before, level->player.position);
        level->highest_y = fmax(level->highest_y, level->player.position.y);
    }
    return any;
}

int scene_run_until_grounded(scene *level, zeno_move_input input)
{
    int ticks = 0;
    for (; ticks < 100000 && !level->player.grounded; ticks++)
        scene_run(level, input, 1);
    cr_assert(level->player.grounded, "the player never landed");
    return ticks;
}

void scene_knock(scene *level, float x, float y, float z, float seconds)
{
    zeno_character_knock_back(&level->player, (zeno_vector){x, y, z}, zeno_game_time_of(seconds, level->tick_rate));
}

double scene_speed(const scene *level)
{
    return (double)zeno_vector_length(level->last_motion) * level->tick_rate * ZENO_FULL_SPEED / level->scale;
}

double radians(double degrees)
{
    return degrees * M_PI / 180;
}

bool characters_equal(const zeno_character *a, const zeno_character *b)
{
    for (size_t i = 0; i < ZENO_CHARACTER_FIELD_COUNT; i++)
        if (zeno_field_get(&ZENO_CHARACTER_FIELDS[i], a) != zeno_field_get(&ZENO_CHARACTER_FIELDS[i], b))
            return false;
    return true;
}
