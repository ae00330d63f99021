#include "web/site.h"

#include "admin/http/listening_socket.h"
#include "transport/bind_list.h"
#include "web/visitors.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    IDLE_SECONDS = 10,
    BYTES_PER_CONNECTION = 32 * 1024, /* which bounds a request's headers */
};

typedef struct listener {
    struct MHD_Daemon *daemon;
    zeno_visitors visitors;
} listener;

struct zeno_site {
    const zeno_page_files *page;
    zeno_address_ranges exempt;
    pthread_mutex_t lock; /* of the facts */
    zeno_web_facts facts;
    size_t count;
    listener listeners[];
};

/* An answer to the first call, which has only the headers, would close the connection. No request needs a body. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *body, size_t *size, void **slot)
{
    (void)version;
    (void)body;
    zeno_site *site = context;
    if (*slot == NULL && strcmp(method, "GET") == 0) {
        *slot = site;
        return MHD_YES;
    }
    if (*size > 0) {
        *size = 0;
        return MHD_NO;
    }
    pthread_mutex_lock(&site->lock);
    zeno_web_facts facts = site->facts;
    pthread_mutex_unlock(&site->lock);
    return zeno_web_answer(connection, method, path, &facts, site->page);
}

/* The thread inherits the mask, and signals are for the thread that ticks. */
static struct MHD_Daemon *start_daemon(zeno_site *site, int socket, zeno_visitors *visitors)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    struct MHD_Daemon *daemon =
        MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, zeno_visitors_admit, visitors, on_request, site,
                         MHD_OPTION_LISTEN_SOCKET, socket,                                 //
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)visitors->capacity,        //
                         MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)BYTES_PER_CONNECTION, //
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,            //
                         MHD_OPTION_NOTIFY_CONNECTION, zeno_visitors_notify, visitors, MHD_OPTION_END);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return daemon;
}

static bool listen_on(zeno_site *site, const zeno_bind_address *address, listener *added, zeno_error *error)
{
    uint16_t port = site->facts.port;
    int socket = zeno_http_listen(address->host, &port, error);
    if (socket < 0)
        return zeno_fail_at(error, "cannot listen on TCP %s:%u", address->name, port);
    if (site->facts.port == 0)
        site->facts.port = port;
    added->visitors = (zeno_visitors){.exempt = &site->exempt, .capacity = ZENO_MOST_VISITORS / site->count};
    added->daemon = start_daemon(site, socket, &added->visitors);
    return added->daemon != NULL || zeno_fail(error, "libmicrohttpd did not start");
}

zeno_site *zeno_site_open(const zeno_site_options *options, zeno_error *error)
{
    zeno_bind_list list;
    if (!zeno_bind_list_resolve(options->address, &list, error))
        return NULL;
    zeno_site *site = calloc(1, sizeof *site + list.count * sizeof(listener));
    if (site == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    *site = (zeno_site){
        .page = options->page, .lock = PTHREAD_MUTEX_INITIALIZER, .facts = options->facts, .count = list.count};
    bool is_open = zeno_address_ranges_parse(options->exempt_addresses, &site->exempt, error);
    for (size_t i = 0; is_open && i < list.count; i++)
        is_open = listen_on(site, &list.addresses[i], &site->listeners[i], error);
    if (is_open)
        return site;
    zeno_site_close(site);
    return NULL;
}

void zeno_site_close(zeno_site *site)
{
    for (size_t i = 0; site != NULL && i < site->count; i++)
        if (site->listeners[i].daemon != NULL)
            MHD_stop_daemon(site->listeners[i].daemon);
    free(site);
}

uint16_t zeno_site_port(const zeno_site *site)
{
    return site->facts.port;
}

void zeno_site_rename(zeno_site *site, const char *name)
{
    pthread_mutex_lock(&site->lock);
    snprintf(site->facts.name, sizeof site->facts.name, "%s", name);
    pthread_mutex_unlock(&site->lock);
}
