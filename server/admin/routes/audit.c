#include "admin/routes/api.h"

#include <stdarg.h>

void zeno_api_audit(const zeno_api *api, const zeno_request *request, const char *format, ...)
{
    char action[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    char peer[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &request->peer, peer, sizeof peer);
    zeno_logger logger = zeno_log_queue_logger(api->options.log);
    zeno_log(&logger, ZENO_LOG_INFO, "an admin at %s %s", peer, action);
}
