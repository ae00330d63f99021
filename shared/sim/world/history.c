#include "sim/world/history.h"

#include <stdlib.h>

bool zeno_history_init(zeno_history *history, uint32_t player_capacity, uint32_t tick_rate, zeno_tick tick)
{
    /* The longest rewind, the tick of motion before it, and both ends of a fraction of a tick. */
    uint32_t depth = tick_rate + 3;
    *history = (zeno_history){
        .samples = calloc((size_t)depth * player_capacity + 1, sizeof *history->samples),
        .ticks = calloc(depth, sizeof *history->ticks),
        .player_capacity = player_capacity,
        .depth = depth,
    };
    if (!history->samples || !history->ticks)
        return false;
    for (uint32_t age = 0; age < depth; age++)
        history->ticks[zeno_history_row(history, age)] = tick - age;
    return true;
}

void zeno_history_release(zeno_history *history)
{
    free(history->samples);
    free(history->ticks);
}

uint32_t zeno_history_row(const zeno_history *history, uint32_t age_ticks)
{
    uint32_t age = age_ticks < history->depth ? age_ticks : history->depth - 1;
    return history->newest_row + (age > history->newest_row ? history->depth : 0) - age;
}

const zeno_history_sample *zeno_history_at(const zeno_history *history, zeno_player_id id, uint32_t age_ticks)
{
    return &history->samples[zeno_history_row(history, age_ticks) * history->player_capacity + id];
}

void zeno_history_begin_tick(zeno_history *history, zeno_tick tick)
{
    history->newest_row = (history->newest_row + 1) % history->depth;
    history->ticks[history->newest_row] = tick;
}

static double longer(double a, double b)
{
    return fabs(a) > fabs(b) ? fabs(a) : fabs(b);
}

zeno_history_sample *zeno_history_record(zeno_history *history, zeno_player_id id, zeno_capsule_shape capsule)
{
    const zeno_history_sample *last = zeno_history_at(history, id, 1);
    zeno_position from = last->capsule.feet;
    double move = longer(capsule.feet.x - from.x, longer(capsule.feet.y - from.y, capsule.feet.z - from.z)) +
                  fabs((double)(capsule.height - last->capsule.height));
    zeno_history_sample *sample = &history->samples[history->newest_row * history->player_capacity + id];
    *sample = (zeno_history_sample){.capsule = capsule, .travelled = last->travelled + move};
    return sample;
}

void zeno_history_arrive(zeno_history *history, zeno_player_id id, zeno_capsule_shape capsule)
{
    for (uint32_t row = 0; row < history->depth; row++)
        history->samples[row * history->player_capacity + id] = (zeno_history_sample){.capsule = capsule};
}

uint32_t zeno_history_age_of(const zeno_history *history, zeno_tick now, uint32_t rewind)
{
    uint32_t age = 0;
    for (uint32_t row_age = 0; row_age < history->depth; row_age++) {
        int64_t since_row = (now - history->ticks[zeno_history_row(history, row_age)]) * ZENO_REWIND_STEPS;
        if (since_row >= rewind)
            break;
        age += (uint32_t)(rewind - since_row < ZENO_REWIND_STEPS ? rewind - since_row : ZENO_REWIND_STEPS);
    }
    return age;
}
