#include "match/replication/event_log.h"

#include "base/bit_set.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_ITEMS = 1024,
    ITEMS_PER_PLAYER = 4,
    MOST_READ_IN_FULL = 128,
};

void zeno_event_log_open(zeno_event_log *log, uint32_t player_capacity, uint32_t arrow_capacity, zeno_tables *tables)
{
    *log =
        (zeno_event_log){.capacity = LEAST_ITEMS, .player_capacity = player_capacity, .arrow_capacity = arrow_capacity};
    while (log->capacity < ITEMS_PER_PLAYER * player_capacity)
        log->capacity *= 2;
    log->items = zeno_tables_take(tables, log->capacity, sizeof *log->items);
    log->latest_about = zeno_tables_take(tables, player_capacity, sizeof *log->latest_about);
    log->latest_end = zeno_tables_take(tables, arrow_capacity, sizeof *log->latest_end);
    log->picks = zeno_tables_take(tables, log->capacity, sizeof *log->picks);
}

void zeno_event_log_add(zeno_event_log *log, zeno_logged_event item)
{
    zeno_event_number number = ++log->count;
    const zeno_player_id subjects[] = {item.event.player, item.event.other};
    for (size_t i = 0; i < 2; i++) {
        if (subjects[i] < log->player_capacity) {
            item.earlier[i] = log->latest_about[subjects[i]];
            log->latest_about[subjects[i]] = number;
        }
    }
    if (item.event.type == ZENO_EVENT_ARROW_HIT || item.event.type == ZENO_EVENT_ARROW_EXPIRED)
        log->latest_end[item.arrow_slot] = number;
    *zeno_event_log_at(log, number) = item;
}

static zeno_vector narrowed(zeno_position position)
{
    return zeno_position_offset((zeno_position){0}, position);
}

zeno_wire_event zeno_wire_event_of_arrow(const zeno_arrow *arrow, zeno_tick tick)
{
    return (zeno_wire_event){
        .type = ZENO_EVENT_ARROW_FIRED,
        .tick = tick,
        .player = arrow->owner,
        .other = arrow->target,
        .arrow = arrow->id,
        .kind = arrow->kind,
        .tag = arrow->tag,
        .curve_start = narrowed(arrow->curve.points[0]),
        .position = narrowed(arrow->curve.points[2]),
        .flown = arrow->flown,
        .flight_time = arrow->flight_time,
    };
}

static zeno_logged_event item_of(const zeno_event *source, const zeno_world *world, const zeno_slots *slots)
{
    if (source->type == ZENO_EVENT_ARROW_FIRED) {
        const zeno_arrow *arrow = &world->arrows[source->arrow_slot];
        zeno_wire_event shot = zeno_wire_event_of_arrow(arrow, arrow->fired_tick - 1);
        shot.flown = 0;
        return (zeno_logged_event){.origin = shot.curve_start, .arrow_slot = source->arrow_slot, .event = shot};
    }
    zeno_wire_event event = {
        .type = source->type,
        .tick = world->tick,
        .player = source->player,
        .other = source->other,
        .arrow = source->arrow,
        .kind = source->kind,
        .tag = source->tag,
        .refusal = source->refusal,
        .position = narrowed(source->position),
    };
    if (event.type == ZENO_EVENT_RESPAWN)
        event.yaw_degrees = world->players[event.player].input.yaw_degrees;
    if (event.type == ZENO_EVENT_DEATH) {
        memcpy(event.name, slots->by_id[event.player].name, sizeof event.name);
        if (event.other < slots->limit)
            memcpy(event.other_name, slots->by_id[event.other].name, sizeof event.other_name);
    }
    return (zeno_logged_event){.origin = event.position, .arrow_slot = source->arrow_slot, .event = event};
}

void zeno_event_log_add_tick(zeno_event_log *log, const zeno_world *world, const zeno_slots *slots)
{
    for (const zeno_event *event = world->events; event < world->events + world->event_count; event++) {
        if (event->type != ZENO_EVENT_ACTION && zeno_event_is_sent(event->type))
            zeno_event_log_add(log, item_of(event, world, slots));
    }
}

static int compare_numbers(const void *a, const void *b)
{
    zeno_event_number first = *(const zeno_event_number *)a;
    zeno_event_number second = *(const zeno_event_number *)b;
    return (first > second) - (first < second);
}

/* Of the items after `last_read`, up to and with `last`. */
static uint32_t pick_needed(zeno_event_log *log, zeno_event_number last_read, zeno_event_number last,
                            zeno_player_id player, const uint64_t *known_arrows)
{
    uint32_t count = 0;
    for (zeno_event_number number = log->latest_about[player]; number > last_read;) {
        if (number <= last)
            log->picks[count++] = number;
        const zeno_logged_event *item = zeno_event_log_at(log, number);
        number = item->earlier[item->event.player == player ? 0 : 1];
    }
    for (uint32_t word = 0; word < zeno_bit_set_words(log->arrow_capacity); word++) {
        for (uint64_t bits = known_arrows[word]; bits != 0; bits &= bits - 1) {
            zeno_event_number end = log->latest_end[64 * word + (uint32_t)__builtin_ctzll(bits)];
            const zeno_wire_event *event = &zeno_event_log_at(log, end)->event;
            if (end > last_read && end <= last && event->player != player && event->other != player)
                log->picks[count++] = end;
        }
    }
    qsort(log->picks, count, sizeof *log->picks, compare_numbers);
    return count;
}

uint32_t zeno_event_log_pick(zeno_event_log *log, zeno_event_number last_read, zeno_player_id player,
                             const uint64_t *known_arrows)
{
    if (log->count - last_read > log->capacity)
        last_read = log->count - log->capacity;
    uint32_t count = 0;
    if (log->count - last_read > MOST_READ_IN_FULL) {
        count = pick_needed(log, last_read, log->count - MOST_READ_IN_FULL, player, known_arrows);
        last_read = log->count - MOST_READ_IN_FULL;
    }
    while (last_read < log->count)
        log->picks[count++] = ++last_read;
    return count;
}
