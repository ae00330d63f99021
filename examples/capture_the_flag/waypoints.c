/* The ways that bots take. Each marker with the property "waypoint" is joined to those that can be walked to in a
 * straight line, and to the one that its "flies_to" names. "route" marks the choices for crossing the middle. */
#include "match.h"

#include <string.h>

/* A ball that clears a step, and fits the crawl-way. */
static const double BALL_HEIGHT = 0.7, BALL_RADIUS = 0.3;

bool is_clear(zeno_game *game, zeno_game_xyz from, zeno_game_xyz to, double radius)
{
    zeno_game_query query = zeno_game_default_query();
    query.from = from;
    query.to = to;
    query.radius = radius;
    query.targets = ZENO_GAME_MAP;
    return !game->sweep(game, &query, NULL);
}

/* Nothing is in the way, and halfway there is ground that is high enough to go on from. */
static bool can_walk(zeno_game *game, zeno_game_xyz from, zeno_game_xyz to)
{
    zeno_game_xyz middle = {(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2};
    zeno_game_xyz lowest = {middle.x, fmin(middle.y, to.y) - 0.3, middle.z};
    return is_clear(game, raised(from, BALL_HEIGHT), raised(to, BALL_HEIGHT), BALL_RADIUS) &&
           !is_clear(game, raised(middle, BALL_HEIGHT), lowest, 0);
}

void link_waypoints(waypoints *graph, zeno_game *game)
{
    const char *names[MOST_WAYPOINTS], *landings[MOST_WAYPOINTS];
    uint32_t count = 0;
    zeno_game_place marker;
    for (uint32_t index = 0; count < MOST_WAYPOINTS && game->get_marker(game, index, &marker); index++) {
        if (game->get_property(game, index, "waypoint") == NULL)
            continue;
        if (game->get_property(game, index, "route") != NULL)
            graph->routes[graph->route_count++] = count;
        names[count] = marker.name;
        landings[count] = game->get_property(game, index, "flies_to");
        graph->places[count++] = marker.position;
    }
    graph->count = count;

    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++) {
            bool is_pad = landings[a] != NULL;
            bool is_linked =
                is_pad ? strcmp(landings[a], names[b]) == 0 : can_walk(game, graph->places[a], graph->places[b]);
            double metres = distance(graph->places[a], graph->places[b]) * (is_pad ? 0.5 : 1);
            graph->metres[a][b] = is_linked || a == b ? metres : HUGE_VAL;
        }
    }
    for (uint32_t via = 0; via < count; via++)
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = 0; b < count; b++)
                graph->metres[a][b] = fmin(graph->metres[a][b], graph->metres[a][via] + graph->metres[via][b]);
}

/* The first leg counts for a little less, so a bot leaves a waypoint as soon as it can walk to the next. */
zeno_game_xyz next_stop(const waypoints *graph, zeno_game *game, zeno_game_xyz from, zeno_game_xyz goal)
{
    if (can_walk(game, from, goal))
        return goal;
    uint32_t last = 0;
    for (uint32_t i = 1; i < graph->count; i++)
        if (distance(graph->places[i], goal) < distance(graph->places[last], goal))
            last = i;
    zeno_game_xyz best = goal;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < graph->count; i++) {
        double metres = 0.9 * distance(from, graph->places[i]) + graph->metres[i][last];
        if (metres < least && can_walk(game, from, graph->places[i])) {
            least = metres;
            best = graph->places[i];
        }
    }
    return best;
}
