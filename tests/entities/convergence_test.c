/* Whatever a mode does to entities, and wherever players go, each client ends up with the server's entities. */
#include "entities/stage.h"

#include "base/random.h"

#include <stdio.h>

enum {
    PLAYERS = 3,
    SEEDS = 40,
};

static zeno_random dice;
static uint32_t changes_per_tick;
static uint32_t population;
static double field_metres;
static uint32_t ids[ZENO_MOST_ENTITIES];

static uint32_t roll(uint32_t limit)
{
    return (uint32_t)(zeno_random_next(&dice) % limit);
}

static double somewhere(void)
{
    return ((double)roll(10000) / 10000.0 - 0.5) * field_metres;
}

static void redescribe(zeno_entity *entity)
{
    entity->kind = 8 + roll(1000);
    entity->shape = roll(2) ? ZENO_SHAPE_BOX : ZENO_SHAPE_SPHERE;
    entity->extent = (zeno_vec3){roll(20) ? 1 + roll(4) : roll(90), 1 + roll(3), 1 + roll(3)};
    entity->predicted = roll(3) == 0;
    entity->carrier = !entity->predicted && roll(15) == 0 ? roll(PLAYERS) : ZENO_NO_CARRIER;
    entity->offset = (zeno_vec3){0, roll(3), 1};
    entity->seen_by_all = roll(20) == 0;
    entity->disabled = roll(10) == 0;
    entity->vector.y = roll(100);
    entity->color = roll(1 << 24);
    (void)snprintf(entity->label, sizeof entity->label, "%.*s", (int)roll(32), "a label as long as any can be..");
}

static void churn(void)
{
    zeno_game *game = stage.game;
    for (uint32_t i = 0; i < changes_per_tick; i++) {
        uint32_t *id = &ids[roll(population)];
        zeno_entity entity = zeno_entity_default();
        bool exists = game->get_entity(game, *id, &entity);
        uint32_t choice = roll(10);
        if (!exists) {
            entity = stage_entity_at(somewhere(), 1, somewhere());
            redescribe(&entity);
            *id = game->add_entity(game, &entity);
        } else if (choice == 0) {
            game->remove_entity(game, *id);
        } else {
            if (choice <= 2)
                redescribe(&entity);
            else if (choice == 3)
                entity.fields[roll(ZENO_ENTITY_FIELDS)] = (int32_t)zeno_random_next(&dice);
            else if (choice <= 5)
                entity.position = (zeno_vec3){somewhere(), 1, somewhere()};
            else
                entity.position.x += 0.5, entity.yaw_degrees = roll(360);
            game->change_entity(game, &entity, roll(6) > 0 ? 0.0 : roll(4) > 0 ? 0.3 : 1000.0);
        }
    }
}

/* Returns how many entities the client has. */
static uint32_t expect_the_servers_entities(const rig_player *player, zeno_xyz viewpoint, uint64_t seed)
{
    const zeno_world *world = player->rig->world;
    const zeno_entity_store *store = &player->client->entities;
    double view = (double)player->rig->options.settings.view_distance;
    uint32_t count = 0;
    for (uint32_t index = 0; index < ZENO_MOST_ENTITIES; index++) {
        const zeno_entity_slot *truth = &world->entities->slots[index];
        const zeno_entity_slot *held = store->places[index] != 0 ? &store->items[store->places[index] - 1].slot : NULL;
        bool is_held = held != NULL && held->present;
        zeno_entity entity = zeno_world_entity(world, &truth->state);
        double distance = stage_distance(entity.position, viewpoint);
        bool is_scheduled = truth->next_tick != ZENO_NEVER;
        bool is_due = truth->present && (entity.seen_by_all || distance < view - 3.0);
        bool is_allowed =
            truth->present && (entity.seen_by_all || is_scheduled || distance < 2.0 * view + 30.0 + entity.extent.x);
        bool is_right = is_held ? is_allowed && zeno_entity_state_equal(&held->state, &truth->state) &&
                                      held->next_tick == truth->next_tick &&
                                      (!is_scheduled || zeno_entity_state_equal(&held->next, &truth->next))
                                : !is_due;
        if (!is_right)
            cr_assert_fail("seed %d: client %u %s entity %u at %.1f m", (int)seed, rig_id(player),
                           is_held ? "has a wrong" : "lacks", index, distance);
        count += is_held;
    }
    return count;
}

static uint32_t play(uint64_t seed)
{
    dice.state = seed;
    rig_options options = stage_options();
    options.seed = seed;
    options.frame = seed % 4 == 0 ? ZENO_SECOND / 12 : ZENO_SECOND / 61;
    options.settings.snapshot_bytes = seed % 3 == 0 ? 200 : 600;
    population = seed % 6 == 1 ? 2500 : seed % 2 == 0 ? 12 : 300;
    changes_per_tick = seed % 6 == 1 ? 600 : 3;
    field_metres = population == 12 ? 120 : 300;
    stage.on_tick = churn;
    rig *rig = rig_create(&options);
    zeno_link_conditions link = {.latency_ms = 150, .jitter_ms = 40, .loss_percent = 15, .duplicate_percent = 2};
    for (int i = 0; i < PLAYERS; i++)
        rig_join(rig, link);
    rig_player *spectator = stage_spectate(rig, link);

    uint32_t held = 0;
    for (int round = 0; round < 3; round++) {
        stage.on_tick = churn;
        zeno_xyz viewpoint = {0};
        for (int move = 0; move < 12; move++) {
            viewpoint = (zeno_xyz){somewhere(), 2, somewhere()};
            zeno_client_set_viewpoint(spectator->client, viewpoint, ZENO_CLIENT_NOBODY);
            rig_place(&rig->players[roll(PLAYERS)], somewhere(), 0, somewhere());
            rig_walk(&rig->players[roll(PLAYERS)], (float)roll(3) - 1, (float)roll(3) - 1);
            rig_run(rig, 0.02 * (1 + roll(12)));
        }
        stage.on_tick = NULL;
        for (int i = 0; i < PLAYERS; i++)
            rig_walk(&rig->players[i], 0, 0);
        rig_run(rig, population > 1000 ? 12 : 7);
        for (int i = 0; i < PLAYERS; i++)
            held += expect_the_servers_entities(&rig->players[i], rig_self(&rig->players[i]).exact_position, seed);
        held += expect_the_servers_entities(spectator, viewpoint, seed);
    }
    for (int i = 0; i < PLAYERS; i++)
        cr_assert_eq(rig_corrections(&rig->players[i], ZENO_CORRECTION_UNEXPLAINED), 0);
    rig_destroy(rig);
    return held;
}

Test(convergence, every_client_ends_with_the_servers_entities_after_loss_and_churn)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        cr_assert_gt(play(seed), 12, "seed %d proves little", (int)seed);
}
