/* What the viewer makes of a vetoed hit and of a respawn, with no window. */
#include "rig/rig.h"
#include "viewer/frame.h"

#include <criterion/criterion.h>

static zeno_viewer viewer;

Test(mode_events, only_a_hit_that_counts_flashes_the_victim)
{
    zeno_client_full_event hit = {.event = {.type = ZENO_CLIENT_EVENT_ARROW_HIT, .player = 3}, .vetoed = true};
    zeno_viewer_on_event(&viewer, &hit);
    cr_assert_eq(zeno_hit_flash(&viewer.ui, &viewer.events, 3), 0.0f);
    hit.vetoed = false;
    zeno_viewer_on_event(&viewer, &hit);
    cr_assert_eq(zeno_hit_flash(&viewer.ui, &viewer.events, 3), 1.0f);
}

static void respawn(rig_player *spawned, float yaw_degrees, const rig_player *watching)
{
    zeno_command command = {
        .type = ZENO_COMMAND_RESPAWN, .player = rig_id(spawned), .source = ZENO_NO_PLAYER, .amount = yaw_degrees};
    zeno_match_command(spawned->rig->match, &command);
    rig_run(spawned->rig, 1);
    cr_assert_eq(watching->latest[ZENO_CLIENT_EVENT_RESPAWN].yaw_degrees, yaw_degrees);
    zeno_viewer_on_event(&viewer, &watching->latest[ZENO_CLIENT_EVENT_RESPAWN]);
}

Test(mode_events, the_camera_turns_as_its_own_player_is_spawned)
{
    rig *rig = rig_create(NULL);
    rig_player *own = rig_join(rig, (zeno_link_conditions){0});
    rig_player *other = rig_join(rig, (zeno_link_conditions){0});
    viewer.options.role = ZENO_ROLE_PLAYER;
    viewer.ui.client = own->client;
    respawn(own, 135.0f, own);
    cr_assert_eq(viewer.ui.camera.yaw_degrees, 135.0f);
    respawn(other, 20.0f, own);
    cr_assert_eq(viewer.ui.camera.yaw_degrees, 135.0f);
    rig_destroy(rig);
}
