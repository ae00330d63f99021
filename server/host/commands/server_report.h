/* The file that `zeno-server --report` writes. docs/hosting.md explains its fields. */
#ifndef ZENO_HOST_COMMANDS_SERVER_REPORT_H
#define ZENO_HOST_COMMANDS_SERVER_REPORT_H

#include "host/loop/tick_meter.h"

bool zeno_server_report_write(const char *path, const zeno_match_counters *match,
                              const zeno_transport_counters *traffic, const zeno_tick_meter *meter, zeno_error *error);

#endif
