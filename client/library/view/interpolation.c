/* Where to draw another player. Between two records they move by their own game time, so that they stop dead on the
 * tick that they are frozen, however far apart the records are. */
#include "library/view/remotes.h"

#include "wire/input_message.h"

#define DELAY_SLIDE 0.2 /* of the speed of time */
#define MOST_EXTRAPOLATION_SECONDS 0.15
#define ERROR_FADE_SECONDS 0.1

double zeno_remote_delay(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double reach = DELAY_SLIDE * (remotes->clock->local_ticks - remote->delay_set_at);
    double delay = remote->delay + fmax(-reach, fmin(reach, remote->delay_target - remote->delay));
    if (!remote->waits_for_turn)
        return delay;
    double last_tick =
        (double)zeno_remote_sample_back(remote, 0)->tick + MOST_EXTRAPOLATION_SECONDS * remotes->clock->tick_rate;
    return fmax(delay, zeno_clock_view_tick(remotes->clock) - last_tick);
}

double zeno_remote_drawn_tick(const zeno_remotes *remotes, const zeno_remote *remote)
{
    return zeno_clock_view_tick(remotes->clock) - zeno_remote_delay(remotes, remote);
}

static zeno_pose pose_at(const zeno_remote_sample *sample)
{
    const zeno_record *record = &sample->record;
    return (zeno_pose){
        .position = zeno_record_position(record),
        .yaw_degrees = zeno_record_yaw_degrees(record),
        .pitch_degrees = zeno_record_pitch_degrees(record),
        .record = record,
        .body = &sample->body,
    };
}

static float turned_toward(float from_degrees, float to_degrees, float fraction)
{
    return from_degrees + (fmodf(to_degrees - from_degrees + 540.0f, 360.0f) - 180.0f) * fraction;
}

/* `drawn_tick` may lie past `to`. */
static zeno_pose pose_between(const zeno_remotes *remotes, const zeno_remote_sample *from, const zeno_remote_sample *to,
                              double drawn_tick)
{
    bool has_arrived = drawn_tick >= (double)to->tick;
    zeno_pose start = pose_at(from);
    zeno_pose end = pose_at(to);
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
    double part = zeno_tick_rules_elapsed(remotes->tick_rules, (double)from->tick, drawn_tick, to->record.id);
    double tick_rate = remotes->clock->tick_rate;
    /* Records a sliver of game time apart say nothing of the speed, so a guess never goes further than they did. */
    part = fmin(part, whole + fmin(MOST_EXTRAPOLATION_SECONDS * tick_rate, 4.0 * whole));
    pose.position = zeno_position_between(start.position, end.position, part / whole);
    pose.velocity = zeno_vector_scale(zeno_position_offset(start.position, end.position), (float)(tick_rate / whole));
    return pose;
}

zeno_pose zeno_remote_pose(const zeno_remotes *remotes, const zeno_remote *remote)
{
    double drawn_tick = zeno_remote_drawn_tick(remotes, remote);
    uint32_t kept = remote->sample_count < ZENO_REMOTE_SAMPLES ? remote->sample_count : ZENO_REMOTE_SAMPLES;
    uint32_t age = 1;
    while (age < kept && (double)zeno_remote_sample_back(remote, age)->tick > drawn_tick)
        age++;
    const zeno_remote_sample *to = zeno_remote_sample_back(remote, age - 1);
    zeno_pose pose =
        age < kept ? pose_between(remotes, zeno_remote_sample_back(remote, age), to, drawn_tick) : pose_at(to);

    double faded =
        (remotes->clock->local_ticks - remote->error_set_at) / (ERROR_FADE_SECONDS * remotes->clock->tick_rate);
    if (faded < 1.0)
        pose.position = zeno_position_moved(pose.position, zeno_vector_scale(remote->error, (float)(1.0 - faded)));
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
        const zeno_record *record = &zeno_remote_sample_back(remote, 0)->record;
        zeno_vector offset = zeno_position_offset(from, zeno_record_position(record));
        float along = zeno_vector_dot(offset, aim);
        /* Metres off the line, with a little against distance: of two on the line, the nearer is hit. */
        float score = zeno_vector_length(zeno_vector_subtract(offset, zeno_vector_scale(aim, along))) + 0.1f * along;
        if (record->alive && along > 0.0f && (best == NULL || score < best_score)) {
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
