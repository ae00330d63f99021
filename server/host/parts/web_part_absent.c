#include "host/parts/parts.h"
#include "host/parts/web_part.h"

bool zeno_web_part_check(const zeno_settings *settings, zeno_error *error)
{
    return settings->web_port < 0 ||
           zeno_fail(error,
                     "web_port is %d, but this server was built without browser support; set it to -1, or build "
                     "with -DZENO_BUILD_WEBRTC=ON",
                     settings->web_port);
}

static bool prepare(zeno_server *server, zeno_error *error)
{
    return zeno_web_part_check(&server->settings, error);
}

const zeno_server_part ZENO_WEB_PART = {.prepare = prepare};
