#include "base/random.h"
#include "wire/stream.h"

#include <criterion/criterion.h>

Test(stream, any_run_of_values_reads_back)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint8_t bytes[2048];
        zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
        for (int pass = 0; pass < 2; pass++) {
            zeno_random random = {seed};
            bool reading = pass == 1;
            for (int i = 0; i < 50; i++) {
                uint32_t count = 1 + zeno_random_below(&random, 32);
                uint64_t number = zeno_random_next(&random) >> zeno_random_below(&random, 64);
                uint32_t bits = (uint32_t)(number & ((UINT64_C(1) << count) - 1));
                cr_assert_eq(zeno_code_bits(&stream, reading ? 0 : bits, count), bits);
                cr_assert_eq(zeno_code_number(&stream, reading ? 0 : number, UINT64_MAX), number);
                cr_assert_eq(zeno_code_signed(&stream, reading ? 0 : (int32_t)number), (int32_t)number);
            }
            cr_assert(zeno_stream_finish(&stream));
            stream = zeno_stream_reader(bytes, zeno_stream_size(&stream));
        }
    }
}

Test(stream, a_tick_is_restored_across_the_wrap_of_its_low_bits)
{
    const zeno_tick references[] = {65535, 65536, (INT64_C(1) << 32) - 1, INT64_C(1) << 32};
    for (size_t i = 0; i < sizeof references / sizeof *references; i++) {
        for (zeno_tick tick = references[i] - 32000; tick < references[i] + 32000; tick += 997) {
            uint8_t bytes[2];
            zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
            zeno_code_tick_near(&stream, tick, 0);
            stream = zeno_stream_reader(bytes, sizeof bytes);
            cr_assert_eq(zeno_code_tick_near(&stream, 0, references[i]), tick);
        }
    }
}

Test(stream, what_is_not_finite_or_not_there_fails_and_reads_as_zero)
{
    uint8_t bytes[5];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_flag(&stream, true);
    zeno_code_bits(&stream, 0x7FC00000, 32);
    stream = zeno_stream_reader(bytes, sizeof bytes);
    cr_assert_eq(zeno_code_float(&stream, 1.0f), 0.0f);
    cr_assert(stream.failed);

    stream = zeno_stream_reader(bytes, 3);
    cr_assert_eq(zeno_code_bits(&stream, 7, 25), 0);
    cr_assert(stream.failed);
}
