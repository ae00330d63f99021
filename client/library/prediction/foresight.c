/* Flies the arrows that the verified snapshot warned of against the predicted body, with the server's own code, to find
 * the knockbacks that the server will apply. */
#include "library/prediction/prediction.h"

#include "sim/world/arrow_sweep.h"

typedef struct own_past {
    const zeno_prediction *prediction;
    zeno_tick tick;
} own_past;

/* The server's history leaves out the ticks on which everybody is frozen. */
static bool time_passes(const zeno_timeline *timeline, zeno_tick tick)
{
    bool passes = zeno_timeline_scale(timeline, tick, ZENO_NO_PLAYER) > 0;
    for (uint32_t i = 0; i < timeline->effect_count && !passes; i++)
        passes = zeno_timeline_scale(timeline, tick, timeline->effects[i].caster) > 0;
    return passes;
}

static const zeno_history_sample *find_sample(const zeno_past *past, zeno_player_id id, uint32_t age_ticks)
{
    (void)id;
    const own_past *own = past->context;
    const zeno_prediction *prediction = own->prediction;
    zeno_tick oldest = prediction->tick - prediction->capacity + 1;
    zeno_tick tick = own->tick;
    for (; age_ticks > 0 && tick > oldest && !zeno_prediction_at(prediction, tick)->has_arrived; tick--)
        age_ticks -= time_passes(&prediction->tick_rules->timeline, tick);
    return &zeno_prediction_at(prediction, tick)->sample;
}

static const zeno_entity_state *find_entity(const zeno_past *past, uint32_t id)
{
    const own_past *own = past->context;
    return zeno_entity_store_find(own->prediction->entities, id, own->tick);
}

static zeno_past past_of(const own_past *own, zeno_solids_read times)
{
    const zeno_prediction *prediction = own->prediction;
    zeno_moment moment = {prediction->entities->parts, prediction->tick_rules->latest.rules.tick_rate,
                          (double)own->tick, (double)times.time};
    return (zeno_past){find_sample, find_entity, own, moment, times.scale};
}

void zeno_foresight_record(zeno_prediction *prediction, zeno_tick tick, const zeno_body *body, bool has_arrived)
{
    zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    const zeno_rules *rules = &zeno_tick_rules_at(prediction->tick_rules, tick)->rules;
    predicted->has_arrived = has_arrived;
    predicted->sample = (zeno_history_sample){.capsule = zeno_body_capsule(body, &rules->movement)};
    if (has_arrived || !prediction->entities->has_had_solids)
        return;
    own_past own = {prediction, tick};
    zeno_past past = past_of(&own, predicted->solids);
    zeno_past_note_mount(&past, prediction->player, body->character.mount, &predicted->sample);
}

void zeno_foresight_rewind(zeno_prediction *prediction)
{
    const zeno_threats *known = &prediction->foresight.known;
    prediction->foresight.flying.count = known->count;
    for (uint32_t i = 0; i < known->count; i++)
        prediction->foresight.flying.arrows[i] = known->arrows[i];
}

void zeno_foresight_take(zeno_prediction *prediction, const zeno_snapshot_head *head)
{
    zeno_foresight *foresight = &prediction->foresight;
    const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, head->tick);
    foresight->rules_revision = rule_set->revision;
    foresight->known.count = 0;
    for (uint32_t i = 0; i < head->threats.count; i++)
        if (head->threats.arrows[i].kind < rule_set->rules.arrow_kind_count)
            foresight->known.arrows[foresight->known.count++] = head->threats.arrows[i];
    zeno_foresight_rewind(prediction);
}

static void fly(zeno_arrow *arrow, const zeno_arrow_scene *scene, zeno_foreseen_hits *hits)
{
    zeno_arrow_end end = zeno_arrow_fly(arrow, scene);
    if (arrow->flying || end.victim == ZENO_NO_PLAYER)
        return;
    zeno_command command = zeno_arrow_hit_command(&scene->rules->arrows[arrow->kind], end.victim, arrow->owner,
                                                  zeno_arrow_curve_direction(&arrow->curve, end.t));
    if (zeno_command_is_sound(&command))
        hits->items[hits->count++] =
            (zeno_foreseen_hit){arrow->id, command.type, command.source, command.amount, command.vector};
}

void zeno_foresight_fly(zeno_prediction *prediction, zeno_tick tick, zeno_foreseen_hits *hits)
{
    zeno_threats *threats = &prediction->foresight.flying;
    const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    const zeno_rule_set *rule_set = zeno_tick_rules_at(prediction->tick_rules, tick);
    hits->count = 0;
    /* New rules may number the kinds differently. */
    if (threats->count == 0 || predicted->solids.scale == 0 || !predicted->body.alive ||
        rule_set->revision != prediction->foresight.rules_revision)
        return;

    own_past own = {prediction, tick};
    zeno_solid_source solids;
    zeno_bubbles bubbles;
    zeno_entity_store_find_bubbles(prediction->entities, &prediction->tick_rules->timeline, tick, &bubbles);
    zeno_arrow_scene scene = {
        .rules = &rule_set->rules,
        .collision = rule_set->context.collision,
        .solids = zeno_prediction_solids(prediction, tick, predicted->solids, &solids),
        .bubbles = &bubbles,
        .past = past_of(&own, predicted->solids),
        .only_player = prediction->player,
    };
    for (uint32_t i = 0; i < threats->count; i++)
        if (threats->arrows[i].flying)
            fly(&threats->arrows[i], &scene, hits);
}

static zeno_command command_of(const zeno_foreseen_hit *hit)
{
    return (zeno_command){.type = hit->type, .source = hit->source, .amount = hit->seconds, .vector = hit->impulse};
}

bool zeno_foreseen_hit_is(const zeno_foreseen_hit *hit, const zeno_command *command)
{
    return hit->type == command->type && hit->seconds == command->amount && hit->impulse.x == command->vector.x &&
           hit->impulse.y == command->vector.y && hit->impulse.z == command->vector.z;
}

void zeno_foresight_apply(zeno_prediction *prediction, zeno_tick tick, uint32_t first, zeno_body *body)
{
    const zeno_foreseen_hits *hits = &zeno_prediction_at(prediction, tick)->hits;
    for (uint32_t i = first; i < hits->count; i++) {
        zeno_command command = command_of(&hits->items[i]);
        zeno_body_apply(body, &prediction->cache, &command, &zeno_tick_rules_at(prediction->tick_rules, tick)->context);
    }
}

bool zeno_foresight_still_holds(zeno_prediction *prediction)
{
    for (zeno_tick tick = prediction->verified_tick + 1; tick <= prediction->tick; tick++) {
        const zeno_foreseen_hits *before = &zeno_prediction_at(prediction, tick)->hits;
        zeno_foreseen_hits hits;
        zeno_foresight_fly(prediction, tick, &hits);
        if (hits.count != before->count)
            return false;
        for (uint32_t i = 0; i < hits.count; i++) {
            zeno_command command = command_of(&hits.items[i]);
            if (!zeno_foreseen_hit_is(&before->items[i], &command))
                return false;
        }
    }
    return true;
}
