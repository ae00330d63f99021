/* Draws a player along a course: over the ground or in an arc, as far as the map lets them go. When the next record
 * shows that they left the course, the miss is put in from the moment at which it must have begun, so a corner is drawn
 * as a corner. */
#include "library/view/remotes.h"

#define MOST_SECONDS_BEFORE 0.25
#define MOST_SECONDS_AFTER ((double)ZENO_REFRESH_SECONDS + 0.25)
#define LEAST_GROUND_NORMAL_Y 0.3f
#define HEAD_SHARE 0.75f /* of the height */

static const zeno_move_context *context_at(const zeno_remotes *remotes, const zeno_remote_sample *sample)
{
    return &zeno_tick_rules_at(remotes->tick_rules, sample->tick)->context;
}

static float game_ticks_between(const zeno_remotes *remotes, const zeno_remote_sample *sample, double tick)
{
    return (float)zeno_tick_rules_elapsed(remotes->tick_rules, (double)sample->tick, tick, sample->record.id);
}

/* The ray goes at head height, and for an arc over its top, so that it meets only what they cannot have passed. */
static zeno_vector stopped_by_walls(const zeno_move_context *context, const zeno_remote_sample *sample, zeno_vector way,
                                    float top)
{
    float height = sample->body.height > 0.0f ? sample->body.height : context->rules.height;
    zeno_position head = zeno_record_position(&sample->record);
    head.y += (double)(HEAD_SHARE * height + top);
    zeno_vector ray = sample->course.is_falling ? zeno_vector_horizontal(way) : way;
    zeno_collision_hit hit;
    if (zeno_vector_is_zero(ray) || !zeno_collision_cast(context->collision, head, ray, 0.0f, &hit) ||
        fabsf(hit.normal.y) > LEAST_GROUND_NORMAL_Y)
        return way;
    return (zeno_vector){way.x * hit.fraction, way.y, way.z * hit.fraction};
}

/* Lowers the foot of the capsule from `above` the place to `below` it. Without ground there, the place stands. */
static zeno_position on_ground(const zeno_move_context *context, const zeno_remote_sample *sample, zeno_position place,
                               float above, float below)
{
    float radius = sample->body.radius > 0.0f ? sample->body.radius : context->rules.radius;
    zeno_position start = {place.x, place.y + (double)(above + radius), place.z};
    zeno_collision_hit hit;
    if (zeno_collision_cast_projectile(context->collision, start, (zeno_vector){0.0f, -above - below, 0.0f}, radius,
                                       &hit) &&
        hit.normal.y >= LEAST_GROUND_NORMAL_Y)
        place.y += (double)(above - (above + below) * hit.fraction);
    return place;
}

/* `shift` is level, and comes before the search for the ground. Moves `course` on by that time. */
static zeno_position place_after(const zeno_remotes *remotes, const zeno_remote_sample *sample, float game_ticks,
                                 zeno_vector shift, zeno_course *course)
{
    const zeno_move_context *context = context_at(remotes, sample);
    float gravity = context->rules.gravity;
    float rise = course->velocity.y;
    zeno_vector way = zeno_course_advance(course, gravity, game_ticks / (float)remotes->clock->tick_rate);
    zeno_position start = zeno_record_position(&sample->record);
    if (zeno_vector_is_zero(way) && zeno_vector_is_zero(shift))
        return start;

    bool is_past_top = course->is_falling && rise > 0.0f && course->velocity.y < 0.0f;
    float top = !course->is_falling ? 0.0f : is_past_top ? rise * rise / (-2.0f * gravity) : fmaxf(way.y, 0.0f);
    zeno_position place =
        zeno_position_moved(start, zeno_vector_add(stopped_by_walls(context, sample, way, top), shift));
    return course->is_falling ? on_ground(context, sample, place, fmaxf(top - way.y, context->rules.step_height), 0.0f)
                              : on_ground(context, sample, place, ZENO_GROUND_REACH, ZENO_GROUND_REACH);
}

static float yaw_after(const zeno_remotes *remotes, const zeno_remote_sample *sample, double ticks)
{
    return zeno_record_yaw_degrees(&sample->record) +
           sample->course.turn_degrees_per_second * (float)(ticks / remotes->clock->tick_rate);
}

/* A miss that grows at `rate` a second took this many ticks, which are at least one and at most `gap`. */
static float ticks_to_grow(const zeno_remotes *remotes, float miss, float rate, float gap)
{
    float way = fabsf(miss) * (float)remotes->clock->tick_rate;
    return way >= fabsf(rate) * gap ? gap : fminf(fmaxf(way / fabsf(rate), 1.0f), gap);
}

/* No course holds for ever, nor far beyond the last that was heard from the server. */
static double bounded_tick(const zeno_remotes *remotes, const zeno_remote_sample *from, double tick)
{
    const zeno_clock *clock = remotes->clock;
    return fmin(fmax(tick, (double)from->tick - MOST_SECONDS_BEFORE * clock->tick_rate),
                (double)from->tick + MOST_SECONDS_AFTER * clock->tick_rate);
}

void zeno_course_measure_miss(const zeno_remotes *remotes, const zeno_remote_sample *from, zeno_remote_sample *to)
{
    double tick = bounded_tick(remotes, from, (double)to->tick);
    float gap = game_ticks_between(remotes, from, tick);
    zeno_position end = zeno_record_position(&to->record);
    zeno_course course = from->course;
    to->miss =
        zeno_vector_horizontal(zeno_position_offset(place_after(remotes, from, gap, (zeno_vector){0}, &course), end));
    course = from->course;
    to->miss.y = (float)(end.y - place_after(remotes, from, gap, to->miss, &course).y);
    to->yaw_miss_degrees =
        remainderf(zeno_record_yaw_degrees(&to->record) - yaw_after(remotes, from, tick - (double)from->tick), 360.0f);

    const zeno_course *next = to->has_course ? &to->course : &course;
    zeno_vector change = zeno_vector_subtract(next->velocity, course.velocity);
    to->level_miss_ticks = ticks_to_grow(remotes, zeno_vector_length(zeno_vector_horizontal(to->miss)),
                                         zeno_vector_length(zeno_vector_horizontal(change)), gap);
    to->height_miss_ticks = ticks_to_grow(remotes, to->miss.y, change.y, gap);
    to->yaw_miss_ticks =
        ticks_to_grow(remotes, to->yaw_miss_degrees, next->turn_degrees_per_second - course.turn_degrees_per_second,
                      (float)(to->tick - from->tick));
}

static float grown_share(float ticks_left, float miss_ticks)
{
    return ticks_left < miss_ticks ? 1.0f - ticks_left / miss_ticks : 0.0f;
}

zeno_pose zeno_course_pose(const zeno_remotes *remotes, const zeno_remote_sample *from, const zeno_remote_sample *to,
                           double tick)
{
    const zeno_clock *clock = remotes->clock;
    double heard_until = (double)clock->newest_snapshot + ZENO_MOST_EXTRAPOLATION_SECONDS * clock->tick_rate;
    double until = bounded_tick(remotes, from, to != NULL ? tick : fmin(tick, heard_until));
    zeno_pose pose = {
        .yaw_degrees = yaw_after(remotes, from, until - (double)from->tick),
        .pitch_degrees = zeno_record_pitch_degrees(&from->record),
        .record = &from->record,
        .body = &from->body,
    };
    zeno_vector shift = {0};
    float lift = 0.0f;
    if (to != NULL) {
        float left = -game_ticks_between(remotes, to, tick);
        float level_share = grown_share(left, to->level_miss_ticks);
        shift = zeno_vector_scale(zeno_vector_horizontal(to->miss), level_share);
        lift = to->miss.y * grown_share(left, to->height_miss_ticks);
        if (level_share > 0.0f)
            pose.velocity =
                zeno_vector_scale(zeno_vector_horizontal(to->miss), (float)clock->tick_rate / to->level_miss_ticks);
        float real_left = (float)((double)to->tick - tick);
        float turn_ticks =
            fminf((float)(to->tick - from->tick), ZENO_FAR_TURN_PERIOD * (float)clock->snapshot_interval_ticks);
        pose.yaw_degrees += to->yaw_miss_degrees * grown_share(real_left, to->yaw_miss_ticks);
        pose.pitch_degrees +=
            (zeno_record_pitch_degrees(&to->record) - pose.pitch_degrees) * grown_share(real_left, turn_ticks);
    }
    zeno_course course = from->course;
    pose.position = place_after(remotes, from, game_ticks_between(remotes, from, until), shift, &course);
    pose.position.y += (double)lift;
    pose.velocity = until < tick ? pose.velocity : zeno_vector_add(pose.velocity, course.velocity);
    pose.yaw_degrees -= 360.0f * floorf(pose.yaw_degrees / 360.0f);
    return pose;
}
