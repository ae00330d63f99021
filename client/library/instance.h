/* A client is its modules. Only the files of this folder, which implement the public functions, and tests include this
 * header. They call into the modules, and no module calls back. */
#ifndef ZENO_LIBRARY_INSTANCE_H
#define ZENO_LIBRARY_INSTANCE_H

#include "library/prediction/input.h"
#include "library/session/session.h"
#include "library/view/view.h"

#include "base/float_mode.h"

/* The program around the library. */
typedef struct zeno_client_host {
    void *context;
    void (*log)(void *context, const char *line);
    zeno_float_mode float_mode; /* during an update */
} zeno_client_host;

struct zeno_client {
    zeno_client_options options; /* but `log` and `context` are the library's own, and lead to the host's */
    zeno_client_host host;
    zeno_client_session session;

    zeno_map_store *own_maps; /* NULL if the game gave a store */
    bool has_played;
    bool has_cooldowns; /* that wait for the first predicted tick */
    uint64_t ticks_played;
    zeno_profile own_profile;
    zeno_record own_record;
    zeno_tick snapshot_tick; /* the newest received */
    zeno_client_statistics statistics;

    zeno_clock clock;
    zeno_tick_rules tick_rules;
    zeno_prediction prediction;
    zeno_local_input input;
    zeno_client_view *view; /* NULL without prediction */

    /* One update may bring several snapshots. Each is read into `snapshots[!newest]`; the newest is reconciled. */
    bool newest;
    zeno_snapshot snapshots[2];
    zeno_event_feed events;
    zeno_outbox outbox;
    zeno_inbox inbox;
    struct {
        uint32_t revision;
        zeno_rules rules;
    } kinds; /* the rules by which arrow kinds and skills are numbered in all of the above */
    zeno_client_game_corrections game_corrections;
    zeno_cooldowns cooldowns;
    zeno_entity_store entities;
};

/* Tests supply the transport and the time through these two. The client owns the transport. */
zeno_client *zeno_client_create(const zeno_client_options *options, const zeno_step *step, zeno_transport *transport,
                                zeno_nanoseconds now);
void zeno_client_update_at(zeno_client *client, zeno_nanoseconds now);

/* Polls the transport and hands each message to its module. */
void zeno_client_receive(zeno_client *client);

/* kinds.c. The last gives ZENO_NO_KIND for a kind that has been removed. */
void zeno_client_renumber_kinds(zeno_client *client);
void zeno_client_take_timeline(zeno_client *client, const zeno_snapshot_head *head);
void zeno_client_take_cooldowns(zeno_client *client);
uint8_t zeno_client_kind_of_event(const zeno_client *client, const zeno_wire_event *event);

/* Call it when prediction has moved to another tick. */
static inline void zeno_client_follow_rules(zeno_client *client)
{
    if (zeno_tick_rules_at(&client->tick_rules, client->prediction.tick)->revision != client->kinds.revision)
        zeno_client_renumber_kinds(client);
}

#endif
