/* One HTTP request, and the reply that is being written to it. */
#ifndef ZENO_ADMIN_HTTP_REQUEST_H
#define ZENO_ADMIN_HTTP_REQUEST_H

#include "base/error.h"
#include "base/file.h"
#include "jobs/job.h"
#include "json/json.h"
#include "json/json_writer.h"

#include <microhttpd.h>

typedef struct zeno_request zeno_request;

typedef void zeno_handler(zeno_request *request);

typedef struct zeno_header {
    const char *name;
    const char *value;
} zeno_header;

struct zeno_request {
    struct MHD_Connection *connection;
    const char *method;
    const char *path;
    uint32_t peer; /* in network byte order */
    zeno_file body;

    /* From routing. */
    void *context;
    const void *route;
    zeno_handler *handler;
    bool is_slow; /* its handler may defer */
    bool has_token;
    uint32_t id; /* the number in the path, if any */

    /* The reply, which is JSON with status 200 unless these are changed. */
    unsigned status;
    const char *content_type;
    zeno_header header; /* optional */
    char allowed[48];   /* room for the value of an Allow header */
    zeno_json_writer reply;
    char *reply_bytes;
    size_t reply_size;

    /* From zeno_request_defer. */
    zeno_handler *work;
    zeno_handler *finish;
    void *data; /* freed with the request */
    bool is_held;

    /* The port's own. */
    struct zeno_http_port *port;
    zeno_request *next;
    zeno_job job;
    bool is_answered;
    bool is_last; /* on its connection, which is closed to make room for others */
};

zeno_request *zeno_request_create(struct MHD_Connection *connection, const char *method, const char *path);
void zeno_request_destroy(zeno_request *request);

/* NULL if there is none. */
const char *zeno_request_header(const zeno_request *request, const char *name);

/* The decoded value of a key in the URL's query, or "" if there is none. */
const char *zeno_request_argument(const zeno_request *request, const char *key);

/* Leaves `number` alone if the query lacks the key. Refuses the request if the value is not a whole number. */
bool zeno_request_whole_argument(zeno_request *request, const char *key, uint64_t *number);

/* Replaces whatever has been written with {"error": MESSAGE}. Returns false. */
__attribute__((format(printf, 3, 4))) bool zeno_request_refuse(zeno_request *request, unsigned status,
                                                               const char *format, ...);

/* Zeroed memory in `data`. Without it, the request has been refused. */
void *zeno_request_allocate(zeno_request *request, size_t size);

/* Once the handler returns, `work` runs on another thread, where it may touch only the request. Then `finish`, if any,
 * runs between ticks. */
void zeno_request_defer(zeno_request *request, zeno_handler *work, zeno_handler *finish);

enum MHD_Result zeno_request_send_reply(zeno_request *request);

/* A request's JSON. An empty body is an empty object. */
typedef struct zeno_request_json {
    zeno_json json;
    zeno_error error;
} zeno_request_json;

/* `keys` are those allowed, and end with a NULL; with none given, any will do. */
bool zeno_request_json_open(zeno_request_json *body, zeno_request *request, const char *const *keys);
const cJSON *zeno_request_json_member(const zeno_request_json *body, const char *key);

/* Unless `is_good`, refuses the request with the body's error. Returns `is_good`. */
bool zeno_request_json_close(zeno_request_json *body, zeno_request *request, bool is_good);

#endif
