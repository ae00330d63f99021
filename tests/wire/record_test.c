#include "base/random.h"
#include "wire/course.h"
#include "wire/record.h"

#include <criterion/criterion.h>

static zeno_position anywhere_near(zeno_random *random, zeno_position centre, double reach)
{
    return (zeno_position){centre.x + zeno_random_between(random, -reach, reach),
                           centre.y + zeno_random_between(random, -reach, reach),
                           centre.z + zeno_random_between(random, -reach, reach)};
}

Test(record, the_default_view_takes_nine_bytes_a_player)
{
    cr_assert_eq(zeno_record_size(zeno_position_bits_for(52.5f)), 9);
}

Test(record, anyone_in_view_is_placed_within_a_centimetre_anywhere_on_the_map)
{
    const float distances[] = {5.0f, 52.5f, 84.0f, 85.0f, 300.0f, 1050.0f};
    zeno_random random = {7};
    for (int i = 0; i < 6000; i++) {
        uint32_t bits = zeno_position_bits_for(distances[i % 6]);
        zeno_player receiver = {.body.character.position = anywhere_near(&random, (zeno_position){0}, 4096.0)};
        zeno_player seen = {
            .body = {.character.position = anywhere_near(&random, receiver.body.character.position, distances[i % 6]),
                     .alive = i % 2 == 0},
            .input = {.yaw_degrees = (float)zeno_random_between(&random, 2, 358),
                      .pitch_degrees = (float)zeno_random_between(&random, -90, 90)},
        };
        zeno_record written = zeno_record_of((zeno_player_id)(i % 4096), &seen);
        uint8_t bytes[ZENO_MOST_RECORD_BYTES];
        zeno_record_write(&written, bits, bytes);

        zeno_record read = zeno_record_read(bytes, bits, zeno_record_of(0, &receiver).steps);
        cr_assert_eq(read.id, i % 4096);
        cr_assert_eq(read.alive, i % 2 == 0);
        cr_assert_leq(
            zeno_vector_length(zeno_position_offset(zeno_record_position(&read), seen.body.character.position)), 0.01f);
        cr_assert_float_eq(zeno_record_yaw_degrees(&read), seen.input.yaw_degrees, 1.41f);
        cr_assert_float_eq(zeno_record_pitch_degrees(&read), seen.input.pitch_degrees, 3.01f);
    }
}

Test(course, keeps_a_speed_within_a_sixth_of_a_metre_a_second_and_refuses_what_is_too_fast)
{
    for (int step = -2000; step <= 2000; step++) {
        float speed = (float)step / 100.0f;
        zeno_course course = {{speed, -speed, speed / 4}, 18.0f * speed, step % 2 == 0};
        uint32_t packed = zeno_course_pack(&course);
        cr_assert_neq(packed, ZENO_NO_COURSE);
        zeno_course read = zeno_course_unpack(packed);
        cr_assert_float_eq(read.velocity.x, speed, 0.16f);
        cr_assert_float_eq(read.velocity.y, -speed, 0.16f);
        cr_assert_float_eq(read.velocity.z, speed / 4, 0.08f);
        cr_assert_float_eq(read.turn_degrees_per_second, 18.0f * speed, 6.0f);
        cr_assert_eq(read.is_falling, course.is_falling);
    }
    cr_assert_eq(zeno_course_pack(&(zeno_course){.velocity.y = -20.1f}), ZENO_NO_COURSE);
    cr_assert_eq(zeno_course_pack(&(zeno_course){.velocity.z = NAN}), ZENO_NO_COURSE);
}
