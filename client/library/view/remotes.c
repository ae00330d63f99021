#include "library/view/remotes.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_EXPIRY_SECONDS 1.5
#define SWEEP_SECONDS 0.25
#define ERROR_FADE_SECONDS 0.1
#define MOST_FADE_SPEED 40.0 /* in m/s */
#define MOST_FADE_SECONDS 0.5
#define LEAST_FOLLOWING_SNAPSHOTS 3.0
#define LONG_TURN_SECONDS 0.4
#define MISSED_TURNS_BEFORE_EXPIRY 5

void zeno_remotes_clear(zeno_remotes *remotes)
{
    for (size_t id = 0; id < ZENO_MOST_PLAYER_IDS; id++) {
        if (remotes->by_id[id] == NULL)
            continue; /* Most of the table is never written, and so takes no memory. */
        free(remotes->by_id[id]);
        remotes->by_id[id] = NULL;
    }
    remotes->swept_tick = 0;
    remotes->count = 0;
}

static void hide(zeno_remotes *remotes, zeno_player_id id)
{
    if (remotes->by_id[id]->sample_count == 0)
        return;
    remotes->by_id[id]->sample_count = 0;
    uint32_t index = 0;
    while (remotes->in_view[index] != id)
        index++;
    remotes->in_view[index] = remotes->in_view[--remotes->count];
}

void zeno_remotes_receive_leave(zeno_remotes *remotes, zeno_player_id id, uint16_t generation)
{
    zeno_remote *remote = id < ZENO_MOST_PLAYER_IDS ? remotes->by_id[id] : NULL;
    if (remote == NULL || remote->profile.generation != generation)
        return;
    remote->has_left = true;
    hide(remotes, id);
}

static bool receive_profile(zeno_remotes *remotes, const zeno_profile *profile)
{
    zeno_remote **remote = &remotes->by_id[profile->id];
    if (!profile->has_identity) {
        if (*remote != NULL)
            (*remote)->profile.standing = profile->standing;
        return true;
    }
    if (*remote == NULL)
        *remote = calloc(1, sizeof **remote);
    if (*remote == NULL)
        return false;
    if ((*remote)->profile.generation != profile->generation) {
        hide(remotes, profile->id);
        (*remote)->has_left = false;
    }
    (*remote)->profile = *profile;
    return true;
}

typedef enum record_group {
    NEAR,
    FOLLOWED,
    TAKES_TURNS,
} record_group;

/* A course needs no next record to move toward, so the margin that the view clock keeps for loss and jitter comes out
 * of its delay. */
static double wanted_delay(const zeno_clock *clock, const zeno_record_groups *groups, record_group group,
                           bool has_course)
{
    double interval = clock->snapshot_interval_ticks;
    if (group == NEAR || (has_course && groups->is_crowd))
        return interval;
    if (!has_course)
        return interval * (group == FOLLOWED && groups->is_crowd ? ZENO_FAR_TURN_PERIOD : groups->turn_period);
    double margin = fmax(clock->arrival_offset - clock->view_offset - 1.0, 0.0);
    return fmax(interval * ZENO_FAR_TURN_PERIOD - margin, interval * LEAST_FOLLOWING_SNAPSHOTS);
}

/* A far player's long gaps are known before the first of them, so the delay starts to grow in time. */
static void adapt_delay(const zeno_remotes *remotes, zeno_remote *remote, double gap, double wanted)
{
    double most_gap = 4.0 * remotes->clock->tick_rate;
    bool had_to_wait =
        remote->waits_for_turn && gap - remote->usual_gap > LONG_TURN_SECONDS * remotes->clock->tick_rate;
    remote->usual_gap += (had_to_wait ? 1.0 : 0.2) * (fmin(gap, most_gap) - remote->usual_gap);
    remote->delay = zeno_remote_delay(remotes, remote);
    remote->delay_target = fmin(fmax(remote->usual_gap, wanted), most_gap);
    remote->delay_set_at = remotes->clock->local_ticks;
}

/* Keeps the player where they were `drawn` just now, and fades the difference in at least `seconds`. */
static void start_fade(const zeno_remotes *remotes, zeno_remote *remote, zeno_fade *fade, zeno_position drawn,
                       double seconds)
{
    *fade = (zeno_fade){.start = remotes->clock->local_ticks};
    fade->offset = zeno_position_offset(zeno_remote_pose(remotes, remote).position, drawn);
    seconds = fmin(fmax(seconds, (double)zeno_vector_length(fade->offset) / MOST_FADE_SPEED), MOST_FADE_SECONDS);
    fade->ticks = seconds * remotes->clock->tick_rate;
}

static void push_sample(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample)
{
    if (remote->sample_count > 0 && zeno_remote_sample_back(remote, 0)->has_course)
        zeno_course_measure_miss(remotes, zeno_remote_sample_back(remote, 0), &sample);
    remote->samples[remote->sample_count++ % ZENO_REMOTE_SAMPLES] = sample;
}

/* Riders and extrapolation go by the last two records, which must be close. So a course ends in a record of its own,
 * a snapshot before the first that has none. */
static void end_course(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample next)
{
    const zeno_remote_sample *last = zeno_remote_sample_back(remote, 0);
    zeno_remote_sample end = {.tick = next.tick - (zeno_tick)remotes->clock->snapshot_interval_ticks,
                              .record = last->record,
                              .body = last->body};
    if (end.tick <= last->tick)
        return;
    zeno_course_measure_miss(remotes, last, &next);
    zeno_pose pose =
        zeno_course_pose(remotes, last, last->record.arrivals == next.record.arrivals ? &next : NULL, (double)end.tick);
    zeno_record_set_pose(&end.record, pose.position, pose.yaw_degrees, pose.pitch_degrees);
    push_sample(remotes, remote, end);
}

/* If the record changes where the player is drawn just now, the difference fades. */
static void add_sample(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample)
{
    const zeno_remote_sample *last = zeno_remote_sample_back(remote, 0);
    bool was_extrapolating =
        zeno_remote_drawn_tick(remotes, remote) > (double)last->tick && last->record.arrivals == sample.record.arrivals;
    zeno_position guess = was_extrapolating ? zeno_remote_pose(remotes, remote).position : (zeno_position){0};
    if (last->has_course && !sample.has_course)
        end_course(remotes, remote, sample);
    push_sample(remotes, remote, sample);
    if (was_extrapolating)
        start_fade(remotes, remote, &remote->error, guess, ERROR_FADE_SECONDS);
}

static void start_drawing(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample, double delay)
{
    remote->usual_gap = remote->delay = remote->delay_target = delay;
    remote->error = remote->glide = (zeno_fade){0};
    remote->waits_for_turn = false;
    remote->sample_count = 0;
    push_sample(remotes, remote, sample);
}

/* Between long turns and a short delay there is no time to slide, so the player glides from one picture to the other:
 * quickly on the way in, since they may be near in a moment. */
static void glide_to(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample, double delay,
                     double seconds)
{
    zeno_pose drawn = zeno_remote_pose(remotes, remote);
    bool has_travelled = drawn.record->arrivals == sample.record.arrivals;
    start_drawing(remotes, remote, sample, delay);
    if (has_travelled)
        start_fade(remotes, remote, &remote->glide, drawn.position, seconds);
}

static void continue_drawing(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample, double wanted)
{
    const zeno_remote_sample *last = zeno_remote_sample_back(remote, 0);
    double long_turn = LONG_TURN_SECONDS * remotes->clock->tick_rate;
    double gap = (double)(sample.tick - last->tick);
    bool is_stale = gap > (double)ZENO_REFRESH_SECONDS * remotes->clock->tick_rate + long_turn;
    if (wanted <= long_turn && (is_stale || zeno_remote_delay(remotes, remote) > wanted + long_turn)) {
        glide_to(remotes, remote, sample, wanted, ERROR_FADE_SECONDS);
    } else if (wanted > long_turn && last->has_course && !sample.has_course) {
        glide_to(remotes, remote, sample, zeno_remote_delay(remotes, remote), MOST_FADE_SECONDS);
    } else {
        /* The silence after a course is no gap. */
        remote->usual_gap = last->has_course || sample.has_course ? wanted : remote->usual_gap;
        adapt_delay(remotes, remote, last->has_course || sample.has_course ? wanted : gap, wanted);
        add_sample(remotes, remote, sample);
    }
}

static void count_update(const zeno_remotes *remotes, const zeno_remote *remote, const zeno_remote_sample *sample,
                         bool near, zeno_client_statistics *statistics)
{
    if (remote->sample_count == 0 || !sample->record.moving)
        return;
    double gap = (double)(sample->tick - zeno_remote_sample_back(remote, 0)->tick);
    *(near && remote->was_near ? &statistics->near_updates : &statistics->far_updates) += 1;
    *(near && remote->was_near ? &statistics->near_seconds : &statistics->far_seconds) +=
        gap / remotes->clock->tick_rate;
}

static void receive_sample(zeno_remotes *remotes, const zeno_snapshot *snapshot, zeno_remote_sample sample,
                           record_group group, zeno_client_statistics *statistics)
{
    zeno_remote *remote = remotes->by_id[sample.record.id];
    if (remote == NULL || remote->has_left ||
        (remote->sample_count > 0 && zeno_remote_sample_back(remote, 0)->tick >= sample.tick))
        return;
    sample.body = remote->profile.standing.body;
    zeno_vector offset =
        zeno_position_offset(zeno_record_position(&snapshot->head.own_record), zeno_record_position(&sample.record));
    bool near = zeno_vector_length(offset) <= ZENO_NEAR_DISTANCE;
    count_update(remotes, remote, &sample, near, statistics);

    double wanted = wanted_delay(remotes->clock, &snapshot->groups, group, sample.has_course);
    if (remote->sample_count > 0) {
        continue_drawing(remotes, remote, sample, wanted);
    } else {
        remotes->in_view[remotes->count++] = sample.record.id;
        start_drawing(remotes, remote, sample, wanted);
    }
    remote->was_near = near;
    /* In a crowd, the next record of one who has no course may be a whole round away. */
    remote->waits_for_turn =
        !sample.has_course && remotes->clock->snapshot_interval_ticks * snapshot->groups.turn_period >
                                  LONG_TURN_SECONDS * remotes->clock->tick_rate;
}

static void receive_records(zeno_remotes *remotes, const zeno_snapshot *snapshot, uint32_t position_bits,
                            zeno_client_statistics *statistics)
{
    const zeno_record_groups *groups = &snapshot->groups;
    const uint8_t *bytes = snapshot->records;
    for (uint32_t i = 0; i < snapshot->record_count; i++) {
        record_group group = i < groups->near_count                            ? NEAR
                             : i < groups->near_count + groups->followed_count ? FOLLOWED
                                                                               : TAKES_TURNS;
        zeno_remote_sample sample = {
            .tick = snapshot->head.tick,
            .record = zeno_record_read(bytes, position_bits, snapshot->head.own_record.steps),
        };
        bytes += zeno_record_size(position_bits);
        if (group == FOLLOWED) {
            uint32_t packed;
            memcpy(&packed, bytes, ZENO_COURSE_BYTES);
            bytes += ZENO_COURSE_BYTES;
            sample.has_course = packed != ZENO_NO_COURSE;
            sample.course = zeno_course_unpack(packed);
        }
        receive_sample(remotes, snapshot, sample, group, statistics);
    }
}

/* The server says nothing of a player who goes out of range, so there is no message to lose. */
static void expire_silent_players(zeno_remotes *remotes, const zeno_snapshot *snapshot)
{
    const zeno_clock *clock = remotes->clock;
    if ((double)(snapshot->head.tick - remotes->swept_tick) < SWEEP_SECONDS * clock->tick_rate)
        return;
    remotes->swept_tick = snapshot->head.tick;
    double timeout = fmax(LEAST_EXPIRY_SECONDS * clock->tick_rate,
                          MISSED_TURNS_BEFORE_EXPIRY * clock->snapshot_interval_ticks * snapshot->groups.turn_period);
    for (uint32_t i = remotes->count; i-- > 0;) {
        if ((double)(snapshot->head.tick - zeno_remote_sample_back(remotes->by_id[remotes->in_view[i]], 0)->tick) >
            timeout)
            hide(remotes, remotes->in_view[i]);
    }
}

bool zeno_remotes_receive(zeno_remotes *remotes, const zeno_snapshot *snapshot, const zeno_welcome *welcome,
                          zeno_client_statistics *statistics)
{
    for (uint32_t i = 0; i < snapshot->profile_count; i++) {
        if (snapshot->profiles[i].id != welcome->player && !receive_profile(remotes, &snapshot->profiles[i]))
            return false;
    }
    for (uint32_t i = 0; i < snapshot->head.hidden.count; i++) {
        if (zeno_remotes_find(remotes, snapshot->head.hidden.ids[i]) != NULL)
            hide(remotes, snapshot->head.hidden.ids[i]);
    }
    receive_records(remotes, snapshot, welcome->position_bits, statistics);
    expire_silent_players(remotes, snapshot);
    statistics->visible_players += remotes->count;
    return true;
}
