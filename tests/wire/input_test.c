#include "wire/input_message.h"

#include <criterion/criterion.h>

static zeno_move_input through_the_wire(float x, float z)
{
    zeno_packed_input packed = zeno_input_pack(&(zeno_input){.move = {.x = x, .z = z}});
    return zeno_input_unpack(&packed).move;
}

Test(input, a_direction_of_full_length_never_loses_speed)
{
    for (int degrees = 0; degrees < 360; degrees++) {
        float x = cosf((float)degrees * 0.017453293f);
        float z = sinf((float)degrees * 0.017453293f);
        zeno_move_input move = through_the_wire(x, z);
        float length = sqrtf(move.x * move.x + move.z * move.z);
        cr_assert_geq(length, 1.0f);
        cr_assert_float_eq(move.x / length, x, 0.001f);
    }
    cr_assert_float_eq(through_the_wire(0.5f, 0.0f).x, 0.5f, 0.001f);
    cr_assert_float_eq(through_the_wire(30.0f, 40.0f).x, 0.75f, 0.001f);
}

Test(input, what_is_not_a_number_is_no_movement)
{
    zeno_packed_input packed =
        zeno_input_pack(&(zeno_input){.move = {.x = NAN, .z = INFINITY}, .yaw_degrees = NAN, .pitch_degrees = 1e30f});
    zeno_input input = zeno_input_unpack(&packed);
    cr_assert(input.move.x == 0.0f && input.move.z == 0.0f && input.yaw_degrees == 0.0f);
    cr_assert_eq(input.pitch_degrees, 90.0f);
}

Test(input, the_fullest_message_fits_one_datagram_and_reads_back)
{
    static zeno_input_message sent = {.has_ack = true,
                                      .ack_tick = 65530,
                                      .verified_tick = 65000,
                                      .newest_tick = 65700,
                                      .input_count = ZENO_MOST_INPUTS_SENT,
                                      .rewind = 240 * 256,
                                      .first_press_number = 65535,
                                      .press_count = ZENO_MOST_PRESSES_SENT};
    for (int i = 0; i < ZENO_MOST_INPUTS_SENT; i++)
        sent.inputs[i] = (zeno_packed_input){{(int16_t)(i - 511), 511, true}, (uint16_t)(4095 - i), -511, 65535};
    for (int i = 0; i < ZENO_MOST_PRESSES_SENT; i++)
        sent.presses[i] = (zeno_press){65000 + i, ZENO_PRESS_FIRE, 7, 0, 4095, {1.5f, -2.5f, (float)i + 1}, 240 * 256};
    uint8_t bytes[1160];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, &sent, 0);
    cr_assert(zeno_stream_finish(&stream));

    size_t size = zeno_stream_size(&stream);
    static zeno_input_message read;
    stream = zeno_stream_reader(bytes, size);
    zeno_code_input_message(&stream, &read, 65540);
    cr_assert(zeno_stream_finish(&stream));
    cr_assert(read.ack_tick == 65530 && read.verified_tick == 65000 && read.newest_tick == 65700);
    cr_assert(read.inputs[30].move.x == -481 && read.inputs[30].yaw == 4065 && read.inputs[30].buttons == 65535);
    cr_assert(read.presses[35].tick == 65035 && read.presses[35].target.z == 36.0f && read.presses[35].kind == 7 &&
              read.rewind == 240 * 256);

    for (size_t shorter = 0; shorter < size; shorter++) {
        stream = zeno_stream_reader(bytes, shorter);
        zeno_code_input_message(&stream, &read, 65540);
        cr_assert_not(zeno_stream_finish(&stream), "cut to %zu bytes", shorter);
    }
}
