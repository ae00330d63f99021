#include "match/simulation/simulation.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static_assert(ZENO_GAME_MOST_MESSAGE_BYTES == ZENO_MOST_GAME_MESSAGE_BYTES &&
                  ZENO_GAME_MOST_TEXT_BYTES + 1 == ZENO_TEXT_CAPACITY,
              "the public header repeats these numbers");

static void describe_player(void *context, zeno_player_id id, zeno_game_player *player)
{
    const zeno_slot *slot = &((const zeno_simulation *)context)->slots->by_id[id];
    player->name = slot->name;
    player->token_id = slot->grant.identity;
    player->is_bot = slot->is_bot;
}

static bool send_message(void *context, zeno_player_id id, const void *bytes, size_t size)
{
    return zeno_match_state_send_game_message(((zeno_simulation *)context)->replication, id, bytes, size);
}

/* A mode that is being created has no clients yet, and may still refuse its map. */
static bool set_status(void *context, zeno_player_id to, const char *text)
{
    zeno_simulation *simulation = context;
    if (to != ZENO_NO_PLAYER && (simulation->first_status != NULL || zeno_slots_find(simulation->slots, to) == NULL))
        return false;
    if (simulation->first_status != NULL)
        (void)snprintf(simulation->first_status, ZENO_TEXT_CAPACITY, "%s", text);
    else if (zeno_texts_set_status(simulation->replication, to, text) &&
             (to == ZENO_NO_PLAYER || simulation->world->players[to].present))
        ZENO_NOTIFY(&simulation->observer, status, to, text);
    return true;
}

static bool say(void *context, zeno_player_id from, zeno_player_id to, const char *text)
{
    zeno_simulation *simulation = context;
    const zeno_slot *speaker = zeno_slots_find(simulation->slots, from);
    if (simulation->first_status != NULL || (from != ZENO_NO_PLAYER && speaker == NULL))
        return false;
    zeno_chat_line line = {.tick = simulation->world->tick, .from = from};
    (void)snprintf(line.name, sizeof line.name, "%s", speaker != NULL ? speaker->name : "");
    (void)snprintf(line.text, sizeof line.text, "%s", text);
    if (to == ZENO_NO_PLAYER)
        ZENO_NOTIFY(&simulation->observer, said, from, line.name, text);
    return zeno_texts_send_chat(simulation->replication, to, &line);
}

static void reveal(void *context, zeno_player_id id, zeno_player_id to, zeno_tick until)
{
    zeno_hiding *hiding = ((zeno_simulation *)context)->replication->hiding;
    if (hiding != NULL)
        zeno_hiding_reveal(hiding, id, to, until);
}

static bool want_map(void *context, const char *path)
{
    zeno_simulation *simulation = context;
    size_t size = strlen(path) + 1;
    if (simulation->wants_map || size > sizeof simulation->wanted_map)
        return false;
    memcpy(simulation->wanted_map, path, size);
    simulation->wants_map = true;
    return true;
}

static void log_line(void *context, const char *line)
{
    zeno_simulation *simulation = context;
    if (zeno_log_limit_allows(&simulation->mode_log, &simulation->logger, simulation->now))
        zeno_log(&simulation->logger, ZENO_LOG_INFO, "mode: %s", line);
}

static void warn(void *context, const char *line)
{
    zeno_log(&((zeno_simulation *)context)->logger, ZENO_LOG_WARNING, "game: %s", line);
}

void zeno_simulation_end(zeno_simulation *simulation)
{
    zeno_mode_runner_destroy(simulation->runner);
    zeno_world_destroy(simulation->world);
}

/* The rules, the tick and the base time scale carry over from the old world. */
bool zeno_simulation_begin(zeno_simulation *simulation, const zeno_map *map, zeno_error *error)
{
    const zeno_world *old = simulation->world;
    zeno_command keep_scale = {ZENO_COMMAND_TIME_SCALE, .source = ZENO_NO_PLAYER,
                               .number = old != NULL ? (int32_t)old->timeline.base : ZENO_FULL_SPEED};
    zeno_world *world = zeno_world_create(&(zeno_world_options){
        .collision = map->collision,
        .parts = map->parts,
        .rules = old != NULL ? &old->rules : &simulation->announced.rules,
        .step = simulation->step,
        .player_capacity = simulation->settings->max_players,
        .arrow_capacity = simulation->replication->events.arrow_capacity,
        .start_tick = old != NULL ? old->tick : simulation->announced.start,
    });
    if (world == NULL)
        return zeno_fail(error, "out of memory for %u players; lower max_players", simulation->settings->max_players);
    zeno_mode_runner_options options = {
        .mode = simulation->mode,
        .world = world,
        .map = map,
        .map_number = old != NULL ? simulation->map_number + 1 : 0,
        .config = simulation->mode_config,
        .host = {simulation, describe_player, send_message, want_map, log_line, warn, set_status, say, reveal},
        .bot_count = simulation->settings->bots,
    };
    char first_status[ZENO_TEXT_CAPACITY] = "";
    simulation->first_status = first_status;
    zeno_mode_runner *runner = zeno_mode_runner_create(&options, error);
    simulation->first_status = NULL;
    if (runner == NULL) {
        zeno_world_destroy(world);
        return false;
    }
    zeno_simulation_end(simulation);
    zeno_replication_end_world(simulation->replication);
    simulation->world = world;
    simulation->runner = runner;
    simulation->map = map;
    simulation->map_number = options.map_number;
    simulation->wants_map = false;
    ZENO_NOTIFY(&simulation->observer, began, world, map);
    set_status(simulation, ZENO_NO_PLAYER, first_status);
    if (keep_scale.number != ZENO_FULL_SPEED)
        zeno_world_queue(world, &keep_scale);
    for (uint32_t id = 0; id < simulation->slots->limit && simulation->slots->by_id[id].is_bot; id++)
        zeno_simulation_join(simulation, (zeno_player_id)id, NULL);
    return true;
}

void zeno_simulation_join(zeno_simulation *simulation, zeno_player_id id, const zeno_carryover *carryover)
{
    if (simulation->world->players[id].present)
        return;
    zeno_world_add_player(simulation->world, id);
    if (simulation->replication->hiding != NULL)
        zeno_hiding_add_player(simulation->replication->hiding, id);
    ZENO_NOTIFY(&simulation->observer, joined, id, simulation->slots->by_id[id].name);
    if (carryover != NULL)
        zeno_fair_play_return(zeno_mode_runner_fair_play(simulation->runner), id, carryover);
    zeno_mode_runner_join(simulation->runner, id);
    zeno_replication_announce(simulation->replication, simulation->world, ZENO_EVENT_JOIN, id);
}

void zeno_simulation_leave(zeno_simulation *simulation, zeno_player_id id)
{
    if (!simulation->world->players[id].present)
        return;
    zeno_replication_announce(simulation->replication, simulation->world, ZENO_EVENT_LEAVE, id);
    zeno_mode_runner_leave(simulation->runner, id);
    zeno_world_remove_player(simulation->world, id);
    ZENO_NOTIFY(&simulation->observer, left, id);
}

void zeno_simulation_step(zeno_simulation *simulation, zeno_input *inputs)
{
    zeno_world *world = simulation->world;
    zeno_mode_runner_before_step(simulation->runner, inputs);
    ZENO_NOTIFY(&simulation->observer, stepping, world);
    zeno_world_step(world, inputs);
    zeno_mode_runner_after_step(simulation->runner);

    zeno_match_counters *counters = &simulation->slots->counters;
    counters->ticks++;
    counters->player_ticks += world->present_count;
    for (uint32_t i = 0; i < world->event_count; i++) {
        counters->events[world->events[i].type]++;
        if (world->events[i].type == ZENO_EVENT_SHOT_REFUSED || world->events[i].type == ZENO_EVENT_CAST_REFUSED)
            counters->refusals[world->events[i].refusal]++;
    }
}
