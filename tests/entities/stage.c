#include "entities/stage.h"

struct stage stage;

static void step(zeno_step_player *player)
{
    if (player->held & CROUCH)
        player->rules.height = CROUCHED_HEIGHT;
    if (player->pressed & WAVE) {
        player->vars[WAVES_VAR]++;
        player->vars[SECRET_VAR] = 99;
        player->actions |= 1U << WAVE_ACTION;
    }
    if (player->held & SHOUT)
        player->actions = UINT16_MAX;
    player->vars[CLOCK_VAR] += player->vars[CLOCK_VAR] != 0;
    for (size_t i = 0; i < player->touching_count; i++)
        if (player->touching[i].kind == PAD)
            player->launch = player->touching[i].vector;
}

static void *on_create(zeno_game *game)
{
    zeno_game *running = stage.game;
    stage.game = game;
    if (stage.on_create != NULL)
        stage.on_create();
    if (stage.refuses_map)
        stage.game = running;
    return stage.refuses_map ? NULL : &stage;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){3.0 * player, 0, 0}, 0);
}

static void on_tick(void *state, zeno_game *game)
{
    (void)state;
    (void)game;
    if (stage.on_tick != NULL)
        stage.on_tick();
}

rig_options stage_options(void)
{
    static const zeno_step game_step = {.version = ZENO_STEP_VERSION,
                                        .name = "stage",
                                        .source_hash = "1",
                                        .step = step,
                                        .shown_vars = 1 << WAVES_VAR | 1 << CLOCK_VAR};
    stage.mode.version = ZENO_MODE_VERSION;
    stage.mode.name = "stage";
    stage.mode.create = on_create;
    stage.mode.join = on_join;
    stage.mode.tick = on_tick;
    rig_options options = rig_default_options();
    options.mode = &stage.mode;
    options.step = &game_step;
    options.settings.spectators = true;
    options.frame = ZENO_SECOND / 144;
    return options;
}

rig *stage_open(void)
{
    rig_options options = stage_options();
    return rig_create(&options);
}

rig_player *stage_spectate(rig *rig, zeno_link_conditions conditions)
{
    zeno_client_options options = zeno_client_default_options();
    options.spectate = true;
    rig->client_step = NULL;
    rig_player *spectator = rig_connect(rig, conditions, &options);
    rig->client_step = rig->options.step;
    for (int i = 0; i < 100 && rig_state(spectator) != ZENO_CLIENT_PLAYING; i++)
        rig_run(rig, 0.1);
    cr_assert_eq(rig_state(spectator), ZENO_CLIENT_PLAYING);
    return spectator;
}

zeno_entity stage_entity_at(double x, double y, double z)
{
    zeno_entity entity = zeno_entity_default();
    entity.position = (zeno_vec3){x, y, z};
    return entity;
}

void stage_add(zeno_entity *entity)
{
    entity->id = stage.game->add_entity(stage.game, entity);
    cr_assert_neq(entity->id, ZENO_NO_ENTITY);
}

void stage_change(const zeno_entity *entity, double seconds)
{
    if (!stage.game->change_entity(stage.game, entity, seconds))
        cr_assert_fail("the change of entity %x was refused", entity->id);
}

bool stage_draws(const rig_player *player, uint32_t id, zeno_entity *drawn)
{
    static zeno_entity all[ZENO_MOST_ENTITIES] = {{.size = sizeof *all}};
    size_t count = zeno_client_get_entities(player->client, all, ZENO_MOST_ENTITIES);
    for (size_t i = 0; i < count; i++) {
        if (all[i].id == id && drawn != NULL)
            *drawn = all[i];
        if (all[i].id == id)
            return true;
    }
    return false;
}

double stage_distance(zeno_vec3 a, zeno_xyz b)
{
    return rig_distance((zeno_xyz){a.x, a.y, a.z}, b);
}
