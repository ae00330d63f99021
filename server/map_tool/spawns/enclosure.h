/* Tells a level from its backdrop: in a yard, a street or a room there are walls on opposite sides of a player, and on
 * the ground around them there are not. */
#ifndef ZENO_MAP_TOOL_SPAWNS_ENCLOSURE_H
#define ZENO_MAP_TOOL_SPAWNS_ENCLOSURE_H

#include "map_tool/spawns/ground.h"

/* As seen from above. It is empty when `west` is above `east`. */
typedef struct zeno_rectangle {
    double west, east, north, south;
} zeno_rectangle;

typedef struct zeno_enclosure {
    double blocked_share; /* of the level directions */
    bool buried;          /* inside a solid, from where only the backs of triangles are seen */
    bool between_walls;
    zeno_rectangle span; /* from wall to wall */
} zeno_enclosure;

zeno_enclosure zeno_enclosure_at(const zeno_ground *ground, zeno_position feet);

/* Finds the rectangle around the ground that lies between walls. Returns whether most of the map is outside it. */
bool zeno_enclosure_find_level(const zeno_ground *ground, zeno_rectangle *level);

#endif
