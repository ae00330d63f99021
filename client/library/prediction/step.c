#include "library/prediction/prediction.h"

void zeno_prediction_input_of(const zeno_prediction *prediction, zeno_tick tick, const zeno_body *body,
                              zeno_step_input *step)
{
    const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    const zeno_rules *rules = &zeno_tick_rules_at(prediction->tick_rules, tick)->rules;
    step->input = predicted->input;
    step->jump = predicted->jump;
    step->pressed = predicted->pressed;
    step->scale = predicted->scale;
    step->may_meet_solids = true;
    step->solids = predicted->solids;
    step->touches.count = 0;
    if (prediction->step != NULL && body->alive && step->scale > 0)
        zeno_entity_store_find_touches(prediction->entities, tick, zeno_body_capsule(body, &rules->movement),
                                       &step->touches);
}

const zeno_solid_source *zeno_prediction_solids(const zeno_prediction *prediction, zeno_tick tick,
                                                zeno_solids_read times, zeno_solid_source *source)
{
    *source = (zeno_solid_source){.tick_rate = prediction->tick_rules->latest.rules.tick_rate,
                                  .tick = tick,
                                  .time = times.time,
                                  .scale = times.scale};
    return zeno_entity_store_solids(prediction->entities, source);
}

zeno_body_outcome zeno_step_body(const zeno_prediction *prediction, zeno_tick tick, const zeno_step_input *step,
                                 zeno_body *body, zeno_move_cache *cache, const zeno_move_context *context)
{
    zeno_input unpacked = zeno_input_unpack(&step->input);
    zeno_solid_source source;
    zeno_body_input input = {
        .move = unpacked.move,
        .scale = step->scale,
        .solids = step->may_meet_solids ? zeno_prediction_solids(prediction, tick, step->solids, &source) : NULL,
        .step = prediction->step,
        .parameters = zeno_tick_rules_at(prediction->tick_rules, tick)->rules.parameters,
        .touches = &step->touches,
        .yaw_degrees = unpacked.yaw_degrees,
        .pitch_degrees = unpacked.pitch_degrees,
        .held = unpacked.buttons,
        .pressed = step->pressed,
    };
    input.move.jump = step->jump;
    return zeno_body_step(body, cache, &input, context);
}
