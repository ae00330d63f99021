#include "determinism/brawl.h"

#include "brains/brain.h"
#include "determinism/fairground.h"
#include "mode/free_for_all.h"
#include "mode/runner.h"
#include "rules/rule_table.h"

#include <stdlib.h>

enum {
    PLAYER_COUNT = 24,
    ARROW_CAPACITY = 512,
    TICKS_PER_THROW = 45,
    TICKS_PER_ROUND = 2000,
};

static const double MOST_THROW_SPEED = 25.0;

struct brawl {
    zeno_collision *collision;
    zeno_part part;
    zeno_world *world;
    zeno_mode_runner *runner;
    zeno_random random;
    zeno_brain brains[PLAYER_COUNT];
    zeno_player_id thinker;
};

static bool set_up(brawl *fight, const zeno_map *map, brawl_game game, zeno_simd simd)
{
    const zeno_step *step = game.step;
    zeno_rules rules = zeno_rules_default();
    rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    /* Or time would hardly ever run at full speed. */
    rules.time.global_cooldown_seconds = 10.0f;
    for (; step != NULL && step->parameters[rules.parameter_count].name != NULL; rules.parameter_count++)
        rules.parameters[rules.parameter_count] = step->parameters[rules.parameter_count].initial;

    fight->collision = zeno_collision_create(&map->mesh, simd);
    fight->part = fairground_part(simd);
    zeno_world_options options = {.collision = fight->collision,
                                  .rules = &rules,
                                  .player_capacity = PLAYER_COUNT,
                                  .arrow_capacity = ARROW_CAPACITY,
                                  .step = step,
                                  .parts = {&fight->part, game.has_fairground}};
    fight->world = fight->collision != NULL && fight->part.collision != NULL ? zeno_world_create(&options) : NULL;
    zeno_error error;
    zeno_mode_runner_options judging = {
        .mode = game.mode != NULL ? game.mode : zeno_free_for_all(), .world = fight->world, .map = map};
    fight->runner = fight->world != NULL ? zeno_mode_runner_create(&judging, &error) : NULL;
    return fight->runner != NULL;
}

brawl *brawl_create(const zeno_map *map, brawl_game game, zeno_simd simd)
{
    brawl *fight = calloc(1, sizeof *fight);
    if (fight == NULL || !set_up(fight, map, game, simd)) {
        brawl_destroy(fight);
        return NULL;
    }
    if (game.has_fairground)
        fairground_furnish(fight->world);
    for (uint32_t id = 0; id < PLAYER_COUNT; id++) {
        fight->brains[id] = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, zeno_random_next(&fight->random));
        fight->brains[id].has_buttons = game.step != NULL;
        zeno_world_add_player(fight->world, (zeno_player_id)id);
        zeno_mode_runner_join(fight->runner, (zeno_player_id)id);
        zeno_world_apply_commands(fight->world);
    }
    return fight;
}

void brawl_destroy(brawl *fight)
{
    if (fight == NULL)
        return;
    if (fight->runner != NULL)
        zeno_mode_runner_destroy(fight->runner);
    if (fight->world != NULL)
        zeno_world_destroy(fight->world);
    zeno_collision_destroy(fight->collision);
    zeno_collision_destroy(fight->part.collision);
    free(fight);
}

static bool ray_hits_map(void *context, zeno_position from, zeno_vector motion)
{
    const brawl *fight = context;
    zeno_collision_hit hit;
    return zeno_collision_cast(fight->collision, from, motion, 0.0f, &hit);
}

static bool glance_at_somebody(void *context, float within, zeno_sighting *sighting)
{
    brawl *fight = context;
    zeno_player_id id = (zeno_player_id)zeno_random_below(&fight->random, PLAYER_COUNT);
    const zeno_body *body = &fight->world->players[id].body;
    zeno_position here = fight->world->players[fight->thinker].body.character.position;
    *sighting = (zeno_sighting){id, body->character.position, body->character.velocity};
    return id != fight->thinker && body->alive &&
           zeno_vector_length(zeno_position_offset(here, sighting->position)) < within;
}

/* A brain is told that everything is ready, so the world's refusals are covered too. */
static zeno_input think(brawl *fight, zeno_player_id id)
{
    const zeno_rules *rules = &fight->world->rules;
    const zeno_player *player = &fight->world->players[id];
    zeno_senses senses = {
        .tick_rate = rules->tick_rate,
        .rules = rules,
        .position = player->body.character.position,
        .velocity = player->body.character.velocity,
        .grounded = player->body.character.grounded,
        .can_act = zeno_body_can_act(&player->body, player->scale),
        .arrows_ready = (1U << rules->arrow_kind_count) - 1,
        .skills_ready = (1U << rules->skill_count) - 1,
        .context = fight,
        .ray_hits_map = ray_hits_map,
        .find_nearby_player = glance_at_somebody,
    };
    fight->thinker = id;
    return zeno_brain_think(&fight->brains[id], &senses);
}

/* They also shoot at the origin. One draw to a statement, since C leaves the order within an initialiser open. */
static void throw_somebody(brawl *fight)
{
    zeno_command order = {ZENO_COMMAND_KNOCK_BACK, .source = ZENO_NO_PLAYER, .amount = 0.5f};
    order.player = (zeno_player_id)zeno_random_below(&fight->random, PLAYER_COUNT);
    order.vector.x = (float)zeno_random_between(&fight->random, -MOST_THROW_SPEED, MOST_THROW_SPEED);
    order.vector.y = (float)zeno_random_between(&fight->random, 0.0, MOST_THROW_SPEED / 4);
    order.vector.z = (float)zeno_random_between(&fight->random, -MOST_THROW_SPEED, MOST_THROW_SPEED);
    zeno_world_queue(fight->world, &order);
    zeno_world_queue(fight->world, &(zeno_command){ZENO_COMMAND_FIRE, order.player, .source = ZENO_NO_PLAYER});
}

const zeno_world *brawl_step(brawl *fight)
{
    zeno_input inputs[PLAYER_COUNT];
    for (uint32_t id = 0; id < PLAYER_COUNT; id++)
        inputs[id] = think(fight, (zeno_player_id)id);
    zeno_world_clear_events(fight->world);
    zeno_world_step(fight->world, inputs);
    if (fight->world->tick % TICKS_PER_THROW == 0)
        throw_somebody(fight);
    if (fight->world->tick % TICKS_PER_ROUND == 0)
        zeno_world_queue(fight->world, &(zeno_command){.type = ZENO_COMMAND_NEW_ROUND});
    zeno_mode_runner_after_step(fight->runner);
    return fight->world;
}
