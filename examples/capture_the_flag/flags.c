/* A flag is an entity that is at home, carried or dropped. */
#include "match.h"

#include <stdio.h>

static const double RETURN_SECONDS = 15;

bool find_flag(team *owner, zeno_game *game, const char *name)
{
    owner->flag = zeno_entity_default();
    bool found = game->get_entity(game, game->find_entity(game, name), &owner->flag);
    owner->base = foot_of(&owner->flag);
    return found;
}

zeno_entity flag_of(const match_state *match, zeno_game *game, uint32_t owner)
{
    zeno_entity flag = zeno_entity_default();
    game->get_entity(game, match->teams[owner].flag.id, &flag);
    return flag;
}

bool is_home(const match_state *match, zeno_game *game, uint32_t owner)
{
    return match->teams[owner].return_time == 0 && flag_of(match, game, owner).carrier == ZENO_NO_CARRIER;
}

static void announce(match_state *match, zeno_game *game, uint32_t player, const char *deed, uint32_t owner)
{
    zeno_game_player who;
    char text[ZENO_GAME_MOST_TEXT_BYTES];
    game->get_player(game, player, &who);
    snprintf(text, sizeof text, "%s %s the %s flag", who.name, deed, match->teams[owner].name);
    game->say(game, ZENO_GAME_NOBODY, ZENO_GAME_EVERYBODY, text);
}

void return_flag(match_state *match, zeno_game *game, uint32_t owner)
{
    match->teams[owner].return_time = 0;
    game->change_entity(game, &match->teams[owner].flag, 0);
}

/* It falls to the ground under its carrier. With no ground there, it goes home. */
void drop_flag(match_state *match, zeno_game *game, uint32_t player)
{
    uint32_t owner = enemy_of(match->members[player].team);
    zeno_entity flag = flag_of(match, game, owner);
    if (flag.carrier != player)
        return;
    announce(match, game, player, "dropped", owner);

    zeno_game_player carrier;
    game->get_player(game, player, &carrier);
    zeno_game_contact ground = {.size = sizeof ground};
    zeno_game_query fall = zeno_game_default_query();
    fall.from = raised(carrier.position, 0.5);
    fall.to = raised(carrier.position, -50);
    fall.radius = 0.31; /* so that it lands where a bot can walk, and not hard against a wall */
    fall.targets = ZENO_GAME_MAP;
    if (!game->sweep(game, &fall, &ground)) {
        return_flag(match, game, owner);
        return;
    }
    flag.carrier = ZENO_NO_CARRIER;
    flag.position =
        (zeno_vec3){ground.position.x, ground.position.y - fall.radius + flag.extent.y / 2, ground.position.z};
    game->change_entity(game, &flag, 0);
    match->teams[owner].return_time = game->get_info(game).time + game->duration(game, RETURN_SECONDS);
}

void touch_flag(match_state *match, zeno_game *game, uint32_t player, uint32_t owner)
{
    if (owner == enemy_of(match->members[player].team)) {
        zeno_entity flag = flag_of(match, game, owner);
        flag.carrier = player;
        flag.offset = (zeno_vec3){0, 2.9, 0.3};
        game->change_entity(game, &flag, 0);
        match->teams[owner].return_time = 0;
        announce(match, game, player, "took", owner);
    } else if (owner == match->members[player].team && !is_home(match, game, owner)) {
        return_flag(match, game, owner);
        game->add_score(game, player, 2);
        announce(match, game, player, "returned", owner);
    }
}

/* A team captures only while its own flag is at home. */
void touch_base(match_state *match, zeno_game *game, uint32_t player, uint32_t owner)
{
    if (owner != match->members[player].team || flag_of(match, game, enemy_of(owner)).carrier != player ||
        !is_home(match, game, owner))
        return;
    return_flag(match, game, enemy_of(owner));
    match->teams[owner].captures++;
    game->add_score(game, player, 5);
    announce(match, game, player, "captured", enemy_of(owner));
}
