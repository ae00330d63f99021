/* The game mode that the settings choose: a shared library, or else the linked one, or else the free-for-all. */
#ifndef ZENO_HOST_CONFIG_GAME_MODE_H
#define ZENO_HOST_CONFIG_GAME_MODE_H

#include "mode/loader.h"
#include "mode/runner.h"
#include "settings/settings.h"

typedef struct zeno_game_mode {
    const zeno_mode *mode;
    zeno_mode_config *config; /* NULL if there is none */
    zeno_mode_library library;
} zeno_game_mode;

/* Also tries the mode on the map, so that a bad config is refused before anything else is opened or written. Close it
 * whether or not this succeeds. */
bool zeno_game_mode_open(zeno_game_mode *chosen, const zeno_mode *linked_mode, const zeno_settings *settings,
                         const zeno_map *map, zeno_error *error);

/* The two halves of that. Either path may be empty. */
bool zeno_game_mode_load(zeno_game_mode *chosen, const zeno_mode *linked_mode, const char *library_path,
                         const char *config_path, zeno_error *error);
bool zeno_game_mode_try(const zeno_game_mode *chosen, const zeno_settings *settings, const zeno_map *map,
                        zeno_error *error);
void zeno_game_mode_close(zeno_game_mode *chosen);

#endif
