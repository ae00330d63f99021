/* Lets one of Zeno's own programs connect a client over another kind of transport than the library's. */
#ifndef ZENO_LIBRARY_CONNECTOR_H
#define ZENO_LIBRARY_CONNECTOR_H

#include "transport/connect.h"
#include "zeno/client.h"

typedef zeno_transport *zeno_connector(const zeno_connect_options *options, zeno_error *error);

/* zeno_client_connect_with_step is this with zeno_transport_connect. */
zeno_client *zeno_client_connect_through(const zeno_client_options *options, const zeno_step *step,
                                         zeno_connector *connector);

#endif
