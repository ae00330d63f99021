/* Tells the host where the server listens and what others should type to join it. */
#ifndef ZENO_HOST_INVITATION_H
#define ZENO_HOST_INVITATION_H

#include "base/log.h"

#include <stdint.h>

void zeno_invitation_log(const zeno_logger *logger, const char *bind, uint16_t port);

#endif
