#include "mode/fair_play.h"

#include <stdlib.h>

typedef struct zeno_fair_player {
    zeno_player_id attacker; /* the latest in this life */
    zeno_game_time attack_time;
    zeno_game_time spawn_time; /* by the rules, after their latest death */
    zeno_game_time protected_until;

    bool is_returning; /* `carryover` waits for their first spawn */
    bool has_held_spawn;
    zeno_carryover carryover;
    zeno_command held_spawn;
} fair_player;

static zeno_game_time time_after(const zeno_world *world, float seconds)
{
    return world->game_time + zeno_game_time_of(seconds, world->rules.tick_rate);
}

/* Rounded up. */
static zeno_tick ticks_until(const zeno_world *world, zeno_game_time time)
{
    return (time - world->game_time + ZENO_FULL_SPEED - 1) / ZENO_FULL_SPEED;
}

bool zeno_fair_play_init(zeno_fair_play *fair, zeno_world *world)
{
    *fair = (zeno_fair_play){.world = world, .players = calloc(world->player_capacity + 1, sizeof(fair_player))};
    for (uint32_t id = 0; fair->players != NULL && id < world->player_capacity; id++)
        fair->players[id].attacker = ZENO_NO_PLAYER;
    return fair->players != NULL;
}

void zeno_fair_play_release(zeno_fair_play *fair)
{
    free(fair->players);
}

static void set_returning(zeno_fair_play *fair, zeno_player_id id, bool is_returning)
{
    fair->returning_count = fair->returning_count - fair->players[id].is_returning + is_returning;
    fair->players[id].is_returning = is_returning;
}

void zeno_fair_play_return(zeno_fair_play *fair, zeno_player_id id, const zeno_carryover *carryover)
{
    fair->players[id].carryover = *carryover;
    set_returning(fair, id, true);
}

void zeno_fair_play_leave(zeno_fair_play *fair, zeno_player_id id)
{
    set_returning(fair, id, false);
    fair->players[id] = (fair_player){.attacker = ZENO_NO_PLAYER};
    for (uint32_t index = 0; index < fair->world->present_count; index++)
        if (fair->players[fair->world->present[index]].attacker == id)
            fair->players[fair->world->present[index]].attacker = ZENO_NO_PLAYER;
}

void zeno_fair_play_renumber(zeno_fair_play *fair, const zeno_kind_map *map)
{
    for (uint32_t index = 0; index < fair->world->present_count; index++) {
        zeno_carryover *carryover = &fair->players[fair->world->present[index]].carryover;
        zeno_kind_map_move_cooldowns(map, carryover->arrows_ready, carryover->skills_ready);
    }
}

zeno_player_id zeno_fair_play_killer(const zeno_fair_play *fair, zeno_player_id id, float silent_seconds)
{
    const zeno_world *world = fair->world;
    const fair_player *player = &fair->players[id];
    zeno_game_time credit =
        zeno_game_time_of(world->rules.match.kill_credit_seconds + silent_seconds, world->rules.tick_rate);
    bool is_recent = world->rules.match.kill_credit_seconds > 0.0f && world->game_time - player->attack_time <= credit;
    return world->players[id].body.alive && is_recent ? player->attacker : ZENO_NO_PLAYER;
}

zeno_carryover zeno_fair_play_carryover(const zeno_fair_play *fair, zeno_player_id id, bool is_killed)
{
    const zeno_world *world = fair->world;
    const zeno_player *player = &world->players[id];
    if (fair->players[id].is_returning)
        return fair->players[id].carryover;

    zeno_carryover carryover = {0};
    if (is_killed)
        carryover.spawn_time = time_after(world, world->rules.match.respawn_seconds);
    else if (player->body.alive)
        carryover.health = player->health;
    else
        carryover.spawn_time = fair->players[id].spawn_time;
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++)
        carryover.arrows_ready[kind] = world->game_time + player->arrow_cooldowns[kind];
    for (uint32_t skill = 0; skill < ZENO_MOST_SKILLS; skill++)
        carryover.skills_ready[skill] = player->skills_ready[skill];
    return carryover;
}

static zeno_tick longer(zeno_tick a, zeno_tick b)
{
    return a > b ? a : b;
}

zeno_tick zeno_carryover_wait(const zeno_carryover *carryover, const zeno_world *world)
{
    zeno_tick wait = longer(0, ticks_until(world, carryover->spawn_time));
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++)
        wait = longer(wait, ticks_until(world, carryover->arrows_ready[kind]));
    for (uint32_t skill = 0; skill < ZENO_MOST_SKILLS; skill++)
        wait = longer(wait, carryover->skills_ready[skill] - world->tick);
    return wait;
}

bool zeno_fair_play_protects(const zeno_fair_play *fair, zeno_player_id id)
{
    return fair->world->game_time < fair->players[id].protected_until;
}

bool zeno_fair_play_hold_spawn(zeno_fair_play *fair, const zeno_command *spawn)
{
    if (zeno_world_player(fair->world, spawn->player) == NULL || !zeno_command_is_sound(spawn))
        return false;
    fair_player *player = &fair->players[spawn->player];
    player->held_spawn = *spawn;
    player->has_held_spawn = player->is_returning && fair->world->game_time < player->carryover.spawn_time;
    return player->has_held_spawn;
}

void zeno_fair_play_release_spawns(zeno_fair_play *fair)
{
    zeno_world *world = fair->world;
    for (uint32_t index = 0; fair->returning_count > 0 && index < world->present_count; index++) {
        fair_player *player = &fair->players[world->present[index]];
        if (player->is_returning && player->has_held_spawn && world->game_time >= player->carryover.spawn_time)
            player->has_held_spawn = !zeno_world_queue(world, &player->held_spawn);
    }
}

void zeno_fair_play_note_event(zeno_fair_play *fair, const zeno_event *event)
{
    const zeno_world *world = fair->world;
    if (event->type == ZENO_EVENT_NEW_ROUND) {
        /* A round may spawn the dead early, and that goes for those who have come back too. */
        for (uint32_t index = 0; index < world->present_count; index++)
            fair->players[world->present[index]].carryover.spawn_time = 0;
    } else if (event->type == ZENO_EVENT_ARROW_FIRED && event->player != ZENO_NO_PLAYER) {
        fair->players[event->player].protected_until = 0;
    } else if (event->type == ZENO_EVENT_RESPAWN) {
        fair_player *player = &fair->players[event->player];
        bool left_alive = player->is_returning && player->carryover.health > 0;
        player->protected_until = left_alive ? 0 : time_after(world, world->rules.match.spawn_protection_seconds);
    }
}

/* Commands tell of a mode's own attacks as well as of arrows. */
static void note_command(zeno_fair_play *fair, const zeno_command *command)
{
    const zeno_world *world = fair->world;
    bool is_attack = command->type == ZENO_COMMAND_DAMAGE || command->type == ZENO_COMMAND_KNOCK_BACK ||
                     command->type == ZENO_COMMAND_STUN;
    if (is_attack && command->source != ZENO_NO_PLAYER && command->source != command->player) {
        fair->players[command->player].attacker = command->source;
        fair->players[command->player].attack_time = world->game_time;
        fair->players[command->source].protected_until = 0;
    } else if (command->type == ZENO_COMMAND_KILL) {
        fair->players[command->player].spawn_time = time_after(world, world->rules.match.respawn_seconds);
    } else if (command->type == ZENO_COMMAND_RESPAWN) {
        fair->players[command->player].attacker = ZENO_NO_PLAYER;
    }
}

/* Returns false if the queue is full. */
static bool queue_if_positive(zeno_world *world, zeno_command_type type, zeno_player_id id, uint8_t index,
                              int64_t number)
{
    zeno_command command = {type, .player = id, .source = ZENO_NO_PLAYER, .index = index, .number = (int32_t)number};
    return number <= 0 || zeno_world_queue(world, &command);
}

static bool restore(zeno_world *world, zeno_player_id id, const zeno_carryover *carryover)
{
    int32_t gained = carryover->health > 0 ? world->players[id].health - carryover->health : 0;
    bool queued = queue_if_positive(world, ZENO_COMMAND_DAMAGE, id, 0, gained);
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++)
        queued &= queue_if_positive(world, ZENO_COMMAND_ARROW_COOLDOWN, id, (uint8_t)kind,
                                    ticks_until(world, carryover->arrows_ready[kind]));
    for (uint32_t skill = 0; skill < ZENO_MOST_SKILLS; skill++)
        queued &= queue_if_positive(world, ZENO_COMMAND_SKILL_COOLDOWN, id, (uint8_t)skill,
                                    carryover->skills_ready[skill] - world->tick);
    zeno_world_apply_commands(world);
    return queued;
}

void zeno_fair_play_end_tick(zeno_fair_play *fair)
{
    zeno_world *world = fair->world;
    for (uint32_t index = 0; index < world->applied_count; index++)
        note_command(fair, &world->applied[index]);
    for (uint32_t index = 0; fair->returning_count > 0 && index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        if (fair->players[id].is_returning && world->players[id].body.alive)
            set_returning(fair, id, !restore(world, id, &fair->players[id].carryover));
    }
}
