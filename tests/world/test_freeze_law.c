#include "base/random.h"
#include "world/stage.h"

TestSuite(freeze_law, .fini = stages_close);

enum {
    PLAYERS = 6,
    TICKS = 1200
};

static zeno_input random_input(zeno_random *random, const test_stage *stage, zeno_input held, bool may_rewind)
{
    if (zeno_random_chance(random, 0.05)) {
        held.move.x = (float)zeno_random_between(random, -1, 1);
        held.move.z = (float)zeno_random_between(random, -1, 1);
        held.move.run = zeno_random_chance(random, 0.5);
    }
    held.move.jump = zeno_random_chance(random, 0.1);
    held.fire = zeno_random_chance(random, 0.05);
    held.shot.kind = (uint8_t)zeno_random_below(random, 3);
    held.shot.target_player = (zeno_player_id)zeno_random_below(random, PLAYERS);
    held.shot.target =
        zeno_chest_of(stage_position(stage, held.shot.target_player), stage->world->rules.movement.height);
    held.shot.rewind = may_rewind ? zeno_random_below(random, 24 * ZENO_REWIND_STEPS) : 0;
    return held;
}

static bool same_motion(const zeno_world *a, const zeno_world *b)
{
    bool same = a->flying_count == b->flying_count;
    for (uint32_t id = 0; id < PLAYERS; id++)
        same = same && zeno_body_equal(&a->players[id].body, &b->players[id].body) &&
               a->players[id].health == b->players[id].health;
    for (uint32_t index = 0; same && index < a->flying_count; index++) {
        const zeno_arrow *one = &a->arrows[a->flying[index]];
        const zeno_arrow *other = &b->arrows[b->flying[index]];
        same = one->flown == other->flown && distance_between(one->position, other->position) == 0 &&
               distance_between(one->curve.points[1], other->curve.points[1]) == 0;
    }
    return same;
}

/* Says, in bits, which kinds of arrow are in flight and, in the fourth, whether somebody is in mid-jump. */
static uint32_t in_the_air(const zeno_world *world)
{
    uint32_t bits = 0;
    for (uint32_t index = 0; index < world->flying_count; index++)
        bits |= 1U << world->arrows[world->flying[index]].kind;
    for (uint32_t id = 0; id < PLAYERS; id++)
        bits |= world->players[id].body.character.jumping ? 8U : 0U;
    return bits;
}

/* The players go on pressing things all through it. */
static void sit_out_freeze(test_stage *stage, zeno_random *random)
{
    while (zeno_timeline_scale(&stage->world->timeline, stage->world->tick + 1, ZENO_NO_PLAYER) == 0) {
        for (uint32_t id = 0; id < PLAYERS; id++)
            stage->inputs[id] = random_input(random, stage, stage->inputs[id], true);
        stage_run(stage, 1);
    }
}

static uint32_t play_with_and_without_freezes(uint64_t seed)
{
    zeno_rules rules = zeno_rules_default();
    rules.time.global_cooldown_seconds = 1;
    rules.skills[FREEZE].cooldown_seconds = 0;
    rules.movement.player_collision = seed % 2 ? ZENO_PLAYER_COLLISION_PUSH : ZENO_PLAYER_COLLISION_NONE;
    test_stage *plain = stage_open((stage_options){.rules = &rules, .floor_reach = 12, .wall_x = 8});
    test_stage *frozen = stage_open((stage_options){.rules = &rules, .floor_reach = 12, .wall_x = 8});
    for (int id = 0; id < PLAYERS; id++) {
        stage_add(plain, id * 0.3, 0);
        stage_add(frozen, id * 0.3, 0);
    }

    zeno_random random = {seed};
    uint32_t caught = 0;
    int thawed = -100;
    for (int tick = 0; tick < TICKS; tick++) {
        zeno_tick before = frozen->world->tick;
        sit_out_freeze(frozen, &random);
        if (frozen->world->tick != before) {
            caught |= in_the_air(frozen->world);
            thawed = tick;
        }
        /* A shooter whose view is still of the freeze saw another world, so that shot is not the same input. */
        for (uint32_t id = 0; id < PLAYERS; id++)
            frozen->inputs[id] = plain->inputs[id] =
                random_input(&random, plain, plain->inputs[id], tick > thawed + 24);
        if (zeno_random_chance(&random, 0.05))
            stage_cast(frozen, (zeno_player_id)zeno_random_below(&random, PLAYERS), FREEZE);
        stage_run(plain, 1);
        stage_run(frozen, 1);
        if (!same_motion(plain->world, frozen->world))
            cr_assert_fail("seed %d differs on tick %d", (int)seed, tick);
    }
    cr_assert_gt(frozen->totals[ZENO_EVENT_TIME_EFFECT_END], 5);
    cr_assert_gt(frozen->totals[ZENO_EVENT_KNOCKBACK], 0);
    return caught;
}

Test(freeze_law, dropping_the_frozen_ticks_leaves_the_run_with_no_freeze)
{
    uint32_t caught = 0;
    for (uint64_t seed = 1; seed <= 16; seed++)
        caught |= play_with_and_without_freezes(seed);
    cr_assert_eq(caught, 0xF, "freezes must have caught every kind of arrow, and a jump");
}
