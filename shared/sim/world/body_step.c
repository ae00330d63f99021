/* One tick of a body: the solids' move, the game's step, and then the controller. */
#include "sim/world/body.h"

#include "base/prefetch.h"
#include "sim/collision/bounds.h"
#include "sim/collision/near_solids.h"
#include "sim/collision/precise.h"
#include "sim/movement/riding.h"
#include "sim/world/game_step.h"

/* Solids are listed this much farther than a body reaches, in metres, so that one search serves most steps. */
static const float SLACK = 0.4f;

/* The solids around a body during its step. */
typedef struct surroundings {
    zeno_bounds covered; /* every solid within these is listed */
    zeno_move_context context;
    zeno_near_solids solids;
} surroundings;

/* Returns the context for the controller. */
static inline const zeno_move_context *run_game_step(zeno_body *body, const zeno_body_input *input,
                                                     const zeno_move_context *context, zeno_game_step_result *result)
{
    result->move = input->move;
    result->actions = 0;
    result->faults = 0;
    if (input->step == NULL)
        return context;
    body->presses_waiting |= input->pressed;
    return input->scale > 0 ? zeno_game_step_run(body, input, context, result) : context;
}

static inline zeno_body_outcome run_controller(zeno_body *body, zeno_move_cache *cache, zeno_time_scale scale,
                                               const zeno_game_step_result *step, const zeno_move_context *context)
{
    return (zeno_body_outcome){
        .move = zeno_character_step(&body->character, cache, &step->move, scale, 1.0f + body->speed_change, context),
        .actions = step->actions,
        .faults = step->faults};
}

static inline zeno_body_outcome step_alone(zeno_body *body, zeno_move_cache *cache, const zeno_body_input *input,
                                           const zeno_move_context *context)
{
    zeno_game_step_result step;
    step.solids.source = NULL;
    context = run_game_step(body, input, context, &step);
    return run_controller(body, cache, input->scale, &step, context);
}

static float seconds_of(zeno_time_scale scale, const zeno_move_context *context)
{
    return (float)scale / (float)(ZENO_FULL_SPEED * context->tick_rate);
}

static float sum_of(zeno_vector vector)
{
    return fabsf(vector.x) + fabsf(vector.y) + fabsf(vector.z);
}

/* Holds all that the controller can touch in one step. */
static zeno_bounds reach_of(const zeno_body *body, float seconds, const zeno_movement_rules *rules)
{
    const zeno_character *character = &body->character;
    float speed = sum_of(character->velocity) +
                  sum_of((zeno_vector){character->carried_x, 0.0f, character->carried_z}) +
                  rules->speed * rules->run_multiplier * (1.0f + body->speed_change) + rules->jump_speed;
    zeno_vector feet = zeno_precise_rounded(character->position);
    zeno_capsule_shape capsule = zeno_body_capsule(body, rules);
    return zeno_bounds_grown(zeno_bounds_swept((zeno_bounds){feet, feet}, (zeno_vector){.y = capsule.height}),
                             2.0f * (speed * seconds + capsule.radius) + rules->step_height);
}

/* A fast solid may take the body to others that lie farther off. */
static void find_solids(surroundings *around, zeno_solid_reader *reader, zeno_bounds needed, uint32_t mount)
{
    around->solids.push = (zeno_vector){0};
    around->covered = zeno_bounds_grown(needed, SLACK);
    float longest_move = zeno_solids_find(reader, around->covered, mount, &around->solids);
    if (longest_move > SLACK) {
        around->covered = zeno_bounds_grown(around->covered, longest_move);
        zeno_solids_find(reader, around->covered, mount, &around->solids);
    }
    if (around->solids.count == ZENO_MOST_NEAR_SOLIDS)
        around->covered = needed;
}

/* Lets the solids move the body, and returns the degrees by which they turned it. */
static float ride(surroundings *around, zeno_body *body, zeno_move_cache *cache, zeno_solid_cache *solid_cache,
                  float seconds, const zeno_move_context *context)
{
    around->context = zeno_body_move_context(body, context);
    around->context.solids = &around->solids;
    zeno_solids_prepare(&around->solids, &body->character, false, solid_cache, &around->context);
    float turn_degrees = zeno_character_ride(&body->character, cache, &around->solids, seconds, &around->context);
    around->context.rules = context->rules;
    return turn_degrees;
}

/* A ride or the game's step may have sent the body beyond the list. Returns the context for the controller. */
static const zeno_move_context *keep_covered(surroundings *around, zeno_solid_reader *reader, const zeno_body *body,
                                             zeno_solid_cache *solid_cache, float seconds,
                                             const zeno_move_context *context)
{
    zeno_bounds needed = reach_of(body, seconds, &context->rules);
    if (zeno_bounds_contain(&around->covered, &needed))
        return context;
    zeno_solids_find(reader, needed, body->character.mount, &around->solids);
    if (around->solids.count == 0 && context->solids == NULL)
        return context;
    around->context = *context;
    around->context.solids = &around->solids;
    zeno_solids_prepare(&around->solids, &body->character, true, solid_cache, &around->context);
    return &around->context;
}

/* These then arrive while the solids are being searched for. */
static void prefetch_caches(const zeno_move_cache *cache, const zeno_solid_cache *solid_cache)
{
    if (cache != NULL)
        zeno_move_cache_prefetch(cache);
    if (solid_cache != NULL) {
        zeno_prefetch(&solid_cache->box.collision, sizeof solid_cache->box.collision);
        zeno_prefetch(&solid_cache->triangles, offsetof(zeno_block_cache, group.gaps));
    }
}

/* A body that a bubble holds is still carried and pushed. Not inlined, since its frame is large. */
__attribute__((noinline)) static zeno_body_outcome step_among_solids(zeno_body *body, zeno_move_cache *cache,
                                                                     const zeno_body_input *input,
                                                                     const zeno_move_context *context)
{
    zeno_character *character = &body->character;
    prefetch_caches(cache, character->mount != 0 ? input->solid_cache : NULL);
    zeno_time_scale scale =
        input->solids != NULL && input->solids->scale > input->scale ? input->solids->scale : input->scale;
    float seconds = seconds_of(scale, context);
    surroundings around;
    zeno_game_step_result step;
    zeno_solid_reader_open(&step.solids, input->solids, body->team);
    find_solids(&around, &step.solids, reach_of(body, seconds, &context->rules), character->mount);
    /* With no solid near, the journal does not give the solids' time, so the step must not depend on it. */
    if (around.solids.count == 0) {
        if (input->scale == 0)
            return step_alone(body, cache, input, context);
        seconds = seconds_of(input->scale, context);
    }

    float turn_degrees = 0.0f;
    if ((around.solids.count | character->mount | character->crusher) != 0) {
        turn_degrees = ride(&around, body, cache, input->solid_cache, seconds, context);
        context = &around.context;
    }
    context = run_game_step(body, input, context, &step);
    if (context->solids != NULL || input->step != NULL)
        context = keep_covered(&around, &step.solids, body, input->solid_cache, seconds, context);

    zeno_body_outcome outcome = run_controller(body, cache, input->scale, &step, context);
    if (context->solids != NULL) {
        around.context = zeno_body_move_context(body, context);
        zeno_character_find_mount(character, cache, outcome.move.landed, seconds, &around.context);
    }
    outcome.turn_degrees = turn_degrees;
    outcome.solids_hash = step.solids.hash;
    return outcome;
}

zeno_body_outcome zeno_body_step(zeno_body *body, zeno_move_cache *cache, const zeno_body_input *input,
                                 const zeno_move_context *context)
{
    if (!body->alive)
        return (zeno_body_outcome){0};
    bool has_solids = input->solids != NULL || (body->character.mount | body->character.crusher) != 0;
    if (has_solids && (input->scale > 0 || (input->solids != NULL && input->solids->scale > 0)))
        return step_among_solids(body, cache, input, context);
    return step_alone(body, cache, input, context);
}
