/* Where to draw another player. Between two records they move by their own game time, so that they stop dead on the
 * tick that they are frozen, however far apart the records are. */
#include "library/remotes.h"

#define DELAY_SLIDE 0.2 /* of the speed of time */
#define MOST_EXTRAPOLATION_SECONDS 0.15
#define MISS_FADE_SECONDS 0.1

double zeno_remote_delay(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double reach = DELAY_SLIDE * (remotes->clock->local_ticks - remote->delay_set_at);
    double delay = remote->delay + fmax(-reach, fmin(reach, remote->delay_aim - remote->delay));
    if (!remote->waits_for_turn)
        return delay;
    double last_moment =
        (double)zeno_remote_sample_back(remote, 0)->tick + MOST_EXTRAPOLATION_SECONDS * remotes->clock->tick_rate;
    return fmax(delay, zeno_clock_view_tick(remotes->clock) - last_moment);
}

double zeno_remote_drawn_tick(const zeno_remotes *remotes, const zeno_remote *remote)
{
    return zeno_clock_view_tick(remotes->clock) - zeno_remote_delay(remotes, remote);
}

static zeno_pose pose_at(const zeno_record *record)
{
    return (zeno_pose){
        .position = zeno_record_position(record),
        .yaw_degrees = zeno_record_yaw_degrees(record),
        .pitch_degrees = zeno_record_pitch_degrees(record),
        .record = record,
    };
}

static float turned_toward(float from_degrees, float to_degrees, float fraction)
{
    return from_degrees + (fmodf(to_degrees - from_degrees + 540.0f, 360.0f) - 180.0f) * fraction;
}

/* `moment` may lie past `to`. */
static zeno_pose pose_between(const zeno_remotes *remotes, const zeno_remote_sample *from, const zeno_remote_sample *to,
                              double moment)
{
    bool has_arrived = moment >= (double)to->tick;
    zeno_pose start = pose_at(&from->record);
    zeno_pose end = pose_at(&to->record);
    bool at_rest = !to->record.alive || (to->record.grounded && !to->record.moving && !to->record.out_of_control);
    if (from->record.arrivals != to->record.arrivals || (has_arrived && at_rest))
        return has_arrived ? end : start;

    zeno_pose pose = has_arrived ? end : start;
    float share_of_ticks = (float)fmin((moment - (double)from->tick) / (double)(to->tick - from->tick), 1.0);
    pose.yaw_degrees = turned_toward(start.yaw_degrees, end.yaw_degrees, share_of_ticks);
    pose.pitch_degrees = start.pitch_degrees + (end.pitch_degrees - start.pitch_degrees) * share_of_ticks;

    double whole = zeno_schedule_elapsed(remotes->schedule, (double)from->tick, (double)to->tick, to->record.id);
    if (whole <= 0.0)
        return pose;
    double part = zeno_schedule_elapsed(remotes->schedule, (double)from->tick, moment, to->record.id);
    double tick_rate = remotes->clock->tick_rate;
    /* Records a sliver of game time apart say nothing of the speed, so a guess never goes further than they did. */
    part = fmin(part, whole + fmin(MOST_EXTRAPOLATION_SECONDS * tick_rate, 4.0 * whole));
    pose.position = zeno_position_between(start.position, end.position, part / whole);
    pose.velocity = zeno_vector_scale(zeno_position_offset(start.position, end.position), (float)(tick_rate / whole));
    return pose;
}

zeno_pose zeno_remote_pose(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double moment = zeno_remote_drawn_tick(remotes, remote);
    uint32_t kept = remote->sample_count < ZENO_REMOTE_SAMPLES ? remote->sample_count : ZENO_REMOTE_SAMPLES;
    uint32_t age = 1;
    while (age < kept && (double)zeno_remote_sample_back(remote, age)->tick > moment)
        age++;
    const zeno_remote_sample *to = zeno_remote_sample_back(remote, age - 1);
    zeno_pose pose =
        age < kept ? pose_between(remotes, zeno_remote_sample_back(remote, age), to, moment) : pose_at(&to->record);

    double faded =
        (remotes->clock->local_ticks - remote->miss_set_at) / (MISS_FADE_SECONDS * remotes->clock->tick_rate);
    if (faded < 1.0)
        pose.position = zeno_position_moved(pose.position, zeno_vector_scale(remote->miss, (float)(1.0 - faded)));
    return pose;
}
