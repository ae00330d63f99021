/* Runs a game mode against a world: tells it what happened, and applies the commands that it queues. */
#ifndef ZENO_MODE_REFEREE_H
#define ZENO_MODE_REFEREE_H

#include "formats/map.h"
#include "mode/mode.h"
#include "sim/world.h"

typedef struct zeno_referee zeno_referee;

/* The mode, the world and the map outlive the referee. Returns NULL when out of memory. */
zeno_referee *zeno_referee_create(const zeno_mode *mode, zeno_world *world, const zeno_map *map);
void zeno_referee_destroy(zeno_referee *referee);

/* Call the first after zeno_world_add_player and the second before zeno_world_remove_player. They only queue. */
void zeno_referee_join(zeno_referee *referee, zeno_player_id player);
void zeno_referee_leave(zeno_referee *referee, zeno_player_id player);

/* Call once after each zeno_world_step. When it returns, every queued command has been applied. */
void zeno_referee_judge(zeno_referee *referee);

#endif
