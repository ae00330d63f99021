#include "base/random.h"
#include "replay/fixture.h"

TestSuite(playback, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static fixture *record_eventful_match(void)
{
    fixture *set = fixture_start(fixture_with_bots(12));
    fixture_play_eventful_match(set);
    fixture_finish(set);
    return set;
}

static void expect_player(const zeno_replay *replay, uint32_t id, const zeno_player *real)
{
    zeno_client_player shown;
    cr_assert(zeno_replay_get_player(replay, id, &shown));
    cr_assert_lt(rig_distance(shown.position, zeno_xyz_of(real->body.character.position)), 0.001);
    cr_assert_lt(fabsf(remainderf(shown.yaw_degrees - real->input.yaw_degrees, 360)), 0.06f);
    cr_assert(shown.health == real->health && shown.score == real->score && shown.alive == real->body.alive);
}

Test(playback, every_frame_shows_the_match_to_a_millimetre)
{
    const fixture *set = record_eventful_match();
    zeno_replay *replay = fixture_open(RECORDING);
    zeno_replay_status status = zeno_replay_get_status(replay);
    cr_expect_str_eq(status.server_name, "The studio");
    cr_expect_eq(status.started_unix_seconds, 1700000000);
    cr_expect_float_eq(status.length_seconds, (double)set->counters.ticks / 60, 0.02);

    uint32_t arrows_seen = 0;
    for (uint64_t tick = 2; tick <= set->counters.ticks; tick += 2) {
        zeno_replay_advance(replay, 2.0 / 60);
        const fixture_note *note = &set->notes[tick];
        cr_assert_eq(zeno_replay_get_players(replay, NULL, 0), note->player_count);
        for (uint32_t id = 0; id < FIXTURE_NOTED_PLAYERS; id++)
            expect_player(replay, id, &note->players[id]);
        zeno_client_arrow oldest;
        cr_assert_eq(zeno_replay_get_arrows(replay, &oldest, 1), note->arrow_count);
        cr_assert(note->arrow_count == 0 || rig_distance(oldest.position, zeno_xyz_of(note->oldest_arrow)) < 0.002);
        arrows_seen += note->arrow_count;
    }
    cr_expect_gt(arrows_seen, 100);
    cr_expect_eq(zeno_replay_get_status(replay).map_serial, 2, "a map that is played again is the same map");
    zeno_replay_close(replay);
}

Test(playback, each_event_comes_once_and_not_before_its_tick)
{
    const fixture *set = record_eventful_match();
    zeno_replay *replay = fixture_open(RECORDING);
    uint64_t counts[ZENO_CLIENT_EVENT_CORRECTION + 1] = {0};
    for (uint64_t tick = 1; tick <= set->counters.ticks; tick++) {
        zeno_replay_advance(replay, 1.0 / 60);
        for (zeno_client_event event; zeno_replay_next_event(replay, &event); counts[event.type]++) {
            cr_assert_eq((uint64_t)event.tick, tick);
            cr_assert(event.type != ZENO_CLIENT_EVENT_LEAVE || strncmp(event.name, "client ", 7) == 0);
        }
    }
    cr_expect_eq(counts[ZENO_CLIENT_EVENT_LEAVE], 2);
    cr_expect_eq(counts[ZENO_CLIENT_EVENT_RULES], 1);
    cr_expect_eq(counts[ZENO_CLIENT_EVENT_DEATH], set->counters.events[ZENO_EVENT_DEATH]);
    cr_expect_eq(counts[ZENO_CLIENT_EVENT_ARROW_FIRED], set->counters.events[ZENO_EVENT_ARROW_FIRED]);

    zeno_replay_seek(replay, 5);
    cr_expect_not(zeno_replay_next_event(replay, &(zeno_client_event){0}));
    zeno_replay_close(replay);
}

Test(playback, seeking_shows_what_playing_would)
{
    record_eventful_match();
    zeno_replay *played = fixture_open(RECORDING);
    zeno_file file = fixture_read(RECORDING);
    zeno_replay *sought = zeno_replay_open_bytes(file.bytes, file.size, NULL);
    double length = zeno_replay_get_status(played).length_seconds;
    zeno_random random = {3};
    while (zeno_replay_get_status(played).seconds < length) {
        zeno_replay_advance(played, zeno_random_below(&random, 200) / 1000.0);
        zeno_replay_seek(sought, zeno_random_below(&random, 20));
        zeno_replay_advance(sought, zeno_replay_get_status(played).seconds - zeno_replay_get_status(sought).seconds);
        zeno_client_player expected[16];
        zeno_client_player found[16];
        size_t count = zeno_replay_get_players(played, expected, 16);
        cr_assert_eq(zeno_replay_get_players(sought, found, 16), count);
        for (size_t i = 0; i < count; i++)
            cr_assert(rig_distance(found[i].position, expected[i].position) < 1e-6 &&
                      strcmp(found[i].name, expected[i].name) == 0);
        cr_assert_eq(zeno_replay_get_map(sought).triangle_count, zeno_replay_get_map(played).triangle_count);
    }
    const double wild[] = {-1, NAN, -INFINITY, INFINITY, 1e300};
    for (size_t i = 0; i < 5; i++) {
        zeno_replay_seek(sought, wild[i]);
        cr_expect_eq(zeno_replay_get_status(sought).seconds, wild[i] > 0 ? length : 0);
    }
    zeno_replay_close(sought);
    zeno_replay_close(played);
    free(file.bytes);
}

Test(playback, a_walk_is_smooth_between_frames_and_a_teleport_is_not)
{
    fixture *set = fixture_start(rig_default_options());
    rig_player *walker = rig_join(set->rig, (zeno_link_conditions){0});
    rig_walk(walker, 1, 0);
    rig_run_to_tick(set->rig, 120);
    rig_place(walker, 100, 0, 0);
    rig_run_to_tick(set->rig, 130);
    float speed = set->rig->world->rules.movement.speed;
    fixture_finish(set);

    zeno_replay *replay = fixture_open(RECORDING);
    zeno_client_player shown;
    zeno_replay_seek(replay, 111.0 / 60);
    cr_assert(zeno_replay_get_player(replay, 0, &shown));
    cr_expect_float_eq(shown.position.x, set->notes[111].players[0].body.character.position.x, 0.001);
    cr_expect_float_eq(shown.velocity.x, speed, 0.05);
    zeno_replay_seek(replay, 121.5 / 60);
    cr_assert(zeno_replay_get_player(replay, 0, &shown));
    cr_expect_float_eq(shown.position.x, set->notes[120].players[0].body.character.position.x, 0.001);
    zeno_replay_close(replay);
}

/* The file stays as it is for good. Ada stands at (3, 0, 4), on team 2, and has 7 points. She lobs an arrow at (20, 0,
 * 4) at about 1 s and casts `slow` at about 1.5 s. Bo is killed by her at 2 s, and leaves. At 3 s the map gets a box.
 */
Test(playback, a_recording_of_format_version_1_plays)
{
    zeno_replay *replay = fixture_open(FORMAT_1_RECORDING);
    zeno_replay_advance(replay, 1.3);
    zeno_replay_status status = zeno_replay_get_status(replay);
    cr_expect(status.length_seconds == 4 && status.tick_rate == 60 && status.full_health == 100);
    cr_expect_str_empty(status.problem);
    zeno_client_player ada;
    cr_assert(zeno_replay_get_player(replay, 0, &ada));
    cr_expect_str_eq(ada.name, "Ada");
    cr_expect_lt(rig_distance(ada.position, (zeno_xyz){3, 0, 4}), 0.02);
    cr_expect(ada.alive && ada.grounded && ada.team == 2 && ada.score == 7 && ada.fields[3] == -5);
    cr_expect_eq(zeno_replay_get_match_field(replay, 7), 42);
    zeno_client_arrow arrow;
    cr_assert_eq(zeno_replay_get_arrows(replay, &arrow, 1), 1);
    cr_expect_str_eq(zeno_replay_get_arrow_kind_name(replay, arrow.kind), "lob");
    cr_expect_lt(rig_distance(arrow.curve[2], (zeno_xyz){20, 0, 4}), 0.001);
    cr_expect_eq(zeno_replay_get_map(replay).triangle_count, 12);

    zeno_replay_seek(replay, 1.99);
    zeno_replay_advance(replay, 0.11);
    zeno_client_effect effect;
    cr_assert_eq(zeno_replay_get_effects(replay, &effect, 1), 1);
    cr_expect_str_eq(zeno_replay_get_skill_name(replay, effect.skill), "slow");
    zeno_client_event event = {0};
    while (event.type != ZENO_CLIENT_EVENT_DEATH)
        cr_assert(zeno_replay_next_event(replay, &event));
    cr_expect(strcmp(event.name, "Bo") == 0 && strcmp(event.other_name, "Ada") == 0);
    zeno_client_scores scores;
    zeno_replay_get_scores(replay, &scores);
    cr_expect(scores.count == 2 && scores.rows[0].score == 8 && scores.rows[1].deaths == 1);

    zeno_replay_advance(replay, 10);
    cr_expect_eq(zeno_replay_get_players(replay, NULL, 0), 1);
    zeno_xyz hit;
    cr_assert(zeno_replay_cast_ray(replay, (zeno_xyz){0, 10, 20}, (zeno_xyz){0, -10, 20}, &hit));
    cr_expect_float_eq(hit.y, 1, 0.01);
    zeno_replay_close(replay);
}
