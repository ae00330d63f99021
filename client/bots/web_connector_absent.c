#include "bots/web_connector.h"

zeno_transport *zeno_connect_as_browser(const zeno_connect_options *options, zeno_error *error)
{
    (void)options;
    zeno_fail(error, "--web needs a build for Linux with -DZENO_BUILD_WEBRTC=ON");
    return NULL;
}
