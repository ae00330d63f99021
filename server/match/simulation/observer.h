/* Hears of everything that changes a match's world, in order: enough to make the same world again. */
#ifndef ZENO_MATCH_OBSERVER_H
#define ZENO_MATCH_OBSERVER_H

#include "map/map.h"
#include "sim/world/world.h"

/* Any callback may be NULL. None may keep a pointer, or call back into the match. */
typedef struct zeno_observer {
    void *context;

    /* A new world, with nobody in it: at the start, and at each change of map. */
    void (*began)(void *context, const zeno_world *world, const zeno_map *map);

    /* Just after the player was added to the world, or removed from it. */
    void (*joined)(void *context, zeno_player_id id, const char *name);
    void (*left)(void *context, zeno_player_id id);

    /* They hold from the next step. */
    void (*rules_changed)(void *context, const zeno_rules *rules);

    /* Just before the world's step, when the mode has done all that it does before it. */
    void (*stepping)(void *context, const zeno_world *world);

    /* A status text was set, for one player or with ZENO_NO_PLAYER for the match. */
    void (*status)(void *context, zeno_player_id to, const char *text);

    /* A line of chat went to everybody. `from` is ZENO_NO_PLAYER for the game's own voice. */
    void (*said)(void *context, zeno_player_id from, const char *name, const char *text);

    /* The tick is over. The world lists its events and its applied commands; `inputs` is by id. */
    void (*stepped)(void *context, const zeno_world *world, const zeno_input *inputs);
} zeno_observer;

#define ZENO_NOTIFY(observer, callback, ...)                        \
    do {                                                            \
        if ((observer)->callback != NULL)                           \
            (observer)->callback((observer)->context, __VA_ARGS__); \
    } while (false)

#endif
