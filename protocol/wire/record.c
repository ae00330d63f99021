#include "wire/record.h"

#include <string.h>

enum {
    ID_BITS = 12,
    POSE_BITS = 18,
    MOST_STEPS = 1 << 29,
};

uint32_t zeno_position_bits_for(float distance)
{
    uint32_t bits = ZENO_LEAST_POSITION_BITS;
    while (bits < ZENO_MOST_POSITION_BITS && (distance + 1.0f) * ZENO_STEPS_PER_METRE >= (float)(1U << (bits - 1)))
        bits++;
    return bits;
}

size_t zeno_record_size(uint32_t position_bits)
{
    return (ID_BITS + POSE_BITS + 3 * position_bits + 7) / 8;
}

static int32_t steps_of(double metres)
{
    double steps = metres * ZENO_STEPS_PER_METRE;
    steps = steps > MOST_STEPS ? MOST_STEPS : steps < -MOST_STEPS ? -MOST_STEPS : steps;
    return (int32_t)(steps < 0.0 ? steps - 0.5 : steps + 0.5);
}

void zeno_record_set_pose(zeno_record *record, zeno_position position, float yaw_degrees, float pitch_degrees)
{
    record->steps = (zeno_steps){steps_of(position.x), steps_of(position.y), steps_of(position.z)};
    record->yaw = (uint8_t)((int32_t)(yaw_degrees * (128.0f / 360.0f) + 1280.5f) & 127);
    record->pitch = (uint8_t)((int32_t)(pitch_degrees / 6.0f + 15.5f) & 31);
}

zeno_record zeno_record_of(zeno_player_id id, const zeno_player *player)
{
    const zeno_character *character = &player->body.character;
    zeno_record record = {
        .id = id,
        .arrivals = player->arrivals & 3,
        .alive = player->body.alive,
        .moving = character->moving,
        .grounded = character->grounded,
        .out_of_control = character->control_loss > 0,
    };
    zeno_record_set_pose(&record, character->position, player->input.yaw_degrees, player->input.pitch_degrees);
    return record;
}

zeno_position zeno_record_position(const zeno_record *record)
{
    const double steps = ZENO_STEPS_PER_METRE;
    return (zeno_position){record->steps.x / steps, record->steps.y / steps, record->steps.z / steps};
}

float zeno_record_yaw_degrees(const zeno_record *record)
{
    return (float)record->yaw * (360.0f / 128.0f);
}

float zeno_record_pitch_degrees(const zeno_record *record)
{
    return fminf(90.0f, (float)record->pitch * 6.0f - 90.0f);
}

static uint32_t pack_pose(const zeno_record *record)
{
    return record->yaw | (uint32_t)record->pitch << 7 | (uint32_t)record->arrivals << 12 |
           (uint32_t)record->alive << 14 | (uint32_t)record->moving << 15 | (uint32_t)record->grounded << 16 |
           (uint32_t)record->out_of_control << 17;
}

static void unpack_pose(zeno_record *record, uint32_t pose)
{
    record->yaw = pose & 127;
    record->pitch = (pose >> 7) & 31;
    record->arrivals = (pose >> 12) & 3;
    record->alive = (pose >> 14) & 1;
    record->moving = (pose >> 15) & 1;
    record->grounded = (pose >> 16) & 1;
    record->out_of_control = (pose >> 17) & 1;
}

/* The first 30 bits are the id and the pose, and the three axes follow. */
void zeno_record_write(const zeno_record *record, uint32_t position_bits, uint8_t bytes[ZENO_MOST_RECORD_BYTES])
{
    uint64_t mask = (UINT64_C(1) << position_bits) - 1;
    uint64_t axes = ((uint64_t)record->steps.x & mask) | ((uint64_t)record->steps.y & mask) << position_bits |
                    ((uint64_t)record->steps.z & mask) << 2 * position_bits;
    uint64_t words[2] = {record->id | (uint64_t)pack_pose(record) << ID_BITS | axes << (ID_BITS + POSE_BITS),
                         axes >> (64 - ID_BITS - POSE_BITS)};
    memcpy(bytes, words, ZENO_MOST_RECORD_BYTES);
}

static int32_t restore_axis(uint64_t low, uint32_t position_bits, int32_t near)
{
    uint32_t span = 1U << position_bits;
    uint32_t ahead = ((uint32_t)low - (uint32_t)near + span / 2) & (span - 1);
    return near + (int32_t)ahead - (int32_t)(span / 2);
}

zeno_record zeno_record_read(const uint8_t *bytes, uint32_t position_bits, zeno_steps receiver)
{
    uint64_t words[2] = {0};
    memcpy(words, bytes, zeno_record_size(position_bits));
    uint64_t axes = words[0] >> (ID_BITS + POSE_BITS) | words[1] << (64 - ID_BITS - POSE_BITS);
    zeno_record record = {
        .steps = {restore_axis(axes, position_bits, receiver.x),
                  restore_axis(axes >> position_bits, position_bits, receiver.y),
                  restore_axis(axes >> 2 * position_bits, position_bits, receiver.z)},
        .id = words[0] & ((1U << ID_BITS) - 1),
    };
    unpack_pose(&record, (uint32_t)(words[0] >> ID_BITS));
    return record;
}

static int32_t code_axis(zeno_stream *stream, int32_t steps)
{
    steps = zeno_code_signed(stream, steps);
    zeno_stream_require(stream, steps >= -MOST_STEPS && steps <= MOST_STEPS);
    return steps;
}

void zeno_code_own_record(zeno_stream *stream, zeno_record *record)
{
    record->steps.x = code_axis(stream, record->steps.x);
    record->steps.y = code_axis(stream, record->steps.y);
    record->steps.z = code_axis(stream, record->steps.z);
    unpack_pose(record, zeno_code_bits(stream, pack_pose(record), POSE_BITS));
}
