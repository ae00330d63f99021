/* The gun hits at once, where the shooter saw their target. An arrow is a grenade, which bursts on what it meets. */
#include "match.h"

static const double GUN_METRES = 60, BULLET_RADIUS = 0.12;
static const double SPLASH_METRES = 4, SPLASH_DAMAGE = 50, SPLASH_SPEED = 7;

/* Returns false for a player who has only just spawned. */
static bool hurt(zeno_game *game, uint32_t victim, double damage, uint32_t attacker)
{
    zeno_game_player_details details = details_of(game, victim);
    return !details.is_protected &&
           game->damage(game, victim, (int32_t)ceil(damage * (double)CLASSES[details.vars[CLASS]].frailty), attacker);
}

/* Looks for the attacker's enemies, as far as the map lets it. */
static zeno_game_query attack_from(const match_state *match, uint32_t attacker, zeno_game_xyz from, double radius)
{
    zeno_game_query query = zeno_game_default_query();
    query.from = from;
    query.radius = radius;
    query.ignored_team = attacker != ZENO_GAME_NOBODY ? match->members[attacker].team : NO_TEAM;
    return query;
}

void on_action(void *state, zeno_game *game, const zeno_game_action *action)
{
    if (action->action != SHOT)
        return;
    zeno_game_query bullet = attack_from(state, action->player, action->position, BULLET_RADIUS);
    bullet.to = along(action->position, action->direction, GUN_METRES);
    bullet.as_seen_by = action->player;
    zeno_game_contact contact = {.size = sizeof contact};
    if (game->sweep(game, &bullet, &contact) && contact.player != ZENO_GAME_NOBODY)
        hurt(game, contact.player, CLASSES[details_of(game, action->player).vars[CLASS]].damage, action->player);
}

static void burst(const match_state *match, zeno_game *game, uint32_t shooter, zeno_game_xyz center)
{
    zeno_game_query blast = attack_from(match, shooter, center, SPLASH_METRES);
    zeno_game_contact victims[16] = {{.size = sizeof *victims}};
    size_t count = game->overlap(game, &blast, victims, sizeof victims / sizeof *victims);
    for (size_t i = 0; i < count; i++) {
        double strength = 1 - victims[i].distance / SPLASH_METRES;
        zeno_game_xyz shove = along((zeno_game_xyz){0, 4 * strength, 0}, victims[i].normal, -SPLASH_SPEED * strength);
        if (hurt(game, victims[i].player, SPLASH_DAMAGE * strength, shooter))
            game->knock_back(game, victims[i].player, shove, 0.25, shooter);
    }
}

void on_impact(void *state, zeno_game *game, const zeno_game_impact *impact)
{
    burst(state, game, impact->shooter, impact->position);
}

bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    burst(state, game, hit->shooter, hit->position);
    return true;
}
