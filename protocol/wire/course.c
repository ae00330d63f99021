#include "wire/course.h"

enum {
    SPEED_BITS = 8,
    TURN_BITS = 7,
};

#define MOST_TURN_DEGREES_PER_SECOND 360.0f

/* A sign bit above a square root, which gives slow movement the finest steps. Zero never has the sign. */
static uint32_t pack_rate(float rate, float most, uint32_t bits)
{
    uint32_t sign = 1U << (bits - 1);
    float share = fabsf(rate) < most ? fabsf(rate) / most : 1.0f;
    uint32_t root = (uint32_t)(sqrtf(share) * (float)(sign - 1) + 0.5f);
    return root | (rate < 0.0f && root != 0 ? sign : 0);
}

static float unpack_rate(uint32_t packed, float most, uint32_t bits)
{
    uint32_t sign = 1U << (bits - 1);
    float root = (float)(packed & (sign - 1)) / (float)(sign - 1);
    return root * root * ((packed & sign) != 0 ? -most : most);
}

uint32_t zeno_course_pack(const zeno_course *course)
{
    zeno_vector velocity = course->velocity;
    const float most = ZENO_MOST_COURSE_SPEED;
    if (!(fabsf(velocity.x) <= most && fabsf(velocity.y) <= most && fabsf(velocity.z) <= most))
        return ZENO_NO_COURSE;
    return pack_rate(velocity.x, most, SPEED_BITS) | pack_rate(velocity.y, most, SPEED_BITS) << 8 |
           pack_rate(velocity.z, most, SPEED_BITS) << 16 |
           pack_rate(course->turn_degrees_per_second, MOST_TURN_DEGREES_PER_SECOND, TURN_BITS) << 24 |
           (uint32_t)course->is_falling << 31;
}

zeno_course zeno_course_unpack(uint32_t packed)
{
    const float most = ZENO_MOST_COURSE_SPEED;
    return (zeno_course){
        .velocity = {unpack_rate(packed, most, SPEED_BITS), unpack_rate(packed >> 8, most, SPEED_BITS),
                     unpack_rate(packed >> 16, most, SPEED_BITS)},
        .turn_degrees_per_second = unpack_rate(packed >> 24, MOST_TURN_DEGREES_PER_SECOND, TURN_BITS),
        .is_falling = packed >> 31,
    };
}
