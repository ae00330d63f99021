#include "wire/threat.h"

#define MOST_FLIGHT_TIME (INT64_C(1) << 48)
#define MOST_ARC 4.0f
#define MOST_REWIND (ZENO_MOST_TICK_RATE * ZENO_REWIND_STEPS)

static bool is_in_range(zeno_position position)
{
    return fmax(fabs(position.x), fmax(fabs(position.y), fabs(position.z))) <= ZENO_MOST_COORDINATE;
}

bool zeno_threat_can_be_sent(const zeno_arrow *arrow)
{
    return is_in_range(arrow->curve.points[0]) && is_in_range(arrow->curve.points[2]) && is_in_range(arrow->position) &&
           fabsf(arrow->arc) <= MOST_ARC && arrow->rewind <= MOST_REWIND && arrow->flown < arrow->flight_time &&
           arrow->flight_time <= MOST_FLIGHT_TIME;
}

/* An arrow is nearly always on its curve, and then its position need not travel. */
static void code_position(zeno_stream *stream, zeno_arrow *arrow)
{
    zeno_position point = zeno_arrow_curve_point(&arrow->curve, (double)arrow->flown / (double)arrow->flight_time);
    zeno_position at = arrow->position;
    bool is_on_curve = zeno_code_flag(stream, at.x == point.x && at.y == point.y && at.z == point.z);
    arrow->position = is_on_curve ? point : zeno_code_position(stream, at);
}

void zeno_code_threat(zeno_stream *stream, zeno_arrow *arrow)
{
    if (zeno_stream_is_reading(stream))
        *arrow = (zeno_arrow){.flying = true};
    arrow->id = zeno_code_count(stream, arrow->id, UINT32_MAX);
    arrow->kind = (uint8_t)zeno_code_bits(stream, arrow->kind, 3);
    arrow->owner = zeno_code_player(stream, arrow->owner);
    arrow->target = zeno_code_player(stream, arrow->target);
    arrow->was_slowed = zeno_code_flag(stream, arrow->was_slowed);
    arrow->rewind = zeno_code_count(stream, arrow->rewind, MOST_REWIND);
    arrow->flown = (zeno_game_time)zeno_code_number(stream, (uint64_t)arrow->flown, MOST_FLIGHT_TIME);
    arrow->flight_time = (zeno_game_time)zeno_code_number(stream, (uint64_t)arrow->flight_time, MOST_FLIGHT_TIME);
    arrow->arc = zeno_code_float(stream, arrow->arc);

    zeno_position from = zeno_code_position(stream, arrow->curve.points[0]);
    zeno_position to = zeno_code_position(stream, arrow->curve.points[2]);
    arrow->curve = zeno_arrow_curve_make(from, to, arrow->arc);
    zeno_stream_require(stream, arrow->flown < arrow->flight_time);
    if (!stream->failed)
        code_position(stream, arrow);
    zeno_stream_require(stream, zeno_threat_can_be_sent(arrow));
}
