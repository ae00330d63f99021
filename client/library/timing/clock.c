#include "library/timing/clock.h"

#include <math.h>

#define SAMPLE_SECONDS 0.7 /* how long a late arrival keeps the input clock ahead */
#define BREAK_SECONDS 0.3  /* a larger error is a stall, and too long to dilate away */
#define RUN_ON_SECONDS 0.5 /* how far prediction goes on once snapshots stop */
#define MOST_DILATION 0.12 /* enough to follow a step of 220 ms in the round trip within 2 s */
#define DILATION_PER_SECOND_OF_ERROR 3.0
#define JOINING_MARGIN_TICKS 2.0

static double clamp(double value, double limit)
{
    return fmax(-limit, fmin(limit, value));
}

double zeno_clock_local_ticks(const zeno_clock *clock, zeno_nanoseconds time)
{
    return (double)(time - clock->origin) * clock->tick_rate / ZENO_SECOND;
}

static double view_target(const zeno_clock *clock)
{
    double lost_in_a_row = fmin(clock->snapshot_loss / 0.02, 1.0) + fmin(clock->snapshot_loss / 0.2, 1.0);
    return clock->arrival_offset - 0.5 - 2.0 * clock->arrival_spread - lost_in_a_row * clock->snapshot_interval_ticks;
}

static void reset_targets(zeno_clock *clock, double local_ticks, zeno_tick snapshot)
{
    clock->arrival_offset = (double)snapshot - local_ticks;
    clock->view_offset = view_target(clock);
    clock->input_target = clock->arrival_offset + clock->round_trip_ticks + JOINING_MARGIN_TICKS + clock->input_spread;
    clock->sample_count = 0;
    clock->valid_from = local_ticks;
}

void zeno_clock_start(zeno_clock *clock, uint32_t tick_rate, uint32_t snapshot_rate, zeno_nanoseconds now,
                      zeno_tick snapshot, zeno_nanoseconds round_trip)
{
    *clock = (zeno_clock){
        .tick_rate = tick_rate,
        .snapshot_interval_ticks = ceil((double)tick_rate / snapshot_rate),
        .origin = now,
        .input_speed = 1.0,
        .sample_window = (uint32_t)(SAMPLE_SECONDS * snapshot_rate) + 2,
        .newest_snapshot = snapshot,
        .round_trip_ticks = fmin((double)round_trip / ZENO_SECOND, 1.0) * tick_rate,
    };
    reset_targets(clock, 0.0, snapshot);
    clock->input_offset = clock->input_target;
}

void zeno_clock_record_snapshot(zeno_clock *clock, zeno_nanoseconds now, zeno_tick snapshot)
{
    double local_ticks = zeno_clock_local_ticks(clock, now);
    double surprise = (double)snapshot - local_ticks - clock->arrival_offset;
    clock->newest_snapshot = snapshot;
    clock->received_since_advance = true;
    if (fabs(surprise) > BREAK_SECONDS * clock->tick_rate + 2.0) {
        reset_targets(clock, local_ticks, snapshot);
        return;
    }
    clock->arrival_offset += 0.1 * surprise;
    clock->arrival_spread += 0.05 * (fabs(surprise) - clock->arrival_spread);
}

void zeno_clock_count_snapshot(zeno_clock *clock, int64_t lost_before_it)
{
    clock->snapshot_loss += 0.01 * (fmin((double)lost_before_it, 3.0) - clock->snapshot_loss);
}

void zeno_clock_record_input(zeno_clock *clock, double offset, zeno_tick margin, uint32_t slack, double round_trip)
{
    clock->round_trip_ticks += 0.1 * (fmin(round_trip, 2.0 * clock->tick_rate) - clock->round_trip_ticks);
    double sample = offset - (double)margin + slack;
    if (clock->sample_count > 0) {
        /* Limited, so that one step in the latency is not taken for lasting jitter. */
        double change = fmin(fabs(sample - clock->samples[(clock->sample_count - 1) % clock->sample_window]), 3.0);
        clock->input_spread += 0.03 * (change - clock->input_spread);
    }
    clock->samples[clock->sample_count++ % clock->sample_window] = sample;
    double latest = sample;
    for (uint32_t i = 0; i < clock->sample_count && i < clock->sample_window; i++)
        latest = clock->samples[i] > latest ? clock->samples[i] : latest;
    /* Margins come in whole ticks, so half a tick of safety asks for a margin of one. */
    clock->input_target = latest + 0.5 + clock->input_spread;
}

static double dilation_for(const zeno_clock *clock, double error_ticks)
{
    return clamp(error_ticks / clock->tick_rate * DILATION_PER_SECOND_OF_ERROR, MOST_DILATION);
}

/* Only the timing of inputs corrects the target, and a clock that is not ahead of the snapshots makes no inputs. */
static void keep_target_ahead(zeno_clock *clock)
{
    double snapshot_offset = (double)clock->newest_snapshot - clock->local_ticks;
    if (fmax(clock->input_offset, clock->input_target) < snapshot_offset + 1.0)
        clock->input_target = snapshot_offset + clock->round_trip_ticks + JOINING_MARGIN_TICKS;
}

static void advance_input(zeno_clock *clock, double elapsed, zeno_tick ceiling)
{
    double before = zeno_clock_input_tick(clock) - elapsed;
    double break_ticks = BREAK_SECONDS * clock->tick_rate + 2.0;
    double error = clock->input_target - clock->input_offset;
    /* Up to a tick too far ahead is left alone: a margin cannot be measured more finely than that. */
    double excess = error > 0.0 ? error : fmin(error + 1.0, 0.0);

    clock->waiting = error < (clock->waiting ? -2.0 : -break_ticks);
    clock->input_speed = clock->waiting ? 0.0 : 1.0 + dilation_for(clock, excess);
    clock->input_offset += clamp((clock->input_speed - 1.0) * elapsed, fabs(excess));
    bool is_overtaken = zeno_clock_input_tick(clock) < (double)clock->newest_snapshot;
    if ((error > break_ticks && clock->received_since_advance) || is_overtaken)
        clock->input_offset = clock->input_target;

    double lead = fmax(clock->input_target - clock->arrival_offset, 0.0) + RUN_ON_SECONDS * clock->tick_rate;
    double limit = fmin((double)clock->newest_snapshot + lead + clock->snapshot_interval_ticks, (double)ceiling - 0.01);
    double position = fmax(fmin(zeno_clock_input_tick(clock), limit), fmax(before, (double)clock->newest_snapshot));
    clock->input_offset = position - clock->local_ticks;
}

void zeno_clock_advance(zeno_clock *clock, zeno_nanoseconds now, zeno_tick ceiling)
{
    double elapsed = fmax(zeno_clock_local_ticks(clock, now) - clock->local_ticks, 0.0);
    clock->local_ticks += elapsed;
    keep_target_ahead(clock);
    advance_input(clock, elapsed, ceiling);
    clock->received_since_advance = false;

    double error = view_target(clock) - clock->view_offset;
    clock->view_offset += clamp(dilation_for(clock, error) * elapsed, fabs(error));
}
