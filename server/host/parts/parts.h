/* Takes all of a server's parts through each step of zeno_server_part. */
#ifndef ZENO_HOST_PARTS_PARTS_H
#define ZENO_HOST_PARTS_PARTS_H

#include "host/parts/server.h"

/* `asked` counts the parts that must be closed, whether or not this fails. */
bool zeno_parts_prepare(zeno_server *server, size_t *asked, zeno_error *error);
bool zeno_parts_listen(zeno_server *server, zeno_error *error);
bool zeno_parts_start(zeno_server *server, zeno_error *error);
void zeno_parts_after_tick(zeno_server *server, zeno_nanoseconds now);
bool zeno_parts_prepare_reload(zeno_server *server, const zeno_settings *settings, zeno_error *error);
void zeno_parts_commit_reload(zeno_server *server);
void zeno_parts_close(zeno_server *server, size_t asked);

extern const zeno_server_part ZENO_ACCESS_PART;
extern const zeno_server_part ZENO_MODE_PART;
extern const zeno_server_part ZENO_RECORDER_PART;
extern const zeno_server_part ZENO_OVERLOAD_PART;
extern const zeno_server_part ZENO_QUERY_PART;
extern const zeno_server_part ZENO_AGONES_PART;
extern const zeno_server_part ZENO_ADMIN_PART;
extern const zeno_server_part ZENO_WEB_PART;

#endif
