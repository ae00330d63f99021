#include "bots/web_connector.h"

#include "transport/webrtc/webrtc.h"

/* A bot needs no fingerprint, since the server's key signs the certificate, and --server-key pins that. */
zeno_transport *zeno_connect_as_browser(const zeno_connect_options *options, zeno_error *error)
{
    return zeno_webrtc_connect(options, NULL, error);
}
