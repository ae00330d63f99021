/* Lets a real client reach a server from another loopback address. */
#ifndef ZENO_TESTS_ADMIN_RELAY_H
#define ZENO_TESTS_ADMIN_RELAY_H

#include "end_to_end/process.h"

/* The address that one client is to connect to, whom the server then sees at `source`, such as "127.0.0.2". The relay
 * lasts until the test ends. */
const char *relay_from(const char *source, const process *server);

#endif
