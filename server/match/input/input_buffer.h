/* One player's inputs between their arrival and their tick. It gives exactly one input for each tick, whatever the
 * client sends, so sending faster or from the future gains nothing. Each press is given once, on its tick or as soon
 * after as it can be. */
#ifndef ZENO_MATCH_INPUT_BUFFER_H
#define ZENO_MATCH_INPUT_BUFFER_H

#include "sim/world/world.h"
#include "wire/snapshot.h"

enum {
    ZENO_INPUT_WINDOW_TICKS = 256,
    ZENO_PRESS_QUEUE_LENGTH = 32,
};

typedef struct zeno_buffered_input {
    uint32_t tick_bits;
    zeno_packed_input input;
    uint16_t rewind; /* as claimed */
} zeno_buffered_input;

typedef struct zeno_queued_press {
    zeno_press press;
    uint16_t number;
} zeno_queued_press;

typedef struct zeno_press_queue {
    uint32_t taken;
    uint32_t added;
} zeno_press_queue;

typedef struct zeno_input_buffer {
    zeno_packed_input latest; /* stands in for a missing input */
    uint16_t latest_rewind;
    zeno_tick latest_tick;
    zeno_input_timing timing;
    zeno_tick worst_margin;
    zeno_tick ack_tick;
    float round_trip_ticks; /* smoothed, from the client's acknowledgements */
    float margin_ticks;     /* smoothed */
    uint16_t next_press_number;
    zeno_press_queue queues[ZENO_PRESS_TYPE_COUNT];

    /* The owner sets these three. All players share a table with a row for each of ZENO_INPUT_WINDOW_TICKS ticks. */
    uint32_t row_length;
    zeno_buffered_input *column;
    zeno_queued_press (*presses)[ZENO_PRESS_QUEUE_LENGTH]; /* by type */
} zeno_input_buffer;

/* Of a tick's row in that table. */
static inline size_t zeno_input_row_offset(zeno_tick tick, uint32_t row_length)
{
    return (uint64_t)tick % ZENO_INPUT_WINDOW_TICKS * row_length;
}

/* For a new connection. The presses' numbering carries on. */
void zeno_input_buffer_reset(zeno_input_buffer *buffer, zeno_tick tick);

/* `next_tick` is the one about to be stepped. Returns false, and takes nothing, if the message speaks of ticks that no
 * client could have reached. */
bool zeno_input_buffer_add(zeno_input_buffer *buffer, const zeno_input_message *message, zeno_tick next_tick);

/* Gives the input for the tick after the world's, and returns false if `latest` had to stand in for it.
 * `interpolation_ticks` is the most that the client can need to hold other players back by; with the measured delay,
 * it bounds the rewind that a shot may claim. */
bool zeno_input_buffer_take(zeno_input_buffer *buffer, const zeno_world *world, zeno_player_id id,
                            float interpolation_ticks, zeno_input *input);

/* The timing since the last call. */
zeno_input_timing zeno_input_buffer_report(zeno_input_buffer *buffer);

#endif
