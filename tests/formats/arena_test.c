#include "map/arena.h"
#include "rules/rule_table.h"
#include "sim/movement/character.h"

#include <criterion/criterion.h>

static zeno_map *arena;
static zeno_move_context context;

static void build(void)
{
    zeno_error error;
    zeno_rules rules = zeno_rules_default();
    arena = zeno_arena_create(&error);
    cr_assert_not_null(arena, "%s", error.message);
    context = zeno_move_context_make(arena->collision, &rules.movement, rules.tick_rate);
}

static void destroy(void)
{
    zeno_map_destroy(arena);
}

TestSuite(arena, .init = build, .fini = destroy);

static zeno_character placed_at(zeno_position position)
{
    zeno_character character = {0};
    zeno_character_teleport(&character, position, (zeno_vector){0}, &context);
    return character;
}

/* Returns the greatest height reached. A jump is pressed on the first tick only. */
static double play(zeno_character *character, zeno_move_input input, int ticks)
{
    zeno_move_cache cache = {0};
    double peak = character->position.y;
    for (int tick = 0; tick < ticks; tick++, input.jump = false) {
        zeno_character_step(character, &cache, &input, ZENO_FULL_SPEED, 1.0f, &context);
        peak = fmax(peak, character->position.y);
    }
    return peak;
}

Test(arena, sixty_four_spawns_are_spread_out_on_free_flat_ground_and_face_the_middle)
{
    cr_assert_eq(arena->spawn_count, 64);
    for (const zeno_spawn *spawn = arena->spawns; spawn < arena->spawns + 64; spawn++) {
        zeno_position start = zeno_position_moved((zeno_position){0}, spawn->position);
        double yaw = spawn->yaw_degrees * M_PI / 180;
        cr_expect_gt((sin(yaw) * start.x + cos(yaw) * start.z) / hypot(start.x, start.z), 0.999);
        for (const zeno_spawn *other = arena->spawns; other < spawn; other++)
            cr_expect_geq(zeno_vector_length(zeno_vector_subtract(spawn->position, other->position)), 5.0f);
        for (int eighth = 0; eighth < 8; eighth++) {
            zeno_character walker = placed_at(start);
            play(&walker, (zeno_move_input){.x = (float)cos(eighth * M_PI_4), .z = (float)sin(eighth * M_PI_4)}, 18);
            cr_expect(walker.grounded && fabs(walker.position.y) < 0.01);
            cr_expect_float_eq(zeno_vector_length(zeno_position_offset(start, walker.position)), 1.5, 0.01);
        }
    }
}

Test(arena, each_feature_lets_a_player_as_high_as_it_is_meant_to_in_every_quarter)
{
    static const struct {
        const char *name;
        zeno_position start;
        zeno_move_input input;
        int ticks;
        double height;
    } routes[] = {
        {"stairs to the dais", {0, 0, 13}, {.z = -1}, 200, 3.25},
        {"gentle ramp", {23, 0, 38}, {.x = 1}, 200, 3},
        {"steeper ramp", {38, 0, 25}, {.z = 1}, 200, 3},
        {"slide", {26, 0, 33}, {.x = 1, .jump = true}, 200, 0},
        {"low ledge", {-4, 0, 20}, {.z = 1}, 30, 0.25},
        {"middle ledge, walking", {4, 0, 20}, {.z = 1}, 50, 0},
        {"middle ledge, jumping", {4, 0, 20}, {.z = 1, .jump = true}, 45, 0.8},
        {"high ledge", {0, 0, 20}, {.z = 1, .jump = true}, 60, 0},
        {"outer wall", {36, 3, 38}, {.z = 1, .run = true, .jump = true}, 120, 3},
    };
    for (size_t i = 0; i < sizeof routes / sizeof routes[0]; i++) {
        zeno_position start = routes[i].start;
        zeno_move_input input = routes[i].input;
        for (int quarter = 0; quarter < 4; quarter++) {
            zeno_character player = placed_at(start);
            play(&player, input, routes[i].ticks);
            cr_expect_float_eq(player.position.y, routes[i].height, 0.02, "%s: %g", routes[i].name, player.position.y);
            start = (zeno_position){start.z, start.y, -start.x};
            input = (zeno_move_input){.x = input.z, .z = -input.x, .run = input.run, .jump = input.jump};
        }
    }
}

Test(arena, the_gallery_ceiling_cuts_a_jump_short)
{
    zeno_character player = placed_at((zeno_position){0, 0, 38});
    cr_expect_float_eq(play(&player, (zeno_move_input){.jump = true}, 60), 2.2 - 1.8, 0.02);
}

Test(arena, an_arrow_knocks_a_player_off_the_keep_and_into_a_pit)
{
    zeno_character player = placed_at((zeno_position){5.8, 3, 5.8});
    zeno_character_knock_back(&player, (zeno_vector){4.2f, 0, 4.2f}, zeno_game_time_of(0.3f, 60));
    play(&player, (zeno_move_input){.x = 0.7f, .z = 0.7f}, 180);
    cr_expect_lt(player.position.y, -24);
}
