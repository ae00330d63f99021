/* Entities: the things of a game that are not players, such as flags, jump pads, lifts and time bubbles. The map places
 * them or the mode makes them. Modes, clients and recordings all describe one with this struct. Units and axes are
 * those of mode.h.
 */
#ifndef ZENO_ENTITY_H
#define ZENO_ENTITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ZENO_NO_ENTITY 0u
#define ZENO_NO_MARKER UINT32_MAX
#define ZENO_NO_CARRIER UINT32_MAX
#define ZENO_NO_CASTER UINT32_MAX
#define ZENO_FOR_EVER 1e9 /* seconds */
#define ZENO_MOST_ENTITIES 8192
#define ZENO_MOST_BUBBLES 256
#define ZENO_MOST_PATH_POINTS 8
#define ZENO_ENTITY_FIELDS 4
#define ZENO_ENTITY_TEXT_CAPACITY 32 /* bytes of UTF-8, with the NUL */

typedef struct zeno_vec3 {
    double x, y, z;
} zeno_vec3;

typedef enum zeno_entity_shape {
    ZENO_SHAPE_SPHERE, /* its diameter is `extent.x` */
    ZENO_SHAPE_BOX,    /* upright, and turned by the yaw */
    ZENO_SHAPE_PART, /* one of the map's movers, always solid. Its position is its own origin, and its extent is given.
                      */
} zeno_entity_shape;

typedef struct zeno_entity {
    uint32_t size; /* sizeof(zeno_entity), set by the caller */
    uint32_t id;   /* an index and a generation, so the id of a removed entity names no later one */
    uint32_t kind; /* the game's own number, up to 65,535 */

    zeno_entity_shape shape;
    zeno_vec3 extent;   /* the whole width, height and depth, each up to 1,000 m */
    zeno_vec3 position; /* of its centre, within 100 km of the origin */
    double yaw_degrees;

    /* A player's id, or ZENO_NO_CARRIER. A carried entity moves and turns with its carrier: its centre is at `offset`
     * from their feet, where -z is ahead, and its position and yaw are ignored when it is set. It touches nobody. If
     * the carrier leaves the match, it stays where it was. */
    uint32_t carrier;
    zeno_vec3 offset;

    /* These mean what the game says. The vector is at most 10,000 along each axis. */
    zeno_vec3 vector;
    int32_t fields[ZENO_ENTITY_FIELDS];

    bool predicted;   /* the step is told when its player touches it. Such an entity cannot be carried. */
    bool seen_by_all; /* sent to every client, and not only to those within the view distance */
    bool disabled;    /* it keeps its id, but is not drawn, touched or hit */

    uint32_t marker; /* the map's marker whose properties it has, or ZENO_NO_MARKER */
    uint32_t color;  /* 0xRRGGBB; this and the label are for the stock viewer and other tools */
    char name[ZENO_ENTITY_TEXT_CAPACITY];
    char label[ZENO_ENTITY_TEXT_CAPACITY];

    /* A solid box or part is a mover: it blocks, carries and pushes players, and stops arrows and rays. It is always
     * predicted, and is never touched. While it has a path, that gives its position and yaw, and they cannot be set. */
    bool solid;
    bool has_path;          /* to read */
    uint32_t part;          /* the index of a ZENO_SHAPE_PART among the map's parts */
    uint32_t open_to_teams; /* a bit for each team from 0 to 31 whose players pass through it */

    /* A sphere may be a bubble, in which time runs slower for players and arrows. It is always predicted, and is never
     * touched. It is removed when it has ended. Its times are real seconds from now. */
    bool bubble;
    bool caster_exempt;
    uint32_t caster;   /* a player's id, or ZENO_NO_CASTER */
    double time_scale; /* from 0 to 1 */
    double seconds_until_start;
    double seconds_until_end; /* or ZENO_FOR_EVER */
} zeno_entity;

/* A point of a mover's path. The mover goes straight from each point to the next. */
typedef struct zeno_path_point {
    double seconds; /* of game time from now; they rise from point to point */
    zeno_vec3 position;
    double yaw_degrees; /* may pass 360 */
    bool ease;          /* on the way here it starts and stops gently; otherwise it keeps a steady rate */
} zeno_path_point;

/* A grey sphere of 1 m at the origin. */
static inline zeno_entity zeno_entity_default(void)
{
    zeno_entity entity;
    memset(&entity, 0, sizeof entity);
    entity.size = sizeof entity;
    entity.extent.x = entity.extent.y = entity.extent.z = 1.0;
    entity.carrier = ZENO_NO_CARRIER;
    entity.marker = ZENO_NO_MARKER;
    entity.color = 0xB0B0B0;
    entity.caster = ZENO_NO_CASTER;
    entity.seconds_until_end = ZENO_FOR_EVER;
    return entity;
}

#endif
