/* The local player's controls and presses: from the game into a tick, and then into every input message until the
 * server acknowledges them. It reads the prediction, and reports a refused press to the event feed. */
#ifndef ZENO_LIBRARY_INPUT_H
#define ZENO_LIBRARY_INPUT_H

#include "library/prediction/prediction.h"
#include "wire/input_message.h"

typedef struct zeno_local_input {
    zeno_packed_input controls;
    int32_t button_changes[ZENO_STEP_BUTTONS]; /* that no tick has carried yet */
    uint16_t spare_buttons, buttons;           /* as the game set them by its two calls; the controls hold both */
    uint16_t taken_buttons;                    /* those of the latest tick */
    bool is_pressed[ZENO_PRESS_TYPE_COUNT];
    zeno_press pressed[ZENO_PRESS_TYPE_COUNT];

    zeno_tick first_unacknowledged_tick;
    uint16_t first_press_number;
    uint32_t press_count;
    zeno_press presses[ZENO_MOST_PRESSES_SENT];

    zeno_game_time arrow_cooldowns[ZENO_MOST_ARROW_KINDS];
    zeno_tick skills_ready[ZENO_MOST_SKILLS];
    zeno_tick cast_tick; /* of the latest cast that the server has yet to answer */
} zeno_local_input;

void zeno_local_input_set_controls(zeno_local_input *input, zeno_packed_input controls);
void zeno_local_input_press(zeno_local_input *input, zeno_press press);

/* Each tick takes these in order: the first three before its step and the others after it. A shot that may fly is
 * returned with its press number. */
zeno_packed_input zeno_local_input_take_controls(zeno_local_input *input);
uint16_t zeno_local_input_take_pressed(zeno_local_input *input, zeno_tick tick);
bool zeno_local_input_take_jump(zeno_local_input *input, zeno_tick tick);
const zeno_press *zeno_local_input_take_shot(zeno_local_input *input, const zeno_prediction *prediction,
                                             uint16_t *number);
void zeno_local_input_take_cast(zeno_local_input *input, const zeno_prediction *prediction);

void zeno_local_input_fill_message(const zeno_local_input *input, const zeno_prediction *prediction,
                                   zeno_input_message *message);
void zeno_local_input_acknowledge(zeno_local_input *input, const zeno_prediction *prediction,
                                  const zeno_snapshot_head *head);

/* The first tick on which the skill's own cooldown allows a cast. */
zeno_tick zeno_local_input_skill_ready(const zeno_local_input *input, const zeno_prediction *prediction,
                                       uint32_t skill);

#endif
