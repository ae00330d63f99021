#include "match/input/input_buffer.h"

#define LATE_PRESS_SECONDS 1.0f /* an older press would surprise the one who made it */
#define COOLDOWN_WAIT_SECONDS 0.25f

static zeno_buffered_input *entry_at(const zeno_input_buffer *buffer, zeno_tick tick)
{
    return &buffer->column[zeno_input_row_offset(tick, buffer->row_length)];
}

void zeno_input_buffer_reset(zeno_input_buffer *buffer, zeno_tick tick)
{
    buffer->latest.move = (zeno_packed_move){0};
    buffer->latest_tick = tick;
    buffer->timing = (zeno_input_timing){.newest_tick = tick, .arrival_tick = tick};
    buffer->ack_tick = -1;
    buffer->round_trip_ticks = 0.0f;
    buffer->margin_ticks = 0.0f;
    for (zeno_tick row = 0; row < ZENO_INPUT_WINDOW_TICKS; row++)
        entry_at(buffer, row)->tick_bits = (uint32_t)tick;
}

static void add_inputs(zeno_input_buffer *buffer, const zeno_input_message *message, zeno_tick next_tick)
{
    for (uint32_t i = 0; i < message->input_count; i++) {
        zeno_tick tick = message->newest_tick - (message->input_count - 1 - i);
        if (tick >= next_tick && entry_at(buffer, tick)->tick_bits != (uint32_t)tick) {
            *entry_at(buffer, tick) =
                (zeno_buffered_input){(uint32_t)tick, message->inputs[i], (uint16_t)message->rewind};
        } else if (tick < next_tick && tick > buffer->latest_tick) {
            buffer->latest = message->inputs[i];
            buffer->latest_tick = tick;
        }
    }
}

static void measure_arrival(zeno_input_buffer *buffer, const zeno_input_message *message, zeno_tick next_tick)
{
    if (message->ack_tick > buffer->ack_tick) {
        float weight = buffer->ack_tick < 0 ? 1.0f : 0.1f;
        buffer->round_trip_ticks += weight * ((float)(next_tick - message->ack_tick) - buffer->round_trip_ticks);
        buffer->ack_tick = message->ack_tick;
    }
    zeno_input_timing *timing = &buffer->timing;
    if (message->input_count == 0 || message->newest_tick <= timing->newest_tick)
        return;

    zeno_tick first_new = message->newest_tick - message->input_count + 1;
    if (first_new <= timing->newest_tick)
        first_new = timing->newest_tick + 1;
    if (!timing->fresh || first_new - next_tick < buffer->worst_margin)
        buffer->worst_margin = first_new - next_tick;
    *timing = (zeno_input_timing){.fresh = true, .newest_tick = message->newest_tick, .arrival_tick = next_tick};
    buffer->margin_ticks += 0.1f * ((float)(message->newest_tick - next_tick) - buffer->margin_ticks);
}

static void add_presses(zeno_input_buffer *buffer, const zeno_input_message *message)
{
    uint16_t known = (uint16_t)(buffer->next_press_number - message->first_press_number);
    for (uint32_t i = known; i < message->press_count; i++) {
        const zeno_press *press = &message->presses[i];
        zeno_press_queue *queue = &buffer->queues[press->type];
        if (queue->added - queue->taken == ZENO_PRESS_QUEUE_LENGTH)
            return; /* It stays unacknowledged, so the client sends it again. */
        buffer->presses[press->type][queue->added++ % ZENO_PRESS_QUEUE_LENGTH] =
            (zeno_queued_press){*press, buffer->next_press_number++};
    }
}

bool zeno_input_buffer_add(zeno_input_buffer *buffer, const zeno_input_message *message, zeno_tick next_tick)
{
    if (message->ack_tick >= next_tick || message->newest_tick >= next_tick + ZENO_INPUT_WINDOW_TICKS)
        return false;
    add_inputs(buffer, message, next_tick);
    measure_arrival(buffer, message, next_tick);
    add_presses(buffer, message);
    return true;
}

/* When one shot arrives late, its cooldown ends late too. The next, fired in good faith, waits for it. */
static bool waits_for_cooldown(const zeno_press *press, const zeno_world *world, const zeno_player *player)
{
    zeno_game_time remaining = player->arrow_cooldowns[press->kind];
    zeno_game_time waited = (world->tick + 1 - press->tick) * ZENO_FULL_SPEED;
    return player->scale > 0 && remaining > player->scale &&
           waited + remaining <= zeno_game_time_of(COOLDOWN_WAIT_SECONDS, world->rules.tick_rate);
}

static const zeno_queued_press *take_press(zeno_input_buffer *buffer, zeno_press_type type, const zeno_world *world,
                                           zeno_player_id id)
{
    zeno_tick tick = world->tick + 1;
    zeno_press_queue *queue = &buffer->queues[type];
    while (queue->taken != queue->added) {
        const zeno_queued_press *next = &buffer->presses[type][queue->taken % ZENO_PRESS_QUEUE_LENGTH];
        if (next->press.tick > tick)
            return NULL;
        bool has_kind = next->press.kind != ZENO_NO_KIND;
        if (type == ZENO_PRESS_FIRE && has_kind && waits_for_cooldown(&next->press, world, &world->players[id]))
            return NULL;
        queue->taken++;
        if (has_kind && tick - next->press.tick <= zeno_ticks_of(LATE_PRESS_SECONDS, world->rules.tick_rate))
            return next;
    }
    return NULL;
}

/* `ticks_late` is how long after its own tick the input or the press acts. */
static uint32_t allowed_rewind(const zeno_input_buffer *buffer, uint32_t claimed, zeno_tick ticks_late,
                               float interpolation_ticks)
{
    float measured_ticks = buffer->round_trip_ticks + fmaxf(buffer->margin_ticks, 0.0f) + interpolation_ticks;
    return (uint32_t)fminf((float)claimed + (float)ticks_late * ZENO_REWIND_STEPS, measured_ticks * ZENO_REWIND_STEPS);
}

static zeno_shot shot_of(const zeno_input_buffer *buffer, const zeno_queued_press *queued, zeno_tick tick,
                         float interpolation_ticks)
{
    const zeno_press *press = &queued->press;
    return (zeno_shot){
        .kind = press->kind,
        .target = zeno_position_moved((zeno_position){0}, press->target),
        .target_player = press->target_player,
        .rewind = allowed_rewind(buffer, press->rewind, tick - press->tick, interpolation_ticks),
        .tag = queued->number,
    };
}

bool zeno_input_buffer_take(zeno_input_buffer *buffer, const zeno_world *world, zeno_player_id id,
                            float interpolation_ticks, zeno_input *input)
{
    zeno_tick tick = world->tick + 1;
    const zeno_buffered_input *buffered = entry_at(buffer, tick);
    bool stood_in = buffered->tick_bits != (uint32_t)tick;
    if (!stood_in) {
        buffer->latest = buffered->input;
        buffer->latest_rewind = buffered->rewind > 0 ? buffered->rewind : buffer->latest_rewind;
        buffer->latest_tick = tick;
    } else if (tick - buffer->timing.arrival_tick > zeno_ticks_of(ZENO_STAND_IN_SECONDS, world->rules.tick_rate)) {
        buffer->latest.move = (zeno_packed_move){0};
        buffer->latest.buttons = 0;
    }

    *input = zeno_input_unpack(&buffer->latest);
    input->move.jump = take_press(buffer, ZENO_PRESS_JUMP, world, id) != NULL;
    const zeno_queued_press *buttons = take_press(buffer, ZENO_PRESS_BUTTONS, world, id);
    input->pressed = buttons != NULL ? buttons->press.buttons : 0;
    input->rewind = allowed_rewind(buffer, buffer->latest_rewind, buttons != NULL ? tick - buttons->press.tick : 0,
                                   interpolation_ticks);
    const zeno_queued_press *fire = take_press(buffer, ZENO_PRESS_FIRE, world, id);
    if (fire != NULL) {
        input->fire = true;
        input->shot = shot_of(buffer, fire, tick, interpolation_ticks);
    }
    const zeno_queued_press *cast = take_press(buffer, ZENO_PRESS_CAST, world, id);
    if (cast != NULL) {
        input->cast = true;
        input->skill = cast->press.kind;
    }
    return !stood_in;
}

zeno_input_timing zeno_input_buffer_report(zeno_input_buffer *buffer)
{
    zeno_input_timing timing = buffer->timing;
    zeno_tick slack = timing.newest_tick - timing.arrival_tick - buffer->worst_margin;
    timing.slack = (uint32_t)(slack < 0 ? 0 : slack > ZENO_MOST_INPUT_SLACK ? ZENO_MOST_INPUT_SLACK : slack);
    buffer->timing.fresh = false;
    return timing;
}
