/* Where to draw another player. Between two records they move by their own game time, so that they stop dead on the
 * tick that they are frozen, however far apart the records are. A rider moves in the frame of their mover. */
#include "library/view/remotes.h"

#include "sim/world/rewind.h"
#include "wire/input_message.h"

#define DELAY_SLIDE 0.2  /* of the speed of time */
#define BODY_METRES 1.5f /* how far from their feet a player is aimed at */

double zeno_remote_delay(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double reach = DELAY_SLIDE * (remotes->clock->local_ticks - remote->delay_set_at);
    double delay = remote->delay + fmax(-reach, fmin(reach, remote->delay_target - remote->delay));
    if (!remote->waits_for_turn)
        return delay;
    double last_tick =
        (double)zeno_remote_sample_back(remote, 0)->tick + ZENO_MOST_EXTRAPOLATION_SECONDS * remotes->clock->tick_rate;
    return fmax(delay, zeno_clock_view_tick(remotes->clock) - last_tick);
}

double zeno_remote_drawn_tick(const zeno_remotes *remotes, const zeno_remote *remote)
{
    return zeno_clock_view_tick(remotes->clock) - zeno_remote_delay(remotes, remote);
}

static inline zeno_pose pose_at(const zeno_remotes *remotes, const zeno_remote_sample *sample, uint32_t mount)
{
    const zeno_record *record = &sample->record;
    zeno_pose pose = {
        .position = zeno_record_position(record),
        .yaw_degrees = zeno_record_yaw_degrees(record),
        .pitch_degrees = zeno_record_pitch_degrees(record),
        .record = record,
        .body = &sample->body,
    };
    if (mount != ZENO_NO_ENTITY)
        zeno_mover_carry(remotes, mount, sample->tick, &pose.position, &pose.yaw_degrees);
    return pose;
}

/* Both are from 0 to 360. */
static float turned_toward(float from_degrees, float to_degrees, float fraction)
{
    float turn = to_degrees - from_degrees;
    if (turn >= 180.0f || turn < -180.0f)
        turn -= copysignf(360.0f, turn);
    return from_degrees + turn * fraction;
}

/* The moment up to which a player may have gone on from their last record: `drawn_tick`, unless a bubble held them. */
static double free_until(const zeno_remotes *remotes, const zeno_remote_sample *last, double drawn_tick)
{
    if (remotes->entities->bubble_words == 0)
        return drawn_tick;
    double end = fmin(drawn_tick, (double)last->tick + ZENO_MOST_EXTRAPOLATION_SECONDS * remotes->clock->tick_rate);
    for (zeno_tick tick = last->tick; (double)tick < end; tick++) {
        zeno_bubbles bubbles;
        zeno_entity_store_find_bubbles(remotes->entities, &remotes->tick_rules->timeline, tick + 1, &bubbles);
        /* A record is rounded, and whoever walks into a bubble may be held just within its rim. */
        for (uint32_t i = 0; i < bubbles.count; i++)
            bubbles.items[i].radius += 1.0f / ZENO_STEPS_PER_METRE;
        if (zeno_bubbles_scale(&bubbles, zeno_record_position(&last->record), last->record.id, ZENO_FULL_SPEED) == 0)
            return (double)tick;
    }
    return drawn_tick;
}

/* `drawn_tick` may lie past `to`. */
static zeno_pose pose_between(const zeno_remotes *remotes, const zeno_remote_sample *from, const zeno_remote_sample *to,
                              double drawn_tick, uint32_t mount)
{
    bool has_arrived = drawn_tick >= (double)to->tick;
    zeno_pose start = pose_at(remotes, from, mount);
    zeno_pose end = pose_at(remotes, to, mount);
    bool at_rest = !to->record.alive || (to->record.grounded && !to->record.moving && !to->record.out_of_control);
    zeno_pose pose = has_arrived ? end : start;
    if (from->record.arrivals != to->record.arrivals || (has_arrived && at_rest))
        return pose;

    float share_of_ticks = (float)fmin((drawn_tick - (double)from->tick) / (double)(to->tick - from->tick), 1.0);
    pose.yaw_degrees = turned_toward(start.yaw_degrees, end.yaw_degrees, share_of_ticks);
    pose.pitch_degrees = start.pitch_degrees + (end.pitch_degrees - start.pitch_degrees) * share_of_ticks;

    double whole = zeno_tick_rules_elapsed(remotes->tick_rules, (double)from->tick, (double)to->tick, to->record.id);
    if (whole <= 0.0)
        return pose;
    double part = zeno_tick_rules_elapsed(remotes->tick_rules, (double)from->tick, free_until(remotes, to, drawn_tick),
                                          to->record.id);
    double tick_rate = remotes->clock->tick_rate;
    /* Records a sliver of game time apart say nothing of the speed, so a guess never goes further than they did. */
    part = fmin(part, whole + fmin(ZENO_MOST_EXTRAPOLATION_SECONDS * tick_rate, 4.0 * whole));
    pose.position = zeno_position_between(start.position, end.position, part / whole);
    pose.velocity = zeno_vector_scale(zeno_position_offset(start.position, end.position), (float)(tick_rate / whole));
    return pose;
}

static uint32_t kept_samples(const zeno_remote *remote)
{
    return remote->sample_count < ZENO_REMOTE_SAMPLES ? remote->sample_count : ZENO_REMOTE_SAMPLES;
}

/* On the way to the sample of that age. */
static inline zeno_pose pose_toward(const zeno_remotes *remotes, const zeno_remote *remote, uint32_t age,
                                    double drawn_tick, uint32_t mount)
{
    const zeno_remote_sample *to = zeno_remote_sample_back(remote, age);
    const zeno_remote_sample *from = age + 1 < kept_samples(remote) ? zeno_remote_sample_back(remote, age + 1) : NULL;
    bool has_arrived = from == NULL || drawn_tick >= (double)to->tick;
    if (has_arrived && to->has_course)
        return zeno_course_pose(remotes, to, NULL, drawn_tick);
    if (from == NULL)
        return pose_at(remotes, to, mount);
    if (!has_arrived && from->has_course)
        return zeno_course_pose(remotes, from, from->record.arrivals == to->record.arrivals ? to : NULL, drawn_tick);
    return pose_between(remotes, from, to, drawn_tick, mount);
}

/* Each mount that a player had in the last ZENO_BOARDING_SECONDS counts for its share of that time. */
static zeno_pose pose_among_movers(const zeno_remotes *remotes, const zeno_remote *remote, uint32_t age,
                                   double drawn_tick)
{
    const zeno_record *shown = pose_toward(remotes, remote, age, drawn_tick, ZENO_NO_ENTITY).record;
    uint32_t first = age + (zeno_remote_sample_back(remote, age)->record.arrivals != shown->arrivals);
    uint32_t mount = zeno_remote_sample_back(remote, first)->body.mount;
    zeno_pose pose = pose_toward(remotes, remote, age, drawn_tick, mount);
    zeno_pose later = pose;
    for (uint32_t older = first + 1; older < kept_samples(remote); older++) {
        const zeno_remote_sample *sample = zeno_remote_sample_back(remote, older);
        double share = 1.0 - (drawn_tick - (double)sample->tick) / (ZENO_BOARDING_SECONDS * remotes->clock->tick_rate);
        if (share <= 0.0 || sample->record.arrivals != shown->arrivals)
            break;
        if (sample->body.mount == mount)
            continue;
        mount = sample->body.mount;
        zeno_pose earlier = pose_toward(remotes, remote, age, drawn_tick, mount);
        zeno_vector shift = zeno_position_offset(later.position, earlier.position);
        pose.position = zeno_position_moved(pose.position, zeno_vector_scale(shift, (float)share));
        pose.yaw_degrees += remainderf(earlier.yaw_degrees - later.yaw_degrees, 360.0f) * (float)share;
        later = earlier;
    }
    return pose;
}

static zeno_position with_fade(const zeno_remotes *remotes, zeno_position position, const zeno_fade *fade)
{
    double passed = remotes->clock->local_ticks - fade->start;
    return passed < fade->ticks
               ? zeno_position_moved(position, zeno_vector_scale(fade->offset, (float)(1.0 - passed / fade->ticks)))
               : position;
}

zeno_pose zeno_remote_pose(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double drawn_tick = zeno_remote_drawn_tick(remotes, remote);
    uint32_t age = 0;
    uint32_t kept = kept_samples(remote);
    while (age + 1 < kept && (double)zeno_remote_sample_back(remote, age + 1)->tick > drawn_tick)
        age++;
    zeno_pose pose = remotes->entities->has_had_solids ? pose_among_movers(remotes, remote, age, drawn_tick)
                                                       : pose_toward(remotes, remote, age, drawn_tick, ZENO_NO_ENTITY);
    pose.position = with_fade(remotes, with_fade(remotes, pose.position, &remote->error), &remote->glide);
    return pose;
}

/* Each player is drawn with a delay of their own, and a shot has one rewind: that of whoever it is most likely for. */
static const zeno_remote *aimed_at(const zeno_remotes *remotes, zeno_position from, zeno_position target,
                                   uint32_t target_player)
{
    const zeno_remote *best = zeno_remotes_find(remotes, target_player);
    if (best != NULL)
        return best;
    zeno_vector aim = zeno_vector_direction(zeno_position_offset(from, target), (zeno_vector){0});
    float best_score = 0.0f;
    for (uint32_t i = 0; i < remotes->count; i++) {
        const zeno_remote *remote = remotes->by_id[remotes->in_view[i]];
        const zeno_remote_sample *last = zeno_remote_sample_back(remote, 0);
        zeno_position place = pose_at(remotes, last, last->body.mount).position;
        zeno_course course = last->course;
        double seconds = (double)(remotes->clock->newest_snapshot - last->tick) / remotes->clock->tick_rate;
        zeno_vector way = zeno_course_advance(&course, 0.0f, fminf((float)seconds, ZENO_REFRESH_SECONDS));
        zeno_vector offset = zeno_position_offset(from, zeno_position_moved(place, way));
        float along = zeno_vector_dot(offset, aim);
        /* A lead is the same angle at any distance. A little counts against distance: of two in line, the nearer is
         * hit. */
        float off_line = zeno_vector_length(zeno_vector_subtract(offset, zeno_vector_scale(aim, along)));
        float score = fmaxf(off_line - BODY_METRES, 0.0f) / fmaxf(along, BODY_METRES) + 0.001f * along;
        if (last->record.alive && along > 0.0f && (best == NULL || score < best_score)) {
            best = remote;
            best_score = score;
        }
    }
    return best;
}

uint32_t zeno_remotes_rewind(const zeno_remotes *remotes, zeno_position from, zeno_position target,
                             uint32_t target_player)
{
    const zeno_clock *clock = remotes->clock;
    const zeno_remote *remote = aimed_at(remotes, from, target, target_player);
    double delay = remote != NULL ? zeno_remote_delay(remotes, remote) : clock->snapshot_interval_ticks;
    double ticks = zeno_clock_drawn_tick(clock) - (zeno_clock_view_tick(clock) - delay);
    return (uint32_t)(fmin(fmax(ticks, 0.0), clock->tick_rate) * ZENO_REWIND_STEPS);
}
