#include "mode/referee.h"

#include "mode/game.h"

#include <stdlib.h>

enum {
    /* A hit, a death and a score take three. The limit stops a mode that answers each death with another. */
    MOST_ROUNDS = 16
};

struct zeno_referee {
    zeno_game game;
    const zeno_mode *mode;
    void *state;
};

zeno_referee *zeno_referee_create(const zeno_mode *mode, zeno_world *world, const zeno_map *map)
{
    zeno_referee *referee = malloc(sizeof *referee);
    if (!referee)
        return NULL;
    *referee = (zeno_referee){{world, map, zeno_grid_create(world->player_capacity), false}, mode, NULL};
    if (referee->game.grid && mode->create)
        referee->state = mode->create(&referee->game);
    if (!referee->game.grid || (mode->create && !referee->state)) {
        zeno_referee_destroy(referee);
        return NULL;
    }
    return referee;
}

void zeno_referee_destroy(zeno_referee *referee)
{
    if (!referee)
        return;
    if (referee->state && referee->mode->destroy)
        referee->mode->destroy(referee->state);
    zeno_grid_destroy(referee->game.grid);
    free(referee);
}

void zeno_referee_join(zeno_referee *referee, zeno_player_id player)
{
    if (referee->mode->join)
        referee->mode->join(referee->state, &referee->game, player);
}

void zeno_referee_leave(zeno_referee *referee, zeno_player_id player)
{
    if (referee->mode->leave)
        referee->mode->leave(referee->state, &referee->game, player);
    referee->game.grid_is_good = false;
}

static void deal_hit(zeno_world *world, const zeno_hit *hit)
{
    const zeno_arrow_rules *kind = &world->rules.arrows[hit->kind];
    if (kind->knockback > 0.0f || kind->stun_seconds > 0.0f)
        zeno_world_queue(world, &(zeno_command){
                                    .type = kind->knockback > 0.0f ? ZENO_COMMAND_KNOCK_BACK : ZENO_COMMAND_STUN,
                                    .player = hit->victim,
                                    .source = hit->shooter,
                                    .amount = kind->stun_seconds,
                                    .vector = zeno_vector_scale(hit->direction, kind->knockback),
                                });
    if (kind->damage > 0)
        zeno_world_queue(world, &(zeno_command){.type = ZENO_COMMAND_DAMAGE,
                                                .player = hit->victim,
                                                .source = hit->shooter,
                                                .number = (int32_t)kind->damage});
}

static void report_event(zeno_referee *referee, const zeno_event *event)
{
    const zeno_mode *mode = referee->mode;
    zeno_game *game = &referee->game;
    const zeno_player *player = zeno_world_player(game->world, event->player);
    if (!player)
        return;
    if (event->type == ZENO_EVENT_ARROW_HIT && player->body.alive) {
        zeno_hit hit = {event->player, event->other, event->kind, event->position, event->vector};
        if (!mode->hit || mode->hit(referee->state, game, &hit))
            deal_hit(game->world, &hit);
    } else if (event->type == ZENO_EVENT_FELL && player->body.alive && mode->fell) {
        mode->fell(referee->state, game, event->player);
    } else if (event->type == ZENO_EVENT_DEATH && mode->death) {
        mode->death(referee->state, game, event->player, event->other);
    }
}

static void apply_commands(zeno_referee *referee)
{
    zeno_world_apply_commands(referee->game.world);
    referee->game.grid_is_good = false;
}

/* Applies commands and reports events, from `reported` on, until neither is left. Returns how far it got. */
static uint32_t settle(zeno_referee *referee, uint32_t reported)
{
    const zeno_world *world = referee->game.world;
    apply_commands(referee);
    for (uint32_t round = 0; round < MOST_ROUNDS && reported < world->event_count; round++) {
        while (reported < world->event_count)
            report_event(referee, &world->events[reported++]);
        apply_commands(referee);
    }
    return reported;
}

void zeno_referee_judge(zeno_referee *referee)
{
    uint32_t reported = settle(referee, 0);
    if (referee->mode->tick)
        referee->mode->tick(referee->state, &referee->game);
    settle(referee, reported);
}
