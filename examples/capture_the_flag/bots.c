/* The server's own players. They have only the inputs that a person has. Every third of a team defends, as a heavy. */
#include "match.h"

#include <stdlib.h>

static const double SIGHT_METRES = 24, AIM_ERROR_METRES = 1.1, TURN_DEGREES_PER_SECOND = 360;
static const double DEGREES = 57.29577951308232; /* in a radian */
static const uint32_t THOUGHTS_PER_SECOND = 5;

/* From -1 to 1. A mode need not be deterministic. */
static double whim(void)
{
    return rand() * 2.0 / RAND_MAX - 1; /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
}

static bool is_defender(uint32_t player)
{
    return player / 2 % 3 == 2;
}

static zeno_game_xyz choose_goal(match_state *match, zeno_game *game, uint32_t player, zeno_game_xyz at)
{
    bot *mind = &match->members[player].bot;
    const waypoints *graph = &match->waypoints;
    uint32_t side = match->members[player].team;
    zeno_entity ours = flag_of(match, game, side), theirs = flag_of(match, game, enemy_of(side));
    zeno_game_xyz home = match->teams[side].base;
    bool carries = theirs.carrier == player, is_taken = theirs.carrier != ZENO_NO_CARRIER;
    bool would_chase =
        carries ? match->teams[side].size == 1 : is_defender(player) || is_taken || distance(at, foot_of(&ours)) < 15;
    if (would_chase && !is_home(match, game, side))
        return foot_of(&ours);
    if (!carries && is_defender(player))
        return (zeno_game_xyz){home.x + 3 * whim(), home.y, home.z + 3 * whim()};

    /* A far goal is reached by way of the bot's route, and near a base it picks another for the way back. */
    zeno_game_xyz goal = carries ? home : foot_of(&theirs);
    if (graph->route_count == 0)
        return goal;
    if (fmin(distance(at, home), distance(at, match->teams[enemy_of(side)].base)) < 10)
        mind->route = (uint32_t)(500 + 500 * whim()) % graph->route_count;
    zeno_game_xyz crossing = graph->places[graph->routes[mind->route]];
    return distance(at, goal) > distance(crossing, goal) + 3 ? crossing : goal;
}

/* It aims at where the nearest enemy in sight is now, so a target who keeps moving is often missed. */
static void think(match_state *match, zeno_game *game, uint32_t player, const zeno_game_player *self,
                  zeno_game_xyz chest, zeno_game_input *input)
{
    bot *mind = &match->members[player].bot;
    if (self->grounded)
        mind->heading =
            next_stop(&match->waypoints, game, self->position, choose_goal(match, game, player, self->position));

    zeno_game_query sight = zeno_game_default_query();
    sight.from = chest;
    sight.radius = SIGHT_METRES;
    sight.ignored_team = self->team;
    zeno_game_contact enemy = {.size = sizeof enemy};
    mind->has_enemy = game->overlap(game, &sight, &enemy, 1) > 0;
    mind->aim = mind->has_enemy ? along(enemy.position, (zeno_game_xyz){whim(), whim(), whim()}, AIM_ERROR_METRES)
                                : raised(mind->heading, 1.2);

    if (mind->has_enemy && enemy.distance > 6 && whim() > 0.85) {
        input->arrow = "lob";
        input->target = raised(mind->aim, -1.5);
    }
    input->jump = whim() > (hypot(self->velocity.x, self->velocity.z) < 1 ? 0.5 : 0.95);
    if (self->grounded && distance(self->position, mind->heading) > 8 && whim() > 0.7)
        input->buttons |= DASH;
}

static bool is_blocked(zeno_game *game, zeno_game_xyz feet, zeno_game_xyz direction, double height)
{
    return !is_clear(game, raised(feet, height), along(raised(feet, height), direction, 0.85), 0);
}

/* It jumps over what is low, and ducks under what is high. */
static void walk(const bot *mind, zeno_game *game, zeno_game_xyz at, zeno_game_input *input)
{
    double x = mind->heading.x - at.x, z = mind->heading.z - at.z, length = fmax(hypot(x, z), 1);
    input->move = (zeno_game_xyz){x / length, 0, z / length};
    input->run = true;
    if (is_blocked(game, at, input->move, 1.1))
        return;
    input->jump |= is_blocked(game, at, input->move, 0.3);
    input->buttons |= is_blocked(game, at, input->move, 1.6) ? CROUCH : 0;
}

static void aim(const bot *mind, double yaw, double most_turn, zeno_game_xyz chest, zeno_game_input *input)
{
    zeno_game_xyz to = along(mind->aim, chest, -1);
    double turn = remainder(atan2(-to.x, -to.z) * DEGREES - yaw, 360);
    input->yaw_degrees = yaw + fmax(-most_turn, fmin(turn, most_turn));
    input->pitch_degrees = atan2(to.y, hypot(to.x, to.z)) * DEGREES;
    if (mind->has_enemy && fabs(turn) < most_turn)
        input->buttons |= FIRE;
}

void on_bot(void *state, zeno_game *game, uint32_t player, zeno_game_input *input)
{
    match_state *match = state;
    zeno_game_info info = game->get_info(game);
    zeno_game_player self;
    zeno_game_player_details details = {.size = sizeof details};
    *input = (zeno_game_input){.target_player = ZENO_GAME_NOBODY};
    if (!game->get_player(game, player, &self) || !self.alive || !game->get_details(game, player, &details))
        return;
    if ((info.tick + player) % (info.tick_rate / THOUGHTS_PER_SECOND) == 0)
        think(match, game, player, &self, details.chest, input);
    walk(&match->members[player].bot, game, self.position, input);
    aim(&match->members[player].bot, self.yaw_degrees, TURN_DEGREES_PER_SECOND / info.tick_rate, details.chest, input);
    if (is_defender(player) != (details.vars[CLASS] == HEAVY) && !(details.held & CHANGE_CLASS))
        input->buttons |= CHANGE_CLASS;
}
