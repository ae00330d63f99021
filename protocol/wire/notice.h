/* Events on their way to a client. They go reliably, several to a message, each with the tick that it happened on.
 * Nothing that prediction or a snapshot depends on is among them, so a lost one holds up only other notices. */
#ifndef ZENO_WIRE_NOTICE_H
#define ZENO_WIRE_NOTICE_H

#include "sim/event.h"
#include "wire/session_message.h"

enum {
    ZENO_MOST_NOTICE_BYTES = 96
};

typedef enum zeno_notice_type {
    ZENO_NOTICE_JOIN,
    ZENO_NOTICE_LEAVE,
    ZENO_NOTICE_DEATH, /* other: the killer */
    ZENO_NOTICE_RESPAWN,
    ZENO_NOTICE_ARROW,         /* one that is new to this client. player: the shooter; other: whom it homes on */
    ZENO_NOTICE_ARROW_STEERED, /* position: the new end, for a client that cannot see the target */
    ZENO_NOTICE_ARROW_HIT,     /* player: the victim, if any; other: the shooter */
    ZENO_NOTICE_ARROW_EXPIRED,
    ZENO_NOTICE_SHOT_REFUSED,
    ZENO_NOTICE_CAST_REFUSED,
    ZENO_NOTICE_TYPE_COUNT,
} zeno_notice_type;

/* The table in notice.c says which fields each type has. */
typedef struct zeno_notice {
    zeno_notice_type type;
    zeno_tick tick;
    zeno_player_id player;
    zeno_player_id other;
    uint16_t generation; /* of `player` */
    uint16_t tag;        /* the number of the press that fired the shot */
    uint8_t kind;
    zeno_refusal refusal;
    uint32_t arrow;
    zeno_vector position;
    zeno_vector curve_start;
    zeno_game_time flown; /* after `tick` */
    zeno_game_time flight_time;
    char name[ZENO_NAME_CAPACITY];
    char other_name[ZENO_NAME_CAPACITY];
} zeno_notice;

/* A message is its start, then notices, each behind a flag for "one more", then a flag for "no more". */
zeno_tick zeno_code_notices_start(zeno_stream *stream, zeno_tick tick);
void zeno_code_notice(zeno_stream *stream, zeno_notice *notice, zeno_tick message_tick);

#endif
