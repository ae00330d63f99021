/* The commands of zeno-map. Each takes the arguments that follow its name. */
#ifndef ZENO_MAP_TOOL_SUBCOMMANDS_H
#define ZENO_MAP_TOOL_SUBCOMMANDS_H

#include "program/exit_code.h"

#define ZENO_MAP_PROGRAM "zeno-map"

zeno_exit_code zeno_map_import(int count, char *const *arguments);
zeno_exit_code zeno_map_info(int count, char *const *arguments);

#endif
