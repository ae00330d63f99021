/* Movers for a stage, and one player, whose id is 0, to try them on. */
#ifndef ZENO_TESTS_WORLD_YARD_H
#define ZENO_TESTS_WORLD_YARD_H

#include "world/stage.h"

#define RADIUS 0.2

/* A box that waits at `at`, and then goes steadily by `way` and `turn_degrees` in `seconds`. Times are from now. */
typedef struct mover_plan {
    zeno_vector size, at, way;
    float turn_degrees;
    double wait_seconds;
    double seconds; /* 0 for one that stands still */
    bool returns;   /* as fast as it went, again and again */
    uint32_t open_to_teams;
} mover_plan;

/* Lets nobody die of being crushed. */
extern const zeno_mode SPARING_MODE;

/* The default rules, at a tick rate. */
test_stage *yard_open(uint32_t tick_rate, stage_options options);
uint32_t yard_add(test_stage *stage, mover_plan plan);

/* Adds a player, and gives them 0.2 s to land. */
zeno_player_id yard_drop(test_stage *stage, double x, double y, double z);
void yard_wait(test_stage *stage, double seconds);

static inline const zeno_character *yard_player(const test_stage *stage)
{
    return &stage->players[0].body.character;
}

static inline uint32_t yard_crushes(const test_stage *stage)
{
    return stage->totals[ZENO_EVENT_CRUSHED];
}

static inline uint32_t yard_next_rate(uint32_t rate)
{
    return rate == 10 ? 30 : (rate == 60 ? 125 : (rate == 125 ? 240 : 2 * rate));
}

/* These declare their variables, so brackets cannot guard them. Speeds rise tenfold. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_RATE(rate) for (uint32_t rate = 10; rate <= 240; rate = yard_next_rate(rate))
#define FOR_EACH_SPEED(speed, least, most)                                      \
    for (int tenths = (int)(10 * (least)); tenths <= 10 * (most); tenths *= 10) \
        for (double speed = tenths / 10.0, *once = &speed; once != NULL; once = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

#define assert_at(stage, within, ...)                                                               \
    cr_assert_leq(distance_between(stage_position(stage, 0), (zeno_position){__VA_ARGS__}), within, \
                  "at %u Hz the player is at %.4f %.4f %.4f", (stage)->world->rules.tick_rate,      \
                  stage_position(stage, 0).x, stage_position(stage, 0).y, stage_position(stage, 0).z)

#endif
