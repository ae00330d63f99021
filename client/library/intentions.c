/* Controls and presses: from the caller, into a tick, and to the server until it acknowledges them. */
#include "library/state.h"

#include <string.h>

void zeno_client_set_controls(zeno_client *client, const zeno_client_controls *controls)
{
    client->intentions.controls = *controls;
}

static void press(zeno_client *client, zeno_press press)
{
    client->intentions.is_pressed[press.type] = true;
    client->intentions.pressed[press.type] = press;
}

void zeno_client_jump(zeno_client *client)
{
    press(client, (zeno_press){.type = ZENO_PRESS_JUMP});
}

void zeno_client_cast(zeno_client *client, uint32_t skill)
{
    press(client, (zeno_press){.type = ZENO_PRESS_CAST, .kind = (uint8_t)(skill < UINT8_MAX ? skill : UINT8_MAX)});
}

/* Each player is drawn with a delay of their own, and a shot has one rewind: that of whoever it is most likely for. */
static const zeno_remote *aimed_at(const zeno_client *client, zeno_position target, uint32_t target_player)
{
    const zeno_remotes *remotes = client->remotes;
    const zeno_remote *best = zeno_remotes_find(remotes, target_player);
    if (best != NULL)
        return best;
    zeno_position here = zeno_client_moment(client)->body.character.position;
    zeno_vector aim = zeno_vector_direction(zeno_position_offset(here, target), (zeno_vector){0});
    float best_score = 0.0f;
    for (uint32_t i = 0; i < remotes->count; i++) {
        const zeno_remote *remote = remotes->by_id[remotes->in_view[i]];
        const zeno_record *record = &zeno_remote_sample_back(remote, 0)->record;
        zeno_vector offset = zeno_position_offset(here, zeno_record_position(record));
        float along = zeno_vector_dot(offset, aim);
        /* Metres off the line, with a little against distance: of two on the line, the nearer is hit. */
        float score = zeno_vector_length(zeno_vector_subtract(offset, zeno_vector_scale(aim, along))) + 0.1f * along;
        if (record->alive && along > 0.0f && (best == NULL || score < best_score)) {
            best = remote;
            best_score = score;
        }
    }
    return best;
}

static uint32_t rewind_for(const zeno_client *client, zeno_position target, uint32_t target_player)
{
    if (!client->has_played || client->remotes == NULL)
        return 0;
    const zeno_clock *clock = &client->clock;
    const zeno_remote *remote = aimed_at(client, target, target_player);
    double delay = remote != NULL ? zeno_remote_delay(client->remotes, remote) : clock->snapshot_interval_ticks;
    double ticks = zeno_clock_drawn_tick(clock) - (zeno_clock_view_tick(clock) - delay);
    return (uint32_t)(fmin(fmax(ticks, 0.0), clock->tick_rate) * ZENO_REWIND_STEPS);
}

void zeno_client_fire(zeno_client *client, uint32_t arrow_kind, zeno_xyz target, uint32_t target_player)
{
    bool is_sound = fabs(target.x) + fabs(target.y) + fabs(target.z) < 1e8;
    zeno_position point = is_sound ? zeno_position_of(target) : (zeno_position){0};
    press(client,
          (zeno_press){
              .type = ZENO_PRESS_FIRE,
              .kind = (uint8_t)(is_sound && arrow_kind < UINT8_MAX ? arrow_kind : UINT8_MAX),
              .target = zeno_position_offset((zeno_position){0}, point),
              .target_player = target_player < ZENO_MOST_PLAYER_IDS ? (zeno_player_id)target_player : ZENO_NO_PLAYER,
              .rewind = rewind_for(client, point, target_player),
          });
}

zeno_packed_input zeno_intentions_input(const zeno_client *client)
{
    const zeno_client_controls *controls = &client->intentions.controls;
    return zeno_input_pack(&(zeno_input){
        .move = {.x = controls->move_x, .z = controls->move_z, .run = controls->run},
        .yaw_degrees = controls->yaw_degrees,
        .pitch_degrees = controls->pitch_degrees,
        .buttons = controls->buttons,
    });
}

/* While too many presses are unacknowledged, a new one waits. */
static const zeno_press *take(zeno_intentions *intentions, zeno_press_type type, zeno_tick tick)
{
    if (!intentions->is_pressed[type] || intentions->press_count == ZENO_MOST_PRESSES_SENT)
        return NULL;
    intentions->is_pressed[type] = false;
    intentions->pressed[type].tick = tick;
    return &intentions->pressed[type];
}

/* Returns the press's number. */
static uint16_t commit(zeno_intentions *intentions, const zeno_press *press)
{
    intentions->presses[intentions->press_count] = *press;
    return (uint16_t)(intentions->first_press_number + intentions->press_count++);
}

bool zeno_intentions_take_jump(zeno_client *client)
{
    const zeno_press *jump = take(&client->intentions, ZENO_PRESS_JUMP, client->prediction.tick + 1);
    if (jump != NULL)
        commit(&client->intentions, jump);
    return jump != NULL;
}

static void refuse(zeno_client *client, zeno_client_event_type type, const zeno_press *press)
{
    zeno_events_add(client, type, press->tick, client->prediction.player, ZENO_NO_PLAYER)->kind = press->kind;
}

void zeno_intentions_take_abilities(zeno_client *client)
{
    zeno_intentions *intentions = &client->intentions;
    const zeno_rules *rules = zeno_client_rules(client);
    const zeno_moment *moment = zeno_client_moment(client);
    for (uint32_t kind = 0; kind < rules->arrow_kind_count; kind++)
        intentions->arrow_cooldowns[kind] -= intentions->arrow_cooldowns[kind] > 0 ? moment->scale : 0;

    const zeno_press *fire = take(intentions, ZENO_PRESS_FIRE, client->prediction.tick);
    if (fire != NULL && fire->kind < rules->arrow_kind_count && intentions->arrow_cooldowns[fire->kind] <= 0 &&
        zeno_body_can_act(&moment->body, moment->scale)) {
        intentions->arrow_cooldowns[fire->kind] =
            zeno_game_time_of(rules->arrows[fire->kind].cooldown_seconds, rules->tick_rate);
        uint16_t number = commit(intentions, fire);
        if (client->options.predict)
            zeno_arrows_predict(client, fire, number);
    } else if (fire != NULL) {
        refuse(client, ZENO_CLIENT_EVENT_SHOT_REFUSED, fire);
    }

    const zeno_press *cast = take(intentions, ZENO_PRESS_CAST, client->prediction.tick);
    if (cast != NULL && cast->kind < rules->skill_count) {
        commit(intentions, cast);
        intentions->cast_tick = cast->tick;
    } else if (cast != NULL) {
        refuse(client, ZENO_CLIENT_EVENT_CAST_REFUSED, cast);
    }
}

/* The timeline names the caster of each effect, which says when that skill was cast. */
static void learn_skill_cooldowns(zeno_client *client, const zeno_timeline *timeline)
{
    const zeno_rules *rules = zeno_client_rules(client);
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        const zeno_skill_rules *skill = &rules->skills[effect->skill];
        zeno_tick ready = effect->start - zeno_ticks_of(skill->windup_seconds, rules->tick_rate) +
                          zeno_ticks_of(skill->cooldown_seconds, rules->tick_rate);
        if (effect->caster == client->prediction.player && ready > client->intentions.skills_ready[effect->skill])
            client->intentions.skills_ready[effect->skill] = ready;
    }
}

void zeno_intentions_hear(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_intentions *intentions = &client->intentions;
    zeno_tick settled =
        head->timing.fresh && head->timing.newest_tick > head->tick ? head->timing.newest_tick : head->tick;
    if (settled >= intentions->first_unacknowledged_tick)
        intentions->first_unacknowledged_tick = settled + 1;

    uint32_t received = (uint8_t)(head->presses_received - intentions->first_press_number);
    if (received <= intentions->press_count) {
        intentions->press_count -= received;
        intentions->first_press_number = (uint16_t)(intentions->first_press_number + received);
        memmove(intentions->presses, intentions->presses + received, intentions->press_count * sizeof(zeno_press));
    }
    if (head->has_timeline)
        learn_skill_cooldowns(client, &head->timeline);
}

static void fill_message(const zeno_client *client, zeno_input_message *message)
{
    const zeno_intentions *intentions = &client->intentions;
    const zeno_prediction *prediction = &client->prediction;
    zeno_tick unacknowledged = prediction->tick + 1 - intentions->first_unacknowledged_tick;
    message->heard_tick = client->heard_tick;
    message->verified_tick = prediction->verified_tick;
    message->newest_tick = prediction->tick;
    message->input_count = (uint32_t)(unacknowledged < 0                       ? 0
                                      : unacknowledged < ZENO_MOST_INPUTS_SENT ? unacknowledged
                                                                               : ZENO_MOST_INPUTS_SENT);
    for (uint32_t i = 0; i < message->input_count; i++)
        message->inputs[i] = zeno_prediction_at(prediction, prediction->tick - (message->input_count - 1 - i))->input;

    /* After a resume, a press may belong to a tick that prediction has yet to reach again. */
    message->first_press_number = intentions->first_press_number;
    message->press_count = 0;
    for (uint32_t i = 0; i < intentions->press_count && intentions->presses[i].tick <= prediction->tick; i++)
        message->presses[message->press_count++] = intentions->presses[i];
}

void zeno_intentions_send(zeno_client *client)
{
    zeno_input_message message;
    message.has_heard = client->session.stage == ZENO_STAGE_PLAYING;
    if (message.has_heard)
        fill_message(client, &message);
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, &message, 0);
    if (zeno_stream_finish(&stream))
        (void)zeno_transport_send(client->transport, 0, ZENO_CHANNEL_UNRELIABLE, bytes, zeno_stream_size(&stream));
    client->session.spoke_at = client->now;
}
