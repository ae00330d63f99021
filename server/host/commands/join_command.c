#include "host/commands/join_command.h"

#include "transport/bind_list.h"

#include <errno.h>
#include <string.h>

/* Nobody can connect to "all addresses", so this gives the first that another machine might reach. */
static void choose_own_address(const zeno_logger *logger, const zeno_interfaces *interfaces, char *text,
                               size_t capacity)
{
    snprintf(text, capacity, "127.0.0.1");
    int found = 0;
    for (const uv_interface_address_t *one = interfaces->list;
         one != NULL && one < interfaces->list + interfaces->count; one++)
        if (!one->is_internal && one->address.address4.sin_family == AF_INET && found++ == 0)
            uv_ip4_name(&one->address.address4, text, capacity);
    if (found > 1)
        zeno_log(logger, ZENO_LOG_INFO,
                 "this host has %d addresses, and on 0.0.0.0 a reply may leave from another than the one that a player "
                 "joined at, who then cannot connect; list the addresses in bind, and each answers from itself",
                 found);
}

/* A server started by a relative path is in a checkout, where the client is beside it and not on the PATH. */
static int checkout_prefix_length(void)
{
    const char *slash = strrchr(program_invocation_name, '/');
    return slash != NULL && program_invocation_name[0] != '/' ? (int)(slash + 1 - program_invocation_name) : 0;
}

void zeno_log_join_command(const zeno_logger *logger, const char *bind, uint16_t port, const char *step,
                           zeno_web_link web, const zeno_interfaces *interfaces)
{
    zeno_bind_list list;
    zeno_error error;
    if (!zeno_bind_list_parse(bind, &list, &error))
        return;
    for (zeno_bind_address *address = list.addresses; address < list.addresses + list.count; address++) {
        zeno_log(logger, ZENO_LOG_INFO, "listening on %s:%u", address->name, port);
        if (address->is_known && address->host == htonl(INADDR_ANY))
            choose_own_address(logger, interfaces, address->name, sizeof address->name);
        zeno_log(logger, ZENO_LOG_INFO, "to join: %.*szeno-client --connect %s:%u%s%s", checkout_prefix_length(),
                 program_invocation_name, address->name, port, step != NULL ? " --step " : "",
                 step != NULL ? step : "");
        if (web.port != 0)
            zeno_log(logger, ZENO_LOG_INFO, "to join in a browser: http://%s:%u/#server=%s:%u&fingerprint=%s",
                     address->name, web.port, address->name, web.port, web.fingerprint);
    }
}
