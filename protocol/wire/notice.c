#include "wire/notice.h"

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
};

static const uint32_t FIELDS[ZENO_NOTICE_TYPE_COUNT] = {
    [ZENO_NOTICE_JOIN] = PLAYER | NAME,
    [ZENO_NOTICE_LEAVE] = PLAYER | GENERATION | NAME,
    [ZENO_NOTICE_DEATH] = PLAYER | OTHER | NAME | OTHER_NAME,
    [ZENO_NOTICE_RESPAWN] = PLAYER | POSITION,
    [ZENO_NOTICE_ARROW] = PLAYER | OTHER | ARROW | KIND | TAG | POSITION | FLIGHT,
    [ZENO_NOTICE_ARROW_STEERED] = ARROW | POSITION,
    [ZENO_NOTICE_ARROW_HIT] = PLAYER | OTHER | ARROW | KIND | POSITION,
    [ZENO_NOTICE_ARROW_EXPIRED] = ARROW,
    [ZENO_NOTICE_SHOT_REFUSED] = KIND | TAG | REFUSAL,
    [ZENO_NOTICE_CAST_REFUSED] = KIND | REFUSAL,
};

#define MOST_FLIGHT_TIME (INT64_C(1) << 48)

zeno_tick zeno_code_notices_start(zeno_stream *stream, zeno_tick tick)
{
    zeno_stream_require(stream, zeno_code_bits(stream, ZENO_MESSAGE_NOTICES, 8) == ZENO_MESSAGE_NOTICES);
    return zeno_code_tick(stream, tick);
}

static void code_flight(zeno_stream *stream, zeno_notice *notice)
{
    notice->curve_start = zeno_code_vector(stream, notice->curve_start);
    notice->flown = (zeno_game_time)zeno_code_number(stream, (uint64_t)notice->flown, MOST_FLIGHT_TIME);
    notice->flight_time = (zeno_game_time)zeno_code_number(stream, (uint64_t)notice->flight_time, MOST_FLIGHT_TIME);
    zeno_stream_require(stream, notice->flight_time > 0);
}

void zeno_code_notice(zeno_stream *stream, zeno_notice *notice, zeno_tick message_tick)
{
    if (zeno_stream_is_reading(stream))
        *notice = (zeno_notice){.player = ZENO_NO_PLAYER, .other = ZENO_NO_PLAYER};
    notice->type = (zeno_notice_type)zeno_code_count(stream, notice->type, ZENO_NOTICE_TYPE_COUNT - 1);
    notice->tick = zeno_code_tick_from(stream, notice->tick, message_tick);
    uint32_t fields = FIELDS[notice->type];
    if (fields & PLAYER)
        notice->player = zeno_code_player(stream, notice->player);
    if (fields & OTHER)
        notice->other = zeno_code_player(stream, notice->other);
    if (fields & GENERATION)
        notice->generation = (uint16_t)zeno_code_count(stream, notice->generation, UINT16_MAX);
    if (fields & NAME)
        zeno_code_text(stream, notice->name, sizeof notice->name);
    if (fields & OTHER_NAME)
        zeno_code_text(stream, notice->other_name, sizeof notice->other_name);
    if (fields & ARROW)
        notice->arrow = zeno_code_count(stream, notice->arrow, UINT32_MAX);
    if (fields & KIND)
        notice->kind = (uint8_t)zeno_code_bits(stream, notice->kind, 3);
    if (fields & TAG)
        notice->tag = (uint16_t)zeno_code_count(stream, notice->tag, UINT16_MAX);
    if (fields & REFUSAL)
        notice->refusal = (zeno_refusal)zeno_code_count(stream, notice->refusal, ZENO_REFUSAL_COUNT - 1);
    if (fields & POSITION)
        notice->position = zeno_code_vector(stream, notice->position);
    if (fields & FLIGHT)
        code_flight(stream, notice);
}
