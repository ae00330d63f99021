/* What zeno-server can do. Each takes the arguments that follow its name. */
#ifndef ZENO_HOST_COMMANDS_SUBCOMMANDS_H
#define ZENO_HOST_COMMANDS_SUBCOMMANDS_H

#include "host/config/configuration.h"
#include "program/exit_code.h"

#include <stdio.h>

#define ZENO_SERVER_PROGRAM "zeno-server"

zeno_exit_code zeno_serve(int count, char *const *arguments, zeno_linked_game linked,
                          void (*print_more_help)(FILE *stream));
zeno_exit_code zeno_simulate(int count, char *const *arguments, zeno_linked_game linked);
zeno_exit_code zeno_verify(int count, char *const *arguments, zeno_linked_game linked);
zeno_exit_code zeno_check(int count, char *const *arguments, zeno_linked_game linked);
zeno_exit_code zeno_schema(int count, char *const *arguments);

#endif
