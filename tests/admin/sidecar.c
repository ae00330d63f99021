#include "admin/sidecar.h"

#include "program/scratch_folder.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TEXT_CAPACITY = 256
};

static int listener;
static struct MHD_Daemon *running;
static const char *_Atomic current_state;
static bool counter_is_declared;

static unsigned act(const char *method, const char *path, const char *body, char reply[TEXT_CAPACITY])
{
    char call[2 * TEXT_CAPACITY];
    snprintf(call, sizeof call, "%s %s %s", method, path, body);
    if (strcmp(call, "GET /gameserver ") == 0) {
        snprintf(reply, TEXT_CAPACITY, "{\"object_meta\":{\"name\":\"local\"},\"status\":{\"state\":\"%s\"}}",
                 current_state);
        return MHD_HTTP_OK;
    }
    bool is_known = strcmp(call, "POST /health {}") == 0 ||
                    (counter_is_declared && strstr(call, "PATCH /v1beta1/counters/players {") == call);
    bool is_ready = strcmp(call, "POST /ready {}") == 0;
    bool is_shutdown = strcmp(call, "POST /shutdown {}") == 0;
    if (is_ready || is_shutdown)
        current_state = is_ready ? "Ready" : "Shutdown";
    FILE *calls = fopen("calls", "ae");
    if (calls != NULL) {
        fprintf(calls, "%s\n", call);
        fclose(calls);
    }
    return is_known || is_ready || is_shutdown ? MHD_HTTP_OK : MHD_HTTP_INTERNAL_SERVER_ERROR;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *size, void **slot)
{
    (void)context;
    (void)version;
    char *body = *slot;
    if (body == NULL) {
        *slot = calloc(1, TEXT_CAPACITY);
        return *slot != NULL ? MHD_YES : MHD_NO;
    }
    if (*size > 0) {
        snprintf(body + strlen(body), TEXT_CAPACITY - strlen(body), "%.*s", (int)*size, bytes);
        *size = 0;
        return MHD_YES;
    }
    char reply[TEXT_CAPACITY] = "{}";
    unsigned status = act(method, path, body, reply);
    struct MHD_Response *response = MHD_create_response_from_buffer(strlen(reply), reply, MHD_RESPMEM_MUST_COPY);
    enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **slot,
                         enum MHD_RequestTerminationCode code)
{
    (void)context;
    (void)connection;
    (void)code;
    free(*slot);
}

const char *sidecar_reserve(void)
{
    static char variable[48];
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    snprintf(variable, sizeof variable, "AGONES_SDK_HTTP_PORT=%u", ntohs(address.sin_port));
    scratch_write("calls", "");
    return variable;
}

void sidecar_start(const char *state, bool has_counter)
{
    current_state = state;
    counter_is_declared = has_counter;
    cr_assert_eq(listen(listener, 16), 0);
    running = MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD, 0, NULL, NULL, on_request, NULL, MHD_OPTION_LISTEN_SOCKET,
                               listener, MHD_OPTION_NOTIFY_COMPLETED, on_completed, NULL, MHD_OPTION_END);
    cr_assert_not_null(running);
}

void sidecar_stop(void)
{
    if (running != NULL)
        MHD_stop_daemon(running);
}

void sidecar_set_state(const char *state)
{
    current_state = state;
}

size_t sidecar_count(const char *call)
{
    size_t count = 0;
    for (const char *found = strstr(scratch_read("calls"), call); found != NULL; found = strstr(found + 1, call))
        count++;
    return count;
}

void sidecar_await(const char *call, size_t count)
{
    for (int poll = 0; poll < 3000 && sidecar_count(call) < count; poll++)
        usleep(20000);
    cr_assert_geq(sidecar_count(call), count, "too few of %s among:\n%s", call, scratch_read("calls"));
}
