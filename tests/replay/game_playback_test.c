#include "map/map_file.h"
#include "replay/fixture.h"
#include "replay/sample_game.h"

TestSuite(game_playback, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

/* Ada plays the sample game alone. At 1 s she crouches, waves and says hello, and an arrow that does not count falls on
 * her. She leaves at 2.5 s. */
static void record_ada(void)
{
    zeno_error error;
    scratch_write("map.json", SAMPLE_MAP);
    rig_options options = rig_default_options();
    options.mode = &SAMPLE_MODE;
    options.step = zeno_step_entry();
    options.map = zeno_map_load("map.json", &error);
    cr_assert_not_null(options.map, "%s", error.message);
    fixture *set = fixture_start(options);
    zeno_client_options client = zeno_client_default_options();
    client.name = "Ada";
    rig_player *ada = rig_connect(set->rig, (zeno_link_conditions){0}, &client);
    rig_run_to_tick(set->rig, 50);
    zeno_client_set_controls(ada->client, &(zeno_client_controls){.yaw_degrees = 90});
    rig_run_to_tick(set->rig, 60);
    zeno_client_set_buttons(ada->client, SAMPLE_CROUCH | SAMPLE_WAVE);
    cr_assert(zeno_client_say(ada->client, "Hello"));
    cr_assert(zeno_match_command(set->rig->match, &(zeno_command){ZENO_COMMAND_FIRE, ZENO_NO_PLAYER, ZENO_NO_PLAYER,
                                                                  DIRECT, .vector = {0, 4, 4}, .position = {0, 0, 4}}));
    rig_run_to_tick(set->rig, 150);
    zeno_client_leave(ada->client);
    rig_run_to_tick(set->rig, 180);
    fixture_finish(set);
}

static void expect_events(zeno_replay *replay)
{
    zeno_client_full_event full = {.size = sizeof full};
    while (full.event.type != ZENO_CLIENT_EVENT_RESPAWN)
        cr_assert(zeno_replay_poll_event(replay, &full));
    cr_expect(full.yaw_degrees == 90 && !full.vetoed);
    while (full.event.type != ZENO_CLIENT_EVENT_ARROW_HIT)
        cr_assert(zeno_replay_poll_event(replay, &full));
    cr_expect(full.event.player == 0 && full.vetoed && full.yaw_degrees == 0);

    zeno_game_event event = {.size = sizeof event};
    cr_assert(zeno_replay_next_game_event(replay, &event));
    cr_expect(event.type == ZENO_GAME_EVENT_CHAT && event.player == ZENO_CLIENT_NOBODY && event.tick == 40);
    cr_expect_str_eq(event.text, "Go!");
    cr_assert(zeno_replay_next_game_event(replay, &event));
    cr_expect(event.type == ZENO_GAME_EVENT_CHAT && event.player == 0);
    cr_expect(strcmp(event.name, "Ada") == 0 && strcmp(event.text, "Hello") == 0);
    cr_assert(zeno_replay_next_game_event(replay, &event));
    cr_expect(event.type == ZENO_GAME_EVENT_ACTION && event.player == 0 && event.action == SAMPLE_WAVE_ACTION);
    cr_expect_lt(rig_distance(event.position, (zeno_xyz){0, 0.7, 4}), 0.3);
    cr_expect_lt(rig_distance(event.direction, (zeno_xyz){-1, 0, 0}), 0.001);
    cr_expect_not(zeno_replay_next_game_event(replay, &event));
}

static void expect_entities(const zeno_replay *replay, uint32_t carrier)
{
    zeno_entity entities[2] = {{.size = sizeof entities[0]}};
    cr_assert_eq(zeno_replay_get_entities(replay, entities, 2), 2);
    const zeno_entity *zone = &entities[0];
    const zeno_entity *flag = &entities[1];
    cr_expect(zone->shape == ZENO_SHAPE_BOX && zone->extent.z == 70 && zone->yaw_degrees == 30 && zone->predicted);
    cr_expect(zone->vector.y == -2 && zone->fields[0] == (int32_t)zeno_replay_get_status(replay).tick / 3);
    cr_expect(flag->kind == 7 && flag->color == 0xFF0000 && flag->seen_by_all && flag->carrier == carrier);
    cr_expect(strcmp(flag->name, "flag") == 0 && strcmp(flag->label, "Red flag") == 0);
    cr_expect_lt(rig_distance((zeno_xyz){flag->position.x, flag->position.y, flag->position.z}, (zeno_xyz){-1, 2, 4}),
                 0.03);

    zeno_client_marker marker = {.size = sizeof marker};
    cr_assert(zeno_replay_get_marker(replay, zone->marker, &marker));
    cr_expect(strcmp(marker.name, "hill") == 0 && marker.position.z == 3);
}

static void expect_ada(const char *path)
{
    zeno_replay *replay = fixture_open(path);
    zeno_replay_advance(replay, 2);
    expect_events(replay);
    expect_entities(replay, 0);
    cr_expect_str_eq(zeno_replay_get_match_text(replay), "Red leads");
    cr_expect_str_eq(zeno_replay_get_player_text(replay, 0), "Take the flag");
    zeno_client_player_details details = {.size = sizeof details};
    cr_assert(zeno_replay_get_details(replay, 0, &details));
    cr_expect(details.radius == 0.25f && details.height == 1 && details.vars[SAMPLE_VAR_WAVES] == 1);

    zeno_replay_seek(replay, 3);
    expect_entities(replay, ZENO_NO_CARRIER);
    cr_expect_str_empty(zeno_replay_get_player_text(replay, 0));
    cr_expect_not(zeno_replay_get_details(replay, 0, &details));
    zeno_replay_seek(replay, 0.5);
    cr_expect_str_eq(zeno_replay_get_match_text(replay), "Warming up");
    cr_expect_str_empty(zeno_replay_get_status(replay).problem);
    zeno_replay_close(replay);
}

Test(game_playback, all_that_a_game_shows_is_recorded)
{
    record_ada();
    expect_ada(RECORDING);

    zeno_replay *replay = fixture_open(RECORDING);
    zeno_client_marker marker = {.size = sizeof marker};
    zeno_client_property property = {.size = sizeof property};
    cr_expect(zeno_replay_get_marker(replay, 0, &marker) && marker.property_count == 2);
    cr_assert(zeno_replay_find_property(replay, 0, "worth", &property));
    cr_expect(property.is_number && property.number == 2.5 && strcmp(property.text, "2.5") == 0);
    cr_assert(zeno_replay_get_property(replay, 0, 0, &property));
    cr_expect(!property.is_number && strcmp(property.key, "owner") == 0 && strcmp(property.text, "red") == 0);
    cr_expect_not(zeno_replay_get_property(replay, 0, 2, &property));
    cr_expect_not(zeno_replay_find_property(replay, 0, "height", &property));
    zeno_replay_close(replay);
}

/* The file is what record_ada once made, and stays as it is for good. */
Test(game_playback, the_first_recording_with_a_game_track_plays)
{
    expect_ada(GAME_TRACK_RECORDING);
}

Test(game_playback, a_recording_of_release_0_1_has_plain_capsules_and_nothing_else)
{
    zeno_replay *replay = fixture_open(FORMAT_1_RECORDING);
    zeno_replay_advance(replay, 1.3);
    zeno_client_player_details details = {.size = sizeof details};
    cr_assert(zeno_replay_get_details(replay, 0, &details));
    cr_expect(details.height > 1 && details.height == zeno_replay_get_status(replay).capsule_height);
    cr_expect_eq(zeno_replay_get_entities(replay, NULL, 0), 0);
    cr_expect_str_empty(zeno_replay_get_match_text(replay));
    cr_expect_not(zeno_replay_next_game_event(replay, &(zeno_game_event){.size = sizeof(zeno_game_event)}));
    zeno_replay_close(replay);
}
