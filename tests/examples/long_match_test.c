/* A whole match on bad links, with no bots: every capture is a predicting client's. */
#include "end_to_end/process.h"
#include "examples/field.h"
#include "examples/runner.h"
#include "replay/recorder.h"

#include <fcntl.h>

enum {
    CLIENTS = 10
};

TestSuite(long_match, .init = scratch_enter, .fini = scratch_remove);

static uint32_t captures, deaths, actions[LAUNCHED + 1];

static void count_events(rig *match)
{
    for (uint32_t i = 0; i < match->world->event_count; i++) {
        const zeno_event *event = &match->world->events[i];
        deaths += event->type == ZENO_EVENT_DEATH;
        if (event->type == ZENO_EVENT_ACTION)
            actions[event->kind]++;
    }
    captures += field_count_chat(&match->players[0], "captured");
}

Test(long_match, ten_clients_capture_for_five_minutes_with_nothing_unexplained_and_the_recording_verifies)
{
    zeno_error error;
    zeno_recorder *recorder =
        zeno_recorder_create(&(zeno_recorder_options){.descriptor = creat("match.zrec", 0600),
                                                      .path = "match.zrec",
                                                      .server_name = "Capture the flag",
                                                      .most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES},
                             &error);
    cr_assert_not_null(recorder, "%s", error.message);
    rig_options options = field_options();
    options.observer = zeno_recorder_observer(recorder);
    field = rig_create(&options);

    runner runners[CLIENTS];
    for (size_t i = 0; i < CLIENTS; i++) {
        rig_player *player = rig_join(field, (zeno_link_conditions){.latency_ms = 150, .loss_percent = 5});
        runners[i] = (runner){.random = {i + 1}};
        player->context = &runners[i];
        player->before_tick = runner_play;
    }
    field->after_tick = count_events;
    rig_run(field, 300);

    uint64_t corrections[ZENO_CORRECTION_CAUSE_COUNT] = {0};
    for (size_t i = 0; i < CLIENTS; i++) {
        cr_expect_eq(rig_state(&field->players[i]), ZENO_CLIENT_PLAYING);
        cr_expect_gt(zeno_client_get_statistics(field->players[i].client).predicted_ticks, 295 * 60);
        for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
            corrections[cause] += rig_corrections(&field->players[i], (zeno_correction_cause)cause);
    }
    for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        cr_log_info("%s: %lu", zeno_correction_cause_name((zeno_correction_cause)cause), corrections[cause]);
    cr_log_info("%u captures, %u deaths, %u dashes, %u shots, %u launches", captures, deaths, actions[DASHED],
                actions[SHOT], actions[LAUNCHED]);
    cr_expect_eq(corrections[ZENO_CORRECTION_UNEXPLAINED], 0);
    cr_expect(captures >= 2 && deaths >= 20);
    cr_expect(actions[DASHED] >= 200 && actions[SHOT] >= 200 && actions[LAUNCHED] >= 20);

    field_close();
    zeno_recorder_close(recorder);
    RUN(0, "zeno-server", "replay", "match.zrec", "--step", GAME_BUILD "/step.so");
}
