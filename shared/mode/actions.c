/* Turns each of a mode's actions into a command. The world's queue checks the numbers. */
#include "mode/game.h"

#include "rules/kinds.h"

static const char UNSOUND[] = "a name is unknown, or a number out of range or not finite";
static const char ABSENT[] = "no player has that id";

static bool refuse(zeno_game *game, const char *reason)
{
    return zeno_game_refuse(game, "an action was refused: %s", reason);
}

/* Messages get only half of the queue, so that no client can crowd out the tick's hits and spawns. */
static bool queue_from(zeno_game *game, uint32_t player, uint32_t source, zeno_command command)
{
    zeno_world *world = zeno_world_of(game);
    command.player = zeno_player_id_of(player);
    command.source = zeno_player_id_of(source);
    if (!(zeno_runner_of(game)->is_in_message && zeno_world_queue_is_half_full(world)) &&
        zeno_world_queue(world, &command))
        return true;
    if (!zeno_command_is_sound(&command))
        return refuse(game, UNSOUND);
    bool is_absent = command.player != ZENO_NO_PLAYER && zeno_world_player(world, command.player) == NULL;
    return refuse(game, is_absent ? ABSENT : "it needs a player, or the tick's queue is full");
}

static bool queue(zeno_game *game, uint32_t player, zeno_command command)
{
    return queue_from(game, player, ZENO_GAME_NOBODY, command);
}

static zeno_vector narrowed(zeno_game_xyz xyz)
{
    return (zeno_vector){(float)xyz.x, (float)xyz.y, (float)xyz.z};
}

/* For a bad argument, these two give a number that no command takes. */
static uint8_t index_of(uint32_t index)
{
    return index < UINT8_MAX ? (uint8_t)index : UINT8_MAX;
}

static int32_t kind_of(zeno_game *game, const zeno_kind_list *list, const char *name)
{
    return name != NULL ? zeno_kind_find(list, &zeno_world_of(game)->rules, name) : -1;
}

static bool damage(zeno_game *game, uint32_t player, int32_t amount, uint32_t source)
{
    return queue_from(game, player, source, (zeno_command){ZENO_COMMAND_DAMAGE, .number = amount});
}

static bool heal(zeno_game *game, uint32_t player, int32_t amount)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_HEAL, .number = amount});
}

static bool kill_player(zeno_game *game, uint32_t player, uint32_t source)
{
    return queue_from(game, player, source, (zeno_command){.type = ZENO_COMMAND_KILL});
}

static bool knock_back(zeno_game *game, uint32_t player, zeno_game_xyz impulse, double seconds, uint32_t source)
{
    zeno_command command = {ZENO_COMMAND_KNOCK_BACK, .vector = narrowed(impulse), .amount = (float)seconds};
    return queue_from(game, player, source, command);
}

static bool stun(zeno_game *game, uint32_t player, double seconds)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_STUN, .amount = (float)seconds});
}

static bool teleport(zeno_game *game, uint32_t player, zeno_game_xyz position, zeno_game_xyz velocity)
{
    zeno_position place = zeno_position_of_game_xyz(position);
    return queue(game, player, (zeno_command){ZENO_COMMAND_TELEPORT, .position = place, .vector = narrowed(velocity)});
}

static bool fire(zeno_game *game, const zeno_game_shot *shot)
{
    const zeno_world *world = zeno_world_of(game);
    int32_t kind = shot != NULL ? kind_of(game, ZENO_ARROW_LIST, shot->arrow) : -1;
    if (kind < 0)
        return refuse(game, UNSOUND);
    zeno_command command = {ZENO_COMMAND_FIRE, .number = kind};
    if (shot->shooter == ZENO_GAME_NOBODY)
        command.vector = narrowed(shot->from);
    if (world->rules.arrows[kind].homing)
        return zeno_world_player(world, zeno_player_id_of(shot->target_player)) != NULL
                   ? queue_from(game, shot->shooter, shot->target_player, command)
                   : refuse(game, ABSENT);
    command.position = zeno_position_of_game_xyz(shot->target);
    return queue(game, shot->shooter, command);
}

static bool spawn(zeno_game *game, uint32_t player, zeno_game_xyz position, double yaw_degrees)
{
    zeno_command command = {ZENO_COMMAND_RESPAWN, .player = zeno_player_id_of(player), .source = ZENO_NO_PLAYER,
                            .position = zeno_position_of_game_xyz(position), .amount = (float)fmod(yaw_degrees, 360.0)};
    if (zeno_fair_play_hold_spawn(&zeno_runner_of(game)->fair_play, &command))
        return true;
    if (!queue(game, player, command))
        return false;
    zeno_neighbours_expect(&zeno_runner_of(game)->neighbours, (zeno_player_id)player, command.position);
    return true;
}

static bool start_time_effect(zeno_game *game, const char *skill, uint32_t caster)
{
    const zeno_rules *rules = &zeno_world_of(game)->rules;
    int32_t kind = kind_of(game, ZENO_SKILL_LIST, skill);
    if ((uint32_t)kind < rules->skill_count && rules->skills[kind].radius > 0.0f && caster == ZENO_GAME_NOBODY)
        return zeno_game_refuse(game, "start_time_effect: a skill with a radius needs a caster; see add_entity");
    return queue(game, caster, (zeno_command){ZENO_COMMAND_TIME_EFFECT, .number = kind});
}

static bool set_speed(zeno_game *game, uint32_t player, double factor)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_SET_SPEED, .amount = (float)factor});
}

static bool set_team(zeno_game *game, uint32_t player, uint32_t team)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_SET_TEAM, .number = (int32_t)team});
}

static bool set_field(zeno_game *game, uint32_t player, uint32_t index, int32_t value)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_SET_FIELD, .index = index_of(index), .number = value});
}

static bool set_var(zeno_game *game, uint32_t player, uint32_t index, int32_t value)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_SET_VAR, .index = index_of(index), .number = value});
}

static bool set_field_audience(zeno_game *game, uint32_t player, uint32_t index, zeno_game_audience audience)
{
    _Static_assert((int)ZENO_GAME_TEAM == ZENO_AUDIENCE_TEAM && (int)ZENO_GAME_SELF == ZENO_AUDIENCE_SELF,
                   "the public header repeats these");
    return queue(game, player,
                 (zeno_command){ZENO_COMMAND_SET_AUDIENCE, .index = index_of(index), .number = (int32_t)audience});
}

static bool set_match_field(zeno_game *game, uint32_t index, int32_t value)
{
    zeno_command command = {ZENO_COMMAND_SET_MATCH_FIELD, .index = index_of(index), .number = value};
    return queue(game, ZENO_GAME_NOBODY, command);
}

static bool set_score(zeno_game *game, uint32_t player, int32_t score)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_SET_SCORE, .number = score});
}

static bool add_score(zeno_game *game, uint32_t player, int32_t points)
{
    return queue(game, player, (zeno_command){ZENO_COMMAND_ADD_SCORE, .number = points});
}

static bool clear_arrows(zeno_game *game)
{
    return queue(game, ZENO_GAME_NOBODY, (zeno_command){.type = ZENO_COMMAND_CLEAR_ARROWS});
}

static bool restart_round(zeno_game *game)
{
    return queue(game, ZENO_GAME_NOBODY, (zeno_command){.type = ZENO_COMMAND_NEW_ROUND});
}

void zeno_game_offer_actions(zeno_game *game)
{
    game->damage = damage;
    game->heal = heal;
    game->kill = kill_player;
    game->knock_back = knock_back;
    game->stun = stun;
    game->teleport = teleport;
    game->fire = fire;
    game->spawn = spawn;
    game->start_time_effect = start_time_effect;
    game->set_speed = set_speed;
    game->set_team = set_team;
    game->set_field = set_field;
    game->set_match_field = set_match_field;
    game->set_var = set_var;
    game->set_field_audience = set_field_audience;
    game->set_score = set_score;
    game->add_score = add_score;
    game->clear_arrows = clear_arrows;
    game->restart_round = restart_round;
}
