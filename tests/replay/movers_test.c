#include "base/random.h"
#include "map/map_file.h"
#include "replay/fixture.h"
#include "replay/moving_game.h"

#include <stdlib.h>

TestSuite(movers, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

enum {
    TICKS = 600,
    MOST_SHOWN = 16,
};

static zeno_map *moving_map(void)
{
    zeno_error error;
    scratch_write("map.json", MOVING_MAP);
    zeno_map *map = zeno_map_load("map.json", &error);
    cr_assert_not_null(map, "%s", error.message);
    return map;
}

static void command(fixture *set, zeno_command given)
{
    cr_assert(zeno_match_command(set->rig->match, &given));
}

/* An arrow is shot at the mode's bubble, the first rider casts a bubble, and later all time slows. */
static fixture *play(void)
{
    rig_options options = fixture_with_bots(MOVING_RIDERS + 1);
    options.mode = &MOVING_MODE;
    options.map = moving_map();
    options.settings.rules.skills[STOP].radius = 3;
    fixture *set = fixture_start(options);
    rig_run_to_tick(set->rig, 70);
    command(set, (zeno_command){ZENO_COMMAND_FIRE, ZENO_NO_PLAYER, ZENO_NO_PLAYER, DIRECT, .vector = {0, 2, -10},
                                .position = {0, 2, -40}});
    command(set, (zeno_command){ZENO_COMMAND_TIME_EFFECT, 0, ZENO_NO_PLAYER, .number = STOP});
    rig_run_to_tick(set->rig, 300);
    command(set, (zeno_command){ZENO_COMMAND_TIME_EFFECT, ZENO_NO_PLAYER, ZENO_NO_PLAYER, .number = SLOW});
    rig_run_to_tick(set->rig, TICKS);
    return set;
}

static size_t entities_shown(const zeno_replay *replay, zeno_entity shown[MOST_SHOWN])
{
    shown->size = sizeof *shown;
    size_t count = zeno_replay_get_entities(replay, shown, MOST_SHOWN);
    cr_assert_leq(count, MOST_SHOWN);
    return count;
}

static bool is_same(const zeno_entity *shown, const zeno_entity *real)
{
    double apart = hypot(hypot(shown->position.x - real->position.x, shown->position.y - real->position.y),
                         shown->position.z - real->position.z);
    return shown->id == real->id && shown->shape == real->shape && apart < 0.002 &&
           fabs(remainder(shown->yaw_degrees - real->yaw_degrees, 360)) < 0.06 &&
           fabs(shown->extent.x - real->extent.x) < 0.001 && shown->solid == real->solid &&
           shown->has_path == real->has_path && shown->part == real->part &&
           shown->open_to_teams == real->open_to_teams && shown->bubble == real->bubble &&
           shown->time_scale == real->time_scale && shown->caster == real->caster &&
           shown->caster_exempt == real->caster_exempt &&
           fabs(shown->seconds_until_start - real->seconds_until_start) < 1e-5 &&
           fabs(shown->seconds_until_end - real->seconds_until_end) < 1e-5;
}

static void compare_frame(void *replay, const zeno_world *world)
{
    if (world->tick % 2 != 0)
        return;
    zeno_replay_seek(replay, (double)world->tick / 60);
    zeno_entity shown[MOST_SHOWN];
    cr_assert_eq(entities_shown(replay, shown), world->entities->count);
    for (uint32_t i = 0; i < world->entities->count; i++) {
        const zeno_entity_slot *slot = zeno_entities_find(world->entities, shown[i].id);
        cr_assert_not_null(slot);
        zeno_entity real = zeno_world_entity(world, &slot->state);
        cr_assert(is_same(&shown[i], &real), "entity %u differs on tick %ld", i, (long)world->tick);
    }
}

Test(movers, a_match_with_movers_a_crush_and_bubbles_verifies_and_every_frame_shows_them)
{
    fixture *set = play();
    rig_change_map(set->rig, moving_map());
    rig_run(set->rig, 2);
    fixture_finish(set);
    cr_expect(set->notes[60].players[MOVING_RIDERS].body.alive && !set->notes[130].players[MOVING_RIDERS].body.alive);
    fixture_expect_same_match(set);

    zeno_replay *replay = fixture_open(RECORDING);
    cr_expect_gt(zeno_verify_recording(fopen(RECORDING, "rb"), NULL, compare_frame, replay).ticks, TICKS);
    zeno_client_map part;
    cr_expect(zeno_replay_get_part(replay, 2, &part) && part.triangle_count == 12);
    cr_expect_not(zeno_replay_get_part(replay, 3, &part));
    zeno_replay_close(replay);
}

/* Where a rider is in the frame of their mover; those are the first, second and fourth entities. */
static zeno_xyz place_on_mover(const zeno_replay *replay, uint32_t id)
{
    zeno_entity shown[MOST_SHOWN];
    entities_shown(replay, shown);
    const zeno_entity *mover = &shown[id < 2 ? id : 3];
    zeno_client_player rider;
    cr_assert(zeno_replay_get_player(replay, id, &rider));
    zeno_client_player_details details = {.size = sizeof details};
    cr_assert(zeno_replay_get_details(replay, id, &details) && details.mount == mover->id);
    zeno_xyz feet = rider.position;
    zeno_xyz ground;
    cr_assert(
        zeno_replay_cast_ray(replay, (zeno_xyz){feet.x, feet.y + 1, feet.z}, (zeno_xyz){feet.x, -1, feet.z}, &ground));
    cr_assert(ground.y > 0.9 && rig_distance(feet, ground) < 0.02, "rider %u is not on a mover", id);
    zeno_placement placement = zeno_placement_make(
        (zeno_position){mover->position.x, mover->position.y, mover->position.z}, mover->yaw_degrees);
    zeno_position local = zeno_placement_to_local(&placement, (zeno_position){feet.x, feet.y, feet.z});
    return (zeno_xyz){local.x, local.y, local.z};
}

static void expect_riders_at(const zeno_replay *replay, const zeno_xyz places[MOVING_RIDERS])
{
    for (uint32_t id = 0; id < MOVING_RIDERS; id++)
        cr_assert_lt(rig_distance(place_on_mover(replay, id), places[id]), 0.005, "rider %u at tick %g", id,
                     zeno_replay_get_status(replay).tick);
}

Test(movers, riders_stand_on_their_movers_between_frames_and_after_a_seek)
{
    fixture_finish(play());
    zeno_replay *replay = fixture_open(RECORDING);
    zeno_replay_advance(replay, 0.3);
    const zeno_xyz places[] = {place_on_mover(replay, 0), place_on_mover(replay, 1), place_on_mover(replay, 2)};
    for (int frame = 0; frame < 1400; frame++) {
        zeno_replay_advance(replay, 1.0 / 144);
        expect_riders_at(replay, places);
    }
    zeno_random random = {1};
    for (int seek = 0; seek < 300; seek++) {
        zeno_replay_seek(replay, zeno_random_between(&random, 0.3, 10));
        expect_riders_at(replay, places);
    }
    zeno_replay_close(replay);
}

static double arrow_z(zeno_replay *replay, double seconds)
{
    zeno_client_arrow arrow;
    zeno_replay_seek(replay, seconds);
    cr_assert_eq(zeno_replay_get_arrows(replay, &arrow, 1), 1);
    return arrow.position.z;
}

Test(movers, an_arrow_hangs_at_the_rim_of_a_bubble_until_it_ends)
{
    fixture_finish(play());
    zeno_replay *replay = fixture_open(RECORDING);
    cr_expect_float_eq(arrow_z(replay, 2.01), -16, 0.05);
    cr_expect_eq(arrow_z(replay, 2.01), arrow_z(replay, 2.89));
    cr_expect_lt(arrow_z(replay, 3.2), -17);
    zeno_replay_close(replay);
}

Test(movers, a_mover_takes_room_for_each_leg_and_not_for_each_frame)
{
    rig_options options = rig_default_options();
    options.mode = &MOVING_CROWD_MODE;
    fixture *set = fixture_start(options);
    rig_run(set->rig, 20);
    fixture_finish(set);
    fixture_expect_same_match(set);

    zeno_file file = fixture_read(RECORDING);
    size_t bytes = 0;
    for (size_t i = 0, at; (at = fixture_find_chunk(file, "GAME", i)) != 0; i++)
        bytes += fixture_payload_size(file, at);
    free(file.bytes);
    size_t legs = MOVING_CROWD * 11;
    cr_expect(bytes > legs && bytes < 32 * legs, "%zu bytes", bytes);
}
