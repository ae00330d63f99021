/* Each client's connection, from its hello to its farewell. It polls the transport, takes and frees slots, sends the
 * map, and hands inputs, acknowledgements and requests down to the folders that they are for. Only match.c calls it. */
#ifndef ZENO_MATCH_CONNECTIONS_H
#define ZENO_MATCH_CONNECTIONS_H

#include "match/connections/departures.h"
#include "match/simulation/simulation.h"
#include "settings/settings.h"
#include "transport/address.h"

typedef enum zeno_connection_state {
    ZENO_CONNECTION_NONE,
    ZENO_CONNECTION_GREETING,
    ZENO_CONNECTION_LOADING,
    ZENO_CONNECTION_PLAYING,
} zeno_connection_state;

/* Its index is the peer's number. */
typedef struct zeno_connection {
    zeno_connection_state state;
    zeno_player_id player; /* once it is past greeting */
    bool wants_map;
    uint32_t map_bytes_sent;
    uint32_t rules_revision; /* in its welcome */
    zeno_nanoseconds heard_at;
    zeno_nanoseconds advanced_at; /* when it last got a step closer to playing */
    zeno_nanoseconds requests_paid_until;
    zeno_nanoseconds scores_sent_at;
} zeno_connection;

enum {
    ZENO_BATCH_MESSAGES = 32
};

typedef struct zeno_input_batch {
    uint32_t count;
    uint32_t used_bytes;
    zeno_peer peers[ZENO_BATCH_MESSAGES];
    uint16_t sizes[ZENO_BATCH_MESSAGES];
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
} zeno_input_batch;

typedef struct zeno_connections {
    const zeno_settings *settings;
    zeno_transport *transport;
    zeno_slots *slots;
    zeno_inputs *inputs;
    zeno_replication *replication;
    zeno_simulation *simulation;
    zeno_authorizer authorizer;
    zeno_logger logger;
    zeno_connection *by_peer; /* which the owner provides */
    uint16_t capacity;
    zeno_address_ranges exempt;
    zeno_departures departures;

    zeno_nanoseconds now;
    bool stopping;
    bool draining;
    uint32_t next_download;
    zeno_log_limit peer_log;
    zeno_input_batch batch;
} zeno_connections;

/* For a line that a client can cause. */
#define ZENO_LOG_ABOUT_PEER(owner, ...)                                                \
    do {                                                                               \
        if (zeno_log_limit_allows(&(owner)->peer_log, &(owner)->logger, (owner)->now)) \
            zeno_log(&(owner)->logger, ZENO_LOG_INFO, __VA_ARGS__);                    \
    } while (false)

/* receive.c. Takes all that has arrived, ends silent connections, and frees the slots whose grace time is over. */
void zeno_connections_receive(zeno_connections *connections);

/* input_batch.c. Flush the batch before acting on anything else that the transport delivers, to keep the order. */
void zeno_input_batch_add(zeno_connections *connections, zeno_peer peer, const uint8_t *bytes, size_t size);
void zeno_input_batch_flush(zeno_connections *connections);

/* admission.c */
void zeno_connections_admit(zeno_connections *connections, zeno_peer peer, const zeno_hello *hello);
void zeno_connections_welcome(zeno_connections *connections, zeno_peer peer, zeno_player_id id, bool resumed);

/* requests.c. Returns false if the message is malformed, or not one that a client sends. */
bool zeno_requests_take(zeno_connections *connections, zeno_peer peer, const uint8_t *bytes, size_t size);

/* downloads.c */
void zeno_downloads_send(zeno_connections *connections);

/* connections.c. `forget` keeps the slot for the client to resume; `drop` does the same and closes the link. `close`
 * frees the slot and closes the link; `end` does the same after telling the client why. */
void zeno_connections_send(zeno_connections *connections, zeno_peer peer, const zeno_session_message *message);
void zeno_connections_forget(zeno_connections *connections, zeno_peer peer);
void zeno_connections_drop(zeno_connections *connections, zeno_peer peer);
void zeno_connections_close(zeno_connections *connections, zeno_peer peer);
__attribute__((format(printf, 4, 5))) void zeno_connections_end(zeno_connections *connections, zeno_peer peer,
                                                                zeno_farewell_reason reason, const char *format, ...);

/* leaving.c. The first two put a slot's player into the world and take them out, with what they carry over. */
void zeno_connections_add_player(zeno_connections *connections, zeno_player_id id);
void zeno_connections_remove_player(zeno_connections *connections, zeno_player_id id);

/* Who would get a kill if this slot were freed now, or ZENO_NO_PLAYER. The slot of a player who owes one stays taken
 * until they have died, on the next tick. */
zeno_player_id zeno_connections_killer(const zeno_connections *connections, zeno_player_id id);
void zeno_connections_free_slot(zeno_connections *connections, zeno_player_id id);

#endif
