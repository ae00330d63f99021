#include "library/prediction/input.h"

#include "base/min_max.h"

#include <string.h>

enum {
    MOST_BUTTON_CHANGES = 64
};

void zeno_local_input_set_controls(zeno_local_input *input, zeno_packed_input controls)
{
    controls.buttons = input->spare_buttons | input->buttons;
    for (uint32_t i = 0; i < ZENO_STEP_BUTTONS; i++) {
        /* Past the limit, a change cancels the one before it, so that the button still ends as it is held. */
        if ((input->controls.buttons ^ controls.buttons) >> i & 1)
            input->button_changes[i] += input->button_changes[i] < MOST_BUTTON_CHANGES ? 1 : -1;
    }
    input->controls = controls;
}

/* A tick carries one change of each button, so a tap between two ticks is down for one and up for the next. */
zeno_packed_input zeno_local_input_take_controls(zeno_local_input *input)
{
    zeno_packed_input controls = input->controls;
    for (uint32_t i = 0; i < ZENO_STEP_BUTTONS; i++) {
        if (input->button_changes[i] > 0 && --input->button_changes[i] % 2 == 1)
            controls.buttons ^= (uint16_t)(1U << i);
    }
    zeno_press *press = &input->pressed[ZENO_PRESS_BUTTONS];
    *press = (zeno_press){.type = ZENO_PRESS_BUTTONS,
                          .buttons = (uint16_t)(press->buttons | (controls.buttons & ~input->taken_buttons))};
    input->is_pressed[ZENO_PRESS_BUTTONS] = press->buttons != 0;
    input->taken_buttons = controls.buttons;
    return controls;
}

void zeno_local_input_press(zeno_local_input *input, zeno_press press)
{
    input->is_pressed[press.type] = true;
    input->pressed[press.type] = press;
}

/* While too many presses are unacknowledged, a new one waits. */
static const zeno_press *take(zeno_local_input *input, zeno_press_type type, zeno_tick tick)
{
    if (!input->is_pressed[type] || input->press_count == ZENO_MOST_PRESSES_SENT)
        return NULL;
    input->is_pressed[type] = false;
    input->pressed[type].tick = tick;
    return &input->pressed[type];
}

/* Returns the press's number. */
static uint16_t commit(zeno_local_input *input, const zeno_press *press)
{
    input->presses[input->press_count] = *press;
    return (uint16_t)(input->first_press_number + input->press_count++);
}

uint16_t zeno_local_input_take_pressed(zeno_local_input *input, zeno_tick tick)
{
    const zeno_press *press = take(input, ZENO_PRESS_BUTTONS, tick);
    if (press == NULL)
        return 0;
    commit(input, press);
    uint16_t pressed = press->buttons;
    input->pressed[ZENO_PRESS_BUTTONS].buttons = 0;
    return pressed;
}

bool zeno_local_input_take_jump(zeno_local_input *input, zeno_tick tick)
{
    const zeno_press *jump = take(input, ZENO_PRESS_JUMP, tick);
    if (jump != NULL)
        commit(input, jump);
    return jump != NULL;
}

static void refuse(const zeno_prediction *prediction, zeno_client_event_type type, const zeno_press *press)
{
    zeno_event_feed_add(prediction->events, type, press->tick, prediction->player)->kind = press->kind;
}

const zeno_press *zeno_local_input_take_shot(zeno_local_input *input, const zeno_prediction *prediction,
                                             uint16_t *number)
{
    const zeno_rules *rules = zeno_prediction_rules(prediction);
    const zeno_predicted_tick *predicted = zeno_prediction_newest(prediction);
    for (uint32_t kind = 0; kind < rules->arrow_kind_count; kind++)
        input->arrow_cooldowns[kind] -= input->arrow_cooldowns[kind] > 0 ? predicted->scale : 0;

    const zeno_press *fire = take(input, ZENO_PRESS_FIRE, prediction->tick);
    if (fire != NULL && fire->kind < rules->arrow_kind_count && input->arrow_cooldowns[fire->kind] <= 0 &&
        zeno_body_can_act(&predicted->body, predicted->scale) && !(predicted->body.blocked_arrows >> fire->kind & 1)) {
        input->arrow_cooldowns[fire->kind] =
            zeno_game_time_of(rules->arrows[fire->kind].cooldown_seconds, rules->tick_rate);
        *number = commit(input, fire);
        return fire;
    }
    if (fire != NULL)
        refuse(prediction, ZENO_CLIENT_EVENT_SHOT_REFUSED, fire);
    return NULL;
}

void zeno_local_input_take_cast(zeno_local_input *input, const zeno_prediction *prediction)
{
    const zeno_press *cast = take(input, ZENO_PRESS_CAST, prediction->tick);
    const zeno_rules *rules = zeno_prediction_rules(prediction);
    if (cast != NULL && cast->kind < rules->skill_count) {
        commit(input, cast);
        input->cast_tick = cast->tick;
        /* A client that does not predict will not hear of its bubble, and takes the cast for granted. */
        const zeno_skill_rules *skill = &rules->skills[cast->kind];
        if (!prediction->is_enabled && skill->radius > 0.0f && cast->tick >= input->skills_ready[cast->kind])
            input->skills_ready[cast->kind] = cast->tick + zeno_ticks_of(skill->cooldown_seconds, rules->tick_rate);
    } else if (cast != NULL) {
        refuse(prediction, ZENO_CLIENT_EVENT_CAST_REFUSED, cast);
    }
}

static zeno_tick ready_after(const zeno_rules *rules, uint32_t skill, const zeno_time_effect *effect)
{
    return effect->start - zeno_ticks_of(rules->skills[skill].windup_seconds, rules->tick_rate) +
           zeno_ticks_of(rules->skills[skill].cooldown_seconds, rules->tick_rate);
}

/* A bubble has the name of its skill, and names its caster. */
zeno_tick zeno_local_input_skill_ready(const zeno_local_input *input, const zeno_prediction *prediction, uint32_t skill)
{
    const zeno_rules *rules = zeno_prediction_rules(prediction);
    zeno_tick ready = input->skills_ready[skill];
    uint32_t index = 0;
    for (const zeno_known_entity *known;
         (known = zeno_entity_store_next_bubble(prediction->entities, &index)) != NULL;) {
        const zeno_entity_state *state = &known->slot.state;
        if (state->bubble && state->effect.caster == prediction->player &&
            strcmp(state->name, rules->skills[skill].name) == 0)
            ready = ZENO_MAX(ready, ready_after(rules, skill, &state->effect));
    }
    return ready;
}

static void learn_bubble_cooldowns(zeno_local_input *input, const zeno_prediction *prediction)
{
    for (uint32_t skill = 0; skill < zeno_prediction_rules(prediction)->skill_count; skill++)
        input->skills_ready[skill] = zeno_local_input_skill_ready(input, prediction, skill);
}

/* The timeline names the caster of each effect, which says when that skill was cast. */
static void learn_skill_cooldowns(zeno_local_input *input, const zeno_prediction *prediction,
                                  const zeno_timeline *timeline)
{
    const zeno_rules *rules = zeno_prediction_rules(prediction);
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        zeno_tick ready = ready_after(rules, effect->skill, effect);
        if (effect->caster == prediction->player && ready > input->skills_ready[effect->skill])
            input->skills_ready[effect->skill] = ready;
    }
}

void zeno_local_input_acknowledge(zeno_local_input *input, const zeno_prediction *prediction,
                                  const zeno_snapshot_head *head)
{
    zeno_tick settled =
        head->timing.fresh && head->timing.newest_tick > head->tick ? head->timing.newest_tick : head->tick;
    if (settled >= input->first_unacknowledged_tick)
        input->first_unacknowledged_tick = settled + 1;

    uint32_t received = (uint8_t)(head->presses_received - input->first_press_number);
    if (received <= input->press_count) {
        input->press_count -= received;
        input->first_press_number = (uint16_t)(input->first_press_number + received);
        memmove(input->presses, input->presses + received, input->press_count * sizeof(zeno_press));
    }
    if (head->has_timeline)
        learn_skill_cooldowns(input, prediction, &prediction->tick_rules->timeline);
    if (prediction->entities->bubble_words > 0)
        learn_bubble_cooldowns(input, prediction);
}

void zeno_local_input_fill_message(const zeno_local_input *input, const zeno_prediction *prediction,
                                   zeno_input_message *message)
{
    zeno_tick unacknowledged = prediction->tick + 1 - input->first_unacknowledged_tick;
    message->verified_tick = prediction->verified_tick;
    message->newest_tick = prediction->tick;
    message->input_count = (uint32_t)(unacknowledged < 0                       ? 0
                                      : unacknowledged < ZENO_MOST_INPUTS_SENT ? unacknowledged
                                                                               : ZENO_MOST_INPUTS_SENT);
    for (uint32_t i = 0; i < message->input_count; i++)
        message->inputs[i] = zeno_prediction_at(prediction, prediction->tick - (message->input_count - 1 - i))->input;

    /* After a resume, a press may belong to a tick that prediction has yet to reach again. */
    message->first_press_number = input->first_press_number;
    message->press_count = 0;
    for (uint32_t i = 0; i < input->press_count && input->presses[i].tick <= prediction->tick; i++)
        message->presses[message->press_count++] = input->presses[i];
}
