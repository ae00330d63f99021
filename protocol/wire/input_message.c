#include "wire/input_message.h"

enum {
    AXIS_STEPS = 511,
    YAW_STEPS = 4096,
    REWIND_GRAIN = ZENO_REWIND_STEPS / 16,
    MOST_REWIND = ZENO_MOST_TICK_RATE * ZENO_REWIND_STEPS,
};

static double finite_or_zero(float value)
{
    return isfinite(value) ? (double)value : 0.0;
}

static int16_t pack_axis(double value)
{
    return (int16_t)lround(fmax(-1.0, fmin(1.0, value)) * AXIS_STEPS);
}

zeno_packed_input zeno_input_pack(const zeno_input *input)
{
    double x = finite_or_zero(input->move.x);
    double z = finite_or_zero(input->move.z);
    /* The controller shortens what is too long, so stretching the longer axis to 1 keeps both direction and speed. */
    double divisor = x * x + z * z > 0.9999 ? fmax(fabs(x), fabs(z)) : 1.0;
    double turns = fmod(finite_or_zero(input->yaw_degrees), 360.0) / 360.0;
    return (zeno_packed_input){
        .move = {pack_axis(x / divisor), pack_axis(z / divisor), input->move.run},
        .yaw = (uint16_t)((lround(turns * YAW_STEPS) + YAW_STEPS) % YAW_STEPS),
        .pitch = pack_axis(finite_or_zero(input->pitch_degrees) / 90.0),
        .buttons = input->buttons,
    };
}

zeno_move_input zeno_move_unpack(zeno_packed_move packed)
{
    return (zeno_move_input){.x = (float)packed.x / AXIS_STEPS, .z = (float)packed.z / AXIS_STEPS, .run = packed.run};
}

zeno_input zeno_input_unpack(const zeno_packed_input *packed)
{
    return (zeno_input){
        .move = zeno_move_unpack(packed->move),
        .yaw_degrees = (float)packed->yaw * (360.0f / YAW_STEPS),
        .pitch_degrees = (float)packed->pitch * 90.0f / AXIS_STEPS,
        .buttons = packed->buttons,
    };
}

bool zeno_packed_move_equal(zeno_packed_move a, zeno_packed_move b)
{
    return a.x == b.x && a.z == b.z && a.run == b.run;
}

bool zeno_packed_input_equal(zeno_packed_input a, zeno_packed_input b)
{
    return zeno_packed_move_equal(a.move, b.move) && a.yaw == b.yaw && a.pitch == b.pitch && a.buttons == b.buttons;
}

static int16_t code_axis(zeno_stream *stream, int16_t value)
{
    uint32_t raised = zeno_code_bits(stream, (uint32_t)(value + AXIS_STEPS), 10);
    zeno_stream_require(stream, raised <= 2 * AXIS_STEPS);
    return (int16_t)((int32_t)raised - AXIS_STEPS);
}

static zeno_packed_move code_move(zeno_stream *stream, zeno_packed_move move)
{
    move.x = code_axis(stream, move.x);
    move.z = code_axis(stream, move.z);
    move.run = zeno_code_flag(stream, move.run);
    return move;
}

zeno_packed_input zeno_code_input(zeno_stream *stream, zeno_packed_input input, zeno_packed_input previous)
{
    zeno_packed_input result = previous;
    if (zeno_code_flag(stream,
                       !zeno_packed_move_equal(input.move, previous.move) || input.buttons != previous.buttons)) {
        result.move = code_move(stream, input.move);
        result.buttons = (uint16_t)zeno_code_count(stream, input.buttons, UINT16_MAX);
    }
    if (zeno_code_flag(stream, input.yaw != previous.yaw || input.pitch != previous.pitch)) {
        result.yaw = (uint16_t)zeno_code_bits(stream, input.yaw, 12);
        result.pitch = code_axis(stream, input.pitch);
    }
    return result;
}

static zeno_press code_press(zeno_stream *stream, zeno_press press, zeno_tick newest_tick)
{
    press.tick = zeno_code_tick_from(stream, press.tick, newest_tick);
    press.type = (zeno_press_type)zeno_code_bits(stream, press.type, 2);
    zeno_stream_require(stream, press.tick <= newest_tick);
    if (press.type == ZENO_PRESS_BUTTONS)
        press.buttons = (uint16_t)zeno_code_count(stream, press.buttons, UINT16_MAX);
    else if (press.type != ZENO_PRESS_JUMP)
        press.kind = (uint8_t)zeno_code_bits(stream, press.kind, 3);
    if (press.type == ZENO_PRESS_FIRE) {
        press.target = zeno_code_vector(stream, press.target);
        press.target_player = zeno_code_player(stream, press.target_player);
        press.rewind = zeno_code_count(stream, press.rewind, MOST_REWIND);
    }
    return press;
}

void zeno_code_input_message(zeno_stream *stream, zeno_input_message *message, zeno_tick server_tick)
{
    bool reading = zeno_stream_is_reading(stream);
    if (reading) {
        message->has_ack = false;
        message->ack_tick = message->verified_tick = message->newest_tick = 0;
        message->rewind = message->input_count = message->press_count = message->first_press_number = 0;
    }
    message->has_ack = zeno_code_flag(stream, message->has_ack);
    if (!message->has_ack)
        return;
    message->ack_tick = zeno_code_tick_near(stream, message->ack_tick, server_tick);
    message->verified_tick = zeno_code_flag(stream, message->verified_tick != message->ack_tick)
                                 ? zeno_code_tick_from(stream, message->verified_tick, message->ack_tick)
                                 : message->ack_tick;
    zeno_stream_require(stream, message->verified_tick <= message->ack_tick);
    message->newest_tick = zeno_code_tick_from(stream, message->newest_tick, message->ack_tick);

    message->input_count = zeno_code_bits(stream, message->input_count, 5);
    zeno_packed_input previous = {0};
    for (uint32_t i = 0; i < message->input_count; i++)
        previous = message->inputs[i] = zeno_code_input(stream, reading ? previous : message->inputs[i], previous);

    if (zeno_code_flag(stream, message->rewind > 0))
        message->rewind = zeno_code_bits(stream, message->rewind / REWIND_GRAIN, 12) * REWIND_GRAIN;
    if (!zeno_code_flag(stream, message->press_count > 0))
        return;
    message->first_press_number = (uint16_t)zeno_code_bits(stream, message->first_press_number, 16);
    message->press_count = zeno_code_count(stream, message->press_count, ZENO_MOST_PRESSES_SENT);
    for (uint32_t i = 0; i < message->press_count; i++)
        message->presses[i] = code_press(stream, reading ? (zeno_press){0} : message->presses[i], message->newest_tick);
}
