#include "library/entities/trail.h"

#define REST_SECONDS 0.7
#define MOST_TRAVEL_SPEED 150.0
#define DELAY_SLIDE 0.2 /* of the speed of time */

static const zeno_trail_sample *sample_back(const zeno_trail *trail, uint32_t age)
{
    return &trail->samples[(trail->count - 1 - age) % ZENO_TRAIL_SAMPLES];
}

static double delay_of(const zeno_trail *trail, const zeno_clock *clock)
{
    double reach = DELAY_SLIDE * (clock->local_ticks - trail->delay_set_at);
    return trail->delay + fmax(-reach, fmin(reach, trail->usual_gap - trail->delay));
}

void zeno_trail_add(zeno_trail *trail, const zeno_clock *clock, zeno_trail_sample sample)
{
    if (trail->count > 0) {
        const zeno_trail_sample *last = sample_back(trail, 0);
        double gap = (double)(sample.tick - last->tick);
        double distance = (double)zeno_vector_length(zeno_vector_subtract(sample.place.position, last->place.position));
        if (gap == 0.0 && distance == 0.0)
            return;
        bool is_first_gap = trail->count == 1;
        trail->delay = is_first_gap ? gap : delay_of(trail, clock);
        trail->usual_gap = is_first_gap ? gap : trail->usual_gap + 0.2 * (gap - trail->usual_gap);
        trail->delay_set_at = clock->local_ticks;
        if (gap <= 0.0 || gap > REST_SECONDS * clock->tick_rate ||
            distance * clock->tick_rate > MOST_TRAVEL_SPEED * gap)
            trail->count = 0;
    }
    trail->samples[trail->count++ % ZENO_TRAIL_SAMPLES] = sample;
}

zeno_entity_place zeno_trail_place(const zeno_trail *trail, const zeno_clock *clock)
{
    /* Nothing is sent of an entity that has stopped, so it is never drawn past its last sample. */
    double tick = fmin(zeno_clock_view_tick(clock) - delay_of(trail, clock), (double)sample_back(trail, 0)->tick);
    uint32_t kept = trail->count < ZENO_TRAIL_SAMPLES ? trail->count : ZENO_TRAIL_SAMPLES;
    uint32_t age = 1;
    while (age < kept && (double)sample_back(trail, age)->tick > tick)
        age++;
    const zeno_trail_sample *to = sample_back(trail, age - 1);
    if (age == kept || tick == (double)to->tick)
        return to->place;
    const zeno_trail_sample *from = sample_back(trail, age);
    float share = (float)((tick - (double)from->tick) / (double)(to->tick - from->tick));
    zeno_vector travel = zeno_vector_subtract(to->place.position, from->place.position);
    return (zeno_entity_place){
        zeno_vector_add(from->place.position, zeno_vector_scale(travel, share)),
        from->place.yaw_degrees + remainderf(to->place.yaw_degrees - from->place.yaw_degrees, 360.0f) * share,
    };
}
