/* Gives each player who joins the score EDITION, plus the `bonus` of its config. */
#include <stdlib.h>
#include <string.h>
#include <zeno/mode.h>

int shared_number(void); /* for an EDITION that comes from neighbour.c */

static void *create(zeno_game *game)
{
    int32_t *score = malloc(sizeof *score);
    if (score != NULL)
        *score = EDITION + (int32_t)game->config_number(game, "bonus", 0, 0, 1000);
    zeno_entity marker = zeno_entity_default();
    marker.kind = 7;
    marker.position = (zeno_vec3){1, 2.5, -3};
    marker.color = 0x102030;
    strcpy(marker.name, "flag");
    strcpy(marker.label, "<i>Red</i>");
    game->add_entity(game, &marker);
    game->set_status(game, ZENO_GAME_EVERYBODY, "Round \"1\"");
    return score;
}

static void join(void *state, zeno_game *game, uint32_t player)
{
    zeno_game_place place;
    game->get_spawn(game, 0, &place);
    game->spawn(game, player, place.position, 0);
    game->add_score(game, player, *(int32_t *)state);
    game->log(game, "fuel is %g", game->get_rule(game, "rules.step.fuel"));
}

/* Runs the library's code on every tick. */
static void tick(void *state, zeno_game *game)
{
    (void)state;
    (void)game;
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode mode = {ZENO_MODE_VERSION, "scores",     .create = create,
                                   .destroy = free,   .join = join, .tick = tick};
    return &mode;
}
