#include "mode/referee.h"

#include "mode/game.h"
#include "mode/loader.h"

#include <stdlib.h>

enum {
    /* A hit, a death and a score take three. The limit stops a mode that answers each death with another. */
    MOST_PASSES = 16
};

#define TELL_MODE(referee, hook, ...)                                                       \
    do {                                                                                    \
        if ((referee)->options.mode->hook != NULL)                                          \
            (referee)->options.mode->hook((referee)->state, &(referee)->game, __VA_ARGS__); \
    } while (false)

/* A bad value comes first, as it may be why the mode gave up. Only the first map need lead to every key. */
static bool create_mode(zeno_referee *referee, zeno_error *error)
{
    const zeno_mode *mode = referee->options.mode;
    zeno_mode_config *config = referee->options.config;
    zeno_fail(&referee->failure, "its `create` returned NULL");
    if (mode->create != NULL)
        referee->state = mode->create(&referee->game);
    if (config != NULL && !zeno_mode_config_check(config, error))
        return false;
    if (mode->create != NULL && referee->state == NULL)
        return zeno_fail(error, "the game mode \"%.64s\" cannot start: %s", mode->name != NULL ? mode->name : "",
                         referee->failure.message);
    return config == NULL || referee->options.map_number > 0 || zeno_mode_config_check_all_read(config, error);
}

zeno_referee *zeno_referee_create(const zeno_referee_options *options, zeno_error *error)
{
    if (!zeno_mode_check_version(options->mode, error))
        return NULL;
    zeno_referee *referee = calloc(1, sizeof *referee);
    if (referee == NULL || !zeno_neighbours_init(&referee->neighbours, options->world)) {
        zeno_referee_destroy(referee);
        zeno_fail(error, "out of memory for the game mode");
        return NULL;
    }
    referee->options = *options;
    zeno_game_offer_queries(&referee->game);
    zeno_game_offer_actions(&referee->game);
    zeno_game_offer_services(&referee->game);
    referee->has_started = create_mode(referee, error);
    if (referee->has_started)
        return referee;
    zeno_referee_destroy(referee);
    return NULL;
}

void zeno_referee_destroy(zeno_referee *referee)
{
    if (referee == NULL)
        return;
    if (referee->state != NULL && referee->options.mode->destroy != NULL)
        referee->options.mode->destroy(referee->state);
    zeno_neighbours_release(&referee->neighbours);
    free(referee);
}

void zeno_referee_join(zeno_referee *referee, zeno_player_id player)
{
    TELL_MODE(referee, join, player);
}

void zeno_referee_leave(zeno_referee *referee, zeno_player_id player)
{
    TELL_MODE(referee, leave, player);
    zeno_neighbours_forget(&referee->neighbours);
}

void zeno_referee_hear(zeno_referee *referee, zeno_player_id player, const void *bytes, size_t size)
{
    referee->is_in_message = true;
    TELL_MODE(referee, message, player, bytes, size);
    referee->is_in_message = false;
}

void zeno_referee_map_failed(zeno_referee *referee, const char *reason)
{
    TELL_MODE(referee, map_failed, reason);
}

void zeno_referee_vet(zeno_referee *referee, zeno_input *inputs)
{
    const zeno_mode *mode = referee->options.mode;
    const zeno_world *world = referee->options.world;
    for (uint32_t index = 0; mode->cast != NULL && index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        zeno_input *input = &inputs[id];
        input->cast_vetoed = input->cast && zeno_world_may_cast(world, id, input->skill) &&
                             !mode->cast(referee->state, &referee->game, id, world->rules.skills[input->skill].name);
    }
}

static bool hit_counts(zeno_referee *referee, const zeno_event *event, const zeno_arrow_rules *kind)
{
    const zeno_mode *mode = referee->options.mode;
    zeno_game_hit hit = {
        .victim = event->player,
        .shooter = zeno_game_id_of(event->other),
        .arrow = kind->name,
        .damage = (int32_t)kind->damage,
        .position = zeno_game_xyz_of_position(event->position),
        .direction = zeno_game_xyz_of_vector(event->vector),
    };
    return mode->hit == NULL || mode->hit(referee->state, &referee->game, &hit);
}

static void judge_hit(zeno_referee *referee, const zeno_event *event)
{
    zeno_world *world = referee->options.world;
    const zeno_arrow_rules *kind = &world->rules.arrows[event->kind];
    if (!hit_counts(referee, event, kind))
        return;
    if (kind->knockback > 0.0f || kind->stun_seconds > 0.0f)
        zeno_world_queue(world, &(zeno_command){
                                    .type = kind->knockback > 0.0f ? ZENO_COMMAND_KNOCK_BACK : ZENO_COMMAND_STUN,
                                    .player = event->player,
                                    .source = event->other,
                                    .amount = kind->stun_seconds,
                                    .vector = zeno_vector_scale(event->vector, kind->knockback),
                                });
    if (kind->damage > 0)
        zeno_world_queue(world, &(zeno_command){.type = ZENO_COMMAND_DAMAGE,
                                                .player = event->player,
                                                .source = event->other,
                                                .number = (int32_t)kind->damage});
}

static void report_event(zeno_referee *referee, const zeno_event *event)
{
    const zeno_mode *mode = referee->options.mode;
    const zeno_player *player = zeno_world_player(referee->options.world, event->player);
    bool is_alive = player != NULL && player->body.alive;
    if (event->type == ZENO_EVENT_ARROW_HIT && is_alive)
        judge_hit(referee, event);
    else if (event->type == ZENO_EVENT_FELL && is_alive && mode->fell != NULL)
        mode->fell(referee->state, &referee->game, event->player);
    else if (event->type == ZENO_EVENT_FELL && is_alive)
        referee->game.kill(&referee->game, event->player, ZENO_GAME_NOBODY);
    else if (event->type == ZENO_EVENT_DEATH)
        TELL_MODE(referee, death, event->player, zeno_game_id_of(event->other));
    else if (event->type == ZENO_EVENT_NEW_ROUND && mode->round != NULL)
        mode->round(referee->state, &referee->game);
}

static void apply_commands(zeno_referee *referee)
{
    zeno_world_apply_commands(referee->options.world);
    zeno_neighbours_forget(&referee->neighbours);
}

/* Applies commands and reports events, from `reported` on, until neither is left. Returns how far it got. */
static uint32_t settle(zeno_referee *referee, uint32_t reported)
{
    const zeno_world *world = referee->options.world;
    apply_commands(referee);
    for (uint32_t pass = 0; pass < MOST_PASSES && reported < world->event_count; pass++) {
        while (reported < world->event_count)
            report_event(referee, &world->events[reported++]);
        apply_commands(referee);
    }
    return reported;
}

void zeno_referee_judge(zeno_referee *referee)
{
    uint32_t reported = settle(referee, 0);
    if (referee->options.mode->tick != NULL)
        referee->options.mode->tick(referee->state, &referee->game);
    settle(referee, reported);
}
