#include "examples/field.h"
#include "examples/runner.h"
#include "program/scratch_folder.h"
#include "replay/split_match.h"

TestSuite(split_recording, .init = scratch_enter, .fini = scratch_remove);

Test(split_recording, a_match_that_is_split_at_any_ticks_verifies_and_plays_from_each)
{
    rig_options options = field_options();
    options.settings.bots = 6;
    options.seed = 20;
    split_match *match = split_match_start(&options, (zeno_recorder_options){0});
    match->chance = 0.04;
    field = rig_create(&options);
    runner runners[4];
    for (size_t i = 0; i < 4; i++) {
        rig_player *player = rig_join(field, (zeno_link_conditions){.latency_ms = 150, .loss_percent = 5});
        runners[i] = (runner){.random = {i + 1}};
        player->context = &runners[i];
        player->before_tick = runner_play;
    }
    rig_run(field, 30);
    split_match_finish(field);
    cr_expect_geq(split_match_expect_whole(1), 50);
    cr_expect_geq(match->with_vars, 10);
    cr_expect_eq(match->errors_logged, 0, "%s", match->latest_error);
    field_close();
}
