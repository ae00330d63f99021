#include "bench/hit_watch.h"

#include "sim/world/arrow_sweep.h"

#include <stdlib.h>

enum {
    REMEMBERED_TICKS = 128
};

typedef struct first_prediction {
    zeno_tick tick;
    zeno_tick snapshot_tick;
    zeno_foreseen_hits hits;
} first_prediction;

struct hit_watch {
    rig *match;
    hit_counts counts;
    first_prediction predictions[][REMEMBERED_TICKS]; /* by id */
};

static void note_prediction(rig_player *player)
{
    hit_watch *watch = player->rig->context;
    const zeno_prediction *prediction = &player->client->prediction;
    watch->predictions[rig_id(player)][prediction->tick % REMEMBERED_TICKS] =
        (first_prediction){prediction->tick, player->client->snapshot_tick, zeno_prediction_newest(prediction)->hits};
}

static void judge_hit(hit_watch *watch, const zeno_event *event)
{
    const zeno_world *world = watch->match->world;
    const first_prediction *first = &watch->predictions[event->player][world->tick % REMEMBERED_TICKS];
    watch->counts.all++;
    if (first->tick != world->tick || first->snapshot_tick < world->arrows[event->arrow_slot].fired_tick)
        return;
    watch->counts.in_time++;
    zeno_command command =
        zeno_arrow_hit_command(&world->rules.arrows[event->kind], event->player, event->other, event->vector);
    for (uint32_t i = 0; i < first->hits.count; i++)
        watch->counts.exact +=
            first->hits.items[i].arrow == event->arrow && zeno_foreseen_hit_is(&first->hits.items[i], &command);
}

static void judge_hits(rig *match)
{
    const zeno_world *world = match->world;
    for (const zeno_event *event = world->events; event < world->events + world->event_count; event++)
        if (event->type == ZENO_EVENT_ARROW_HIT && event->player != ZENO_NO_PLAYER &&
            event->refusal == ZENO_REFUSAL_NONE)
            judge_hit(match->context, event);
}

hit_watch *hit_watch_start(rig *match)
{
    hit_watch *watch = calloc(1, sizeof *watch + match->world->player_capacity * sizeof *watch->predictions);
    if (watch == NULL)
        abort();
    watch->match = match;
    match->context = watch;
    match->after_tick = judge_hits;
    for (size_t i = 0; i < match->player_count; i++)
        match->players[i].after_tick = note_prediction;
    return watch;
}

hit_counts hit_watch_end(hit_watch *watch)
{
    hit_counts counts = watch->counts;
    for (size_t i = 0; i < watch->match->player_count; i++) {
        zeno_client_game_corrections corrections = {.size = sizeof corrections};
        zeno_client_get_game_corrections(watch->match->players[i].client, &corrections);
        counts.false_hits += (double)corrections.false_hits;
        watch->match->players[i].after_tick = NULL;
    }
    watch->match->after_tick = NULL;
    free(watch);
    return counts;
}
