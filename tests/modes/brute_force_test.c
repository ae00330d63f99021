/* `sweep` and `overlap` in a seeded crowd, against the distance to every shape worked out one by one. */
#include "modes/sandbox.h"

#include "base/random.h"

enum {
    ENTITIES = 150,
    SHAPES = SANDBOX_PLAYERS + ENTITIES,
    QUERIES = 1500,
};

static const double SLACK = 0.002;

/* A box with rounded edges, which a sphere and a capsule are too. */
typedef struct shape {
    uint32_t player, entity, team;
    bool is_tangible;
    zeno_game_xyz centre, half;
    double yaw_radians, rounding;
} shape;

static shape shapes[SHAPES];
static zeno_random dice = {15};

static double between(double least, double most)
{
    return zeno_random_between(&dice, least, most);
}

static zeno_game_xyz draw_place(void)
{
    double x = between(-25, 25);
    double y = between(0, 4);
    return XYZ(x, y, between(-25, 25));
}

static shape add_player(uint32_t id)
{
    int32_t radius = 20 + (int32_t)zeno_random_below(&dice, 60);
    int32_t height = 2 * radius + 20 + (int32_t)zeno_random_below(&dice, 150);
    zeno_game_xyz feet = draw_place();
    sandbox_join(id, XYZ(feet.x, 0, feet.z));
    cr_assert(game->set_team(game, id, id % 3));
    sandbox_resize(id, height, radius);
    cr_assert(id % 7 != 0 || game->kill(game, id, NOBODY));
    sandbox_run(30);
    feet = sandbox_player(id).position;
    return (shape){id,
                   ZENO_NO_ENTITY,
                   id % 3,
                   id % 7 != 0,
                   {feet.x, feet.y + height / 200.0, feet.z},
                   {0, height / 200.0 - radius / 100.0, 0},
                   0,
                   radius / 100.0};
}

static shape add_entity(uint32_t number)
{
    zeno_entity entity = zeno_entity_default();
    zeno_game_xyz centre = draw_place();
    double most = number % 25 < 2 ? 10 : 3;
    entity.position = (zeno_vec3){centre.x, centre.y, centre.z};
    entity.shape = number % 2 == 0 ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE;
    entity.extent.x = between(0.1, most);
    entity.extent.y = between(0.1, most);
    entity.extent.z = between(0.1, most);
    entity.yaw_degrees = between(-400, 400);
    entity.disabled = number % 11 == 0;
    entity.carrier = number % 13 == 0 ? 1 : ZENO_NO_CARRIER;
    shape made = {.player = NOBODY,
                  .entity = game->add_entity(game, &entity),
                  .centre = centre,
                  .is_tangible = !entity.disabled && entity.carrier == ZENO_NO_CARRIER,
                  .yaw_radians = entity.yaw_degrees * acos(-1) / 180};
    if (entity.shape == ZENO_SHAPE_BOX)
        made.half = XYZ(entity.extent.x / 2, entity.extent.y / 2, entity.extent.z / 2);
    else
        made.rounding = entity.extent.x / 2;
    return made;
}

static void open_crowd(void)
{
    sandbox_prepare();
    sandbox_open(NULL, 0);
    for (uint32_t i = 0; i < SHAPES; i++)
        shapes[i] = i < SANDBOX_PLAYERS ? add_player(i) : add_entity(i);
    sandbox_expect(0, "");
}

TestSuite(brute_force, .init = open_crowd, .fini = sandbox_close);

static zeno_game_query draw_query(int number)
{
    zeno_game_query query = zeno_game_default_query();
    query.from = draw_place();
    query.to = draw_place();
    query.radius = number % 4 == 0 ? 0 : between(0, 2);
    query.targets = number % 3 == 0   ? ZENO_GAME_PLAYERS
                    : number % 3 == 1 ? ZENO_GAME_ENTITIES
                                      : ZENO_GAME_PLAYERS | ZENO_GAME_ENTITIES;
    query.ignored_player = zeno_random_below(&dice, SANDBOX_PLAYERS);
    query.ignored_team = zeno_random_below(&dice, 3);
    return query;
}

/* Infinite for a shape that the query leaves out. */
static double distance_to(const shape *it, const zeno_game_query *query, zeno_game_xyz point)
{
    if (!it->is_tangible || !(query->targets & (it->player != NOBODY ? ZENO_GAME_PLAYERS : ZENO_GAME_ENTITIES)) ||
        it->player == query->ignored_player || (it->team != 0 && it->team == query->ignored_team))
        return (double)INFINITY;
    zeno_game_xyz offset = {point.x - it->centre.x, point.y - it->centre.y, point.z - it->centre.z};
    double x = fmax(fabs(offset.x * cos(it->yaw_radians) - offset.z * sin(it->yaw_radians)) - it->half.x, 0);
    double y = fmax(fabs(offset.y) - it->half.y, 0);
    double z = fmax(fabs(offset.x * sin(it->yaw_radians) + offset.z * cos(it->yaw_radians)) - it->half.z, 0);
    return fmax(sqrt(x * x + y * y + z * z) - it->rounding, 0);
}

static const shape *shape_of(const zeno_game_contact *contact)
{
    const shape *it = shapes;
    while (it < shapes + SHAPES - 1 && (it->player != contact->player || it->entity != contact->entity))
        it++;
    return it;
}

static zeno_game_xyz moved(zeno_game_xyz point, zeno_game_xyz way, double share)
{
    return XYZ(point.x + way.x * share, point.y + way.y * share, point.z + way.z * share);
}

/* Steps by the room that there is, and gives the first distance at which the sphere is into some shape. */
static double march(const zeno_game_query *query, zeno_game_xyz way, double length)
{
    for (double along = 0; along <= length;) {
        double nearest = (double)INFINITY;
        for (const shape *it = shapes; it < shapes + SHAPES; it++)
            nearest = fmin(nearest, distance_to(it, query, moved(query->from, way, along / length)));
        if (nearest <= fmax(query->radius - SLACK, 0))
            return along;
        along += fmax(nearest - query->radius, SLACK);
    }
    return (double)INFINITY;
}

Test(brute_force, a_sweep_stops_at_the_first_shape_that_it_touches)
{
    int players = 0, entities = 0, misses = 0;
    for (int number = 0; number < QUERIES; number++) {
        zeno_game_query query = draw_query(number);
        zeno_game_xyz way = moved(query.to, query.from, -1);
        double length = sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
        zeno_game_contact contact = {.size = sizeof contact};
        bool met = game->sweep(game, &query, &contact);
        cr_assert_leq(met ? contact.distance : (double)INFINITY, march(&query, way, length) + SLACK, "query %d",
                      number);
        players += contact.player != NOBODY;
        entities += contact.entity != ZENO_NO_ENTITY;
        misses += !met;
        if (!met)
            continue;
        zeno_game_xyz stop = moved(query.from, way, contact.distance / length);
        cr_assert_lt(fabs(stop.x - contact.position.x) + fabs(stop.y - contact.position.y) +
                         fabs(stop.z - contact.position.z),
                     SLACK);
        double gap = distance_to(shape_of(&contact), &query, stop) - query.radius;
        cr_assert_leq(gap, SLACK, "query %d stops %g m short", number, gap);
        if (contact.distance > 0)
            cr_assert_float_eq(distance_to(shape_of(&contact), &query, moved(stop, contact.normal, 1)),
                               query.radius + 1, SLACK, "query %d has the wrong normal", number);
    }
    cr_assert(players > 100 && entities > 100 && misses > 100, "%d, %d and %d", players, entities, misses);
}

Test(brute_force, an_overlap_lists_every_shape_in_reach_nearest_first)
{
    size_t total = 0;
    for (int number = 0; number < QUERIES; number++) {
        zeno_game_query query = draw_query(number);
        query.radius *= 5;
        zeno_game_contact all[SHAPES] = {{.size = sizeof *all}}, nearest[2] = {{.size = sizeof *all}};
        size_t count = game->overlap(game, &query, all, SHAPES);
        bool is_listed[SHAPES] = {false};
        for (size_t i = 0; i < count; i++) {
            const shape *it = shape_of(&all[i]);
            if (is_listed[it - shapes] || fabs(all[i].distance - distance_to(it, &query, query.from)) > SLACK ||
                all[i].distance > (i + 1 < count ? all[i + 1].distance : query.radius + SLACK))
                cr_assert_fail("query %d has a wrong contact %zu", number, i);
            is_listed[it - shapes] = true;
        }
        for (int i = 0; i < SHAPES; i++)
            if (!is_listed[i] && distance_to(&shapes[i], &query, query.from) <= fmax(query.radius - SLACK, 0))
                cr_assert_fail("query %d leaves out shape %d", number, i);
        size_t few = game->overlap(game, &query, nearest, 2);
        cr_assert(few == (count < 2 ? count : 2) && (few < 2 || nearest[1].distance == all[1].distance));
        total += count;
    }
    cr_assert_gt(total, QUERIES);
}
