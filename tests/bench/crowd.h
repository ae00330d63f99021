/* A crowd of capsules that ignore each other, moved by one engine's controller. Plain types, since C++ reads this. */
#ifndef ZENO_TESTS_BENCH_CROWD_H
#define ZENO_TESTS_BENCH_CROWD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CROWD_RADIUS 0.3f
#define CROWD_HEIGHT 1.8f
#define CROWD_SPEED 5.0f
#define CROWD_JUMP_SPEED 4.2f
#define CROWD_GRAVITY (-9.81f)
#define CROWD_STEP_HEIGHT 0.3f
#define CROWD_MAX_SLOPE_DEGREES 50.0f

enum {
    CROWD_SIZE = 1000,
    CROWD_TICK_RATE = 60,
};

typedef struct crowd_map {
    const float *coordinates; /* three for each vertex */
    uint32_t vertex_count;
    const uint32_t *indices;
    uint32_t triangle_count;
} crowd_map;

typedef struct crowd_member {
    float heading_x, heading_z;
    bool jump;
    float x, y, z; /* of the capsule's lowest point */
    bool grounded;
    bool riding;
} crowd_member;

typedef struct crowd_engine {
    const char *name;
    void *(*create)(const crowd_map *map); /* NULL when out of memory */
    void (*place)(void *crowd, uint32_t index, const crowd_member *member);
    void (*step)(void *crowd, uint32_t index, crowd_member *member);
    void (*destroy)(void *crowd);
} crowd_engine;

extern const crowd_engine FASTEST_CROWD;
extern const crowd_engine PORTABLE_CROWD;
extern const crowd_engine BULLET_CROWD;

#ifdef __cplusplus
}
#endif

#endif
