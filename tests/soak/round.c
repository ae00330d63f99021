#include "soak/round.h"

#include "base/random.h"
#include "rules/rule_table.h"
#include "sim/collision/near_solids.h"
#include "sim/world/body.h"
#include "soak/mover_judge.h"
#include "soak/trace.h"

#define ANY_OF(player, table) ((table)[zeno_random_below(&(player)->random, sizeof(table) / sizeof *(table))])

enum {
    MOST_PLACES_TRIED = 10000
};

/* A player this far outside the level's bounds starts again. */
static const double MOST_STRAY = 3;

typedef struct driver {
    const round_options *options;
    zeno_random random;
    zeno_move_context context;
    zeno_body body;
    zeno_move_cache cache;
    trail sweeps;
    judge runner;
    zeno_vector least, most;
    round_result result;

    /* In a round with movers. */
    movers all;
    zeno_solid_cache solid_cache;
    zeno_pose_cache poses;
    zeno_game_time time;

    /* What the player does until `ticks_left` runs out. */
    zeno_move_input input;
    zeno_time_scale scale;
    double jump_chance, knock_chance, push_chance;
    uint32_t ticks_left;
} driver;

static float between(driver *player, double least, double most)
{
    return (float)zeno_random_between(&player->random, least, most);
}

static bool chance(driver *player, double probability)
{
    return probability > 0 && zeno_random_chance(&player->random, probability);
}

static zeno_movement_rules any_rules(driver *player)
{
    static const float RADII[] = {0.05f, 0.1f, 0.2f, 0.3f, 0.5f, 1};
    static const float ACCELERATIONS[] = {0, 0, 10, 60};
    static const float STEP_HEIGHTS[] = {0, 0.1f, 0.3f, 0.3f, 0.5f, 1};
    static const float SPEEDS[] = {1, 5, 5, 12, 50};
    static const float THRESHOLDS[] = {0, 0.01f, 0.01f, 0.1f};
    zeno_movement_rules rules = zeno_rules_default().movement;
    if (chance(player, 0.4))
        return rules;
    rules.radius = ANY_OF(player, RADII);
    rules.height = 2 * rules.radius + (chance(player, 0.2) ? 0 : between(player, 0, 2));
    rules.ground_acceleration = ANY_OF(player, ACCELERATIONS);
    rules.air_acceleration = ANY_OF(player, ACCELERATIONS);
    rules.step_height = ANY_OF(player, STEP_HEIGHTS);
    rules.speed = ANY_OF(player, SPEEDS);
    rules.ground_threshold = ANY_OF(player, THRESHOLDS);
    rules.max_slope_degrees = between(player, 20, 75);
    rules.gravity = between(player, -30, -5);
    rules.max_jumps = 1 + zeno_random_below(&player->random, 3);
    return rules;
}

static mover_tick tick_now(const driver *player)
{
    double seconds = (double)player->time / ZENO_FULL_SPEED / player->context.tick_rate;
    return (mover_tick){&player->runner, &player->all, seconds, .to_seconds = seconds};
}

static point above_a_mover(driver *player)
{
    const mover *item = &player->all.items[zeno_random_below(&player->random, player->all.count)];
    point local = {0, item->half.y + 0.1, 0};
    local.x = item->half.x * (double)between(player, -1, 1);
    local.z = item->half.z * (double)between(player, -1, 1);
    return mover_to_world(item, tick_now(player).to_seconds, local);
}

/* Somewhere near a triangle or a mover, where the reference finds room. */
static bool place(driver *player)
{
    const zeno_triangle_mesh *mesh = player->options->mesh;
    for (int tries = 0; tries < MOST_PLACES_TRIED; tries++) {
        const uint32_t *corners = mesh->indices + 3 * (size_t)zeno_random_below(&player->random, mesh->triangle_count);
        point at = point_of(mesh->vertices[corners[0]]);
        for (int i = 1; i < 3; i++)
            at =
                point_along(at, point_minus(point_of(mesh->vertices[corners[i]]), at), (double)between(player, 0, 0.7));
        at = point_along(at, point_heading((double)between(player, 0, 2 * M_PI)), 0.5);
        at.y += (double)between(player, 0, 2);
        if (player->all.count > 0 && chance(player, 0.8))
            at = above_a_mover(player);
        mover_tick now = tick_now(player);
        bool has_floor = !judge_has_room(&player->runner, at, point_raised(at, player->all.count > 0 ? -9 : -3), 0);
        if (has_floor && judge_has_room(&player->runner, at, at, 0.003) && judge_is_clear_of_movers(&now, at, 0.02)) {
            zeno_character_teleport(&player->body.character, at, (zeno_vector){0}, &player->context);
            judge_forget(&player->runner);
            return true;
        }
    }
    return false;
}

static bool has_strayed(const driver *player)
{
    point above = point_minus(player->body.character.position, point_of(player->most));
    point below = point_minus(point_of(player->least), player->body.character.position);
    return greater(greater(greater(above.x, below.x), greater(above.z, below.z)), greater(above.y - 5, below.y)) >
           MOST_STRAY;
}

/* Some plans last long enough to show whether the player comes to rest. */
static void change_plan(driver *player)
{
    static const zeno_time_scale SLOW_SCALES[] = {0, 1, 1000, 10000, 250000, 250000, 700000};
    static const double JUMP_CHANCES[] = {0, 0, 0.02, 1};
    static const double RARE_CHANCES[] = {0, 0, 0, 0.01, 0.2};
    point heading = point_heading(chance(player, 0.2) ? M_PI / 4 * zeno_random_below(&player->random, 8)
                                                      : (double)between(player, 0, 2 * M_PI));
    float length = chance(player, 0.15) ? 0 : chance(player, 0.2) ? between(player, 0, 1.5) : 1;
    player->input =
        (zeno_move_input){(float)heading.x * length, (float)heading.z * length, chance(player, 0.5), false, false};
    if (player->all.count > 0 && chance(player, 0.4))
        player->input.x = player->input.z = 0;
    player->scale = chance(player, 0.2) ? ANY_OF(player, SLOW_SCALES) : ZENO_FULL_SPEED;
    player->jump_chance = ANY_OF(player, JUMP_CHANCES);
    player->knock_chance = ANY_OF(player, RARE_CHANCES) / 2;
    player->push_chance = ANY_OF(player, RARE_CHANCES);
    player->ticks_left = 1 + zeno_random_below(&player->random, 60);
    if (player->scale == ZENO_FULL_SPEED && chance(player, 0.06)) {
        player->jump_chance = player->knock_chance = player->push_chance = 0;
        player->ticks_left = 4 * player->context.tick_rate;
    }
}

static void knock(driver *player)
{
    static const double SPEEDS[] = {1, 3, 10, 10, 30, 200, 5000};
    static const float SECONDS[] = {0, 0.1f, 0.3f, 1};
    point way = point_heading((double)between(player, 0, 2 * M_PI));
    way.y = chance(player, 0.3) ? 0 : (double)between(player, -1.5, 1.5);
    point impulse = point_along((point){0}, way, ANY_OF(player, SPEEDS) / point_length(way));
    zeno_character_knock_back(&player->body.character, point_rounded(impulse),
                              zeno_game_time_of(ANY_OF(player, SECONDS), player->context.tick_rate));
    judge_forget(&player->runner);
    player->result.knockbacks++;
}

static fault push(driver *player)
{
    zeno_character before = player->body.character;
    point way = point_heading((double)between(player, 0, 2 * M_PI));
    float distance = between(player, 0, 1) * player->context.rules.radius;
    player->sweeps.count = 0;
    zeno_character_push(&player->body.character, &player->cache, (float)way.x * distance, (float)way.z * distance,
                        &player->context);
    judge_forget(&player->runner);
    player->result.pushes++;
    return judge_move(&player->runner, &before, &player->body.character);
}

/* Returns whether a twin who has no caches ends the same. */
static bool step_among_movers(driver *player, const judged_step *step, zeno_move_outcome *outcome)
{
    player->time += step->scale;
    const zeno_entities *entities = player->all.entities;
    zeno_solid_source source = {.search = zeno_solids_search_pool,
                                .entities = entities,
                                .parts = entities->parts,
                                .tick_rate = player->context.tick_rate,
                                .time = player->time,
                                .scale = step->scale};
    zeno_body_input input = {.move = step->input, .scale = step->scale, .solids = &source};
    zeno_body twin = player->body;
    zeno_body_step(&twin, NULL, &input, &player->context);
    player->sweeps.count = 0;
    zeno_solid_source_share_poses(&source, &player->poses);
    input.solid_cache = &player->solid_cache;
    *outcome = zeno_body_step(&player->body, &player->cache, &input, &player->context).move;
    return zeno_body_equal(&twin, &player->body);
}

static fault take_step(driver *player)
{
    judged_step step = {.before = player->body.character, .input = player->input, .scale = player->scale};
    step.input.jump = chance(player, player->jump_chance);
    player->sweeps.count = 0;
    mover_tick tick = tick_now(player);
    zeno_move_outcome outcome;
    if (player->all.count == 0)
        outcome =
            zeno_character_step(&player->body.character, &player->cache, &step.input, step.scale, 1, &player->context);
    else if (!step_among_movers(player, &step, &outcome))
        return FAULT_CACHED;
    step.after = player->body.character;
    step.jumped = outcome.jumped;
    step.landed = outcome.landed;

    player->result.moving_steps += !point_equal(step.before.position, step.after.position);
    player->result.airborne_steps += !step.after.grounded;
    player->result.jumps += step.jumped;
    player->result.riding_steps += step.after.riding;
    player->result.crushes += step.after.crusher != 0 && step.before.crusher == 0;
    if (player->options->steps - player->result.steps < player->options->traced_steps)
        trace_step(player->result.steps, &step);
    tick.to_seconds = tick_now(player).to_seconds;
    tick.step = step;
    return player->all.count == 0 ? judge_step(&player->runner, &step) : judge_mover_tick(&tick);
}

static fault play_tick(driver *player)
{
    player->result.steps++;
    bool plan_is_over = player->ticks_left == 0;
    bool is_left_behind = player->all.count > 0 && player->body.character.mount == 0;
    if (has_strayed(player) || (plan_is_over && chance(player, is_left_behind ? 0.5 : 0.1)))
        place(player);
    if (plan_is_over)
        change_plan(player);
    player->ticks_left--;
    if (chance(player, player->knock_chance))
        knock(player);
    /* A push is made among no movers, so it may end in one. */
    fault found = player->all.count == 0 && chance(player, player->push_chance) ? push(player) : FAULT_NONE;
    return found == FAULT_NONE ? take_step(player) : found;
}

round_result round_play(const round_options *options)
{
    static const uint32_t TICK_RATES[] = {10, 20, 30, 60, 60, 60, 60, 128, 240};
    driver player = {.options = options, .body.alive = true, .random = {options->seed}};
    zeno_movement_rules rules = any_rules(&player);
    player.context = zeno_move_context_make(options->collision, &rules, ANY_OF(&player, TICK_RATES));
    player.context.listener = trail_add;
    player.context.listener_state = &player.sweeps;
    player.runner = (judge){.map = options->map, .context = &player.context, .sweeps = &player.sweeps};
    zeno_collision_bounds(options->collision, &player.least, &player.most);
    if (options->has_movers)
        movers_create(&player.all, &player.random, point_of(player.least), point_of(player.most));
    if (options->traced_steps > 0)
        trace_rules(&player.context);

    if (place(&player))
        while (player.result.found == FAULT_NONE && player.result.steps < options->steps)
            player.result.found = play_tick(&player);
    movers_destroy(&player.all);
    return player.result;
}
