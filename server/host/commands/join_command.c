#include "host/commands/join_command.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

/* Nobody can connect to "all addresses", so this names the first that another machine might reach. */
static void find_own_address(char *text, size_t capacity)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count; i++) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET) {
            uv_ip4_name(&interfaces[i].address.address4, text, capacity);
            break;
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

/* A server started by a relative path is in a checkout, where the client is beside it and not on the PATH. */
static int checkout_prefix_length(void)
{
    const char *slash = strrchr(program_invocation_name, '/');
    return slash != NULL && program_invocation_name[0] != '/' ? (int)(slash + 1 - program_invocation_name) : 0;
}

void zeno_log_join_command(const zeno_logger *logger, const char *bind, uint16_t port)
{
    char own_address[INET_ADDRSTRLEN] = "127.0.0.1";
    const char *address = bind;
    if (strcmp(bind, "0.0.0.0") == 0) {
        find_own_address(own_address, sizeof own_address);
        address = own_address;
    }
    zeno_log(logger, ZENO_LOG_INFO, "listening on %s:%u", bind, port);
    zeno_log(logger, ZENO_LOG_INFO, "to join: %.*szeno-client --connect %s:%u", checkout_prefix_length(),
             program_invocation_name, address, port);
}
