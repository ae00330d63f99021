/* Events on their way to a client. They go reliably, several to a message, each with the tick that it happened on.
 * Nothing that prediction or a snapshot depends on is among them, so a lost one holds up only other events. */
#ifndef ZENO_WIRE_EVENT_MESSAGE_H
#define ZENO_WIRE_EVENT_MESSAGE_H

#include "sim/world/event.h"
#include "wire/session_message.h"

enum {
    ZENO_MOST_EVENT_BYTES = 96
};

/* The table in event_message.c says which fields each type has. */
typedef struct zeno_wire_event {
    zeno_event_type type;
    zeno_tick tick;
    zeno_player_id player;
    zeno_player_id other;
    uint16_t generation; /* of `player` */
    uint16_t tag;        /* the number of the press that fired the shot */
    uint8_t kind;
    zeno_refusal refusal;
    uint32_t arrow;
    zeno_vector position;
    float yaw_degrees;
    zeno_vector direction; /* 1 long */
    zeno_vector curve_start;
    zeno_game_time flown; /* after `tick` */
    zeno_game_time flight_time;
    char name[ZENO_NAME_CAPACITY];
    char other_name[ZENO_NAME_CAPACITY];
} zeno_wire_event;

/* Jumps, knockbacks and time effects are not: a client learns of them from its prediction, journal and timeline. */
bool zeno_event_is_sent(zeno_event_type type);

/* A message is its start, then events, each behind a flag for "one more", then a flag for "no more". */
zeno_tick zeno_code_events_start(zeno_stream *stream, zeno_tick tick);
void zeno_code_event(zeno_stream *stream, zeno_wire_event *event, zeno_tick message_tick);

#endif
