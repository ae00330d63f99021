#include "sim/world/game_step.h"

#include "sim/angle.h"
#include "sim/world/vec3.h"

#include <assert.h>
#include <string.h>

static const double MOST_SWEEP_METRES = 1e4;

typedef struct step_call {
    zeno_step_player player; /* first, so that a step's pointer to it is one to the call */
    const zeno_collision *collision;
    zeno_solid_reader *solids;
} step_call;

typedef struct rule_row {
    const char *name;
    size_t offset;
    float least, most;
} rule_row;

static_assert(offsetof(zeno_movement_rules, knockback_friction) == offsetof(zeno_step_rules, knockback_friction),
              "a test checks the order of the members before it");

#define RULE(member) "rules." #member, offsetof(zeno_step_rules, member)

/* The ranges are those of the settings, which a test checks. `max_jumps`, which is no float, stands apart. */
static const rule_row RULES[] = {
    {RULE(speed), 0, 50},
    {RULE(run_multiplier), 1, 3},
    {RULE(ground_acceleration), 0, 1000},
    {RULE(air_acceleration), 0, 1000},
    {RULE(jump_speed), 0, 50},
    {RULE(jump_cooldown), 0, 2},
    {RULE(max_slope), 1, 75},
    {RULE(slope_acceleration), 0, 4},
    {RULE(gravity), -100, 0},
    {RULE(radius), 0.05f, 2},
    {RULE(height), 0.1f, 10},
    {RULE(step_height), 0, 1},
    {RULE(knockback_friction), 0, 100},
};

enum {
    MOST_JUMPS = 3,
    RULE_COUNT = sizeof RULES / sizeof *RULES,
    FAULT_MAX_JUMPS = RULE_COUNT,
    FAULT_TOO_WIDE,
    FAULT_MOVE,
    FAULT_VELOCITY,
    FAULT_CARRIED,
    FAULT_LAUNCH,
};

const char *zeno_step_fault_name(uint32_t bit)
{
    static const char *const others[] = {
        "rules.max_jumps", "rules.height (at least twice the radius)", "move", "velocity", "carried", "launch"};
    if (bit < RULE_COUNT)
        return RULES[bit].name;
    return bit <= FAULT_LAUNCH ? others[bit - RULE_COUNT] : NULL;
}

/* Processors disagree on the bits of a NaN, so none of these makes one. */

static double sine(double degrees)
{
    return isfinite(degrees) ? zeno_sine(degrees) : 0.0;
}

static double cosine(double degrees)
{
    return isfinite(degrees) ? zeno_cosine(degrees) : 0.0;
}

static double arctangent(double y, double x)
{
    return isfinite(y) && isfinite(x) ? zeno_angle_of(y, x) : 0.0;
}

static double square_root(double value)
{
    return value > 0.0 ? sqrt(value) : 0.0;
}

static zeno_vec3 direction(double yaw_degrees, double pitch_degrees)
{
    double level = cosine(pitch_degrees);
    return (zeno_vec3){0.0 - sine(yaw_degrees) * level, sine(pitch_degrees), 0.0 - cosine(yaw_degrees) * level};
}

static bool sweep(const zeno_step_player *player, zeno_vec3 from, zeno_vec3 to, double radius, zeno_step_hit *hit)
{
    zeno_position start = zeno_position_of_vec3(from);
    zeno_position end = zeno_position_of_vec3(to);
    zeno_vector motion = zeno_position_offset(start, end);
    double length = (double)zeno_vector_length(motion);
    zeno_collision_hit found;
    bool is_sound = length <= MOST_SWEEP_METRES && radius >= 0.0 && radius <= MOST_SWEEP_METRES &&
                    fabs(from.x) + fabs(from.y) + fabs(from.z) <= ZENO_MOST_COORDINATE;
    const step_call *call = (const step_call *)player;
    zeno_level_cast cast = {.from = start, .motion = motion, .radius = (float)radius};
    uint32_t entity;
    if (!is_sound || !zeno_cast_at_level(call->collision, call->solids, &cast, &found, &entity))
        return false;
    if (hit != NULL)
        *hit = (zeno_step_hit){zeno_vec3_of_position(zeno_position_between(start, end, (double)found.fraction)),
                               zeno_vec3_of_vector(found.normal), length * (double)found.fraction, entity};
    return true;
}

/* Member by member, since zeroing the whole struct first would be a good part of an empty step's cost. */
static void describe(zeno_step_player *player, const zeno_body *body, const zeno_body_input *input,
                     const zeno_move_context *context)
{
    const zeno_character *character = &body->character;
    zeno_capsule_shape capsule = zeno_body_capsule(body, &context->rules);
    uint32_t microseconds = input->scale / context->tick_rate;
    player->elapsed = microseconds > 0 ? (int32_t)microseconds : 1;
    player->seconds = (double)input->scale / ((double)ZENO_FULL_SPEED * context->tick_rate);
    player->held = input->held;
    player->pressed = body->presses_waiting;
    player->yaw_degrees = (double)input->yaw_degrees;
    player->pitch_degrees = (double)input->pitch_degrees;
    player->position = zeno_vec3_of_position(character->position);
    player->ground_normal = zeno_vec3_of_vector(character->ground_normal);
    player->radius = capsule.radius;
    player->height = capsule.height;
    player->grounded = character->grounded;
    player->in_control = character->control_loss <= 0;
    player->team = body->team;
    player->mount = character->riding && character->grounded ? character->mount : ZENO_NO_ENTITY;
    player->parameters = input->parameters;
    memcpy(player->vars, body->vars, sizeof player->vars);
    memcpy(&player->rules, &context->rules, sizeof player->rules);
    player->run = input->move.run;
    player->jump = input->move.jump;
    player->velocity = zeno_vec3_of_vector(character->velocity);
    player->carried = (zeno_vec3){(double)character->carried_x, 0.0, (double)character->carried_z};
    player->steering = true;
    player->launch = (zeno_vec3){0};
    player->allowed_arrows = player->allowed_skills = UINT32_MAX;
    player->actions = 0;
    player->sin = sine;
    player->cos = cosine;
    player->atan2 = arctangent;
    player->sqrt = square_root;
    player->direction = direction;
    player->sweep = sweep;
}

static void list_touches(zeno_step_player *player, const zeno_touches *touches,
                         zeno_step_touch list[ZENO_STEP_MOST_TOUCHES])
{
    player->touching = list;
    player->touching_count = touches != NULL ? touches->count : 0;
    for (size_t i = 0; i < player->touching_count; i++) {
        const zeno_touch *touch = &touches->items[i];
        list[i] = (zeno_step_touch){
            touch->id, touch->kind, zeno_vec3_of_vector(touch->position), zeno_vec3_of_vector(touch->vector), {0}};
        memcpy(list[i].fields, touch->fields, sizeof touch->fields);
    }
}

static bool take_changed_vector(zeno_vec3 written, zeno_vector *result, uint32_t fault, uint32_t *faults)
{
    double length = sqrt(written.x * written.x + written.y * written.y + written.z * written.z);
    *faults |= (uint32_t) !(length <= (double)ZENO_MOST_SPEED) << fault;
    if (!isfinite(length))
        return false;
    double factor = length > (double)ZENO_MOST_SPEED ? (double)ZENO_MOST_SPEED / length : 1.0;
    *result = zeno_vector_of_vec3((zeno_vec3){written.x * factor, written.y * factor, written.z * factor});
    return true;
}

/* Returns whether the step changed `result`. */
static inline bool take_vector(const zeno_vec3 *written, zeno_vector *result, uint32_t fault, uint32_t *faults)
{
    bool is_same =
        written->x == (double)result->x && written->y == (double)result->y && written->z == (double)result->z;
    return !is_same && take_changed_vector(*written, result, fault, faults);
}

static void take_motion(zeno_character *character, const zeno_step_player *player, zeno_vector wish,
                        zeno_move_input *move, uint32_t *faults)
{
    if (take_vector(&player->move, &wish, FAULT_MOVE, faults)) {
        move->x = wish.x;
        move->z = wish.z;
    }
    move->run = player->run;
    move->jump = player->jump;
    move->coast = !player->steering;

    zeno_vector velocity = character->velocity;
    zeno_vector carried = {character->carried_x, 0.0f, character->carried_z};
    zeno_vector launch = {0};
    take_vector(&player->carried, &carried, FAULT_CARRIED, faults);
    if (take_vector(&player->launch, &launch, FAULT_LAUNCH, faults)) {
        zeno_character_set_velocity(character, launch);
        carried = launch;
    } else if (take_vector(&player->velocity, &velocity, FAULT_VELOCITY, faults)) {
        zeno_character_set_velocity(character, velocity);
    }
    character->carried_x = carried.x;
    character->carried_z = carried.z;
}

static zeno_movement_rules take_rules(const zeno_step_rules *written, zeno_movement_rules rules, uint32_t *faults)
{
    for (uint32_t i = 0; i < RULE_COUNT; i++) {
        const rule_row *row = &RULES[i];
        float value = *(const float *)((const char *)written + row->offset);
        *faults |= (uint32_t) !(value >= row->least && value <= row->most) << i;
        if (isfinite(value))
            *(float *)((char *)&rules + row->offset) =
                value < row->least ? row->least : (value > row->most ? row->most : value);
    }
    rules.max_jumps = written->max_jumps < MOST_JUMPS ? written->max_jumps : MOST_JUMPS;
    *faults |= (uint32_t)(written->max_jumps > MOST_JUMPS) << FAULT_MAX_JUMPS;
    if (rules.height < 2.0f * rules.radius) {
        *faults |= 1U << FAULT_TOO_WIDE;
        rules.height = 2.0f * rules.radius;
    }
    return rules;
}

/* Where the new size does not fit, only what shrinks is taken. */
static void resize(zeno_body *body, zeno_move_context *own, const zeno_movement_rules *match_rules)
{
    zeno_capsule_shape now = zeno_body_capsule(body, match_rules);
    zeno_movement_rules *rules = &own->rules;
    bool grows = rules->radius > now.radius || rules->height > now.height;
    if (grows && !zeno_character_make_room(&body->character, rules->radius - now.radius, own)) {
        rules->radius = rules->radius < now.radius ? rules->radius : now.radius;
        rules->height = rules->height < now.height ? rules->height : now.height;
    }
    body->radius = rules->radius == match_rules->radius ? 0.0f : rules->radius;
    body->height = rules->height == match_rules->height ? 0.0f : rules->height;
}

const zeno_move_context *zeno_game_step_run(zeno_body *body, const zeno_body_input *input,
                                            const zeno_move_context *context, zeno_game_step_result *result)
{
    zeno_move_input *move = &result->move;
    zeno_move_context *own = &result->own;
    step_call call;
    zeno_step_touch touching[ZENO_STEP_MOST_TOUCHES];
    zeno_step_player *player = &call.player;
    call.collision = context->collision;
    call.solids = &result->solids;
    describe(player, body, input, context);
    zeno_vector wish = zeno_vector_no_longer_than((zeno_vector){move->x, 0.0f, move->z}, 1.0f);
    player->move = zeno_vec3_of_vector(wish);
    list_touches(player, input->touches, touching);
    input->step->step(player);

    body->presses_waiting = 0;
    memcpy(body->vars, player->vars, sizeof body->vars);
    body->blocked_arrows = ~player->allowed_arrows & ((1U << ZENO_MOST_ARROW_KINDS) - 1);
    body->blocked_skills = ~player->allowed_skills & ((1U << ZENO_MOST_SKILLS) - 1);
    result->actions = (uint16_t)player->actions;
    take_motion(&body->character, player, wish, move, &result->faults);

    /* The struct has no padding, and equal bits are what matters. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    if (memcmp(&context->rules, &player->rules, sizeof player->rules) == 0 && body->radius == 0.0f &&
        body->height == 0.0f)
        return context;
    *own = *context;
    zeno_movement_rules rules = take_rules(&player->rules, context->rules, &result->faults);
    zeno_move_context_set_rules(own, &rules);
    resize(body, own, &context->rules);
    return own;
}
