#include "sim/world/path.h"

#include "sim/movement/character.h"
#include "sim/world/entity.h"

typedef struct pose {
    zeno_position position;
    double yaw_degrees;
    double laps; /* that a repeating path has finished */
} pose;

const char *zeno_path_fault(zeno_path path, uint32_t index)
{
    const zeno_keyframe *key = &path.keyframes[index];
    if (!(key->seconds >= 0.0 && key->seconds <= ZENO_MOST_PATH_SECONDS))
        return "must have from 0 to 1,000,000 seconds";
    if (!(fabsf(key->position.x) <= ZENO_MOST_ENTITY_COORDINATE &&
          fabsf(key->position.y) <= ZENO_MOST_ENTITY_COORDINATE &&
          fabsf(key->position.z) <= ZENO_MOST_ENTITY_COORDINATE))
        return "must be within 100 km of the origin";
    if (!(fabsf(key->yaw_degrees) <= ZENO_MOST_PATH_YAW))
        return "must have a yaw from -36,000 to 36,000";
    if (index == 0)
        return NULL;
    double seconds = key->seconds - key[-1].seconds;
    if (!(seconds >= 0.001))
        return "must come at least 0.001 seconds after the one before it; seconds count from the path's start";
    if (zeno_vector_length(zeno_vector_subtract(key->position, key[-1].position)) > ZENO_MOST_SPEED * (float)seconds)
        return "is reached at over 10,000 m/s";
    if (fabs((double)(key->yaw_degrees - key[-1].yaw_degrees)) > ZENO_MOST_TURN_RATE * seconds)
        return "is reached at over 3,600 degrees a second";
    return NULL;
}

static zeno_position position_of(const zeno_keyframe *key)
{
    return zeno_position_moved((zeno_position){0}, key->position);
}

static pose pose_at(zeno_path path, double seconds)
{
    const zeno_keyframe *before = path.keyframes;
    const zeno_keyframe *after = &path.keyframes[path.count - 1];
    double laps = path.repeat && path.count > 1 && seconds > 0.0 ? floor(seconds / after->seconds) : 0.0;
    seconds -= laps * after->seconds;
    if (seconds <= before->seconds || seconds >= after->seconds) {
        const zeno_keyframe *end = seconds <= before->seconds ? before : after;
        return (pose){position_of(end), (double)end->yaw_degrees, laps};
    }
    while (after - before > 1) {
        const zeno_keyframe *middle = before + (after - before) / 2;
        *(middle->seconds <= seconds ? &before : &after) = middle;
    }
    double share = (seconds - before->seconds) / (after->seconds - before->seconds);
    share = after->ease ? share * share * (3.0 - 2.0 * share) : share;
    return (pose){zeno_position_between(position_of(before), position_of(after), share),
                  (double)before->yaw_degrees + ((double)after->yaw_degrees - (double)before->yaw_degrees) * share,
                  laps};
}

zeno_placement zeno_path_placement(zeno_path path, double seconds)
{
    pose now = pose_at(path, seconds);
    return zeno_placement_make(now.position, now.yaw_degrees);
}

void zeno_path_move(zeno_path path, double from_seconds, double to_seconds, zeno_placement *from, zeno_placement *to)
{
    pose start = pose_at(path, from_seconds);
    pose end = pose_at(path, to_seconds);
    double unwound = 0.0;
    if (start.laps != end.laps) {
        const zeno_keyframe *first = path.keyframes;
        const zeno_keyframe *last = &path.keyframes[path.count - 1];
        double turn = (double)last->yaw_degrees - (double)first->yaw_degrees;
        if (zeno_position_equal(position_of(first), position_of(last)) && fmod(turn, 360.0) == 0.0)
            unwound = turn * (end.laps - start.laps);
        else
            start = pose_at(path, 0.0);
    }
    *to = zeno_placement_make(end.position, end.yaw_degrees);
    *from = start.yaw_degrees == end.yaw_degrees ? *to : zeno_placement_make(start.position, start.yaw_degrees);
    from->position = start.position;
    from->yaw_degrees = start.yaw_degrees - unwound;
}
