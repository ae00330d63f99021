#include "host/loop/tick_meter.h"

#include "program/clocks.h"

void zeno_tick_meter_begin(zeno_tick_meter *meter, const zeno_tick_turn *turn)
{
    meter->was_late = turn->behind > 0;
    meter->late_ticks += meter->was_late;
    meter->began_at = zeno_clock_now();
    meter->dropped_ticks += (uint64_t)turn->dropped;
    meter->tick_began = zeno_clock_thread_cpu();
}

void zeno_tick_meter_end_phase(void *context, zeno_phase phase)
{
    zeno_tick_meter *meter = context;
    meter->phase_ends[phase] = zeno_clock_now();
}

/* Reading the CPU clock is a system call, and one for each phase would be a sixth of what an empty server costs. */
static void share_among_phases(zeno_tick_meter *meter, zeno_nanoseconds spent)
{
    double on_cpu = (double)spent / (double)(meter->last_duration + 1);
    zeno_nanoseconds began_at = meter->began_at;
    for (size_t phase = 0; phase < ZENO_PHASE_COUNT; began_at = meter->phase_ends[phase++])
        meter->phase_totals[phase] += (zeno_nanoseconds)(on_cpu * (double)(meter->phase_ends[phase] - began_at));
}

void zeno_tick_meter_end(zeno_tick_meter *meter)
{
    zeno_nanoseconds spent = zeno_clock_thread_cpu() - meter->tick_began;
    zeno_histogram_add(&meter->tick_nanoseconds, spent < UINT32_MAX ? (uint32_t)spent : UINT32_MAX);
    meter->last_duration = zeno_clock_now() - meter->began_at;
    share_among_phases(meter, spent);
}
