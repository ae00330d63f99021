/* The connection to a server: hello, welcome, the map download, timeouts and resuming. This module owns the transport
 * and the map, and is the only one that sends. It may write to the log, and knows nothing of the players. */
#ifndef ZENO_LIBRARY_SESSION_H
#define ZENO_LIBRARY_SESSION_H

#include "base/printf_format.h"
#include "library/maps/maps.h"
#include "transport/transport.h"
#include "wire/credential.h"
#include "wire/input_message.h"
#include "wire/play_message.h"

typedef enum zeno_session_phase {
    ZENO_PHASE_CONNECTING,
    ZENO_PHASE_AWAITING_WELCOME,
    ZENO_PHASE_DOWNLOADING,
    ZENO_PHASE_LOADING, /* the map store is at work, on the cached file or on the download */
    ZENO_PHASE_READY,   /* and waiting for the first snapshot */
    ZENO_PHASE_PLAYING,
    ZENO_PHASE_ENDED,
} zeno_session_phase;

typedef struct zeno_client_session {
    const zeno_client_options *options;
    zeno_transport *transport; /* NULL if the session ended at once */
    zeno_nanoseconds now;      /* when the latest update began */
    zeno_session_phase phase;
    zeno_client_end end;
    bool checks_server_key;
    bool loads_in_background; /* false on a virtual clock, which cannot wait for a thread */
    bool was_welcomed;
    bool is_resuming;
    zeno_nanoseconds lost_at;
    zeno_nanoseconds requested_at; /* when the message that awaits an answer went */
    zeno_nanoseconds round_trip;
    zeno_nanoseconds received_at; /* until play starts, only a message that advances the join counts */
    zeno_nanoseconds sent_at;
    zeno_transport_counters traffic; /* as of the last update */
    uint8_t *download;
    size_t downloaded_bytes;
    zeno_stored_map *stored_map;
    const zeno_map *map; /* NULL until it is loaded */
    uint32_t map_serial;
    zeno_welcome welcome;
    zeno_nanoseconds welcomes_paid_until;
    zeno_public_key server_key; /* these two stay zeroed on a transport that has no keys */
    zeno_public_key resume_key; /* of the server that gave the resume secret */
    const zeno_step *step;
    char server[256];
    char name[ZENO_NAME_CAPACITY];
    char credential[ZENO_CREDENTIAL_CAPACITY];
    zeno_error reason;
} zeno_client_session;

/* session.c */
void zeno_session_send_request(zeno_client_session *session, const zeno_session_message *message);
void zeno_session_send_input(zeno_client_session *session, zeno_input_message *message);
bool zeno_session_send_play_message(zeno_client_session *session, const zeno_play_message *message);
/* Ends the session, and returns false so that a caller can return it. */
ZENO_PRINTF(3, 4) bool zeno_session_finish(zeno_client_session *session, zeno_client_end end, const char *format, ...);
void zeno_session_receive_farewell(zeno_client_session *session, const zeno_farewell *farewell);
void zeno_session_handle_disconnect(zeno_client_session *session, zeno_link_end end);
void zeno_session_check_timeouts(zeno_client_session *session);

/* join.c, in the order of a join. The welcome's check ends the session if it fails. */
void zeno_session_send_hello(zeno_client_session *session);
bool zeno_session_check_welcome(zeno_client_session *session, const zeno_welcome *welcome);
void zeno_session_receive_welcome(zeno_client_session *session, const zeno_welcome *welcome);
void zeno_session_send_ready(zeno_client_session *session);

/* map_loading.c. The last returns true once, when the map is loaded; the caller then prepares for it and sends ready.
 */
void zeno_session_start_loading(zeno_client_session *session);
void zeno_session_receive_map(zeno_client_session *session, const uint8_t *bytes, size_t size);
bool zeno_session_poll_map(zeno_client_session *session);

/* messages.c */
enum {
    ZENO_MOST_WAITING_TUNINGS = 32,
};

/* What waits for its turn to go to the server. */
typedef struct zeno_outbox {
    zeno_nanoseconds messages_paid_until;
    zeno_nanoseconds sent_at;
    zeno_nanoseconds scores_requested_at;
    bool has_viewpoint;
    zeno_viewpoint viewpoint;
    uint32_t tuning_count;
    zeno_tuning tunings[ZENO_MOST_WAITING_TUNINGS];
} zeno_outbox;

/* What the server says of the match as a whole, kept until the game reads it. */
typedef struct zeno_inbox {
    int32_t match_fields[ZENO_MATCH_FIELD_COUNT];
    uint64_t taken;
    uint64_t added;
    uint64_t lost;
    uint32_t capacity; /* of the ring of messages, which grows as they wait */
    zeno_game_message *messages;
    zeno_scores scores;
    char match_text[ZENO_TEXT_CAPACITY];
    char own_text[ZENO_TEXT_CAPACITY];
} zeno_inbox;

/* Returns false for a message that is not for the inbox. */
bool zeno_inbox_receive(zeno_inbox *inbox, zeno_client_session *session, const zeno_play_message *message);
bool zeno_outbox_add_tuning(zeno_outbox *outbox, const char *key, float value);
void zeno_outbox_flush(zeno_outbox *outbox, zeno_client_session *session);

#endif
