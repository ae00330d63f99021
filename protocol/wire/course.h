/* How a player is moving. A client that has a record with a course draws the player along it, and the server sends
 * another only when the player has left that course, or ZENO_REFRESH_SECONDS have passed. */
#ifndef ZENO_WIRE_COURSE_H
#define ZENO_WIRE_COURSE_H

#include "sim/vector.h"

#include <stdint.h>

enum {
    ZENO_COURSE_BYTES = 4,
    ZENO_NO_COURSE = 0x80, /* packed: the player is drawn from record to record */
};

#define ZENO_MOST_COURSE_SPEED 20.0f /* along each axis, in m/s */
#define ZENO_REFRESH_SECONDS 0.75f

/* A client looks this far above and below a walker's course for the ground. */
#define ZENO_GROUND_REACH 0.8f

typedef struct zeno_course {
    zeno_vector velocity;          /* in the player's own game time */
    float turn_degrees_per_second; /* of the yaw, in real time */
    bool is_falling;               /* then gravity bends the course; otherwise it follows the ground */
} zeno_course;

/* Gives ZENO_NO_COURSE for one that is too fast. */
uint32_t zeno_course_pack(const zeno_course *course);
zeno_course zeno_course_unpack(uint32_t packed);

/* Moves the course on, and returns the way that it went. It knows nothing of the map. */
static inline zeno_vector zeno_course_advance(zeno_course *course, float gravity, float seconds)
{
    float gain = course->is_falling ? gravity * seconds : 0.0f;
    zeno_vector way = zeno_vector_scale(course->velocity, seconds);
    way.y += 0.5f * gain * seconds;
    course->velocity.y += gain;
    return way;
}

#endif
