/* The one unreliable message that a client sends: what it has received, and every input and press that the server has
 * not yet acknowledged. Inputs belong to a tick and are worthless once it has passed. Presses are numbered apart from
 * them, so that each acts exactly once even if it arrives late. */
#ifndef ZENO_WIRE_INPUT_MESSAGE_H
#define ZENO_WIRE_INPUT_MESSAGE_H

#include "wire/stream.h"

enum {
    ZENO_MOST_INPUTS_SENT = 31,
    ZENO_MOST_PRESSES_SENT = 36,
};

/* When a player's inputs stop, the last one stands in for this long. Then the player stops too, instead of running off
 * a ledge. */
#define ZENO_STAND_IN_SECONDS 0.5f

/* Movement as it travels. The client predicts from this, never from what it was given. */
typedef struct zeno_packed_move {
    int16_t x, z; /* -511 to 511 */
    bool run;
} zeno_packed_move;

typedef struct zeno_packed_input {
    zeno_packed_move move;
    uint16_t yaw;  /* 4,096 to a turn */
    int16_t pitch; /* -511 to 511 */
    uint16_t buttons;
} zeno_packed_input;

typedef enum zeno_press_type {
    ZENO_PRESS_JUMP,
    ZENO_PRESS_FIRE,
    ZENO_PRESS_CAST,
    ZENO_PRESS_BUTTONS,
    ZENO_PRESS_TYPE_COUNT,
} zeno_press_type;

typedef struct zeno_press {
    zeno_tick tick;
    zeno_press_type type;
    uint8_t kind;     /* of arrow, or the skill */
    uint16_t buttons; /* those that went down on the tick */
    zeno_player_id target_player;
    zeno_vector target;
    uint32_t rewind; /* in ZENO_REWIND_STEPS */
} zeno_press;

typedef struct zeno_input_message {
    bool has_ack; /* a snapshot. Without it the message only keeps the connection alive. */
    zeno_tick ack_tick;
    zeno_tick verified_tick; /* earlier than `ack_tick` when the client cannot reproduce its own state */
    zeno_tick newest_tick;
    uint32_t input_count;
    zeno_packed_input inputs[ZENO_MOST_INPUTS_SENT]; /* on consecutive ticks, the last on `newest_tick` */
    uint32_t rewind; /* that of the newest input, as in zeno_input; 0 leaves it as it was */
    uint16_t first_press_number;
    uint32_t press_count;
    zeno_press presses[ZENO_MOST_PRESSES_SENT];
} zeno_input_message;

/* Takes any floats: what is not finite counts as 0. */
zeno_packed_input zeno_input_pack(const zeno_input *input);

/* The results have no presses. */
zeno_input zeno_input_unpack(const zeno_packed_input *packed);
zeno_move_input zeno_move_unpack(zeno_packed_move packed);

bool zeno_packed_move_equal(zeno_packed_move a, zeno_packed_move b);
bool zeno_packed_input_equal(zeno_packed_input a, zeno_packed_input b);

/* Codes only what differs from `previous`. */
zeno_packed_input zeno_code_input(zeno_stream *stream, zeno_packed_input input, zeno_packed_input previous);

/* `server_tick` is the reader's own. Only as many inputs and presses as the message counts are touched. */
void zeno_code_input_message(zeno_stream *stream, zeno_input_message *message, zeno_tick server_tick);

#endif
