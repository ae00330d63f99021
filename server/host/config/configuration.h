/* Puts a server's settings together from their sources. */
#ifndef ZENO_HOST_CONFIG_CONFIGURATION_H
#define ZENO_HOST_CONFIG_CONFIGURATION_H

#include "program/flags.h"
#include "settings/settings.h"

#include <zeno/mode.h>

/* What a studio's program has linked in, for when the settings name no other. Either may be NULL. The step has been
 * checked; the mode goes through zeno_game_mode_load. */
typedef struct zeno_linked_game {
    const zeno_mode *mode;
    const zeno_step *step;
} zeno_linked_game;

typedef struct zeno_configuration {
    const char *path; /* optional */
    zeno_flag_list overrides;
    zeno_linked_game linked;
} zeno_configuration;

/* `--set`, and the flags that are short for one of its keys. */
zeno_flag_group zeno_configuration_flags(zeno_configuration *configuration);

/* Defaults, then the file, then ZENO_* variables, then the flags in their order. */
bool zeno_configuration_read(const zeno_configuration *configuration, zeno_settings *settings, zeno_error *error);

/* As zeno_step_bind, but the error names the config's line if the value at fault is there. */
bool zeno_configuration_bind_step(const zeno_configuration *configuration, const zeno_step *step, zeno_rules *rules,
                                  zeno_error *error);

/* Binds the rules to the step that the settings name, or else to the linked one. `rules.step` is then that step. */
bool zeno_configuration_load_step(const zeno_configuration *configuration, zeno_settings *settings, zeno_error *error);

#endif
