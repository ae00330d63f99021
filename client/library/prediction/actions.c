/* Tells the game of each action of its player's step once, however often the tick is replayed. A correction may move an
 * action to another tick, so what counts is how many of each kind there are, and not on which ticks. */
#include "library/prediction/prediction.h"

#include "sim/angle.h"

/* An action that a correction took away may come back this much later, when its press was only late. */
#define RETURN_SECONDS 0.25f

void zeno_actions_withdraw(zeno_prediction *prediction, zeno_tick first)
{
    zeno_withdrawn_actions *withdrawn = &prediction->withdrawn;
    if (prediction->tick > withdrawn->expiry)
        *withdrawn = (zeno_withdrawn_actions){0};
    for (zeno_tick tick = first; tick <= prediction->tick; tick++) {
        uint32_t actions = zeno_prediction_at(prediction, tick)->actions;
        for (uint32_t action = 0; actions >> action != 0; action++)
            withdrawn->counts[action] += actions >> action & 1;
        if (actions != 0)
            withdrawn->expiry =
                prediction->tick + zeno_ticks_of(RETURN_SECONDS, zeno_prediction_rules(prediction)->tick_rate);
    }
}

static void report(const zeno_prediction *prediction, zeno_tick tick, uint32_t action)
{
    const zeno_predicted_tick *predicted = zeno_prediction_at(prediction, tick);
    zeno_input input = zeno_input_unpack(&predicted->input);
    zeno_game_event *event =
        zeno_event_feed_add_game_event(prediction->events, ZENO_GAME_EVENT_ACTION, tick, prediction->player);
    event->action = action;
    event->position = zeno_xyz_of(zeno_body_chest(&predicted->body, &zeno_prediction_rules(prediction)->movement));
    event->direction = zeno_xyz_of_vector(zeno_look_direction(input.yaw_degrees, input.pitch_degrees));
}

void zeno_actions_report(zeno_prediction *prediction, zeno_tick first)
{
    zeno_withdrawn_actions *withdrawn = &prediction->withdrawn;
    for (zeno_tick tick = first; tick <= prediction->tick; tick++) {
        uint32_t actions = zeno_prediction_at(prediction, tick)->actions;
        for (uint32_t action = 0; actions >> action != 0; action++) {
            if ((actions >> action & 1) == 0)
                continue;
            if (withdrawn->counts[action] > 0)
                withdrawn->counts[action]--;
            else
                report(prediction, tick, action);
        }
    }
}
