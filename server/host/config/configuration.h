/* Puts a server's settings together from their sources. */
#ifndef ZENO_HOST_CONFIG_CONFIGURATION_H
#define ZENO_HOST_CONFIG_CONFIGURATION_H

#include "program/flags.h"
#include "settings/settings.h"

typedef struct zeno_configuration {
    const char *path; /* optional */
    zeno_flag_list overrides;
} zeno_configuration;

/* `--set`, and the flags that are short for one of its keys. */
zeno_flag_group zeno_configuration_flags(zeno_configuration *configuration);

/* Defaults, then the file, then ZENO_* variables, then the flags in their order. */
bool zeno_configuration_read(const zeno_configuration *configuration, zeno_settings *settings, zeno_error *error);

#endif
