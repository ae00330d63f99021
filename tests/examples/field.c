#include "examples/field.h"

#include "map/map_file.h"
#include "mode/loader.h"
#include "step/step_loader.h"

#include <stdlib.h>
#include <string.h>

static const zeno_link_conditions LINK = {.latency_ms = 150};
static const double SETTLING_SECONDS = 0.6;

rig *field;
rig_player *red, *blue;

rig_options field_options(void)
{
    static zeno_mode_library library;
    zeno_error error;
    rig_options options = rig_default_options();
    cr_assert(zeno_settings_read_file(&options.settings, GAME_SOURCES "/server.json", &error) &&
                  zeno_mode_library_open(&library, GAME_BUILD "/mode.so", &error) &&
                  (options.step = zeno_step_open(GAME_BUILD "/step.so", &error)) != NULL &&
                  zeno_step_bind(options.step, &options.settings.rules, &error) &&
                  (options.map = zeno_map_load(options.settings.map, &error)) != NULL,
              "%s", error.message);
    options.mode = library.mode;
    return options;
}

void field_open_duel(void)
{
    rig_options options = field_options();
    field = rig_create(&options);
    red = rig_join(field, LINK);
    blue = rig_join(field, LINK);
    rig_run(field, 2);
}

void field_close(void)
{
    if (field != NULL)
        rig_destroy(field);
    field = NULL;
}

void field_put(rig_player *player, double x, double y, double z)
{
    rig_place(player, x, y, z);
    rig_run(field, SETTLING_SECONDS);
}

void field_tap(rig_player *player, uint32_t buttons)
{
    zeno_client_set_buttons(player->client, buttons);
    zeno_client_set_buttons(player->client, 0);
    rig_run(field, SETTLING_SECONDS);
}

void field_kill(rig_player *player)
{
    zeno_match_command(field->match,
                       &(zeno_command){.type = ZENO_COMMAND_KILL, .player = rig_id(player), .source = ZENO_NO_PLAYER});
    rig_run(field, SETTLING_SECONDS);
}

bool field_sees(const rig_player *viewer, const char *name, zeno_entity *entity)
{
    zeno_entity entities[64] = {{.size = sizeof *entities}};
    size_t count = zeno_client_get_entities(viewer->client, entities, 64);
    for (size_t i = 0; i < count && i < 64; i++) {
        *entity = entities[i];
        if (strcmp(entity->name, name) == 0)
            return true;
    }
    return false;
}

zeno_entity field_entity(const rig_player *viewer, const char *name)
{
    zeno_entity entity;
    cr_assert(field_sees(viewer, name, &entity), "the client sees no %s", name);
    return entity;
}

zeno_client_player_details field_details(const rig_player *player)
{
    zeno_client_player_details details = {.size = sizeof details};
    zeno_client_get_details(player->client, rig_id(player), &details);
    return details;
}

int32_t field_health(const rig_player *player)
{
    return rig_self(player).player.health;
}

zeno_client_controls field_aim(const rig_player *player, zeno_xyz target)
{
    zeno_xyz feet = rig_self(player).exact_position;
    double x = target.x - feet.x, y = target.y - feet.y - 0.75 * field_details(player).height, z = target.z - feet.z;
    return (zeno_client_controls){.yaw_degrees = (float)(atan2(-x, -z) * 180 / M_PI),
                                  .pitch_degrees = (float)(atan2(y, hypot(x, z)) * 180 / M_PI)};
}

uint32_t field_count_chat(rig_player *player, const char *text)
{
    uint32_t count = 0;
    zeno_game_event event = {.size = sizeof event};
    while (zeno_client_next_game_event(player->client, &event))
        count += event.type == ZENO_GAME_EVENT_CHAT && strstr(event.text, text) != NULL;
    return count;
}

void field_expect_score(const rig_player *viewer, const char *text)
{
    const char *status = zeno_client_get_match_text(viewer->client);
    cr_expect_not_null(strstr(status, text), "the status is \"%s\", without \"%s\"", status, text);
}
