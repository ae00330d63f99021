/* A level built by hand, with one character in it, under the default rules at 60 Hz. */
#ifndef ZENO_TESTS_CONTROLLER_SCENE_H
#define ZENO_TESTS_CONTROLLER_SCENE_H

#include "sim/movement/character.h"

#define SKIN 0.002
#define IDLE ((zeno_move_input){0})
#define EAST ((zeno_move_input){.x = 1})
#define WEST ((zeno_move_input){.x = -1})
#define NORTH ((zeno_move_input){.z = -1})
#define JUMP ((zeno_move_input){.jump = true})

#define assert_near(actual, expected, tolerance)                                                           \
    cr_assert(fabs((double)(actual) - (double)(expected)) <= (tolerance), "%s is %.7f, not %.7f", #actual, \
              (double)(actual), (double)(expected))

typedef struct scene {
    zeno_movement_rules rules;
    uint32_t tick_rate;
    zeno_time_scale scale;
    zeno_simd simd;
    uint32_t triangle_count;
    zeno_vector *corners; /* three for each triangle */
    zeno_collision *collision;
    zeno_move_context context;
    zeno_character player;
    zeno_move_cache cache;
    zeno_vector last_motion;
    double highest_y; /* since the player was placed */
} scene;

/* Scenes last until the test's process ends. */
scene *scene_empty(void);
scene *scene_with_floor(void);

/* A plane through the origin that rises towards +x, with the player standing at the origin if it is walkable. */
scene *scene_on_ramp(double degrees);

void scene_add_triangle(scene *level, zeno_vector a, zeno_vector b, zeno_vector c);
void scene_add_quad(scene *level, zeno_vector a, zeno_vector b, zeno_vector c, zeno_vector d);
void scene_add_box(scene *level, zeno_vector least, zeno_vector most);

/* A strip from (x0, y0) to (x1, y1), reaching `half_width` to either side in z. */
void scene_add_strip(scene *level, double x0, double y0, double x1, double y1, float half_width);

/* Two walls of no thickness that meet at the origin and open towards -x. */
void scene_add_corner(scene *level, double degrees, float height);

/* Takes up the triangles and the rules as they now are. */
void scene_build(scene *level);

/* Builds the scene and teleports the player. */
void scene_place(scene *level, double x, double y, double z);

/* Returns whether a jump or a landing happened on any of the ticks. */
zeno_move_outcome scene_run(scene *level, zeno_move_input input, int ticks);

/* Returns how many ticks it took. */
int scene_run_until_grounded(scene *level, zeno_move_input input);

void scene_knock(scene *level, float x, float y, float z, float seconds);

/* Over the last tick, by the change of position. */
double scene_speed(const scene *level);

double radians(double degrees);
bool characters_equal(const zeno_character *a, const zeno_character *b);

#endif
