/* What players receive, by distance. The match and its clients run in one process on a virtual clock, so that what a
 * client heard and drew can be held against where the server really had that player. */
#include "base/histogram.h"
#include "bench/server/ground.h"
#include "program/console.h"
#include "program/flags.h"
#include "rig/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLAYERS = 1000,
    OBSERVERS = 8,
    REMEMBERED_TICKS = 1024,
    NEAREST = 12,
    MOST_BANDS = 3,
    SETTLING_SECONDS = 8,
    WATCHED_SECONDS = 20,
};

typedef struct band_figures {
    uint64_t updates;
    zeno_tick gaps, longest_gap;
    double worst_error;
    zeno_histogram drawn_millimetres;
    zeno_histogram delay_ticks;
} band_figures;

/* Of one player, as one observer last heard of them. */
typedef struct last_heard {
    zeno_tick tick;
    uint32_t band; /* the farthest that they have been in since */
} last_heard;

typedef struct study {
    bool is_crowd;
    zeno_position truth[REMEMBERED_TICKS][PLAYERS];
    last_heard heard[OBSERVERS][PLAYERS];
    band_figures bands[MOST_BANDS];
} study;

static const char *const BAND_NAMES[2][MOST_BANDS] = {{"within 15 m", "15 to 30 m", "30 to 50 m"},
                                                      {"the nearest dozen", "the rest"}};

static void remember_truth(rig *match)
{
    study *self = match->context;
    for (size_t id = 0; id < PLAYERS; id++)
        self->truth[match->world->tick % REMEMBERED_TICKS][id] = match->world->players[id].body.character.position;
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
static void sort_into_bands(const study *self, zeno_tick tick, zeno_player_id observer, uint32_t bands[PLAYERS])
{
    const zeno_position *truth = self->truth[tick % REMEMBERED_TICKS];
    float distances[PLAYERS];
    float sorted[PLAYERS];
    for (size_t id = 0; id < PLAYERS; id++)
        distances[id] = sorted[id] = distance(truth[observer], truth[id]);
    qsort(sorted, PLAYERS, sizeof *sorted, compare_floats);
    const float edges[MOST_BANDS] = {self->is_crowd ? sorted[NEAREST] : 15.0f, 30.0f, 50.0f};
    for (size_t id = 0; id < PLAYERS; id++)
        for (bands[id] = 0; bands[id] < MOST_BANDS && distances[id] > edges[bands[id]];)
            bands[id]++;
}

static void note_update(study *self, last_heard *last, const zeno_remote_sample *sample, uint32_t band)
{
    if (last->tick != 0 && last->band < MOST_BANDS) {
        band_figures *figures = &self->bands[last->band];
        zeno_tick gap = sample->tick - last->tick;
        zeno_position truth = self->truth[sample->tick % REMEMBERED_TICKS][sample->record.id];
        figures->updates++;
        figures->gaps += gap;
        figures->longest_gap = gap > figures->longest_gap ? gap : figures->longest_gap;
        figures->worst_error =
            fmax(figures->worst_error, (double)distance(truth, zeno_record_position(&sample->record)));
    }
    *last = (last_heard){sample->tick, band};
}

static void note_drawing(study *self, const rig_player *observer, const zeno_remote *remote, band_figures *figures)
{
    const zeno_remotes *remotes = &observer->client->view->remotes;
    double drawn_tick = zeno_remote_drawn_tick(remotes, remote);
    zeno_tick before = (zeno_tick)drawn_tick;
    if (before >= observer->rig->world->tick)
        return;
    zeno_position from = self->truth[before % REMEMBERED_TICKS][remote->profile.id];
    zeno_vector step = zeno_position_offset(from, self->truth[(before + 1) % REMEMBERED_TICKS][remote->profile.id]);
    zeno_position truth = zeno_position_moved(from, zeno_vector_scale(step, (float)(drawn_tick - (double)before)));
    float miss = distance(truth, zeno_remote_pose(remotes, remote).position);
    zeno_histogram_add(&figures->drawn_millimetres, (uint32_t)(1000.0f * miss));
    zeno_histogram_add(&figures->delay_ticks, (uint32_t)(observer->rig->world->tick - before));
}

static void observe(rig_player *observer)
{
    study *self = observer->rig->context;
    uint32_t bands[PLAYERS];
    sort_into_bands(self, observer->client->snapshot_tick, rig_id(observer), bands);
    for (uint32_t id = 0; id < PLAYERS; id++) {
        last_heard *last = &self->heard[observer - observer->rig->players][id];
        last->band = bands[id] > last->band ? bands[id] : last->band;
        const zeno_remote *remote = zeno_remotes_find(&observer->client->view->remotes, id);
        if (remote == NULL)
            continue;
        if (zeno_remote_sample_back(remote, 0)->tick != last->tick)
            note_update(self, last, zeno_remote_sample_back(remote, 0), bands[id]);
        if (bands[id] < MOST_BANDS)
            note_drawing(self, observer, remote, &self->bands[bands[id]]);
    }
}

static bool print_band(const study *self, size_t band, const zeno_settings *settings)
{
    const band_figures *figures = &self->bands[band];
    double tick_rate = settings->rules.tick_rate;
    double rate = tick_rate * (double)figures->updates / (double)figures->gaps;
    double longest_seconds = (double)figures->longest_gap / tick_rate;
    bool is_often_enough =
        band == 0 ? rate >= 0.99 * settings->snapshot_rate : (self->is_crowd ? longest_seconds <= 3.0 : rate >= 5.0);
    bool met = is_often_enough && figures->worst_error <= 0.01;
    printf("| %s | %s | %.1f | %.2f | %.1f | %.0f | %.1f / %.1f | %s |\n", self->is_crowd ? "crowd" : "roam",
           BAND_NAMES[self->is_crowd][band], rate, longest_seconds, 1000.0 * figures->worst_error,
           1000.0 * zeno_histogram_percentile(&figures->delay_ticks, 0.5) / tick_rate,
           zeno_histogram_percentile(&figures->drawn_millimetres, 0.5) / 10.0,
           zeno_histogram_percentile(&figures->drawn_millimetres, 0.99) / 10.0, met ? "met" : "MISSED");
    return met;
}

static bool run_study(ground_kind ground, bool *met, zeno_error *error)
{
    static study self;
    memset(&self, 0, sizeof self);
    self.is_crowd = ground == GROUND_PEN;
    rig_options options = rig_default_options();
    options.settings.max_players = PLAYERS;
    options.frame = 15100001;
    options.map = ground_create(ground, error);
    if (options.map == NULL)
        return false;
    rig *match = rig_create(&options);
    match->context = &self;
    match->after_tick = remember_truth;
    for (size_t i = 0; i < PLAYERS; i++) {
        zeno_client_options client = zeno_client_default_options();
        client.predict = i < OBSERVERS;
        rig_give_brain(rig_connect(match, (zeno_link_conditions){0}, &client), ZENO_BEHAVIOR_ROAM);
        if (i == 0)
            rig_run(match, SETTLING_SECONDS);
    }
    rig_run(match, SETTLING_SECONDS);
    for (size_t i = 0; i < OBSERVERS; i++)
        match->players[i].after_tick = observe;
    rig_run(match, WATCHED_SECONDS);
    for (size_t band = 0; band < MOST_BANDS && BAND_NAMES[self.is_crowd][band] != NULL; band++)
        *met = print_band(&self, band, &options.settings) && *met;
    rig_destroy(match);
    return true;
}

int main(int count, char **arguments)
{
    zeno_command_line line = {
        .program = "zeno-bench-fidelity",
        .summary = "Prints how often and how exactly a client hears of 1,000 players, by distance.",
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    puts("| Workload | Others | Updates/s | Longest gap, s | Worst received error, mm | Drawn behind, ms "
         "| Drawn error, median / p99, cm | Targets |\n|---|---|---|---|---|---|---|---|");
    zeno_error error;
    bool met = true;
    if (!run_study(GROUND_OPEN, &met, &error) || !run_study(GROUND_PEN, &met, &error))
        return (int)zeno_console_fail(ZENO_EXIT_FAILED, &error);
    return met ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
