/* The reliable messages of a session that is under way, other than events. Prediction depends on none of them.
 *
 *     client  game message, tuning, viewpoint, request for scores, a line to say
 *     server  game message, scores, the match's fields, chat, status, cooldowns
 */
#ifndef ZENO_WIRE_PLAY_MESSAGE_H
#define ZENO_WIRE_PLAY_MESSAGE_H

#include "sim/world/world.h"
#include "wire/session_message.h"

/* The one key of a tuning that is not a rule's. */
#define ZENO_TIME_SCALE_KEY "time_scale"

enum {
    ZENO_MOST_GAME_MESSAGE_BYTES = 256,
    ZENO_MOST_SCORE_ROWS = 20,
    ZENO_TEXT_CAPACITY = 201, /* of a status or a line of chat */
};

/* Only a game mode and its clients know what is in it. */
typedef struct zeno_game_message {
    uint32_t size;
    uint8_t bytes[ZENO_MOST_GAME_MESSAGE_BYTES];
} zeno_game_message;

typedef struct zeno_tuning {
    char key[48];
    float value;
} zeno_tuning;

typedef struct zeno_viewpoint {
    zeno_vector position; /* for when the followed player is absent */
    zeno_player_id followed;
} zeno_viewpoint;

typedef struct zeno_score_row {
    zeno_player_id id;
    char name[ZENO_NAME_CAPACITY];
    int32_t score;
    uint32_t deaths;
    uint8_t team;
} zeno_score_row;

typedef struct zeno_scores {
    uint32_t player_count;
    uint32_t count;
    zeno_score_row rows[ZENO_MOST_SCORE_ROWS];
} zeno_scores;

typedef struct zeno_chat_line {
    zeno_tick tick;
    zeno_player_id from;
    char name[ZENO_NAME_CAPACITY];
    char text[ZENO_TEXT_CAPACITY];
} zeno_chat_line;

typedef struct zeno_status_line {
    bool is_own; /* or else it is the match's */
    char text[ZENO_TEXT_CAPACITY];
} zeno_status_line;

/* What remained of the receiver's cooldowns after a tick, for a client that did not see them start. */
typedef struct zeno_cooldowns {
    zeno_tick tick;
    zeno_game_time arrows[ZENO_MOST_ARROW_KINDS];
    zeno_tick skills[ZENO_MOST_SKILLS];
} zeno_cooldowns;

typedef struct zeno_play_message {
    zeno_message_type type; /* from ZENO_MESSAGE_GAME on */
    union {
        zeno_game_message game;
        zeno_tuning tuning;
        zeno_viewpoint viewpoint;
        zeno_scores scores;
        int32_t match_fields[ZENO_MATCH_FIELD_COUNT];
        char said[ZENO_TEXT_CAPACITY];
        zeno_chat_line chat;
        zeno_status_line status;
        zeno_cooldowns cooldowns;
    };
} zeno_play_message;

/* Keeps the best scores in order, and equal scores in the order that they came. Returns the new row for the caller to
 * fill in, or NULL if the score is too low to be listed. */
zeno_score_row *zeno_scores_insert(zeno_scores *scores, int32_t score);

/* Returns the size. */
size_t zeno_play_message_write(const zeno_play_message *message, uint8_t *bytes, size_t capacity);
bool zeno_play_message_read(zeno_play_message *message, const uint8_t *bytes, size_t size);

#endif
