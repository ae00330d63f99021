#include "bench/server/picture_watch.h"

#include <stdlib.h>

enum {
    NEAREST = 12
};

void picture_watch_remember(rig *match)
{
    picture_watch *self = match->context;
    for (size_t id = 0; id < match->player_count; id++) {
        const zeno_player *player = &match->world->players[id];
        self->truth[match->world->tick % REMEMBERED_TICKS][id] =
            (true_pose){player->body.character.position, player->input.yaw_degrees};
    }
}

true_pose picture_watch_truth(const picture_watch *self, uint32_t id, double tick)
{
    zeno_tick before = (zeno_tick)tick;
    double share = tick - (double)before;
    true_pose from = self->truth[before % REMEMBERED_TICKS][id];
    true_pose to = self->truth[(before + 1) % REMEMBERED_TICKS][id];
    return (true_pose){zeno_position_between(from.position, to.position, share),
                       from.yaw_degrees + remainderf(to.yaw_degrees - from.yaw_degrees, 360.0f) * (float)share};
}

static float distance(zeno_position from, zeno_position to)
{
    return zeno_vector_length(zeno_position_offset(from, to));
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* MOST_BANDS stands for out of view. */
static void sort_into_bands(const picture_watch *self, const rig_player *observer, uint32_t bands[MOST_PLAYERS])
{
    const true_pose *truth = self->truth[observer->client->snapshot_tick % REMEMBERED_TICKS];
    size_t count = observer->rig->player_count;
    float distances[MOST_PLAYERS];
    float sorted[MOST_PLAYERS];
    for (size_t id = 0; id < count; id++)
        distances[id] = sorted[id] = distance(truth[rig_id(observer)].position, truth[id].position);
    if (self->is_crowd)
        qsort(sorted, count, sizeof *sorted, compare_floats);
    const float edges[MOST_BANDS] = {self->is_crowd && count > NEAREST ? sorted[NEAREST] : 15.0f, 30.0f, 50.0f};
    for (size_t id = 0; id < count; id++)
        for (bands[id] = 0; bands[id] < MOST_BANDS && distances[id] > edges[bands[id]];)
            bands[id]++;
}

static void note_update(picture_watch *self, last_heard *last, const zeno_remote_sample *sample, uint32_t band)
{
    if (last->tick != 0 && last->band < MOST_BANDS) {
        band_figures *figures = &self->bands[last->band];
        zeno_tick gap = sample->tick - last->tick;
        zeno_position truth = self->truth[sample->tick % REMEMBERED_TICKS][sample->record.id].position;
        figures->updates++;
        figures->gaps += gap;
        figures->longest_gap = gap > figures->longest_gap ? gap : figures->longest_gap;
        figures->worst_error =
            fmax(figures->worst_error, (double)distance(truth, zeno_record_position(&sample->record)));
    }
    last->tick = sample->tick;
    last->band = band;
}

static void note_drawing(picture_watch *self, const rig_player *observer, const zeno_remote *remote,
                         band_figures *figures)
{
    const zeno_remotes *remotes = &observer->client->view->remotes;
    double drawn_tick = zeno_remote_drawn_tick(remotes, remote);
    zeno_tick behind = observer->rig->world->tick - (zeno_tick)drawn_tick;
    if (behind <= 0)
        return;
    zeno_pose pose = zeno_remote_pose(remotes, remote);
    true_pose truth = picture_watch_truth(self, remote->profile.id, drawn_tick);
    float yaw_miss = fabsf(remainderf(pose.yaw_degrees - truth.yaw_degrees, 360.0f));
    zeno_histogram_add(&figures->drawn_millimetres, (uint32_t)(1000.0f * distance(truth.position, pose.position)));
    zeno_histogram_add(&figures->yaw_centidegrees, (uint32_t)(100.0f * yaw_miss));
    zeno_histogram_add(&figures->delay_ticks, (uint32_t)behind);
}

static void note_step(picture_watch *self, last_heard *last, zeno_pose pose)
{
    if (last->was_drawn && last->arrivals == pose.record->arrivals && last->latest_band < MOST_BANDS) {
        band_figures *figures = &self->bands[last->latest_band];
        figures->longest_step = fmax(figures->longest_step, (double)distance(last->drawn, pose.position));
    }
    last->drawn = pose.position;
    last->arrivals = pose.record->arrivals;
}

void picture_watch_note_steps(rig *match)
{
    picture_watch *self = match->context;
    for (size_t observer = 0; observer < OBSERVERS; observer++) {
        const zeno_remotes *remotes = &match->players[observer].client->view->remotes;
        for (uint32_t id = 0; id < match->player_count; id++) {
            last_heard *last = &self->heard[observer][id];
            const zeno_remote *remote = zeno_remotes_find(remotes, id);
            if (remote != NULL)
                note_step(self, last, zeno_remote_pose(remotes, remote));
            last->was_drawn = remote != NULL && last->tick != 0;
        }
    }
}

void picture_watch_observe(rig_player *observer)
{
    picture_watch *self = observer->rig->context;
    uint32_t bands[MOST_PLAYERS] = {0};
    sort_into_bands(self, observer, bands);
    for (uint32_t id = 0; id < observer->rig->player_count; id++) {
        last_heard *last = &self->heard[observer - observer->rig->players][id];
        last->band = bands[id] > last->band ? bands[id] : last->band;
        const zeno_remote *remote = zeno_remotes_find(&observer->client->view->remotes, id);
        if (remote != NULL && zeno_remote_sample_back(remote, 0)->tick != last->tick)
            note_update(self, last, zeno_remote_sample_back(remote, 0), bands[id]);
        if (remote != NULL && bands[id] < MOST_BANDS)
            note_drawing(self, observer, remote, &self->bands[bands[id]]);
        last->latest_band = bands[id];
    }
}
