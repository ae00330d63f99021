#include "host/config/game_mode.h"

bool zeno_game_mode_try(const zeno_game_mode *chosen, const zeno_settings *settings, const zeno_map *map,
                        zeno_error *error)
{
    zeno_world *world = zeno_world_create(&(zeno_world_options){
        .collision = map->collision,
        .parts = map->parts,
        .rules = &settings->rules,
        .step = settings->rules.step,
        .player_capacity = settings->max_players,
    });
    if (world == NULL)
        return zeno_fail(error, "out of memory for %u players; lower max_players", settings->max_players);
    zeno_mode_runner_options options = {.mode = chosen->mode, .world = world, .map = map, .config = chosen->config};
    zeno_mode_runner *runner = zeno_mode_runner_create(&options, error);
    bool starts = runner != NULL;
    zeno_mode_runner_destroy(runner);
    zeno_world_destroy(world);
    return starts;
}

bool zeno_game_mode_load(zeno_game_mode *chosen, const zeno_mode *linked_mode, const char *library_path,
                         const char *config_path, zeno_error *error)
{
    *chosen = (zeno_game_mode){.mode = linked_mode != NULL ? linked_mode : zeno_free_for_all()};
    if (library_path[0] != '\0') {
        if (!zeno_mode_library_open(&chosen->library, library_path, error))
            return false;
        chosen->mode = chosen->library.mode;
    } else if (linked_mode != NULL) {
        if (!zeno_mode_library_adopt(&chosen->library, linked_mode, error))
            return false;
        chosen->mode = chosen->library.mode;
    }
    if (config_path[0] != '\0') {
        chosen->config = zeno_mode_config_load(config_path, error);
        if (chosen->config == NULL)
            return false;
    }
    return true;
}

bool zeno_game_mode_open(zeno_game_mode *chosen, const zeno_mode *linked_mode, const zeno_settings *settings,
                         const zeno_map *map, zeno_error *error)
{
    return zeno_game_mode_load(chosen, linked_mode, settings->mode, settings->mode_config, error) &&
           zeno_game_mode_try(chosen, settings, map, error);
}

void zeno_game_mode_close(zeno_game_mode *chosen)
{
    zeno_mode_config_destroy(chosen->config);
    zeno_mode_library_close(&chosen->library);
    *chosen = (zeno_game_mode){0};
}
