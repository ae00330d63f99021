#include "wire/journal_entry.h"

#include <string.h>

static void code_body_command(zeno_stream *stream, zeno_command *command)
{
    command->type = (zeno_command_type)zeno_code_bits(stream, command->type, 3);
    command->amount = zeno_code_float(stream, command->amount);
    command->vector = zeno_code_vector(stream, command->vector);
    if (command->type == ZENO_COMMAND_TELEPORT || command->type == ZENO_COMMAND_RESPAWN)
        command->position = zeno_code_position(stream, command->position);
    command->source = zeno_code_player(stream, command->source);
    if (zeno_stream_is_reading(stream))
        zeno_stream_require(stream, zeno_command_changes_body(command->type) && zeno_command_is_sound(command));
}

void zeno_code_journal_entry(zeno_stream *stream, zeno_journal_entry *entry, zeno_tick previous_tick)
{
    if (zeno_stream_is_reading(stream))
        memset(entry, 0, sizeof *entry);
    entry->tick = zeno_code_tick_from(stream, entry->tick, previous_tick);
    entry->type = (zeno_journal_type)zeno_code_bits(stream, entry->type, 2);
    switch (entry->type) {
    case ZENO_JOURNAL_STAND_IN:
        entry->stand_in.move = zeno_code_move(stream, entry->stand_in.move);
        entry->stand_in.tick_count = zeno_code_count(stream, entry->stand_in.tick_count, UINT32_MAX);
        break;
    case ZENO_JOURNAL_JUMP:
        break;
    case ZENO_JOURNAL_SCALE:
        entry->scale = zeno_code_count(stream, entry->scale, ZENO_FULL_SPEED);
        break;
    case ZENO_JOURNAL_COMMAND:
        code_body_command(stream, &entry->command);
        break;
    }
}
