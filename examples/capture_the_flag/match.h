/* The mode's state, which its four files share. Times are game time. */
#ifndef MATCH_H
#define MATCH_H

#include "game.h"

#include <zeno/mode.h>

#include <math.h>

enum {
    NO_TEAM,
    RED,
    BLUE,
    MOST_WAYPOINTS = 64,
};

typedef struct team {
    const char *name;
    zeno_entity flag; /* as the map placed it */
    zeno_game_xyz base;
    int64_t return_time; /* of a dropped flag; otherwise 0 */
    int captures, size;
} team;

typedef struct bot {
    zeno_game_xyz heading; /* the point that it walks at */
    zeno_game_xyz aim;
    uint32_t route; /* the waypoint by which it crosses the middle */
    bool has_enemy;
} bot;

typedef struct member {
    uint32_t team;
    int64_t spawn_time;
    bot bot;
} member;

typedef struct waypoints {
    uint32_t count, route_count;
    zeno_game_xyz places[MOST_WAYPOINTS];
    uint32_t routes[MOST_WAYPOINTS];
    double metres[MOST_WAYPOINTS][MOST_WAYPOINTS]; /* of the shortest way */
} waypoints;

typedef struct match_state {
    team teams[BLUE + 1];
    int captures_to_win;
    int64_t round_length, round_end;
    bool is_over; /* then `round_end` is when the next one starts */
    uint32_t next_spawn;
    waypoints waypoints;
    member members[]; /* by id */
} match_state;

/* flags.c */
bool find_flag(team *owner, zeno_game *game, const char *name);
zeno_entity flag_of(const match_state *match, zeno_game *game, uint32_t owner);
bool is_home(const match_state *match, zeno_game *game, uint32_t owner);
void return_flag(match_state *match, zeno_game *game, uint32_t owner);
void drop_flag(match_state *match, zeno_game *game, uint32_t player);
void touch_flag(match_state *match, zeno_game *game, uint32_t player, uint32_t owner);
void touch_base(match_state *match, zeno_game *game, uint32_t player, uint32_t owner);

/* weapons.c */
void on_action(void *state, zeno_game *game, const zeno_game_action *action);
void on_impact(void *state, zeno_game *game, const zeno_game_impact *impact);
bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit);

/* waypoints.c and bots.c */
void link_waypoints(waypoints *graph, zeno_game *game);
bool is_clear(zeno_game *game, zeno_game_xyz from, zeno_game_xyz to, double radius);
zeno_game_xyz next_stop(const waypoints *graph, zeno_game *game, zeno_game_xyz from, zeno_game_xyz goal);
void on_bot(void *state, zeno_game *game, uint32_t player, zeno_game_input *input);

static inline zeno_game_player_details details_of(zeno_game *game, uint32_t player)
{
    zeno_game_player_details details = {.size = sizeof details};
    game->get_details(game, player, &details);
    return details;
}

static inline uint32_t enemy_of(uint32_t side)
{
    return side == RED ? BLUE : RED;
}

static inline zeno_game_xyz along(zeno_game_xyz from, zeno_game_xyz direction, double length)
{
    return (zeno_game_xyz){from.x + direction.x * length, from.y + direction.y * length, from.z + direction.z * length};
}

static inline zeno_game_xyz raised(zeno_game_xyz point, double metres)
{
    return (zeno_game_xyz){point.x, point.y + metres, point.z};
}

static inline double distance(zeno_game_xyz a, zeno_game_xyz b)
{
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

/* The middle of an entity's underside. */
static inline zeno_game_xyz foot_of(const zeno_entity *entity)
{
    return (zeno_game_xyz){entity->position.x, entity->position.y - entity->extent.y / 2, entity->position.z};
}

#endif
