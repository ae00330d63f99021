#include "brains/brain.h"
#include "world/stage.h"

TestSuite(brains, .fini = stages_close);

enum {
    MINUTE = 3600
};

typedef struct bot_tally {
    uint32_t rays, running, turns, headings, shots[3];
} bot_tally;

typedef struct test_bot {
    test_stage *stage;
    zeno_brain brain;
    bot_tally tally;
} test_bot;

static bool ray_hits_map(void *context, zeno_position from, zeno_vector motion)
{
    test_bot *bot = context;
    zeno_collision_hit hit;
    bot->tally.rays++;
    return zeno_collision_cast(bot->stage->map->collision, from, motion, 0, &hit);
}

static bool find_player_1(void *context, float within, zeno_sighting *sighting)
{
    const test_stage *stage = ((test_bot *)context)->stage;
    const zeno_body *body = &stage->players[1].body;
    *sighting = (zeno_sighting){1, body->character.position, body->character.velocity};
    return body->alive && distance_between(stage_position(stage, 0), sighting->position) <= within;
}

/* The bot is player 0. */
static zeno_input think(test_bot *bot, uint32_t arrows_ready, uint32_t skills_ready)
{
    const zeno_player *player = &bot->stage->players[0];
    zeno_senses senses = {.tick_rate = 60,
                          .rules = &bot->stage->world->rules,
                          .position = player->body.character.position,
                          .velocity = player->body.character.velocity,
                          .grounded = player->body.character.grounded,
                          .can_act = zeno_body_can_act(&player->body, player->scale),
                          .arrows_ready = arrows_ready,
                          .skills_ready = skills_ready,
                          .context = bot,
                          .ray_hits_map = ray_hits_map,
                          .find_nearby_player = find_player_1};
    return zeno_brain_think(&bot->brain, &senses);
}

static test_bot play_a_minute(zeno_behavior behavior, uint64_t seed, float floor_reach)
{
    zeno_rules rules = zeno_rules_default();
    rules.match.health = 10000;
    for (int kind = LOB; kind <= DIRECT; kind++)
        rules.arrows[kind].knockback = 0;
    test_bot bot = {.stage = stage_open((stage_options){.rules = &rules, .floor_reach = floor_reach}),
                    .brain = zeno_brain_make(behavior, seed)};
    stage_add(bot.stage, 0, 0);
    stage_add(bot.stage, 2, 2);
    for (int tick = 0; tick < MINUTE; tick++) {
        zeno_input last = bot.stage->inputs[0];
        zeno_input input = bot.stage->inputs[0] = think(&bot, 7, 0);
        bot.tally.running += input.move.run;
        bot.tally.turns += input.yaw_degrees != last.yaw_degrees;
        bot.tally.headings += input.move.x != last.move.x;
        bot.tally.shots[input.shot.kind] += input.fire;
        stage_run(bot.stage, 1);
    }
    return bot;
}

Test(brains, idle_does_nothing)
{
    test_bot bot = play_a_minute(ZENO_BEHAVIOR_IDLE, 1, 8);
    assert_near(stage_position(bot.stage, 0), SKIN, 0, 0, 0);
    cr_assert_eq(bot.tally.turns + bot.tally.rays + bot.stage->totals[ZENO_EVENT_JUMP], 0);
}

Test(brains, roam_turns_each_second_runs_half_the_time_and_jumps_every_other_second)
{
    test_bot bot = play_a_minute(ZENO_BEHAVIOR_ROAM, 1, 200);
    cr_assert(bot.tally.headings == 60 || bot.tally.headings == 61);
    uint32_t running = 0;
    for (uint64_t seed = 0; seed < 20; seed++)
        running += play_a_minute(ZENO_BEHAVIOR_ROAM, seed, 200).tally.running;
    cr_assert_float_eq(running / (20.0 * MINUTE), 0.5, 0.05);
    cr_assert_float_eq((double)bot.stage->totals[ZENO_EVENT_JUMP], 30, 4);
    cr_assert_eq(bot.tally.turns, MINUTE);
    cr_assert_lt(bot.tally.rays, MINUTE / 5);
    cr_assert_eq(bot.stage->totals[ZENO_EVENT_ARROW_FIRED], 0);
}

Test(brains, roam_stays_on_a_small_platform)
{
    for (uint64_t seed = 0; seed < 10; seed++)
        cr_assert_eq(play_a_minute(ZENO_BEHAVIOR_ROAM, seed, 4).stage->totals[ZENO_EVENT_FELL], 0);
}

Test(brains, brawl_fires_each_kind_in_turn_every_other_second)
{
    test_bot bot = play_a_minute(ZENO_BEHAVIOR_BRAWL, 1, 8);
    for (int kind = LOB; kind <= DIRECT; kind++)
        cr_assert_float_eq((double)bot.tally.shots[kind], 10, 2);
    cr_assert_gt(bot.stage->totals[ZENO_EVENT_ARROW_HIT], 24);
}

Test(brains, brawl_leads_a_runner_with_whichever_kind_is_ready)
{
    for (int kind = LOB; kind <= DIRECT; kind++) {
        test_bot bot = {.stage = stage_open((stage_options){0}), .brain = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, 1)};
        stage_add(bot.stage, 0, 0);
        bot.stage->inputs[stage_add(bot.stage, 15, -10)].move.z = 1;
        for (int tick = 0; tick < 180 && bot.stage->world->arrows_fired == 0; tick++) {
            stage_run(bot.stage, 1);
            bot.stage->inputs[0] = think(&bot, bot.stage->world->flying_count ? 0 : 1U << kind, 0);
            bot.stage->inputs[0].move = (zeno_move_input){0};
        }
        zeno_event end = stage_await_arrow_end(bot.stage);
        cr_assert(end.player == 1 && end.kind == kind);
    }
}

Test(brains, brawl_casts_only_what_it_may_and_when_it_can_act)
{
    test_bot bot = {.stage = stage_open((stage_options){0}), .brain = zeno_brain_make(ZENO_BEHAVIOR_BRAWL, 1)};
    cr_assert_not(think(&bot, 7, 7).cast);
    stage_add(bot.stage, 0, 0);
    cr_assert_not(think(&bot, 7, 0).cast);
    uint32_t cast = 0;
    for (int tick = 0; tick < 50; tick++) {
        zeno_input input = think(&bot, 7, 5);
        cast |= input.cast ? 1U << input.skill : 8U;
    }
    cr_assert_eq(cast, 5);
}

Test(brains, a_seed_decides_the_whole_match)
{
    uint64_t hash = zeno_world_hash(play_a_minute(ZENO_BEHAVIOR_BRAWL, 5, 8).stage->world);
    cr_assert_eq(zeno_world_hash(play_a_minute(ZENO_BEHAVIOR_BRAWL, 5, 8).stage->world), hash);
    cr_assert_neq(zeno_world_hash(play_a_minute(ZENO_BEHAVIOR_BRAWL, 6, 8).stage->world), hash);
}
