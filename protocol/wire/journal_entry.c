#include "wire/journal_entry.h"

#include <string.h>

static void code_body_command(zeno_stream *stream, zeno_command *command)
{
    command->type = (zeno_command_type)zeno_code_bits(stream, command->type, 4);
    if (command->type == ZENO_COMMAND_SET_TEAM || command->type == ZENO_COMMAND_SET_VAR) {
        command->index = (uint8_t)zeno_code_bits(stream, command->index, 4);
        command->number = zeno_code_signed(stream, command->number);
    }
    command->amount = zeno_code_float(stream, command->amount);
    command->vector = zeno_code_vector(stream, command->vector);
    if (command->type == ZENO_COMMAND_TELEPORT || command->type == ZENO_COMMAND_RESPAWN)
        command->position = zeno_code_position(stream, command->position);
    command->source = zeno_code_player(stream, command->source);
    if (zeno_stream_is_reading(stream))
        zeno_stream_require(stream, zeno_command_changes_body(command->type) && zeno_command_is_sound(command));
}

static void code_touch(zeno_stream *stream, zeno_touch *touch)
{
    touch->id = zeno_code_bits(stream, touch->id, 32);
    touch->kind = zeno_code_count(stream, touch->kind, UINT16_MAX);
    touch->position = zeno_code_vector(stream, touch->position);
    touch->vector = zeno_code_vector(stream, touch->vector);
    for (size_t i = 0; i < ZENO_ENTITY_FIELDS; i++)
        touch->fields[i] = zeno_code_signed(stream, touch->fields[i]);
}

void zeno_code_journal_entry(zeno_stream *stream, zeno_journal_entry *entry, zeno_tick previous_tick)
{
    if (zeno_stream_is_reading(stream))
        memset(entry, 0, sizeof *entry);
    entry->tick = zeno_code_tick_from(stream, entry->tick, previous_tick);
    entry->type = (zeno_journal_type)zeno_code_bits(stream, entry->type, 3);
    switch (entry->type) {
    case ZENO_JOURNAL_STAND_IN:
        entry->input = zeno_code_input(stream, entry->input, (zeno_packed_input){0});
        entry->later_ticks = zeno_code_count(stream, entry->later_ticks, UINT32_MAX);
        break;
    case ZENO_JOURNAL_JUMP:
        break;
    case ZENO_JOURNAL_SCALE:
        entry->scale = zeno_code_count(stream, entry->scale, ZENO_FULL_SPEED);
        break;
    case ZENO_JOURNAL_COMMAND:
        code_body_command(stream, &entry->command);
        break;
    case ZENO_JOURNAL_PRESSED:
        entry->pressed = (uint16_t)zeno_code_count(stream, entry->pressed, UINT16_MAX);
        break;
    case ZENO_JOURNAL_TOUCH:
        code_touch(stream, &entry->touch);
        entry->later_ticks = zeno_code_count(stream, entry->later_ticks, UINT32_MAX);
        break;
    case ZENO_JOURNAL_SOLIDS:
        entry->solids.hash = zeno_code_bits(stream, entry->solids.hash, 32);
        entry->solids.scale =
            ZENO_FULL_SPEED - zeno_code_count(stream, ZENO_FULL_SPEED - entry->solids.scale, ZENO_FULL_SPEED);
        entry->solids.time = zeno_code_game_time(stream, entry->solids.time);
        entry->later_ticks = zeno_code_count(stream, entry->later_ticks, UINT32_MAX);
        break;
    default:
        stream->failed = true;
    }
}
