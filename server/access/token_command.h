#ifndef ZENO_ACCESS_TOKEN_COMMAND_H
#define ZENO_ACCESS_TOKEN_COMMAND_H

#include "program/exit_code.h"

/* `zeno-server token`, given the arguments that follow those words. */
zeno_exit_code zeno_token_command(int count, char *const *arguments);

#endif
