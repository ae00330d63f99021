#include "match/input/inputs.h"

#include "base/prefetch.h"

#include <string.h>

/* What a client may add to the gap between two updates of a far player, for jitter and loss. */
#define INTERPOLATION_SLACK_SECONDS 0.1f

enum {
    SLOTS_PREFETCHED = 4
};

struct zeno_input_store {
    zeno_queued_press presses[ZENO_PRESS_TYPE_COUNT][ZENO_PRESS_QUEUE_LENGTH];
    zeno_journal_entry journal_entries[ZENO_MOST_JOURNAL_ENTRIES];
};

void zeno_inputs_open(zeno_inputs *inputs, const zeno_settings *settings, zeno_slots *slots, zeno_tables *tables)
{
    size_t players = settings->max_players;
    *inputs = (zeno_inputs){.settings = settings, .slots = slots};
    inputs->by_id = zeno_tables_take(tables, players, sizeof *inputs->by_id);
    inputs->stores = zeno_tables_take(tables, players, sizeof *inputs->stores);
    inputs->buffered = zeno_tables_take(tables, ZENO_INPUT_WINDOW_TICKS * players, sizeof *inputs->buffered);
    inputs->taken = zeno_tables_take(tables, players, sizeof *inputs->taken);
    inputs->brains = zeno_tables_take(tables, settings->bots + 1, sizeof *inputs->brains);
}

/* Writing to the store makes it resident now, and not page by page over the next hours. */
void zeno_inputs_assign(zeno_inputs *inputs, zeno_player_id id, zeno_tick tick)
{
    struct zeno_input_store *store = &inputs->stores[id];
    memset(store, 0, sizeof *store);
    inputs->by_id[id] = (zeno_slot_input){
        .active_tick = tick,
        .buffer = {.row_length = inputs->settings->max_players,
                   .column = &inputs->buffered[id],
                   .presses = store->presses},
        .journal.entries = store->journal_entries,
    };
    zeno_inputs_start(inputs, id, tick);
}

void zeno_inputs_start(zeno_inputs *inputs, zeno_player_id id, zeno_tick tick)
{
    zeno_slot_input *input = &inputs->by_id[id];
    input->has_ack = false;
    input->served_from = tick;
    zeno_input_buffer_reset(&input->buffer, tick);
    zeno_journal_reset(&input->journal, tick);
}

static bool is_active(const zeno_input *input, const zeno_input *before)
{
    return input->move.x != 0.0f || input->move.z != 0.0f || input->move.jump || input->fire || input->cast ||
           input->yaw_degrees != before->yaw_degrees || input->pitch_degrees != before->pitch_degrees ||
           input->buttons != before->buttons;
}

static void take_from_client(zeno_inputs *inputs, const zeno_world *world, zeno_player_id id, float interpolation_ticks)
{
    zeno_tick tick = world->tick + 1;
    zeno_slot_input *input = &inputs->by_id[id];
    zeno_input before = inputs->taken[id];
    bool arrived = zeno_input_buffer_take(&input->buffer, world, id, interpolation_ticks, &inputs->taken[id]);
    if (!inputs->slots->by_id[id].is_served)
        return;

    if (is_active(&inputs->taken[id], &before))
        input->active_tick = tick;
    /* Only a game's step reads the look and the buttons. */
    zeno_packed_input stand_in = input->buffer.latest;
    if (!arrived)
        zeno_journal_note_stand_in(&input->journal, tick,
                                   world->step != NULL ? stand_in : (zeno_packed_input){.move = stand_in.move});
    if (world->step != NULL && inputs->taken[id].pressed != 0)
        zeno_journal_append(
            &input->journal,
            (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_PRESSED, .pressed = inputs->taken[id].pressed});
    if (inputs->taken[id].move.jump)
        zeno_journal_append(&input->journal, (zeno_journal_entry){.tick = tick, .type = ZENO_JOURNAL_JUMP});
    inputs->slots->counters.inputs_missed += !arrived && input->has_ack;
}

void zeno_inputs_take(zeno_inputs *inputs, const zeno_world *world)
{
    const zeno_slots *slots = inputs->slots;
    float far_gap_seconds = ZENO_FAR_TURN_PERIOD / (float)inputs->settings->snapshot_rate;
    float interpolation_ticks = (float)world->rules.tick_rate * (far_gap_seconds + INTERPOLATION_SLACK_SECONDS);
    for (zeno_player_id id = 0; id < slots->limit; id++) {
        if (id + SLOTS_PREFETCHED < slots->limit) {
            __builtin_prefetch(&slots->by_id[id + SLOTS_PREFETCHED]);
            zeno_prefetch(&inputs->by_id[id + SLOTS_PREFETCHED], sizeof *inputs->by_id);
        }
        if (slots->by_id[id].is_bot)
            inputs->taken[id] = zeno_server_bot_think(&inputs->brains[id], &inputs->random, world, id);
        else if (slots->by_id[id].is_served || world->players[id].present)
            take_from_client(inputs, world, id, interpolation_ticks);
    }
}

void zeno_inputs_journal_step(zeno_inputs *inputs, const zeno_world *world)
{
    /* A tick's scale is known only after its step, as a cast with no wind-up changes it. */
    for (zeno_player_id id = 0; id < inputs->slots->limit; id++) {
        if (!inputs->slots->by_id[id].is_served)
            continue;
        zeno_journal *journal = &inputs->by_id[id].journal;
        const zeno_player *player = &world->players[id];
        zeno_journal_note_scale(journal, world->tick, player->present ? player->scale : world->scale);
        if (player->present && player->solids_hash != 0)
            zeno_journal_note_solids(journal, world->tick,
                                     (zeno_solids_read){player->solids_hash, world->scale, world->game_time});
        for (uint32_t i = 0; world->step != NULL && player->present && i < world->touches[id].count; i++)
            zeno_journal_note_touch(journal, world->tick, &world->touches[id].items[i]);
    }
    for (uint32_t i = 0; i < world->applied_count; i++) {
        zeno_journal_entry entry = {.tick = world->tick, .type = ZENO_JOURNAL_COMMAND, .command = world->applied[i]};
        if (zeno_command_changes_body(entry.command.type) && inputs->slots->by_id[entry.command.player].is_served)
            zeno_journal_append(&inputs->by_id[entry.command.player].journal, entry);
    }
}

static void renumber(const zeno_renumbering *change, zeno_press *press)
{
    if (press->tick < change->start && (press->type == ZENO_PRESS_FIRE || press->type == ZENO_PRESS_CAST) &&
        press->kind != ZENO_NO_KIND)
        press->kind = (press->type == ZENO_PRESS_FIRE ? change->kinds.arrows : change->kinds.skills)[press->kind];
}

void zeno_inputs_renumber(zeno_inputs *inputs, zeno_tick start, const zeno_kind_map *kinds)
{
    inputs->renumberings[0] = inputs->renumberings[1];
    inputs->renumberings[1] = (zeno_renumbering){start, *kinds};
    for (zeno_player_id id = 0; id < inputs->slots->limit; id++) {
        zeno_input_buffer *buffer = &inputs->by_id[id].buffer;
        for (size_t type = 0; type < ZENO_PRESS_TYPE_COUNT; type++)
            for (uint32_t i = buffer->queues[type].taken; i != buffer->queues[type].added; i++)
                renumber(&inputs->renumberings[1], &buffer->presses[type][i % ZENO_PRESS_QUEUE_LENGTH].press);
    }
}

void zeno_inputs_renumber_late_presses(const zeno_inputs *inputs, zeno_input_message *message)
{
    for (uint32_t i = 0; i < message->press_count; i++) {
        renumber(&inputs->renumberings[0], &message->presses[i]);
        renumber(&inputs->renumberings[1], &message->presses[i]);
    }
}
