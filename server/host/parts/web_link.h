/* What the link for browsers holds, beside the host's address. */
#ifndef ZENO_HOST_PARTS_WEB_LINK_H
#define ZENO_HOST_PARTS_WEB_LINK_H

#include <stdint.h>

typedef struct zeno_web_link {
    uint16_t port; /* 0 if browsers cannot join */
    const char *fingerprint;
} zeno_web_link;

#endif
