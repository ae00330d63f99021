#include "library/view/remotes.h"

#include <stdlib.h>

#define LEAST_EXPIRY_SECONDS 1.5
#define SWEEP_SECONDS 0.25
#define MOST_HIDDEN_ERROR 3.0f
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

/* A far player's long gaps are known before the first of them, so the delay starts to grow in time. */
static void adapt_delay(const zeno_remotes *remotes, zeno_remote *remote, double gap, double expected_gap)
{
    double most_gap = 4.0 * remotes->clock->tick_rate;
    bool had_to_wait =
        remote->waits_for_turn && gap - remote->usual_gap > LONG_TURN_SECONDS * remotes->clock->tick_rate;
    remote->usual_gap += (had_to_wait ? 1.0 : 0.2) * (fmin(gap, most_gap) - remote->usual_gap);
    remote->delay = zeno_remote_delay(remotes, remote);
    remote->delay_target = fmin(fmax(remote->usual_gap, expected_gap), most_gap);
    remote->delay_set_at = remotes->clock->local_ticks;
}

/* Keeps the player where they were drawn just now, if that is near enough, and fades the difference. */
static void smooth_from(const zeno_remotes *remotes, zeno_remote *remote, zeno_position drawn)
{
    remote->error = (zeno_vector){0};
    zeno_vector error = zeno_position_offset(zeno_remote_pose(remotes, remote).position, drawn);
    remote->error = zeno_vector_length(error) < MOST_HIDDEN_ERROR ? error : (zeno_vector){0};
    remote->error_set_at = remotes->clock->local_ticks;
}

static void add_sample(const zeno_remotes *remotes, zeno_remote *remote, zeno_remote_sample sample)
{
    bool was_extrapolating =
        remote->sample_count > 0 &&
        zeno_remote_drawn_tick(remotes, remote) > (double)zeno_remote_sample_back(remote, 0)->tick &&
        zeno_remote_sample_back(remote, 0)->record.arrivals == sample.record.arrivals;
    zeno_position guess = was_extrapolating ? zeno_remote_pose(remotes, remote).position : (zeno_position){0};
    remote->samples[remote->sample_count++ % ZENO_REMOTE_SAMPLES] = sample;
    if (was_extrapolating)
        smooth_from(remotes, remote, guess);
}

/* Someone who steps out of a crowd to be among the nearest may be gone again before a long delay has slid away. */
static void catch_up_if_fresh(const zeno_remotes *remotes, zeno_remote *remote, double gap)
{
    const zeno_clock *clock = remotes->clock;
    if (gap > ceil(clock->snapshot_interval_ticks) || remote->delay - gap < LONG_TURN_SECONDS * clock->tick_rate)
        return;
    zeno_position drawn = zeno_remote_pose(remotes, remote).position;
    remote->usual_gap = remote->delay = remote->delay_target = gap;
    if (zeno_remote_sample_back(remote, 0)->record.arrivals == zeno_remote_sample_back(remote, 1)->record.arrivals)
        smooth_from(remotes, remote, drawn);
}

static void receive_record(zeno_remotes *remotes, const zeno_snapshot *snapshot, const zeno_record *record,
                           zeno_client_statistics *statistics)
{
    zeno_remote *remote = remotes->by_id[record->id];
    if (remote == NULL || remote->has_left ||
        (remote->sample_count > 0 && zeno_remote_sample_back(remote, 0)->tick >= snapshot->head.tick))
        return;
    zeno_vector offset =
        zeno_position_offset(zeno_record_position(&snapshot->head.own_record), zeno_record_position(record));
    bool near = zeno_vector_length(offset) <= ZENO_NEAR_DISTANCE;
    const zeno_clock *clock = remotes->clock;
    double turn_gap = clock->snapshot_interval_ticks * snapshot->turn_period;
    double expected_gap = near ? clock->snapshot_interval_ticks : turn_gap;
    zeno_remote_sample sample = {snapshot->head.tick, *record, remote->profile.standing.body};

    if (remote->sample_count > 0) {
        double gap = (double)(sample.tick - zeno_remote_sample_back(remote, 0)->tick);
        adapt_delay(remotes, remote, gap, expected_gap);
        add_sample(remotes, remote, sample);
        catch_up_if_fresh(remotes, remote, gap);
        if (record->moving) {
            *(near && remote->was_near ? &statistics->near_updates : &statistics->far_updates) += 1;
            *(near && remote->was_near ? &statistics->near_seconds : &statistics->far_seconds) +=
                gap / clock->tick_rate;
        }
    } else {
        remote->usual_gap = remote->delay = remote->delay_target = expected_gap;
        remote->error = (zeno_vector){0};
        remotes->in_view[remotes->count++] = record->id;
        add_sample(remotes, remote, sample);
    }
    remote->was_near = near;
    remote->waits_for_turn = turn_gap > LONG_TURN_SECONDS * clock->tick_rate;
}

/* The server says nothing of a player who goes out of range, so there is no message to lose. */
static void expire_silent_players(zeno_remotes *remotes, const zeno_snapshot *snapshot)
{
    const zeno_clock *clock = remotes->clock;
    if ((double)(snapshot->head.tick - remotes->swept_tick) < SWEEP_SECONDS * clock->tick_rate)
        return;
    remotes->swept_tick = snapshot->head.tick;
    double timeout = fmax(LEAST_EXPIRY_SECONDS * clock->tick_rate,
                          MISSED_TURNS_BEFORE_EXPIRY * clock->snapshot_interval_ticks * snapshot->turn_period);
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
    size_t record_size = zeno_record_size(welcome->position_bits);
    for (uint32_t i = 0; i < snapshot->record_count; i++) {
        zeno_record record = zeno_record_read(snapshot->records + i * record_size, welcome->position_bits,
                                              snapshot->head.own_record.steps);
        receive_record(remotes, snapshot, &record, statistics);
    }
    expire_silent_players(remotes, snapshot);
    statistics->visible_players += remotes->count;
    return true;
}
