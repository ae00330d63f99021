/* The commands that wait to be applied, and the list of events. */
#include "sim/world/internal.h"

bool zeno_world_queue(zeno_world *world, const zeno_command *command)
{
    zeno_world_internals *internals = world->internals;
    if (!zeno_command_is_sound(command) || internals->queued_count + world->applied_count >= internals->command_limit)
        return false;

    zeno_command queued = *command;
    zeno_command_subject subject = zeno_command_subject_of(queued.type);
    if (subject == ZENO_SUBJECT_NONE)
        queued.player = ZENO_NO_PLAYER;
    if (!zeno_world_player(world, queued.player) && (subject == ZENO_SUBJECT_PLAYER || queued.player != ZENO_NO_PLAYER))
        return false;
    if (queued.type == ZENO_COMMAND_FIRE && (uint32_t)queued.number >= world->rules.arrow_kind_count)
        return false;
    if (queued.type == ZENO_COMMAND_TIME_EFFECT && (uint32_t)queued.number >= world->rules.skill_count)
        return false;
    if (!zeno_world_player(world, queued.source))
        queued.source = ZENO_NO_PLAYER;
    internals->queued[internals->queued_count++] = queued;
    return true;
}

uint32_t zeno_world_command_limit(const zeno_world *world)
{
    return world->internals->command_limit;
}

bool zeno_world_has_commands(const zeno_world *world)
{
    return world->internals->queued_count > 0;
}

bool zeno_world_queue_is_half_full(const zeno_world *world)
{
    return world->internals->queued_count >= world->internals->command_limit / 2;
}

void zeno_world_forget_commands(zeno_world *world, zeno_player_id id)
{
    zeno_world_internals *internals = world->internals;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < internals->queued_count; index++) {
        zeno_command command = internals->queued[index];
        if (command.source == id)
            command.source = ZENO_NO_PLAYER;
        if (command.player == id && command.type == ZENO_COMMAND_TIME_EFFECT)
            command.player = ZENO_NO_PLAYER;
        if (command.player != id)
            internals->queued[kept++] = command;
    }
    internals->queued_count = kept;
}

void zeno_world_renumber_commands(zeno_world *world, const zeno_kind_map *map)
{
    zeno_world_internals *internals = world->internals;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < internals->queued_count; index++) {
        zeno_command command = internals->queued[index];
        if (command.type == ZENO_COMMAND_FIRE || command.type == ZENO_COMMAND_TIME_EFFECT) {
            command.number = (command.type == ZENO_COMMAND_FIRE ? map->arrows : map->skills)[command.number];
            if (command.number == ZENO_NO_KIND)
                continue;
        }
        internals->queued[kept++] = command;
    }
    internals->queued_count = kept;
}

zeno_event *zeno_world_add_event(zeno_world *world, zeno_event_type type, zeno_player_id player)
{
    /* One tick's events always fit. A caller who never clears them has the rest written to a spare entry. */
    zeno_event *event = &world->events[world->event_count];
    if (world->event_count < world->internals->event_capacity)
        world->event_count++;
    *event = (zeno_event){.type = type, .player = player, .other = ZENO_NO_PLAYER};
    if (player != ZENO_NO_PLAYER)
        event->position = world->players[player].body.character.position;
    return event;
}
