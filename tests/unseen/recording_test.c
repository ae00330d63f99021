/* Whole matches, judged by exact rays against their recordings. */
#include "unseen/judge.h"
#include "unseen/maze.h"

#include <criterion/criterion.h>

static judged_match in_maze(uint64_t seed, double latency_ms)
{
    judged_match match = {rig_default_options(), {.latency_ms = latency_ms}, 12, .seconds = 10, .camera_distance = 4};
    match.options.map = maze_create(seed);
    match.options.seed = seed;
    match.options.settings.hide_unseen = true;
    match.options.frame = ZENO_SECOND / 144;
    return match;
}

Test(recording, nobody_is_late_and_most_of_the_hidden_are_withheld)
{
    judged_match match = in_maze(1, 100);
    verdict result = judge_match(&match);
    cr_assert_eq(result.late, 0);
    cr_assert_gt(result.hidden, 1000);
    cr_assert_gt(result.pairs - result.out_of_eyes_sight, 100);
    cr_assert_gt(result.withheld, result.hidden / 2);
}

Test(recording, nobody_is_late_at_the_reveal_speed_on_a_slow_link_with_no_room_for_a_camera)
{
    judged_match match = in_maze(2, 300);
    match.link.jitter_ms = 20;
    match.options.settings.camera_distance = match.options.settings.hearing_distance = 0;
    match.camera_distance = 0;
    match.options.settings.rules.movement.speed = 14;
    match.options.settings.rules.movement.run_multiplier = 1;
    verdict result = judge_match(&match);
    cr_assert_eq(result.late, 0);
    cr_assert_gt(result.withheld, result.hidden / 3);
}

Test(recording, the_judge_notices_a_camera_that_the_server_did_not_allow_for)
{
    judged_match match = in_maze(3, 0);
    match.options.settings.camera_distance = match.options.settings.reveal_speed = 0;
    match.camera_distance = 10;
    cr_assert_gt(judge_match(&match).late, 0);
}
