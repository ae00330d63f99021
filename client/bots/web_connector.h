/* How a bot joins with --web. A build without WebRTC links web_connector_absent.c instead. */
#ifndef ZENO_BOTS_WEB_CONNECTOR_H
#define ZENO_BOTS_WEB_CONNECTOR_H

#include "library/connector.h"

zeno_connector zeno_connect_as_browser;

#endif
