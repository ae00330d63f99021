/* A running server, as its parts see it. A part is one feature around the match, such as access or the admin port;
 * parts.c lists them. Everything here belongs to the thread that ticks. */
#ifndef ZENO_HOST_PARTS_SERVER_H
#define ZENO_HOST_PARTS_SERVER_H

#include "admin/admin.h"
#include "host/config/configuration.h"
#include "host/config/game_mode.h"
#include "host/config/rereading.h"
#include "host/loop/tick_meter.h"
#include "host/parts/web_link.h"
#include "query/query.h"
#include "transport/udp/udp.h"

#include <uv.h>

typedef struct zeno_server {
    zeno_configuration configuration;
    zeno_settings settings; /* as last read; the match has the rules in effect */
    zeno_log_queue *log;
    zeno_logger logger;
    zeno_loaded_map *loaded_map; /* replaced by a change of map */
    zeno_game_mode *game_mode;   /* replaced by a reload */
    zeno_game_mode *next_mode;   /* while a reload has one waiting */
    zeno_mode_digests mode_digests, next_mode_digests;
    bool (*begin_reload)(void *server, zeno_completion completion, zeno_error *error); /* for a part to call */

    /* What the socket and the match will be made from. A part adds to them as it prepares. */
    zeno_udp_listen_options listening;
    zeno_match_options playing;

    /* These exist from the moment that parts start. */
    zeno_transport *transport;
    zeno_match *match;
    uv_loop_t *events;
    zeno_web_link web_link;
    zeno_tick_meter meter;
    const char *cause_to_stop; /* a part sets this to stop the server */
    bool is_stopping;

    /* Each part's own state, which is zero while it is not in use. */
    struct zeno_access *access;
    zeno_admin *admin;
    zeno_admin_token admin_token;
    zeno_admin_token next_admin_token;
    struct zeno_agones *agones;
    struct zeno_map_change *map_change;
    zeno_queries queries;
    struct zeno_recorder *recorder;
    struct zeno_reload *reload;
    struct zeno_web *web;
} zeno_server;

/* Any step may be NULL. */
typedef struct zeno_server_part {
    /* Reads and checks what the host gave, before there is a socket or a match. A failure is bad input. */
    bool (*prepare)(zeno_server *server, zeno_error *error);

    /* `transport` is the UDP listener, and there is no match yet. A part may replace it by one that holds it. */
    bool (*listen)(zeno_server *server, zeno_error *error);

    /* The match exists and has not ticked yet. Handles added to `events` are closed for the part. */
    bool (*start)(zeno_server *server, zeno_error *error);

    /* Outside the tick's meter, and must not block. */
    void (*after_tick)(zeno_server *server, zeno_nanoseconds now);

    /* For a reload: reads what the new settings name, and sets it aside. Any part may yet refuse them, and then the
     * next step is not called. */
    bool (*prepare_reload)(zeno_server *server, const zeno_settings *settings, zeno_error *error);

    /* Puts into effect what was set aside. */
    void (*commit_reload)(zeno_server *server);

    /* In reverse order, after the match is destroyed, for every part that was asked to prepare. */
    void (*close)(zeno_server *server);
} zeno_server_part;

#endif
