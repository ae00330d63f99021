#include "wire/event_message.h"

enum {
    PLAYER = 1 << 0,
    OTHER = 1 << 1,
    GENERATION = 1 << 2,
    NAME = 1 << 3,
    OTHER_NAME = 1 << 4,
    ARROW = 1 << 5,
    KIND = 1 << 6,
    TAG = 1 << 7,
    REFUSAL = 1 << 8,
    POSITION = 1 << 9,
    FLIGHT = 1 << 10,
    YAW = 1 << 11,
    ACTION = 1 << 12,
};

static const uint32_t FIELDS[ZENO_EVENT_TYPE_COUNT] = {
    [ZENO_EVENT_JOIN] = PLAYER | NAME,
    [ZENO_EVENT_LEAVE] = PLAYER | GENERATION | NAME,
    [ZENO_EVENT_DEATH] = PLAYER | OTHER | NAME | OTHER_NAME,
    [ZENO_EVENT_RESPAWN] = PLAYER | POSITION | YAW,
    [ZENO_EVENT_ARROW_FIRED] = PLAYER | OTHER | ARROW | KIND | TAG | POSITION | FLIGHT,
    [ZENO_EVENT_ARROW_STEERED] = ARROW | POSITION,
    [ZENO_EVENT_ARROW_HIT] = PLAYER | OTHER | ARROW | KIND | REFUSAL | POSITION,
    [ZENO_EVENT_ARROW_EXPIRED] = ARROW,
    [ZENO_EVENT_SHOT_REFUSED] = KIND | TAG | REFUSAL,
    [ZENO_EVENT_CAST_REFUSED] = KIND | REFUSAL,
    [ZENO_EVENT_ACTION] = PLAYER | POSITION | ACTION,
};

#define MOST_FLIGHT_TIME (INT64_C(1) << 48)

bool zeno_event_is_sent(zeno_event_type type)
{
    return FIELDS[type] != 0;
}

zeno_tick zeno_code_events_start(zeno_stream *stream, zeno_tick tick)
{
    zeno_stream_require(stream, zeno_code_bits(stream, ZENO_MESSAGE_EVENTS, 8) == ZENO_MESSAGE_EVENTS);
    return zeno_code_tick(stream, tick);
}

static void code_flight(zeno_stream *stream, zeno_wire_event *event)
{
    event->curve_start = zeno_code_vector(stream, event->curve_start);
    event->flown = (zeno_game_time)zeno_code_number(stream, (uint64_t)event->flown, MOST_FLIGHT_TIME);
    event->flight_time = (zeno_game_time)zeno_code_number(stream, (uint64_t)event->flight_time, MOST_FLIGHT_TIME);
    zeno_stream_require(stream, event->flight_time > 0);
}

static float code_unit(zeno_stream *stream, float value)
{
    return (float)(int16_t)zeno_code_bits(stream, (uint16_t)lroundf(value * INT16_MAX), 16) / INT16_MAX;
}

static void code_action(zeno_stream *stream, zeno_wire_event *event)
{
    event->kind = (uint8_t)zeno_code_bits(stream, event->kind, 4);
    event->direction.x = code_unit(stream, event->direction.x);
    event->direction.y = code_unit(stream, event->direction.y);
    event->direction.z = code_unit(stream, event->direction.z);
}

void zeno_code_event(zeno_stream *stream, zeno_wire_event *event, zeno_tick message_tick)
{
    if (zeno_stream_is_reading(stream))
        *event = (zeno_wire_event){.player = ZENO_NO_PLAYER, .other = ZENO_NO_PLAYER};
    event->type = (zeno_event_type)zeno_code_count(stream, event->type, ZENO_EVENT_TYPE_COUNT - 1);
    zeno_stream_require(stream, zeno_event_is_sent(event->type));
    event->tick = zeno_code_tick_from(stream, event->tick, message_tick);
    uint32_t fields = FIELDS[event->type];
    if (fields & PLAYER)
        event->player = zeno_code_player(stream, event->player);
    if (fields & OTHER)
        event->other = zeno_code_player(stream, event->other);
    if (fields & GENERATION)
        event->generation = (uint16_t)zeno_code_count(stream, event->generation, UINT16_MAX);
    if (fields & NAME)
        zeno_code_text(stream, event->name, sizeof event->name);
    if (fields & OTHER_NAME)
        zeno_code_text(stream, event->other_name, sizeof event->other_name);
    if (fields & ARROW)
        event->arrow = zeno_code_count(stream, event->arrow, UINT32_MAX);
    if (fields & KIND)
        event->kind = (uint8_t)zeno_code_bits(stream, event->kind, 3);
    if (fields & TAG)
        event->tag = (uint16_t)zeno_code_count(stream, event->tag, UINT16_MAX);
    if (fields & REFUSAL)
        event->refusal = (zeno_refusal)zeno_code_count(stream, event->refusal, ZENO_REFUSAL_COUNT - 1);
    if (fields & POSITION)
        event->position = zeno_code_vector(stream, event->position);
    if (fields & FLIGHT)
        code_flight(stream, event);
    if (fields & ACTION)
        code_action(stream, event);
    if (fields & YAW)
        event->yaw_degrees = zeno_code_float(stream, event->yaw_degrees);
}
