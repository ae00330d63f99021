#include "modes/sandbox.h"

#include "rules/rule_table.h"

#include <stdarg.h>
#include <stdio.h>

struct sandbox sandbox;
zeno_game *game;

static void take_size(zeno_step_player *player)
{
    if (player->vars[0] != 0)
        player->rules.height = (float)player->vars[0] / 100;
    if (player->vars[1] != 0)
        player->rules.radius = (float)player->vars[1] / 100;
}

const zeno_step SIZING_STEP = {.version = ZENO_STEP_VERSION, .name = "sizing", .source_hash = "1", .step = take_size};

void sandbox_note(const char *format, ...)
{
    char note[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    size_t length = strlen(sandbox.heard);
    snprintf(sandbox.heard + length, sizeof sandbox.heard - length, "%s; ", note);
}

static void note_warning(void *context, const char *line)
{
    (void)context;
    sandbox_note("%s", line);
}

static void *on_create(zeno_game *created)
{
    game = created;
    return &sandbox;
}

void sandbox_prepare(void)
{
    sandbox.mode = (zeno_mode){.version = ZENO_MODE_VERSION, .name = "sandbox", .create = on_create};
    sandbox.rules = zeno_rules_default();
}

void sandbox_open(const zeno_box *boxes, size_t count)
{
    sandbox.map = rig_floor_with(boxes, count);
    sandbox.world = zeno_world_create(&(zeno_world_options){sandbox.map->collision, &sandbox.rules, SANDBOX_PLAYERS, 64,
                                                            0, &SIZING_STEP, sandbox.map->parts});
    zeno_mode_runner_options options = {.mode = &sandbox.mode,
                                        .world = sandbox.world,
                                        .map = sandbox.map,
                                        .bot_count = sandbox.bot_count,
                                        .host.warn = note_warning};
    zeno_error error;
    sandbox.runner = zeno_mode_runner_create(&options, &error);
    cr_assert_not_null(sandbox.runner, "%s", error.message);
}

void sandbox_close(void)
{
    zeno_mode_runner_destroy(sandbox.runner);
    zeno_world_destroy(sandbox.world);
    zeno_map_destroy(sandbox.map);
}

void sandbox_run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        zeno_input inputs[SANDBOX_PLAYERS];
        memcpy(inputs, sandbox.inputs, sizeof inputs);
        for (int id = 0; id < SANDBOX_PLAYERS; id++)
            sandbox.inputs[id].fire = sandbox.inputs[id].cast = false;
        zeno_world_clear_events(sandbox.world);
        zeno_mode_runner_before_step(sandbox.runner, inputs);
        zeno_world_step(sandbox.world, inputs);
        zeno_mode_runner_after_step(sandbox.runner);
        zeno_entities_clear_changes(sandbox.world->entities);
    }
}

void sandbox_join(uint32_t player, zeno_game_xyz position)
{
    zeno_world_add_player(sandbox.world, (zeno_player_id)player);
    zeno_mode_runner_join(sandbox.runner, (zeno_player_id)player);
    cr_assert(game->spawn(game, player, position, 0));
    sandbox_run(1);
}

void sandbox_resize(uint32_t player, int32_t height_centimetres, int32_t radius_centimetres)
{
    cr_assert(game->set_var(game, player, 0, height_centimetres) && game->set_var(game, player, 1, radius_centimetres));
    sandbox_run(2);
}

void sandbox_leave(uint32_t player)
{
    zeno_mode_runner_leave(sandbox.runner, (zeno_player_id)player);
    zeno_world_remove_player(sandbox.world, (zeno_player_id)player);
}

void sandbox_shoot(uint32_t player, double x, double y, double z)
{
    sandbox.inputs[player].fire = true;
    sandbox.inputs[player].shot = (zeno_shot){.kind = DIRECT, .target = {x, y, z}, .target_player = ZENO_NO_PLAYER};
}

uint32_t sandbox_add_sphere(double x, double y, double z)
{
    zeno_entity entity = zeno_entity_default();
    entity.position = (zeno_vec3){x, y, z};
    return game->add_entity(game, &entity);
}

uint32_t sandbox_add_solid(zeno_vec3 position, zeno_vec3 extent)
{
    zeno_entity entity = zeno_entity_default();
    entity.shape = ZENO_SHAPE_BOX;
    entity.solid = true;
    entity.position = position;
    entity.extent = extent;
    return game->add_entity(game, &entity);
}

zeno_entity sandbox_entity(uint32_t id)
{
    zeno_entity entity = {.size = sizeof entity};
    cr_assert(game->get_entity(game, id, &entity));
    return entity;
}

zeno_game_player sandbox_player(uint32_t player)
{
    zeno_game_player view;
    cr_assert(game->get_player(game, player, &view));
    return view;
}
