#include "unseen/yard.h"

rig_options yard_options(double gap_metres)
{
    const zeno_box wall[] = {
        {.center = {-30 - gap_metres / 2, 19, 0}, .size = {60, 40, 0.2}},
        {.center = {30 + gap_metres / 2, 19, 0}, .size = {60, 40, 0.2}},
    };
    rig_options options = stage_options();
    options.settings.hide_unseen = true;
    options.map = rig_floor_with(wall, 2);
    return options;
}

yard yard_open(rig_options options, zeno_link_conditions link)
{
    yard scene = {.rig = rig_create(&options)};
    scene.viewer = rig_join(scene.rig, link);
    scene.enemy = rig_join(scene.rig, link);
    rig_place(scene.viewer, 20, 0, 10);
    rig_place(scene.enemy, 20, 0, -10);
    rig_run(scene.rig, 1);
    return scene;
}

bool is_listed(const rig_player *viewer, const rig_player *other)
{
    zeno_client_player seen;
    return rig_sees(viewer, other, &seen);
}
