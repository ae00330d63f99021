/* What each command does to a world. */
#include "sim/world/internal.h"

static int32_t clamp(int64_t value, int64_t least, int64_t most)
{
    if (value < least)
        return (int32_t)least;
    return (int32_t)(value < most ? value : most);
}

static void arrive(zeno_world *world, zeno_player_id id)
{
    zeno_player *player = &world->players[id];
    player->arrival_tick = world->tick;
    player->arrivals++;
    zeno_history_arrive(&world->internals->history, id, zeno_world_capsule(world, id));
}

static void change_player(zeno_world *world, const zeno_command *command)
{
    zeno_player_id id = command->player;
    zeno_player *player = &world->players[id];
    if (zeno_command_changes_body(command->type))
        zeno_body_apply(&player->body, &world->internals->caches[id], command, &world->move_context);

    switch (command->type) {
    case ZENO_COMMAND_KNOCK_BACK: {
        zeno_event *event = zeno_world_add_event(world, ZENO_EVENT_KNOCKBACK, id);
        event->other = command->source;
        event->vector = command->vector;
        break;
    }
    case ZENO_COMMAND_PUSH:
        zeno_world_record_player(world, id);
        break;
    case ZENO_COMMAND_TELEPORT:
        arrive(world, id);
        break;
    case ZENO_COMMAND_RESPAWN:
        arrive(world, id);
        player->health = (int32_t)world->rules.match.health;
        player->input.yaw_degrees = command->amount;
        zeno_world_add_event(world, ZENO_EVENT_RESPAWN, id);
        break;
    case ZENO_COMMAND_KILL:
        player->health = 0;
        player->deaths++;
        zeno_world_add_event(world, ZENO_EVENT_DEATH, id)->other = command->source;
        break;
    case ZENO_COMMAND_DAMAGE:
        player->health = clamp((int64_t)player->health - command->number, 0, INT32_MAX);
        break;
    case ZENO_COMMAND_HEAL:
        player->health = clamp((int64_t)player->health + command->number, 0, world->rules.match.health);
        break;
    case ZENO_COMMAND_ADD_SCORE:
        player->score = clamp((int64_t)player->score + command->number, INT32_MIN, INT32_MAX);
        break;
    case ZENO_COMMAND_SET_SCORE:
        player->score = command->number;
        break;
    case ZENO_COMMAND_SET_AUDIENCE:
        player->audiences[command->index] = (uint8_t)command->number;
        break;
    case ZENO_COMMAND_SET_FIELD:
        player->fields[command->index] = command->number;
        break;
    case ZENO_COMMAND_ARROW_COOLDOWN:
        player->arrow_cooldowns[command->index] = (zeno_game_time)command->number * ZENO_FULL_SPEED;
        break;
    case ZENO_COMMAND_SKILL_COOLDOWN:
        player->skills_ready[command->index] = world->tick + command->number;
        break;
    default:
        break;
    }
}

static void begin_round(zeno_world *world)
{
    zeno_world_clear_arrows(world);
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player *player = &world->players[world->present[index]];
        player->score = 0;
        player->deaths = 0;
    }
    zeno_world_add_event(world, ZENO_EVENT_NEW_ROUND, ZENO_NO_PLAYER);
}

/* A mode may set a value on every tick; only a change need reach journals and recordings. */
static bool holds_already(const zeno_world *world, const zeno_command *command)
{
    switch (command->type) {
    case ZENO_COMMAND_SET_SPEED:
        return world->players[command->player].body.speed_change == command->amount - 1.0f;
    case ZENO_COMMAND_SET_SCORE:
        return world->players[command->player].score == command->number;
    case ZENO_COMMAND_SET_TEAM:
        return world->players[command->player].body.team == (uint32_t)command->number;
    case ZENO_COMMAND_SET_VAR:
        return world->players[command->player].body.vars[command->index] == command->number;
    case ZENO_COMMAND_SET_AUDIENCE:
        return world->players[command->player].audiences[command->index] == command->number;
    case ZENO_COMMAND_SET_FIELD:
        return world->players[command->player].fields[command->index] == command->number;
    case ZENO_COMMAND_SET_MATCH_FIELD:
        return world->fields[command->index] == command->number;
    default:
        return false;
    }
}

/* Returns whether the command took effect. Those that name a delay count it from the next tick. */
static bool take_effect(zeno_world *world, const zeno_command *command)
{
    if (zeno_command_needs_life(command->type) && command->player != ZENO_NO_PLAYER &&
        !world->players[command->player].body.alive)
        return false;

    zeno_tick next_tick = world->tick + 1;
    switch (command->type) {
    case ZENO_COMMAND_TIME_EFFECT:
        /* A bubble is listed among the changes of entities, and must not be made twice when a tick is repeated. */
        return (uint32_t)command->number < world->rules.skill_count &&
               zeno_world_cast(world, next_tick, (uint8_t)command->number, command->player) &&
               world->rules.skills[command->number].radius == 0.0f;
    case ZENO_COMMAND_FIRE:
        return zeno_world_fire(world, command);
    case ZENO_COMMAND_TIME_SCALE:
        zeno_timeline_set_base(&world->timeline, world->tick,
                               next_tick + zeno_ticks_of(command->amount, world->rules.tick_rate),
                               (zeno_time_scale)command->number);
        break;
    case ZENO_COMMAND_SET_MATCH_FIELD:
        world->fields[command->index] = command->number;
        break;
    case ZENO_COMMAND_CLEAR_ARROWS:
        zeno_world_clear_arrows(world);
        break;
    case ZENO_COMMAND_NEW_ROUND:
        begin_round(world);
        break;
    default:
        change_player(world, command);
    }
    return true;
}

static void apply(zeno_world *world, const zeno_command *command)
{
    if (holds_already(world, command) || !take_effect(world, command))
        return;
    world->applied[world->applied_count++] = *command;
    if (command->type == ZENO_COMMAND_DAMAGE && world->players[command->player].health == 0)
        apply(world, &(zeno_command){.type = ZENO_COMMAND_KILL, .player = command->player, .source = command->source});
}

void zeno_world_apply_commands(zeno_world *world)
{
    zeno_world_internals *internals = world->internals;
    uint32_t first_applied = world->applied_count;
    for (uint32_t index = 0; index < internals->queued_count; index++)
        apply(world, &internals->queued[index]);
    internals->queued_count = 0;

    for (uint32_t index = first_applied; index < world->applied_count; index++) {
        if (world->applied[index].type == ZENO_COMMAND_KILL) {
            zeno_world_release_arrows(world);
            return;
        }
    }
}

bool zeno_world_repeat_commands(zeno_world *world, const zeno_command *commands, uint32_t count)
{
    world->internals->queued_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (!zeno_world_queue(world, &commands[index]))
            return false;
        zeno_world_apply_commands(world);
        world->applied_count = 0;
    }
    return true;
}
