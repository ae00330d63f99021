#include "agones/agones.h"

#include "admin/http/client.h"
#include "program/clocks.h"
#include "program/threads.h"
#include "json/json.h"

#include <arpa/inet.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROUND (250 * ZENO_MILLISECOND)
#define TIMEOUT ZENO_SECOND
#define HEALTH_PERIOD (2 * ZENO_SECOND)
#define COUNTER_RETRY (10 * ZENO_SECOND)
#define COUNTER_PATH "/v1beta1/counters/players"

struct zeno_agones {
    zeno_agones_options options;
    pthread_t thread;
    sem_t closing;

    /* From the tick. */
    _Atomic zeno_nanoseconds ticked_at;
    atomic_uint clients;
    atomic_bool is_over;
    bool has_had_clients; /* since the allocation */

    /* To the tick; 0 while the server is not allocated. */
    _Atomic zeno_nanoseconds allocated_at;

    /* The thread's own. */
    bool is_unreachable;
    bool is_ready;
    bool is_shut_down;
    int64_t reported_clients;
    zeno_nanoseconds healthy_at;
    zeno_nanoseconds counter_due;
    const char *last_refused; /* the path, so that a lasting refusal is logged once */
};

/* `body` may be NULL, and is otherwise the caller's to free. */
static bool call(zeno_agones *agones, const char *method, const char *path, const char *json, char **body)
{
    const zeno_logger *logger = &agones->options.logger;
    zeno_http_call request = {htonl(INADDR_LOOPBACK), agones->options.port, method, path, json, NULL, TIMEOUT};
    zeno_http_reply reply;
    zeno_error error;
    bool is_answered = zeno_http_call_make(&request, &reply, &error);
    if (!is_answered && !agones->is_unreachable)
        zeno_log(logger, ZENO_LOG_WARNING, "Agones: the sidecar does not answer, and will be tried again: %s",
                 error.message);
    agones->is_unreachable = !is_answered;

    bool is_done = is_answered && reply.status / 100 == 2;
    if (is_answered && !is_done && agones->last_refused != path) {
        zeno_log(logger, ZENO_LOG_WARNING, "Agones: %s %s got status %u: %.200s", method, path, reply.status,
                 reply.body);
        agones->last_refused = path;
    }
    if (is_done && body != NULL)
        *body = reply.body;
    else
        free(reply.body);
    return is_done;
}

static void learn_state(zeno_agones *agones)
{
    char *body = NULL;
    if (!call(agones, "GET", "/gameserver", NULL, &body))
        return;
    cJSON *root = cJSON_Parse(body);
    const char *state = cJSON_GetStringValue(zeno_json_member(zeno_json_member(root, "status"), "state"));
    if (state != NULL && strcmp(state, "Allocated") != 0) {
        agones->allocated_at = 0;
    } else if (state != NULL && agones->allocated_at == 0) {
        zeno_log(&agones->options.logger, ZENO_LOG_INFO, "Agones: allocated");
        /* To say "ready" now would hand the server out a second time. */
        agones->is_ready = true;
        agones->allocated_at = zeno_clock_now();
    }
    cJSON_Delete(root);
    free(body);
}

static void report_ready(zeno_agones *agones)
{
    agones->is_ready = call(agones, "POST", "/ready", "{}", NULL);
    if (agones->is_ready)
        zeno_log(&agones->options.logger, ZENO_LOG_INFO, "Agones: ready");
}

static void report_health(zeno_agones *agones)
{
    zeno_nanoseconds now = zeno_clock_now();
    if (now - agones->healthy_at >= HEALTH_PERIOD && now - agones->ticked_at <= ZENO_SECOND &&
        call(agones, "POST", "/health", "{}", NULL))
        agones->healthy_at = now;
}

static void report_clients(zeno_agones *agones)
{
    uint32_t clients = agones->clients;
    if (clients == agones->reported_clients || zeno_clock_now() < agones->counter_due)
        return;
    char json[64];
    snprintf(json, sizeof json, "{\"count\": \"%u\", \"capacity\": \"%u\"}", clients, agones->options.capacity);
    if (call(agones, "PATCH", COUNTER_PATH, json, NULL))
        agones->reported_clients = clients;
    else if (!agones->is_unreachable)
        agones->counter_due = zeno_clock_now() + COUNTER_RETRY;
}

static void report_shutdown(zeno_agones *agones)
{
    agones->is_shut_down = call(agones, "POST", "/shutdown", "{}", NULL);
    if (agones->is_shut_down)
        zeno_log(&agones->options.logger, ZENO_LOG_INFO, "Agones: asked to be shut down");
}

static void report(zeno_agones *agones)
{
    learn_state(agones);
    if (!agones->is_unreachable)
        report_health(agones);
    if (!agones->is_unreachable)
        report_clients(agones);
    if (agones->is_unreachable || agones->is_shut_down)
        return;
    if (agones->is_over)
        report_shutdown(agones);
    else if (!agones->is_ready)
        report_ready(agones);
}

static void *keep_reporting(void *context)
{
    zeno_agones *agones = context;
    for (bool is_closing = false; !is_closing;) {
        if (agones->ticked_at != 0)
            report(agones);
        struct timespec next_round = zeno_timespec_of(zeno_clock_now() + ROUND);
        is_closing = sem_clockwait(&agones->closing, CLOCK_MONOTONIC, &next_round) == 0;
    }
    if (agones->ticked_at != 0 && !agones->is_shut_down && !agones->is_unreachable)
        report_shutdown(agones);
    return NULL;
}

zeno_agones *zeno_agones_open(const zeno_agones_options *options, zeno_error *error)
{
    zeno_agones *agones = calloc(1, sizeof *agones);
    if (agones == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    agones->options = *options;
    agones->reported_clients = -1;
    sem_init(&agones->closing, 0, 0);
    if (zeno_thread_start(&agones->thread, keep_reporting, agones, error))
        return agones;
    free(agones);
    return NULL;
}

void zeno_agones_close(zeno_agones *agones)
{
    if (agones == NULL)
        return;
    sem_post(&agones->closing);
    pthread_join(agones->thread, NULL);
    sem_destroy(&agones->closing);
    free(agones);
}

static const char *reason_to_end(zeno_agones *agones, uint32_t clients, bool is_draining, zeno_nanoseconds now)
{
    zeno_nanoseconds allocated_at = agones->allocated_at;
    agones->has_had_clients = allocated_at != 0 && (agones->has_had_clients || clients > 0);
    if (clients > 0)
        return NULL;
    if (agones->has_had_clients)
        return "the last player has left";
    if (allocated_at != 0 && now - allocated_at >= agones->options.allocation_timeout)
        return "nobody came within allocation_timeout";
    return is_draining ? "it has drained" : NULL;
}

bool zeno_agones_note_tick(zeno_agones *agones, uint32_t clients, bool is_draining, zeno_nanoseconds now)
{
    agones->clients = clients;
    agones->ticked_at = now;
    const char *reason = agones->is_over ? NULL : reason_to_end(agones, clients, is_draining, now);
    if (reason != NULL) {
        zeno_log(&agones->options.logger, ZENO_LOG_INFO, "Agones: the match is over, as %s", reason);
        agones->is_over = true;
    }
    return agones->is_over;
}
