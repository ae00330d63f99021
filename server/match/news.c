/* Turns what happened into notices, once for all receivers. Jumps, knockbacks and time effects need none: a client
 * learns of them from its own prediction, its journal and the timeline. */
#include "match/state.h"

#include <string.h>

static zeno_vector narrowed(zeno_position position)
{
    return zeno_position_offset((zeno_position){0}, position);
}

static void add_item(zeno_match *match, zeno_wire_event notice, zeno_position place, uint16_t arrow_slot)
{
    zeno_news_add(&match->news, (zeno_news_item){.place = narrowed(place), .arrow_slot = arrow_slot, .notice = notice});
}

void zeno_news_add_about(zeno_match *match, zeno_event_type type, zeno_player_id id)
{
    zeno_wire_event notice = {
        .type = type,
        .tick = match->world->tick,
        .player = id,
        .other = ZENO_NO_PLAYER,
        .generation = match->portraits[id].stamp.identity,
    };
    memcpy(notice.name, match->seats[id].name, sizeof notice.name);
    add_item(match, notice, match->world->players[id].body.character.position, 0);
}

zeno_wire_event zeno_notice_of_arrow(const zeno_arrow *arrow, zeno_tick tick)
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

static void add_shot(zeno_match *match, const zeno_event *event)
{
    const zeno_arrow *arrow = &match->world->arrows[event->arrow_slot];
    zeno_wire_event notice = zeno_notice_of_arrow(arrow, arrow->fired_tick - 1);
    notice.flown = 0;
    add_item(match, notice, arrow->curve.points[0], event->arrow_slot);
}

static void add_event(zeno_match *match, const zeno_event *event, zeno_event_type type)
{
    zeno_wire_event notice = {
        .type = type,
        .tick = match->world->tick,
        .player = event->player,
        .other = event->other,
        .arrow = event->arrow,
        .kind = event->kind,
        .tag = event->tag,
        .refusal = event->refusal,
        .position = narrowed(event->position),
    };
    if (type == ZENO_EVENT_DEATH) {
        memcpy(notice.name, match->seats[event->player].name, sizeof notice.name);
        if (event->other < match->seat_limit)
            memcpy(notice.other_name, match->seats[event->other].name, sizeof notice.other_name);
    }
    add_item(match, notice, event->position, event->arrow_slot);
}

void zeno_news_add_events(zeno_match *match)
{
    for (uint32_t i = 0; i < match->world->event_count; i++) {
        const zeno_event *event = &match->world->events[i];
        if (event->type == ZENO_EVENT_ARROW_FIRED)
            add_shot(match, event);
        else if (zeno_event_is_sent(event->type))
            add_event(match, event, event->type);
    }
}
