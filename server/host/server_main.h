/* All of zeno-server as one function, so that a studio can link its own game mode into a program of its own. */
#ifndef ZENO_HOST_SERVER_MAIN_H
#define ZENO_HOST_SERVER_MAIN_H

#include "mode/mode.h"

/* Takes main's arguments and returns its exit code. With no `linked_mode`, the default is free-for-all. */
int zeno_server_main(int count, char **arguments, const zeno_mode *linked_mode);

#endif
