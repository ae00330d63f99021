#include "replay/entity_capture.h"

#include "base/text.h"
#include "replay/capture_units.h"
#include "replay/view_capture.h"

#include <string.h>

/* Both ends count their seconds from the start of the path's first lap. */
typedef struct leg {
    zeno_keyframe from, to;
    bool is_last;
} leg;

/* A wait for the first keyframe is a leg too, and so is the rest at the last. */
static leg leg_at(zeno_path path, double seconds)
{
    const zeno_keyframe *last = &path.keyframes[path.count - 1];
    bool repeats = path.repeat && path.count > 1;
    double lap_start = repeats && seconds > 0.0 ? floor(seconds / last->seconds) * last->seconds : 0.0;
    if (!repeats && seconds >= last->seconds)
        return (leg){*last, *last, true};

    const zeno_keyframe *goal = path.keyframes;
    while (goal < last && lap_start + goal->seconds <= seconds)
        goal++;
    leg found = {goal > path.keyframes ? goal[-1] : *goal, *goal, false};
    found.from.seconds = lap_start + (goal > path.keyframes ? found.from.seconds : 0.0);
    found.to.seconds += lap_start;
    return found;
}

static bool capture_mover(const zeno_entity_state *state, const zeno_moment *moment, int32_t *numbers)
{
    numbers[ZENO_ROW_ENTITY_FLAGS] |= ZENO_ROW_SOLID + (state->shape == ZENO_SHAPE_PART) * ZENO_ROW_PART;
    numbers[ZENO_ROW_MOVER_PART] = state->part;
    numbers[ZENO_ROW_MOVER_OPEN_TO_TEAMS] = (int32_t)state->open_to_teams;
    zeno_path path = zeno_entity_path(state, moment->parts);
    if (path.count == 0)
        return false;

    double began = zeno_game_seconds((double)state->path.start, moment->tick_rate);
    leg now = leg_at(path, zeno_game_seconds(moment->game_time - (double)state->path.start, moment->tick_rate));
    numbers[ZENO_ROW_ENTITY_FLAGS] |= ZENO_ROW_HAS_PATH + now.to.ease * ZENO_ROW_EASED;
    zeno_capture_seconds(&numbers[ZENO_ROW_ENTITY_START], began + now.from.seconds);
    zeno_capture_vector(&numbers[ZENO_ROW_ENTITY_POSITION], now.from.position);
    numbers[ZENO_ROW_ENTITY_YAW] = zeno_capture_angle(now.from.yaw_degrees);
    zeno_capture_seconds(&numbers[ZENO_ROW_ENTITY_END], began + now.to.seconds);
    zeno_capture_vector(&numbers[ZENO_ROW_MOVER_GOAL], now.to.position);
    numbers[ZENO_ROW_MOVER_GOAL_YAW] = zeno_capture_angle(now.to.yaw_degrees);
    return !now.is_last;
}

/* A tick is the time that leads up to its number. */
static void capture_bubble(const zeno_time_effect *effect, double tick_rate, int32_t *numbers)
{
    numbers[ZENO_ROW_ENTITY_FLAGS] |= ZENO_ROW_BUBBLE + effect->caster_exempt * ZENO_ROW_CASTER_EXEMPT;
    zeno_capture_seconds(&numbers[ZENO_ROW_ENTITY_START], (double)(effect->start - 1) / tick_rate);
    zeno_capture_seconds(&numbers[ZENO_ROW_ENTITY_END], fmin((double)(effect->end - 1) / tick_rate, ZENO_ROW_NEVER));
    numbers[ZENO_ROW_BUBBLE_TIME_SCALE] = (int32_t)effect->scale;
    numbers[ZENO_ROW_BUBBLE_CASTER] = zeno_capture_id(effect->caster);
}

bool zeno_capture_entity(const zeno_entity_slot *slot, const zeno_moment *moment, zeno_row *row)
{
    const zeno_entity_state *state = &slot->state;
    int32_t *numbers = row->numbers;
    numbers[ZENO_ROW_ENTITY_GENERATION] = slot->present && !state->disabled ? (int32_t)(state->id >> 16) : 0;
    if (numbers[ZENO_ROW_ENTITY_GENERATION] == 0)
        return false;
    zeno_capture_vector(&numbers[ZENO_ROW_ENTITY_POSITION], state->position);
    numbers[ZENO_ROW_ENTITY_YAW] = zeno_capture_angle(state->yaw_degrees);
    memcpy(&numbers[ZENO_ROW_ENTITY_FIELDS], state->fields, sizeof state->fields);
    zeno_capture_vector(&numbers[ZENO_ROW_ENTITY_VECTOR], state->vector);
    zeno_capture_vector(&numbers[ZENO_ROW_ENTITY_EXTENT], state->extent);
    numbers[ZENO_ROW_ENTITY_CARRIER] = zeno_capture_id(state->carrier);
    numbers[ZENO_ROW_ENTITY_MARKER] = state->marker == ZENO_STATE_NO_MARKER ? -1 : state->marker;
    numbers[ZENO_ROW_ENTITY_KIND] = state->kind;
    numbers[ZENO_ROW_ENTITY_COLOR] = (int32_t)state->color;
    numbers[ZENO_ROW_ENTITY_FLAGS] = (state->shape == ZENO_SHAPE_BOX) * ZENO_ROW_BOX +
                                     state->predicted * ZENO_ROW_PREDICTED + state->seen_by_all * ZENO_ROW_SEEN_BY_ALL;
    zeno_text_copy_plain(row->name, sizeof row->name, state->name);
    zeno_text_copy_plain(row->text, sizeof row->text, state->label);
    memset(&numbers[ZENO_ROW_ENTITY_START], 0, (ZENO_ROW_NUMBERS - ZENO_ROW_ENTITY_START) * sizeof *numbers);
    if (state->bubble)
        capture_bubble(&state->effect, moment->tick_rate, numbers);
    return state->solid && capture_mover(state, moment, numbers);
}
