#include "rig/rig.h"

#include "map/arena.h"
#include "map/map_file.h"
#include "program/scratch_folder.h"
#include "viewer/render/camera.h"

#include <criterion/criterion.h>

static rig *match;
static zeno_scene scene;

static void tear_down(void)
{
    rig_destroy(match);
}

TestSuite(camera, .fini = tear_down);

static void follow(zeno_camera *camera, const rig_player *player, float seconds)
{
    zeno_scene_read_client(&scene, player->client, false);
    zeno_camera_follow(camera, &scene, zeno_scene_find(&scene, scene.own_id), seconds);
}

/* Neither the way from the head nor any corner of the near plane meets the map. */
static bool has_clear_view(const zeno_camera *camera)
{
    mat4s from_clip = glms_mat4_inv(zeno_camera_matrix(camera));
    bool is_clear = zeno_scene_clear_share(&scene, camera->head, camera->eye) == 1.0f;
    for (int i = 0; i < 4; i++) {
        vec4s corner = glms_mat4_mulv(from_clip, (vec4s){{i % 2 ? 1.0f : -1.0f, i < 2 ? 1.0f : -1.0f, -1.0f, 1.0f}});
        vec3s place = zeno_along(camera->eye, glms_vec3(corner), 1.0f / corner.w);
        is_clear = is_clear && zeno_scene_clear_share(&scene, camera->eye, place) == 1.0f;
    }
    return is_clear;
}

Test(camera, the_third_person_eye_is_never_in_a_wall_of_the_arena)
{
    zeno_error error;
    rig_options options = rig_default_options();
    options.map = zeno_arena_create(&error);
    match = rig_create(&options);
    rig_player *player = rig_join(match, (zeno_link_conditions){0});
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);

    zeno_random random = {1};
    zeno_camera camera = {.aspect = 16.0f / 9.0f};
    int pulled_in = 0;
    for (int step = 0; step < 3000; step++) {
        rig_run(match, 0.1);
        for (int look = 0; look < 10; look++) {
            camera.yaw_degrees = (float)zeno_random_between(&random, -180, 180);
            camera.pitch_degrees = (float)zeno_random_between(&random, -88, 88);
            follow(&camera, player, 10.0f);
            cr_assert(has_clear_view(&camera), "step %d, look %d", step, look);
            pulled_in += camera.boom_share < 0.9f;
        }
    }
    cr_expect_gt(pulled_in, 3000);
    cr_expect_lt(pulled_in, 27000);
}

Test(camera, a_walk_is_even_at_any_frame_rate)
{
    rig_options options = rig_default_options();
    options.frame = ZENO_MILLISECOND;
    match = rig_create(&options);
    rig_player *player = rig_join(match, (zeno_link_conditions){.latency_ms = 80});
    rig_walk(player, 1, 0);
    rig_run(match, 5.0);

    zeno_camera camera = {.mode = ZENO_CAMERA_FIRST_PERSON};
    static const double frame_seconds[] = {0.002, 0.007, 0.016, 0.023, 0.1};
    for (size_t rate = 0; rate < sizeof frame_seconds / sizeof *frame_seconds; rate++) {
        for (int frame = 0; frame < 40; frame++) {
            follow(&camera, player, 0.0f);
            float before = camera.eye.x;
            zeno_nanoseconds start = player->client->session.now;
            rig_run(match, frame_seconds[rate]);
            follow(&camera, player, 0.0f);
            double speed =
                (double)(camera.eye.x - before) * ZENO_SECOND / (double)(player->client->session.now - start);
            cr_assert_float_eq(speed, 5.0, 0.25, "%g m/s in frames of %g s", speed, frame_seconds[rate]);
        }
    }
}

Test(camera, the_crosshair_finds_a_player_before_the_wall_behind)
{
    rig_options options = rig_default_options();
    options.map = rig_floor_with(&(zeno_box){.center = {0, 5, -31}, .size = {80, 10, 2}}, 1);
    match = rig_create(&options);
    rig_player *archer = rig_join(match, (zeno_link_conditions){0});
    rig_player *target = rig_join(match, (zeno_link_conditions){0});
    rig_place(archer, 0, 0, 0);
    rig_place(target, 0, 0, -10);
    rig_run(match, 1.0);

    zeno_camera camera = {.mode = ZENO_CAMERA_FIRST_PERSON};
    follow(&camera, archer, 0.0f);
    zeno_aim aim = zeno_camera_aim(&camera, &scene);
    cr_expect_float_eq(aim.point.z, -10.0f, 0.05f);
    cr_expect_eq(aim.nearest_player, rig_id(target));

    camera.yaw_degrees = 30.0f;
    aim = zeno_camera_aim(&camera, &scene);
    cr_expect_float_eq(aim.point.z, -30.0f, 0.01f);
    cr_expect_eq(aim.nearest_player, ZENO_CLIENT_NOBODY);

    cr_expect_eq(zeno_scene_next_player(&scene, ZENO_CLIENT_NOBODY, false), rig_id(archer));
    cr_expect_eq(zeno_scene_next_player(&scene, rig_id(target), false), rig_id(archer));
    cr_expect_eq(zeno_scene_next_player(&scene, rig_id(archer), true), rig_id(target));
}

Test(camera, the_boom_stops_at_a_door_unless_it_is_open_to_the_team)
{
    zeno_error error;
    scratch_enter();
    scratch_write(
        "door.json",
        "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [90, 1, 90]}}], \"spawns\": [[0, 0, 0]],"
        " \"movers\": [{\"name\": \"door\", \"position\": [0, 0, 0], \"open_to_teams\": [1],"
        " \"shapes\": [{\"box\": {\"center\": [0, 2, 2], \"size\": [6, 4, 0.3]}}]}]}");
    rig_options options = rig_default_options();
    options.map = zeno_map_load("door.json", &error);
    scratch_remove();
    cr_assert_not_null(options.map, "%s", error.message);
    match = rig_create(&options);
    rig_player *player = rig_join(match, (zeno_link_conditions){0});
    zeno_camera camera = {.aspect = 16.0f / 9.0f};
    rig_run(match, 0.5);
    follow(&camera, player, 5.0f);
    cr_expect(camera.eye.z > 1.5f && camera.eye.z < 1.85f);

    cr_assert(zeno_match_command(match->match, &(zeno_command){ZENO_COMMAND_SET_TEAM, rig_id(player), .number = 1}));
    rig_run(match, 0.5);
    follow(&camera, player, 5.0f);
    cr_expect_gt(camera.eye.z, 5.0f);
}
