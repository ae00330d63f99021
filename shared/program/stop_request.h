/* SIGINT and SIGTERM as a request that a program's own loop looks for. */
#ifndef ZENO_PROGRAM_STOP_REQUEST_H
#define ZENO_PROGRAM_STOP_REQUEST_H

#include <stdbool.h>

/* Also ignores SIGPIPE, so that a reader who goes away is an error to report. */
void zeno_stop_request_listen(void);

bool zeno_stop_requested(void);

#endif
