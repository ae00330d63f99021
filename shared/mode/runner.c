#include "mode/runner.h"

#include "mode/game.h"
#include "mode/loader.h"
#include "sim/world/arrow_sweep.h"
#include "sim/world/game_step.h"

#include <stdlib.h>

enum {
    /* A hit, a death and a score take three. The limit stops a mode that answers each death with another. */
    MOST_PASSES = 16
};

/* Metres back along its flight, so that even an arrow of no radius ends on its own side of the map. */
static const float IMPACT_CLEARANCE = 0.01f;

#define TELL_MODE(runner, hook, ...)                                                     \
    do {                                                                                 \
        if ((runner)->options.mode->hook != NULL)                                        \
            (runner)->options.mode->hook((runner)->state, &(runner)->game, __VA_ARGS__); \
    } while (false)

/* A bad value comes first, as it may be why the mode gave up. Only the first map need lead to every key. */
static bool create_mode(zeno_mode_runner *runner, zeno_error *error)
{
    const zeno_mode *mode = runner->options.mode;
    zeno_mode_config *config = runner->options.config;
    zeno_fail(&runner->failure, "its `create` returned NULL");
    if (mode->create != NULL)
        runner->state = mode->create(&runner->game);
    if (config != NULL && !zeno_mode_config_check(config, error))
        return false;
    if (mode->create != NULL && runner->state == NULL)
        return zeno_fail(error, "the game mode \"%.64s\" cannot start: %s", mode->name != NULL ? mode->name : "",
                         runner->failure.message);
    return config == NULL || runner->options.map_number > 0 || zeno_mode_config_check_all_read(config, error);
}

zeno_mode_runner *zeno_mode_runner_create(const zeno_mode_runner_options *options, zeno_error *error)
{
    if (!zeno_mode_check_version(options->mode, error))
        return NULL;
    zeno_mode_runner *runner = calloc(1, sizeof *runner);
    if (runner == NULL || !zeno_neighbours_init(&runner->neighbours, options->world) ||
        !zeno_fair_play_init(&runner->fair_play, options->world) ||
        (runner->touches = calloc(options->world->player_capacity + 1, sizeof *runner->touches)) == NULL) {
        zeno_mode_runner_destroy(runner);
        zeno_fail(error, "out of memory for the game mode");
        return NULL;
    }
    runner->options = *options;
    zeno_game_offer_queries(&runner->game);
    zeno_game_offer_actions(&runner->game);
    zeno_game_offer_services(&runner->game);
    zeno_game_offer_entities(&runner->game);
    zeno_game_offer_sweeps(&runner->game);
    for (uint32_t i = 0; i < options->map->entity_count; i++)
        zeno_entities_add(options->world->entities, &options->map->entities[i], options->world->tick + 1);
    runner->has_started = create_mode(runner, error);
    if (runner->has_started)
        return runner;
    zeno_mode_runner_destroy(runner);
    return NULL;
}

void zeno_mode_runner_destroy(zeno_mode_runner *runner)
{
    if (runner == NULL)
        return;
    if (runner->state != NULL && runner->options.mode->destroy != NULL)
        runner->options.mode->destroy(runner->state);
    zeno_neighbours_release(&runner->neighbours);
    zeno_fair_play_release(&runner->fair_play);
    free(runner->touches);
    free(runner);
}

zeno_fair_play *zeno_mode_runner_fair_play(zeno_mode_runner *runner)
{
    return &runner->fair_play;
}

void zeno_mode_runner_join(zeno_mode_runner *runner, zeno_player_id player)
{
    runner->touches[player].count = 0;
    TELL_MODE(runner, join, player);
}

void zeno_mode_runner_leave(zeno_mode_runner *runner, zeno_player_id player)
{
    TELL_MODE(runner, leave, player);
    zeno_fair_play_leave(&runner->fair_play, player);
    zeno_neighbours_forget(&runner->neighbours);
}

bool zeno_mode_runner_receive(zeno_mode_runner *runner, const zeno_game_sender *sender, const void *bytes, size_t size)
{
    runner->is_in_message = true;
    if (sender->is_spectator)
        TELL_MODE(runner, spectator_message, sender, bytes, size);
    else
        TELL_MODE(runner, message, sender->id, bytes, size);
    runner->is_in_message = false;
    return !sender->is_spectator || runner->options.mode->spectator_message != NULL;
}

bool zeno_mode_runner_chat(zeno_mode_runner *runner, const zeno_game_sender *sender, const char *text)
{
    runner->is_in_message = true;
    TELL_MODE(runner, chat, sender, text);
    runner->is_in_message = false;
    return runner->options.mode->chat != NULL;
}

void zeno_mode_runner_map_failed(zeno_mode_runner *runner, const char *reason)
{
    TELL_MODE(runner, map_failed, reason);
}

bool zeno_mode_runner_declares_hits(const zeno_mode_runner *runner)
{
    zeno_game_hits hits = runner->options.mode->hits;
    return hits == ZENO_GAME_HITS_ALL || hits == ZENO_GAME_HITS_OTHER_TEAMS;
}

bool zeno_mode_runner_expects_hit_to_count(const zeno_mode_runner *runner, zeno_player_id victim, bool by_teammate)
{
    return !zeno_fair_play_protects(&runner->fair_play, victim) &&
           (!by_teammate || runner->options.mode->hits == ZENO_GAME_HITS_ALL);
}

static bool hit_counts(zeno_mode_runner *runner, const zeno_event *event, const zeno_arrow_rules *kind)
{
    const zeno_mode *mode = runner->options.mode;
    zeno_game_hit hit = {
        .victim = event->player,
        .shooter = zeno_game_id_of(event->other),
        .arrow = kind->name,
        .damage = (int32_t)kind->damage,
        .position = zeno_game_xyz_of_position(event->position),
        .direction = zeno_game_xyz_of_vector(event->vector),
    };
    return mode->hit == NULL || mode->hit(runner->state, &runner->game, &hit);
}

static void judge_hit(zeno_mode_runner *runner, zeno_event *event)
{
    zeno_world *world = runner->options.world;
    const zeno_arrow_rules *kind = &world->rules.arrows[event->kind];
    if (zeno_fair_play_protects(&runner->fair_play, event->player) || !hit_counts(runner, event, kind)) {
        event->refusal = ZENO_REFUSAL_VETOED;
        return;
    }
    if (zeno_arrow_moves_victim(kind)) {
        zeno_command command = zeno_arrow_hit_command(kind, event->player, event->other, event->vector);
        zeno_world_queue(world, &command);
    }
    if (kind->damage > 0)
        zeno_world_queue(world, &(zeno_command){.type = ZENO_COMMAND_DAMAGE,
                                                .player = event->player,
                                                .source = event->other,
                                                .number = (int32_t)kind->damage});
}

static void report_impact(zeno_mode_runner *runner, const zeno_event *event)
{
    zeno_game_impact impact = {
        .shooter = zeno_game_id_of(event->other),
        .arrow = runner->options.world->rules.arrows[event->kind].name,
        .position = zeno_game_xyz_of_position(
            zeno_position_moved(event->position, zeno_vector_scale(event->vector, -IMPACT_CLEARANCE))),
        .direction = zeno_game_xyz_of_vector(event->vector),
        .entity = event->entity,
    };
    TELL_MODE(runner, impact, &impact);
}

static void report_event(zeno_mode_runner *runner, zeno_event *event)
{
    const zeno_mode *mode = runner->options.mode;
    const zeno_player *player = zeno_world_player(runner->options.world, event->player);
    bool is_alive = player != NULL && player->body.alive;
    zeno_fair_play_note_event(&runner->fair_play, event);
    if (event->type == ZENO_EVENT_ARROW_HIT && is_alive)
        judge_hit(runner, event);
    else if (event->type == ZENO_EVENT_ARROW_HIT && event->player == ZENO_NO_PLAYER)
        report_impact(runner, event);
    else if (event->type == ZENO_EVENT_ACTION)
        TELL_MODE(runner, action,
                  &(zeno_game_action){event->player, event->kind, zeno_game_xyz_of_position(event->position),
                                      zeno_game_xyz_of_vector(event->vector)});
    else if (event->type == ZENO_EVENT_FELL && is_alive && mode->fell != NULL)
        mode->fell(runner->state, &runner->game, event->player);
    else if (event->type == ZENO_EVENT_CRUSHED && is_alive && mode->crushed != NULL)
        mode->crushed(runner->state, &runner->game, event->player, event->entity);
    else if ((event->type == ZENO_EVENT_FELL || event->type == ZENO_EVENT_CRUSHED) && is_alive)
        runner->game.kill(&runner->game, event->player, ZENO_GAME_NOBODY);
    else if (event->type == ZENO_EVENT_DEATH)
        TELL_MODE(runner, death, event->player, zeno_game_id_of(event->other));
    else if (event->type == ZENO_EVENT_NEW_ROUND && mode->round != NULL)
        mode->round(runner->state, &runner->game);
}

static void apply_commands(zeno_mode_runner *runner)
{
    zeno_world_apply_commands(runner->options.world);
    zeno_neighbours_forget(&runner->neighbours);
}

/* Applies commands and reports events, from `reported` on, until neither is left. Returns how far it got. */
static uint32_t settle(zeno_mode_runner *runner, uint32_t reported)
{
    const zeno_world *world = runner->options.world;
    apply_commands(runner);
    for (uint32_t pass = 0; pass < MOST_PASSES && reported < world->event_count; pass++) {
        while (reported < world->event_count)
            report_event(runner, &world->events[reported++]);
        apply_commands(runner);
    }
    return reported;
}

static void log_step_faults(zeno_mode_runner *runner)
{
    uint32_t faults = runner->options.world->step_faults & ~runner->step_faults;
    runner->step_faults |= faults;
    for (uint32_t bit = 0; faults >> bit != 0; bit++)
        if (faults >> bit & 1)
            zeno_game_refuse(&runner->game,
                             "the step wrote a value to %s that is out of range or not finite, and was overruled",
                             zeno_step_fault_name(bit));
}

void zeno_mode_runner_after_step(zeno_mode_runner *runner)
{
    log_step_faults(runner);
    zeno_fair_play_release_spawns(&runner->fair_play);
    uint32_t reported = settle(runner, 0);
    zeno_touches_report(runner);
    reported = settle(runner, reported);
    if (runner->options.mode->tick != NULL)
        runner->options.mode->tick(runner->state, &runner->game);
    settle(runner, reported);
    zeno_fair_play_end_tick(&runner->fair_play);
}
