#include "match/replication/threats.h"

#include "sim/world/arrow_sweep.h"

#include <string.h>

/* A client predicts a round trip ahead of its newest snapshot, and further by its input buffer and by what is lost. */
#define HORIZON_MARGIN_SECONDS 0.15f
#define MOST_HORIZON_SECONDS 1.0f

#define CELL_METRES 8.0f
#define MOUNT_SPEED 8.0f /* that is allowed for a mover, in metres a second */

enum {
    MOST_LOOKS = 128, /* at players, for one arrow */
    MOST_CELLS = 30,
};

/* Where an arrow flies within the longest horizon: near a straight line. */
typedef struct stretch {
    zeno_threat_search *search;
    const zeno_world *world;
    const zeno_mode_runner *runner;
    uint16_t slot;
    zeno_vector from, motion;
    float seconds;
    float radius; /* with the curve's sag */
} stretch;

void zeno_threats_watch(zeno_threat_search *search, const zeno_world *world, zeno_player_id id, zeno_tick ack_tick)
{
    const zeno_player *player = zeno_world_player(world, id);
    if (player == NULL || !player->body.alive)
        return;
    const zeno_character *character = &player->body.character;
    const zeno_movement_rules *rules = &world->rules.movement;
    float round_trip = (float)(world->tick - ack_tick) / (float)world->rules.tick_rate;
    float horizon = fminf(round_trip + HORIZON_MARGIN_SECONDS, MOST_HORIZON_SECONDS);
    float speed = fmaxf(rules->speed * rules->run_multiplier * (1.0f + player->body.speed_change),
                        zeno_vector_length(character->velocity)) +
                  (character->mount != ZENO_NO_ENTITY ? MOUNT_SPEED : 0.0f);
    search->players[id] = (zeno_threatened_player){
        .tick = world->tick,
        .horizon_seconds = horizon,
        .stray_metres = speed * horizon + zeno_body_capsule(&player->body, rules).height,
    };
    search->watched[search->watched_count++] = id;
}

/* When there are too many, those that pass nearest are kept. */
static void add_threat(zeno_threatened_player *player, uint32_t most, uint16_t slot, float miss_metres)
{
    if (player->count == most) {
        uint32_t widest = 0;
        for (uint32_t i = 1; i < player->count; i++)
            widest = player->arrows[i].miss_metres >= player->arrows[widest].miss_metres ? i : widest;
        if (player->arrows[widest].miss_metres <= miss_metres)
            return;
        player->count--;
        memmove(&player->arrows[widest], &player->arrows[widest + 1],
                (player->count - widest) * sizeof *player->arrows);
    }
    player->arrows[player->count].slot = slot;
    player->arrows[player->count++].miss_metres = miss_metres;
}

static bool would_count(const stretch *path, zeno_player_id id)
{
    const zeno_world *world = path->world;
    const zeno_arrow *arrow = &world->arrows[path->slot];
    uint32_t team = world->players[id].body.team;
    bool is_teammate = arrow->owner != ZENO_NO_PLAYER && team != 0 && world->players[arrow->owner].body.team == team;
    return id != arrow->owner && !(is_teammate && world->rules.arrows[arrow->kind].passes_teammates) &&
           zeno_mode_runner_expects_hit_to_count(path->runner, id, is_teammate) && zeno_threat_can_be_sent(arrow);
}

static void consider(const stretch *path, zeno_grid_entry entry)
{
    zeno_threatened_player *player = &path->search->players[entry.id];
    zeno_vector offset = zeno_vector_subtract(entry.position, path->from);
    float share = zeno_vector_dot(offset, path->motion) / (zeno_vector_dot(path->motion, path->motion) + 1e-9f);
    share = fmaxf(0.0f, fminf(share, fminf(1.0f, player->horizon_seconds / path->seconds)));
    float miss = zeno_vector_length(zeno_vector_subtract(offset, zeno_vector_scale(path->motion, share)));
    if (miss <= player->stray_metres + path->radius && would_count(path, (zeno_player_id)entry.id))
        add_threat(player, path->search->most_threats, path->slot, miss);
}

static void measure(stretch *path, float horizon_seconds)
{
    const zeno_arrow *arrow = &path->world->arrows[path->slot];
    double flight_seconds = (double)arrow->flight_time / ZENO_FULL_SPEED / path->world->rules.tick_rate;
    double first_t = (double)arrow->flown / (double)arrow->flight_time;
    double last_t = fmin(1.0, first_t + (double)horizon_seconds / flight_seconds);
    zeno_position to = zeno_arrow_curve_point(&arrow->curve, last_t);
    zeno_vector sag = zeno_position_offset(zeno_position_between(arrow->position, to, 0.5),
                                           zeno_arrow_curve_point(&arrow->curve, 0.5 * (first_t + last_t)));
    path->from = zeno_position_offset((zeno_position){0}, arrow->position);
    path->motion = zeno_position_offset(arrow->position, to);
    path->seconds = (float)((last_t - first_t) * flight_seconds);
    path->radius = path->world->rules.arrows[arrow->kind].radius + zeno_vector_length(sag);
}

static void consider_those_near(const stretch *path, float stray_metres)
{
    const zeno_spatial_grid *grid = &path->search->grid;
    zeno_grid_run runs[ZENO_MOST_GRID_RUNS];
    zeno_vector half = zeno_vector_scale(path->motion, 0.5f);
    float reach = fminf(zeno_vector_length(half) + path->radius + stray_metres, MOST_CELLS * CELL_METRES);
    uint32_t run_count = zeno_spatial_grid_find(grid, zeno_vector_add(path->from, half), reach, runs);
    uint32_t looks = 0;
    for (uint32_t run = 0; run < run_count; run++)
        for (uint32_t i = runs[run].first; i < runs[run].end && looks++ < MOST_LOOKS; i++)
            consider(path, grid->entries[i]);
}

void zeno_threats_search(zeno_threat_search *search, const zeno_interest *interest, const zeno_mode_runner *runner)
{
    const zeno_world *world = interest->world;
    if (search->watched_count == 0)
        return;
    float horizon_seconds = 0.0f;
    float stray_metres = 0.0f;
    for (uint32_t i = 0; i < search->watched_count; i++) {
        horizon_seconds = fmaxf(horizon_seconds, search->players[search->watched[i]].horizon_seconds);
        stray_metres = fmaxf(stray_metres, search->players[search->watched[i]].stray_metres);
    }
    zeno_spatial_grid_fill(&search->grid, CELL_METRES, interest->entries, search->watched, search->watched_count);
    search->watched_count = 0;

    for (uint32_t i = 0; i < world->flying_count; i++) {
        const zeno_arrow *arrow = &world->arrows[world->flying[i]];
        bool homes = arrow->target != ZENO_NO_PLAYER;
        /* Only the target of a homing arrow knows where it will lead. */
        if (!zeno_arrow_moves_victim(&world->rules.arrows[arrow->kind]) ||
            (homes && search->players[arrow->target].tick != world->tick))
            continue;
        stretch path = {search, world, runner, .slot = world->flying[i]};
        measure(&path, horizon_seconds);
        if (homes)
            consider(&path, (zeno_grid_entry){interest->entries[arrow->target].position, arrow->target});
        else
            consider_those_near(&path, stray_metres);
    }
}

void zeno_threats_take(zeno_threat_search *search, const zeno_world *world, zeno_player_id id, zeno_threats *threats)
{
    zeno_threatened_player *player = &search->players[id];
    threats->count = player->tick == world->tick ? player->count : 0;
    for (uint32_t i = 0; i < threats->count; i++)
        threats->arrows[i] = world->arrows[player->arrows[i].slot];
    player->count = 0;
}
