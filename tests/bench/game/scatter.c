/* The free-for-all on the benchmarks' terrain, with 4,000 entities of which 400 change each second. One in ten is
 * predicted. A change moves an entity, sets a field, or turns it off or on. */
#include "base/random.h"
#include "mode/free_for_all.h"

enum {
    ENTITIES = 4000,
    CHANGES_PER_SECOND = 400,
};

static uint32_t ids[ENTITIES];
static zeno_random dice = {1};

static void *create(zeno_game *game)
{
    for (uint32_t i = 0; i < ENTITIES; i++) {
        zeno_game_place place;
        game->get_spawn(game, i, &place);
        zeno_entity entity = zeno_entity_default();
        entity.kind = 100;
        entity.predicted = i % 10 == 0;
        entity.position = (zeno_vec3){place.position.x, place.position.y + 0.5, place.position.z};
        ids[i] = game->add_entity(game, &entity);
    }
    return zeno_free_for_all()->create(game);
}

static void touch(void *state, zeno_game *game, uint32_t player, uint32_t entity, bool is_new)
{
    (void)state;
    (void)entity;
    if (is_new)
        game->heal(game, player, 1);
}

static void tick(void *state, zeno_game *game)
{
    zeno_game_info info = game->get_info(game);
    int64_t due =
        (info.tick + 1) * CHANGES_PER_SECOND / info.tick_rate - info.tick * CHANGES_PER_SECOND / info.tick_rate;
    for (; due > 0; due--) {
        zeno_entity entity = {.size = sizeof entity};
        game->get_entity(game, ids[zeno_random_below(&dice, ENTITIES)], &entity);
        uint32_t change = zeno_random_below(&dice, 3);
        entity.position.x += change == 0 ? zeno_random_between(&dice, -1, 1) : 0;
        entity.fields[0] += change == 1;
        entity.disabled ^= change == 2;
        game->change_entity(game, &entity, 0);
    }
    zeno_free_for_all()->tick(state, game);
}

const zeno_mode *zeno_mode_entry(void)
{
    static zeno_mode mode;
    mode = *zeno_free_for_all();
    mode.create = create;
    mode.touch = touch;
    mode.tick = tick;
    return &mode;
}
