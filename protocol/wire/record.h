/* What everybody may see of a player, in a few bytes that do not depend on who receives them. The server encodes each
 * player once in a tick and copies the bytes into any number of snapshots.
 *
 * A position is a count of steps along each axis, of which only the low bits travel. The receiver restores the rest
 * from its own position, which is never more than half of that span away. */
#ifndef ZENO_WIRE_RECORD_H
#define ZENO_WIRE_RECORD_H

#include "sim/world/world.h"
#include "wire/stream.h"

enum {
    ZENO_STEPS_PER_METRE = 96, /* so the error is at most 9.1 mm */
    ZENO_LEAST_POSITION_BITS = 14,
    ZENO_MOST_POSITION_BITS = 19,
    ZENO_MOST_RECORD_BYTES = 11,
};

typedef struct zeno_steps {
    int32_t x, y, z;
} zeno_steps;

typedef struct zeno_record {
    zeno_steps steps;
    zeno_player_id id;
    uint8_t yaw;      /* 128 to a turn */
    uint8_t pitch;    /* 0 to 30 */
    uint8_t arrivals; /* the low two bits; when they change, the player did not travel from the last record */
    bool alive;
    bool moving;
    bool grounded;
    bool out_of_control;
} zeno_record;

/* The fewest bits to an axis that tell apart all positions within `distance` of a receiver. */
uint32_t zeno_position_bits_for(float distance);
size_t zeno_record_size(uint32_t position_bits);

zeno_record zeno_record_of(zeno_player_id id, const zeno_player *player);
void zeno_record_set_pose(zeno_record *record, zeno_position position, float yaw_degrees, float pitch_degrees);
zeno_position zeno_record_position(const zeno_record *record);
float zeno_record_yaw_degrees(const zeno_record *record);
float zeno_record_pitch_degrees(const zeno_record *record);

void zeno_record_write(const zeno_record *record, uint32_t position_bits, uint8_t bytes[ZENO_MOST_RECORD_BYTES]);
zeno_record zeno_record_read(const uint8_t *bytes, uint32_t position_bits, zeno_steps receiver);

/* The receiver's own record, with its whole position. */
void zeno_code_own_record(zeno_stream *stream, zeno_record *record);

#endif
