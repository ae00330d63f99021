#include "soak/trace.h"

#include <stdio.h>

void trace_rules(const zeno_move_context *context)
{
    const zeno_movement_rules *rules = &context->rules;
    printf("%u Hz, radius %g, height %g, step_height %g, max_slope %g, speed %g, accelerations %g and %g, gravity %g, "
           "ground_threshold %g\n",
           context->tick_rate, (double)rules->radius, (double)rules->height, (double)rules->step_height,
           (double)rules->max_slope_degrees, (double)rules->speed, (double)rules->ground_acceleration,
           (double)rules->air_acceleration, (double)rules->gravity, (double)rules->ground_threshold);
}

void trace_step(uint32_t tick, const judged_step *step)
{
    const zeno_character *now = &step->after;
    point velocity = point_of(now->velocity);
    point normal = point_of(now->ground_normal);
    printf("%u: scale %u, input %.3f %.3f, at %.7f %.7f %.7f, velocity %.5g %.5g %.5g, normal %.4f %.4f %.4f, rim "
           "%.4f, mount %x, crusher %x%s%s%s\n",
           tick, step->scale, (double)step->input.x, (double)step->input.z, now->position.x, now->position.y,
           now->position.z, velocity.x, velocity.y, velocity.z, normal.x, normal.y, normal.z, (double)now->rim_drop,
           now->mount, now->crusher, now->grounded ? ", grounded" : "", step->jumped ? ", jumped" : "",
           step->before.control_loss > 0 ? ", out of control" : "");
}
