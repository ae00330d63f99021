#include "admin/http/request.h"

#include <netinet/in.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char JSON_TYPE[] = "application/json";

static const zeno_header STANDING_HEADERS[] = {
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
};

zeno_request *zeno_request_create(struct MHD_Connection *connection, const char *method, const char *path)
{
    zeno_request *request = calloc(1, sizeof *request);
    FILE *stream = request != NULL ? open_memstream(&request->reply_bytes, &request->reply_size) : NULL;
    if (stream == NULL) {
        free(request);
        return NULL;
    }
    struct sockaddr_in peer;
    memcpy(&peer, MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr, sizeof peer);
    request->connection = connection;
    request->method = method;
    request->path = path;
    request->peer = peer.sin_addr.s_addr;
    request->status = MHD_HTTP_OK;
    request->content_type = JSON_TYPE;
    request->reply.stream = stream;
    return request;
}

void zeno_request_destroy(zeno_request *request)
{
    if (request == NULL)
        return;
    if (request->reply.stream != NULL)
        fclose(request->reply.stream);
    free(request->reply_bytes);
    free(request->body.bytes);
    free(request->data);
    free(request);
}

const char *zeno_request_header(const zeno_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *zeno_request_argument(const zeno_request *request, const char *key)
{
    const char *value = MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, key);
    return value != NULL ? value : "";
}

bool zeno_request_whole_argument(zeno_request *request, const char *key, uint64_t *number)
{
    const char *text = zeno_request_argument(request, key);
    size_t digits = strspn(text, "0123456789");
    if (text[digits] != '\0' || digits > 15)
        return zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST,
                                   "%s is \"%.64s\"; it must be a whole number of at most 15 digits", key, text);
    if (digits > 0)
        *number = strtoull(text, NULL, 10);
    return true;
}

bool zeno_request_refuse(zeno_request *request, unsigned status, const char *format, ...)
{
    char message[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    request->status = status;
    request->content_type = JSON_TYPE;
    fseek(request->reply.stream, 0, SEEK_SET);
    request->reply = (zeno_json_writer){.stream = request->reply.stream};
    zeno_write_object(&request->reply, NULL);
    zeno_write_text(&request->reply, "error", message);
    zeno_write_object_end(&request->reply);
    return false;
}

void *zeno_request_allocate(zeno_request *request, size_t size)
{
    request->data = calloc(1, size);
    if (request->data == NULL)
        zeno_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "out of memory");
    return request->data;
}

void zeno_request_defer(zeno_request *request, zeno_handler *work, zeno_handler *finish)
{
    request->work = work;
    request->finish = finish;
}

enum MHD_Result zeno_request_send_reply(zeno_request *request)
{
    bool is_whole = !ferror(request->reply.stream);
    is_whole = fclose(request->reply.stream) == 0 && is_whole;
    request->reply.stream = NULL;
    struct MHD_Response *response =
        is_whole ? MHD_create_response_from_buffer(request->reply_size, request->reply_bytes, MHD_RESPMEM_MUST_FREE)
                 : NULL;
    if (response == NULL)
        return MHD_NO;
    request->reply_bytes = NULL;

    MHD_add_response_header(response, "Content-Type", request->content_type);
    for (size_t i = 0; i < sizeof STANDING_HEADERS / sizeof STANDING_HEADERS[0]; i++)
        MHD_add_response_header(response, STANDING_HEADERS[i].name, STANDING_HEADERS[i].value);
    if (request->header.name != NULL)
        MHD_add_response_header(response, request->header.name, request->header.value);
    if (request->is_last)
        MHD_add_response_header(response, "Connection", "close");
    enum MHD_Result result = MHD_queue_response(request->connection, request->status, response);
    MHD_destroy_response(response);
    return result;
}

bool zeno_request_json_open(zeno_request_json *body, zeno_request *request, const char *const *keys)
{
    zeno_file text = request->body.size > 0 ? request->body : (zeno_file){strdup("{}"), 2};
    request->body = (zeno_file){0};
    body->json = (zeno_json){0};
    if (text.bytes == NULL)
        return zeno_fail(&body->error, "out of memory");
    return zeno_json_parse(&body->json, NULL, text, &body->error) &&
           zeno_json_object(&body->json, body->json.root, keys);
}

const cJSON *zeno_request_json_member(const zeno_request_json *body, const char *key)
{
    return zeno_json_member(body->json.root, key);
}

bool zeno_request_json_close(zeno_request_json *body, zeno_request *request, bool is_good)
{
    zeno_json_close(&body->json);
    return is_good || zeno_request_refuse(request, MHD_HTTP_BAD_REQUEST, "%s", body->error.message);
}
