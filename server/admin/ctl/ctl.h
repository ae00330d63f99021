/* `zeno-server ctl`: the admin API from a command line. */
#ifndef ZENO_ADMIN_CTL_CTL_H
#define ZENO_ADMIN_CTL_CTL_H

#include "program/exit_code.h"

enum {
    ZENO_USUAL_ADMIN_PORT = 7778
};

/* Takes the arguments that follow those words. */
zeno_exit_code zeno_ctl(int count, char *const *arguments);

#endif
