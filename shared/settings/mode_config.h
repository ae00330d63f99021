/* A game mode's own settings: a JSON object whose keys only the mode knows. They are checked as the mode reads them. */
#ifndef ZENO_SETTINGS_MODE_CONFIG_H
#define ZENO_SETTINGS_MODE_CONFIG_H

#include "base/error.h"

typedef struct zeno_mode_config zeno_mode_config;

zeno_mode_config *zeno_mode_config_load(const char *path, zeno_error *error);
void zeno_mode_config_destroy(zeno_mode_config *config);

/* A key's parts, between dots, name members of objects and places in lists. Each of these gives the fallback for a key
 * that is absent, and for a bad value, which zeno_mode_config_check then reports. A text lasts as the config does. */
double zeno_mode_config_number(zeno_mode_config *config, const char *key, double fallback, double least, double most);
bool zeno_mode_config_flag(zeno_mode_config *config, const char *key, bool fallback);
const char *zeno_mode_config_text(zeno_mode_config *config, const char *key, const char *fallback);

/* Fails for the first bad value that was read since the last call. */
bool zeno_mode_config_check(zeno_mode_config *config, zeno_error *error);

/* Fails for a value that has not been read, which is most often a misspelt key. */
bool zeno_mode_config_check_all_read(zeno_mode_config *config, zeno_error *error);

#endif
