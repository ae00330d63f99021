#include "web/routes.h"

#include "admin/http/request.h"

#include <stdlib.h>
#include <string.h>

#define POLICY                                                                                                  \
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; object-src 'none'; " \
    "base-uri 'none'; form-action 'none'"

/* The headers end with one that has no name. */
static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status, struct MHD_Response *response,
                                     const zeno_header *headers)
{
    if (response == NULL)
        return MHD_NO;
    MHD_add_response_header(response, "Content-Security-Policy", POLICY);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    for (; headers->name != NULL; headers++)
        MHD_add_response_header(response, headers->name, headers->value);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *sentence)
{
    const zeno_header headers[] = {{"Content-Type", "text/plain; charset=utf-8"}, {"Allow", "GET, HEAD"}, {0}};
    struct MHD_IoVec text = {sentence, strlen(sentence)};
    return send_response(connection, status, MHD_create_response_from_iovec(&text, 1, NULL, NULL), headers);
}

/* Empty if there is none. */
static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    const char *value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
    return value != NULL ? value : "";
}

/* A container engine or Agones may publish the port under another number, which only the visitor knows. */
static uint16_t outside_port(struct MHD_Connection *connection, uint16_t own)
{
    const char *colon = strrchr(header_of(connection, "Host"), ':');
    char *end = NULL;
    long port = colon != NULL ? strtol(colon + 1, &end, 10) : 0;
    return port >= 1 && port <= UINT16_MAX && *end == '\0' ? (uint16_t)port : own;
}

static enum MHD_Result send_facts(struct MHD_Connection *connection, const zeno_web_facts *facts)
{
    zeno_memory_stream text;
    struct MHD_Response *response = NULL;
    if (zeno_memory_stream_open(&text)) {
        zeno_json_writer writer = {.stream = text.stream};
        zeno_write_object(&writer, NULL);
        zeno_write_text(&writer, "name", facts->name);
        zeno_write_count(&writer, "port", outside_port(connection, facts->port));
        zeno_write_text(&writer, "fingerprint", facts->fingerprint);
        zeno_write_text(&writer, "key", facts->key);
        zeno_write_text(&writer, "version", ZENO_VERSION);
        zeno_write_object_end(&writer);
    }
    if (zeno_memory_stream_close(&text))
        response = MHD_create_response_from_buffer(text.size, text.bytes, MHD_RESPMEM_MUST_COPY);
    free(text.bytes);
    const zeno_header headers[] = {{"Content-Type", "application/json"}, {"Access-Control-Allow-Origin", "*"}, {0}};
    return send_response(connection, MHD_HTTP_OK, response, headers);
}

static bool accepts_gzip(struct MHD_Connection *connection)
{
    const char *rest = strcasestr(header_of(connection, "Accept-Encoding"), "gzip");
    if (rest == NULL)
        return false;
    rest += strlen("gzip");
    rest += strspn(rest, "; \t");
    return strncasecmp(rest, "q=", 2) != 0 || strtod(rest + 2, NULL) > 0.0;
}

static const zeno_page_file *find(const zeno_page_files *page, const char *path, const char *ending)
{
    char whole[ZENO_PATH_CAPACITY];
    int length = snprintf(whole, sizeof whole, "%s%s", path, ending);
    return length < (int)sizeof whole ? zeno_page_files_find(page, whole) : NULL;
}

static enum MHD_Result send_file(struct MHD_Connection *connection, const zeno_page_file *file)
{
    const zeno_page_file *compressed = accepts_gzip(connection) ? file->gzipped : NULL;
    const zeno_page_file *sent = compressed != NULL ? compressed : file;
    const zeno_header headers[] = {{"Content-Type", file->media_type},
                                   {"ETag", sent->entity_tag},
                                   {"Vary", "Accept-Encoding"},
                                   {compressed != NULL ? "Content-Encoding" : NULL, "gzip"},
                                   {0}};
    bool is_cached = strstr(header_of(connection, "If-None-Match"), sent->entity_tag) != NULL;
    return send_response(
        connection, is_cached ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK,
        MHD_create_response_from_buffer(sent->contents.size, sent->contents.bytes, MHD_RESPMEM_PERSISTENT), headers);
}

enum MHD_Result zeno_web_answer(struct MHD_Connection *connection, const char *method, const char *path,
                                const zeno_web_facts *facts, const zeno_page_files *page)
{
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and HEAD are allowed.\n");
    if (strcmp(path, "/connect.json") == 0)
        return send_facts(connection, facts);
    if (page->count == 0)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "This server has no page. Its host can set web_root.\n");
    bool is_folder = path[0] != '\0' && path[strlen(path) - 1] == '/';
    const zeno_page_file *file = find(page, path, is_folder ? "index.html" : "");
    return file != NULL ? send_file(connection, file)
                        : refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such file.\n");
}
