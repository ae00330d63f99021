#include "host/tick_meter.h"

#include "program/clocks.h"

void zeno_tick_meter_begin(zeno_tick_meter *meter, const zeno_tick_turn *turn)
{
    meter->was_late = turn->behind > 0;
    meter->late_ticks += meter->was_late;
    meter->began_at = zeno_clock_now();
    meter->dropped_ticks += (uint64_t)turn->dropped;
    meter->tick_began = zeno_clock_thread_cpu();
    meter->phase_began = meter->tick_began;
}

void zeno_tick_meter_end_phase(void *context, zeno_phase phase)
{
    zeno_tick_meter *meter = context;
    zeno_nanoseconds now = zeno_clock_thread_cpu();
    meter->phase_totals[phase] += now - meter->phase_began;
    meter->phase_began = now;
}

void zeno_tick_meter_end(zeno_tick_meter *meter)
{
    zeno_nanoseconds spent = zeno_clock_thread_cpu() - meter->tick_began;
    zeno_histogram_add(&meter->tick_nanoseconds, spent < UINT32_MAX ? (uint32_t)spent : UINT32_MAX);
    meter->last_duration = zeno_clock_now() - meter->began_at;
}
