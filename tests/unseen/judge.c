#include "unseen/judge.h"

#include "replay/recorder.h"
#include "zeno/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SAMPLE_PERIOD = 5, /* ticks */
    BOOMS = 8,
    CAMERAS = 1 + BOOMS,
};

/* After a teleport, or at the edge of the view, the server promises nothing. */
#define TELEPORT_METRES 2.0
#define TELEPORT_SECONDS 0.75
#define EDGE_METRES 4.0

typedef struct sample {
    uint32_t viewer;
    uint32_t listed; /* a bit for each id */
    zeno_tick own_tick, server_tick, viewed_tick;
} sample;

typedef struct place {
    zeno_xyz feet;
    zeno_tick arrival;
} place;

typedef struct trial {
    const judged_match *match;
    sample *samples;
    size_t sample_count, sample_capacity;
    zeno_replay *replay;
    zeno_replay_status status;
    place (*places)[JUDGE_MOST_PLAYERS]; /* by tick */
    verdict result;
} trial;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "judge: %s\n", what);
        abort();
    }
}

void judge_add_players(rig *rig, uint32_t count, zeno_link_conditions link)
{
    for (uint32_t i = 0; i < count; i++)
        rig_connect(rig, link, NULL);
    for (uint32_t i = 0; i < count; i++) {
        for (int tries = 0; rig->players[i].client->ticks_played == 0; tries++) {
            require(tries < 600, "a client never played");
            rig_run(rig, 0.1);
        }
        rig_give_brain(&rig->players[i], ZENO_BEHAVIOR_ROAM);
    }
    rig_run(rig, 1);
}

static void take_sample(rig_player *player)
{
    trial *self = player->context;
    zeno_tick tick = rig_self(player).tick;
    if ((tick + rig_id(player)) % SAMPLE_PERIOD != 0)
        return;
    require(self->sample_count < self->sample_capacity, "too many samples");
    zeno_tick now = player->rig->world->tick;
    sample *next = &self->samples[self->sample_count++];
    *next = (sample){rig_id(player), .own_tick = tick, .server_tick = now, .viewed_tick = now};
    zeno_client_player others[JUDGE_MOST_PLAYERS];
    size_t count = zeno_client_get_others(player->client, others, JUDGE_MOST_PLAYERS);
    for (size_t i = 0; i < count; i++) {
        next->listed |= 1U << others[i].id;
        if ((zeno_tick)others[i].drawn_tick < next->viewed_tick)
            next->viewed_tick = (zeno_tick)others[i].drawn_tick;
    }
}

static void play(trial *self, int descriptor, const char *path)
{
    zeno_error error;
    zeno_recorder *recorder = zeno_recorder_create(
        &(zeno_recorder_options){descriptor, path, "judged", .most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES},
        &error);
    require(recorder != NULL, error.message);
    rig_options options = self->match->options;
    options.observer = zeno_recorder_observer(recorder);
    rig *rig = rig_create(&options);
    judge_add_players(rig, self->match->players, self->match->link);
    for (size_t i = 0; i < rig->player_count; i++) {
        rig->players[i].context = self;
        rig->players[i].after_tick = take_sample;
    }
    rig_run(rig, self->match->seconds);
    for (size_t i = 0; i < rig->player_count; i++)
        rig->players[i].after_tick = NULL;
    rig_run(rig, 1); /* The clients were ahead of the recording. */
    rig_destroy(rig);
    zeno_recorder_close(recorder);
}

static void read_places(trial *self)
{
    self->status = zeno_replay_get_status(self->replay);
    size_t ticks = (size_t)(self->status.tick + self->status.length_seconds * self->status.tick_rate) + 2;
    self->places = calloc(ticks, sizeof *self->places);
    require(self->places != NULL, "out of memory");
    for (zeno_tick tick = llround(self->status.tick) + 1; tick < (zeno_tick)ticks; tick++) {
        zeno_replay_advance(self->replay, 1.0 / self->status.tick_rate);
        for (uint32_t id = 0; id < self->match->players; id++) {
            zeno_client_player player = {0};
            bool is_alive = zeno_replay_get_player(self->replay, id, &player) && player.alive;
            place before = self->places[tick - 1][id];
            bool has_arrived = !is_alive || rig_distance(before.feet, player.position) > TELEPORT_METRES;
            self->places[tick][id] = (place){player.position, has_arrived ? tick : before.arrival};
        }
    }
}

/* The eye, and then cameras all round it, by turns above and below, which stop short of the map. */
static void place_cameras(const trial *self, const sample *moment, zeno_xyz cameras[CAMERAS])
{
    zeno_xyz eye = self->places[moment->own_tick][moment->viewer].feet;
    eye.y += 0.9 * (double)self->status.capsule_height;
    cameras[0] = eye;
    for (int i = 0; i < BOOMS; i++) {
        double yaw = 6.2831853 * i / BOOMS + (double)moment->own_tick;
        double pitch = i % 2 == 0 ? 0.7 : -0.1;
        double length = self->match->camera_distance;
        zeno_xyz end = {eye.x + length * cos(pitch) * cos(yaw), eye.y + length * sin(pitch),
                        eye.z + length * cos(pitch) * sin(yaw)};
        zeno_xyz hit;
        if (zeno_replay_cast_ray(self->replay, eye, end, &hit))
            end = (zeno_xyz){eye.x + 0.97 * (hit.x - eye.x), eye.y + 0.97 * (hit.y - eye.y),
                             eye.z + 0.97 * (hit.z - eye.z)};
        cameras[1 + i] = end;
    }
}

/* Tries the head, the feet, the middle and both sides. */
static bool sees(const trial *self, zeno_xyz camera, zeno_xyz feet)
{
    static const double points[][2] = {{0, 0.98}, {0, 0.05}, {0, 0.5}, {-0.95, 0.6}, {0.95, 0.6}};
    double across = (double)self->status.capsule_radius / (hypot(feet.x - camera.x, feet.z - camera.z) + 1e-9);
    for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
        zeno_xyz point = {feet.x + points[i][0] * across * (feet.z - camera.z),
                          feet.y + points[i][1] * (double)self->status.capsule_height,
                          feet.z - points[i][0] * across * (feet.x - camera.x)};
        if (!zeno_replay_cast_ray(self->replay, camera, point, NULL))
            return true;
    }
    return false;
}

/* An enemy is late if they could be seen where the client would draw them, or where they are on the server. */
static void judge_pair(trial *self, const sample *moment, const zeno_xyz cameras[CAMERAS], uint32_t id)
{
    const zeno_settings *settings = &self->match->options.settings;
    place viewer = self->places[moment->own_tick][moment->viewer];
    place enemy = self->places[moment->own_tick][id];
    zeno_xyz drawn = self->places[moment->viewed_tick][id].feet;
    zeno_xyz present = self->places[moment->server_tick][id].feet;
    zeno_tick settled = moment->own_tick - (zeno_tick)(TELEPORT_SECONDS * self->status.tick_rate);
    double distance = rig_distance(viewer.feet, drawn);
    if (viewer.arrival > settled || enemy.arrival > settled || distance > (double)settings->view_distance - EDGE_METRES)
        return;
    bool is_listed = (moment->listed >> id & 1) != 0;
    bool is_out_of_eyes_sight = !sees(self, cameras[0], drawn);
    bool is_hidden = is_out_of_eyes_sight;
    for (size_t i = 1; i < CAMERAS && is_hidden; i++)
        is_hidden = !sees(self, cameras[i], drawn);
    bool is_late = !is_listed && !is_hidden;
    for (size_t i = 0; i < CAMERAS && !is_listed && !is_late; i++)
        is_late = sees(self, cameras[i], present);
    self->result.pairs++;
    self->result.late += is_late;
    self->result.out_of_eyes_sight += is_out_of_eyes_sight;
    self->result.hidden += is_hidden && distance > (double)settings->hearing_distance;
    self->result.withheld += !is_listed && !is_late;
}

verdict judge_match(const judged_match *match)
{
    require(match->players <= JUDGE_MOST_PLAYERS, "too many players");
    trial self = {match, .sample_capacity = (size_t)(match->seconds + 1) * ZENO_MOST_TICK_RATE * match->players};
    self.samples = calloc(self.sample_capacity, sizeof *self.samples);
    char path[] = P_tmpdir "/zeno-judged-XXXXXX";
    int descriptor = mkstemp(path);
    require(self.samples != NULL && descriptor >= 0, "cannot start a recording");
    play(&self, descriptor, path);
    zeno_replay_error error;
    self.replay = zeno_replay_open(path, &error);
    unlink(path);
    require(self.replay != NULL, error.message);
    read_places(&self);
    for (const sample *moment = self.samples; moment < self.samples + self.sample_count; moment++) {
        zeno_xyz cameras[CAMERAS];
        place_cameras(&self, moment, cameras);
        for (uint32_t id = 0; id < match->players; id++)
            if (id != moment->viewer)
                judge_pair(&self, moment, cameras, id);
    }
    zeno_replay_close(self.replay);
    free(self.places);
    free(self.samples);
    return self.result;
}
