#include "movers/scene.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_DRAWN = 256
};

zeno_game *scene_game;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "scene: %s\n", what);
        abort();
    }
}

static void *on_create(zeno_game *game)
{
    scene_game = game;
    return game;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){3.0 * player, 0, 30}, 0);
}

rig_options scene_options(void)
{
    static const zeno_mode mode = {.version = ZENO_MODE_VERSION, .name = "scene", .create = on_create, .join = on_join};
    rig_options options = rig_default_options();
    options.mode = &mode;
    options.settings.spectators = true;
    return options;
}

rig *scene_open(void)
{
    rig_options options = scene_options();
    return rig_create(&options);
}

static uint32_t add(const zeno_entity *entity)
{
    uint32_t id = scene_game->add_entity(scene_game, entity);
    require(id != ZENO_NO_ENTITY, "the entity was refused");
    return id;
}

static zeno_entity on_server(uint32_t id)
{
    zeno_entity entity = {.size = sizeof entity};
    require(scene_game->get_entity(scene_game, id, &entity), "the entity is gone");
    return entity;
}

uint32_t scene_add_box(zeno_vec3 centre, zeno_vec3 extent)
{
    zeno_entity box = zeno_entity_default();
    box.shape = ZENO_SHAPE_BOX;
    box.solid = true;
    box.position = centre;
    box.extent = extent;
    return add(&box);
}

uint32_t scene_add_platform(void)
{
    return scene_add_box((zeno_vec3){0}, (zeno_vec3){8, 2 * DECK_HEIGHT, 8});
}

void scene_shuttle(uint32_t mover, zeno_vec3 way, double turn_degrees, double seconds)
{
    zeno_vec3 start = on_server(mover).position;
    zeno_path_point points[] = {
        {seconds, {start.x + way.x, start.y + way.y, start.z + way.z}, turn_degrees, false},
        {2 * seconds, start, 2 * turn_degrees, false},
    };
    require(scene_game->move_entity(scene_game, mover, points, 2, true), "the path was refused");
}

uint32_t scene_add_bubble(zeno_vec3 centre, double radius, double time_scale, double seconds)
{
    zeno_entity bubble = zeno_entity_default();
    bubble.bubble = true;
    bubble.position = centre;
    bubble.extent = (zeno_vec3){2 * radius, 2 * radius, 2 * radius};
    bubble.time_scale = time_scale;
    bubble.seconds_until_end = seconds;
    return add(&bubble);
}

void scene_put_on(rig_player *player, uint32_t platform, double x)
{
    zeno_vec3 middle = on_server(platform).position;
    rig_place(player, middle.x + x, middle.y + DECK_HEIGHT + 0.2, middle.z);
    rig_run(player->rig, 1.5);
    require(rig_on_server(player)->body.character.mount == platform, "the player missed the platform");
}

zeno_entity scene_drawn(const rig_player *viewer, uint32_t id)
{
    static zeno_entity all[MOST_DRAWN] = {{.size = sizeof *all}};
    size_t count = zeno_client_get_entities(viewer->client, all, MOST_DRAWN);
    for (size_t i = 0; i < count && i < MOST_DRAWN; i++)
        if (all[i].id == id)
            return all[i];
    return (zeno_entity){.id = ZENO_NO_ENTITY};
}

zeno_client_player scene_seen(const rig_player *viewer, const rig_player *player)
{
    zeno_client_player seen = rig_self(viewer).player;
    require(viewer == player || rig_sees(viewer, player, &seen), "the player is out of view");
    return seen;
}

static zeno_xyz in_frame_of(zeno_entity mover, zeno_position position)
{
    require(mover.id != ZENO_NO_ENTITY, "the mover is out of view");
    zeno_placement placement =
        zeno_placement_make((zeno_position){mover.position.x, mover.position.y, mover.position.z}, mover.yaw_degrees);
    return zeno_xyz_of(zeno_placement_to_local(&placement, position));
}

zeno_xyz scene_seen_on(const rig_player *viewer, const rig_player *player, uint32_t mover)
{
    return in_frame_of(scene_drawn(viewer, mover), zeno_position_of(scene_seen(viewer, player).position));
}

double scene_worst_slip(const rig_player *viewer, const rig_player *rider, uint32_t mover, double seconds)
{
    rig *match = viewer->rig;
    double frame_seconds = (double)match->options.frame / ZENO_SECOND;
    double worst = 0.0;
    for (long frame = 0; frame < lround(seconds / frame_seconds); frame++) {
        rig_run(match, frame_seconds);
        zeno_xyz truth = in_frame_of(on_server(mover), rig_on_server(rider)->body.character.position);
        worst = fmax(worst, rig_distance(truth, scene_seen_on(viewer, rider, mover)));
    }
    return worst;
}

uint64_t scene_corrections(const rig_player *player)
{
    return rig_all_corrections(player) - rig_corrections(player, ZENO_CORRECTION_LATE_INPUT);
}
