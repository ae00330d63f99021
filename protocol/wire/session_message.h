/* The reliable messages that open and close a session:
 *
 *     client  hello            map request          ready
 *     server         welcome               the map         snapshots and events ...
 *
 * A server that changes its map sends a new welcome, with the next map edition. The request, the ready and the first
 * byte of each piece of the map name their edition, so that those still on their way from before can be ignored.
 *
 * Either side may end it with a farewell. The versions at the start of a hello, and a farewell, keep their layout in
 * every release, so that any two programs can tell each other why they do not fit. */
#ifndef ZENO_WIRE_SESSION_MESSAGE_H
#define ZENO_WIRE_SESSION_MESSAGE_H

#include "map/map.h"
#include "rules/limits.h"
#include "wire/rule_codec.h"

#define ZENO_PROTOCOL_VERSION 2

enum {
    ZENO_NAME_CAPACITY = 32,
    ZENO_RESUME_SECRET_SIZE = 16,
    ZENO_CREDENTIAL_CAPACITY = 1024,
};

/* The first byte of every message on the reliable channel. */
typedef enum zeno_message_type {
    ZENO_MESSAGE_HELLO,
    ZENO_MESSAGE_FAREWELL,
    ZENO_MESSAGE_WELCOME,
    ZENO_MESSAGE_MAP_REQUEST,
    ZENO_MESSAGE_READY,
    ZENO_MESSAGE_EVENTS, /* event_message.h */
    ZENO_MESSAGE_GAME,   /* this and the rest: play_message.h */
    ZENO_MESSAGE_TUNING,
    ZENO_MESSAGE_VIEWPOINT,
    ZENO_MESSAGE_SCORES_REQUEST,
    ZENO_MESSAGE_SCORES,
    ZENO_MESSAGE_MATCH_FIELDS,
    ZENO_MESSAGE_SAY,
    ZENO_MESSAGE_CHAT,
    ZENO_MESSAGE_STATUS,
    ZENO_MESSAGE_COOLDOWNS,
} zeno_message_type;

/* Of a game's step. Both texts are empty for none. */
typedef struct zeno_step_identity {
    char name[ZENO_NAME_CAPACITY];
    char source_hash[ZENO_NAME_CAPACITY];
} zeno_step_identity;

typedef struct zeno_hello {
    uint32_t protocol_version;
    uint32_t simulation_version;
    /* The rest is read only if both versions are ours. */
    char name[ZENO_NAME_CAPACITY];
    char credential[ZENO_CREDENTIAL_CAPACITY]; /* see credential.h */
    bool spectates;
    bool predicts;
    zeno_step_identity step;
    zeno_player_id resumed_player;
    uint8_t resume_secret[ZENO_RESUME_SECRET_SIZE];
} zeno_hello;

typedef struct zeno_welcome {
    uint32_t protocol_version;
    uint32_t simulation_version;
    char server_name[ZENO_SERVER_NAME_CAPACITY];
    zeno_player_id player;
    bool resumed;
    bool may_tune;
    bool takes_chat;     /* the game mode does */
    bool takes_messages; /* from this client */
    uint16_t shown_vars; /* as in zeno_step */
    uint8_t map_edition;
    zeno_tick tick; /* a snapshot that is no newer was meant for an earlier welcome */
    uint8_t resume_secret[ZENO_RESUME_SECRET_SIZE];
    uint32_t snapshot_rate;
    uint32_t position_bits;
    uint32_t timeout_ms;
    uint32_t resume_grace_ms;
    uint8_t map_hash[ZENO_MAP_HASH_SIZE];
    uint32_t map_size;
    uint32_t rules_revision;
    zeno_rules rules;
} zeno_welcome;

typedef enum zeno_farewell_reason {
    ZENO_FAREWELL_LEAVING,
    ZENO_FAREWELL_REFUSED,
    ZENO_FAREWELL_STOPPING,
    ZENO_FAREWELL_DROPPED,
} zeno_farewell_reason;

typedef struct zeno_farewell {
    zeno_farewell_reason reason;
    char text[200];
} zeno_farewell;

typedef struct zeno_session_message {
    zeno_message_type type; /* one before ZENO_MESSAGE_EVENTS */
    union {
        zeno_hello hello;
        zeno_welcome welcome;
        zeno_farewell farewell;
        uint8_t map_edition; /* of a map request or a ready */
    };
} zeno_session_message;

/* `step` may be NULL. */
zeno_step_identity zeno_step_identity_of(const zeno_step *step);
bool zeno_step_identity_equal(const zeno_step_identity *a, const zeno_step_identity *b);

/* For a sentence: `the step "NAME" (HASH)`, or `no step`. */
typedef struct zeno_step_text {
    char text[2 * ZENO_NAME_CAPACITY + 16];
} zeno_step_text;
zeno_step_text zeno_step_identity_text(const zeno_step_identity *step);

/* Returns the size. */
size_t zeno_session_message_write(const zeno_session_message *message, uint8_t *bytes, size_t capacity);
bool zeno_session_message_read(zeno_session_message *message, const uint8_t *bytes, size_t size);

#endif
