/* Tells the host where the server listens and what others should type or open to join it. */
#ifndef ZENO_HOST_COMMANDS_JOIN_COMMAND_H
#define ZENO_HOST_COMMANDS_JOIN_COMMAND_H

#include "base/log.h"
#include "host/parts/web_link.h"

#include <stdint.h>
#include <uv.h>

/* This host's addresses, from uv_interface_addresses. */
typedef struct zeno_interfaces {
    uv_interface_address_t *list;
    int count;
} zeno_interfaces;

/* `step` is what to give to --step, or NULL if the game has none. */
void zeno_log_join_command(const zeno_logger *logger, const char *bind, uint16_t port, const char *step,
                           zeno_web_link web, const zeno_interfaces *interfaces);

#endif
