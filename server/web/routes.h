/* What the web port answers over TCP: /connect.json, and the page's files. */
#ifndef ZENO_WEB_ROUTES_H
#define ZENO_WEB_ROUTES_H

#include "transport/webrtc/greeting.h"
#include "web/page_files.h"

#include <microhttpd.h>

/* What a page needs in order to connect. */
typedef struct zeno_web_facts {
    char name[256];
    uint16_t port;
    char fingerprint[2 * ZENO_FINGERPRINT_BYTES + 1]; /* in hexadecimal, like the key */
    char key[2 * ZENO_SERVER_KEY_BYTES + 1];
} zeno_web_facts;

/* The page outlives the connection. */
enum MHD_Result zeno_web_answer(struct MHD_Connection *connection, const char *method, const char *path,
                                const zeno_web_facts *facts, const zeno_page_files *page);

#endif
