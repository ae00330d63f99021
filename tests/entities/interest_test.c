/* Which entities reach a client, how soon, and at what cost. */
#include "entities/stage.h"

static double bytes_per_second(rig_player *player, double seconds)
{
    uint64_t before = zeno_client_get_statistics(player->client).bytes_received;
    rig_run(player->rig, seconds);
    return (double)(zeno_client_get_statistics(player->client).bytes_received - before) / seconds;
}

Test(interest, a_client_has_what_is_in_view_what_reaches_into_it_and_what_all_see)
{
    rig *rig = stage_open();
    zeno_entity near = stage_entity_at(45, 1, 0);
    zeno_entity far = stage_entity_at(150, 1, 0);
    zeno_entity flag = stage_entity_at(-90000, 1, 0);
    zeno_entity zone = stage_entity_at(-300, 1, 0);
    flag.seen_by_all = true;
    zone.extent.x = 560;
    stage_add(&near), stage_add(&far), stage_add(&flag), stage_add(&zone);
    rig_run(rig, 0.1);
    rig_player *player = rig_join(rig, CLEAR_LINK);
    rig_run(rig, 0.2);
    cr_assert(stage_draws(player, near.id, NULL) && stage_draws(player, flag.id, NULL));
    cr_assert(stage_draws(player, zone.id, NULL));
    cr_assert_not(stage_draws(player, far.id, NULL));

    rig_place(player, 150, 0, 0);
    rig_run(rig, 0.2);
    cr_assert(stage_draws(player, far.id, NULL) && stage_draws(player, flag.id, NULL));
    cr_assert_eq(zeno_client_get_entities(player->client, NULL, 0), 2);
    rig_destroy(rig);
}

Test(interest, unchanged_entities_cost_no_bytes)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    rig_run(rig, 2);
    double without = bytes_per_second(player, 2);
    for (int i = 0; i < 500; i++) {
        zeno_entity entity = stage_entity_at(i % 40, 1, i % 23);
        stage_add(&entity);
    }
    rig_run(rig, 3);
    cr_assert_eq(zeno_client_get_entities(player->client, NULL, 0), 500);
    cr_assert_leq(bytes_per_second(player, 2), 1.03 * without);
    rig_destroy(rig);
}

static uint32_t marked_id;

static void add_marked_entity(void)
{
    zeno_entity entity = stage_entity_at(5, 1, 5);
    entity.kind = 100 + stage.game->get_info(stage.game).map_number;
    stage_add(&entity);
    marked_id = entity.id;
}

Test(interest, entities_outlast_a_resume_and_end_with_their_map)
{
    stage.on_create = add_marked_entity;
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    zeno_entity removed = stage_entity_at(1, 1, 9);
    zeno_entity left_behind = stage_entity_at(2, 1, 9);
    stage_add(&removed), stage_add(&left_behind);
    rig_run(rig, 1);
    rig_change_address(player, POOR_LINK);
    stage.game->remove_entity(stage.game, removed.id);
    rig_run(rig, 10);
    cr_assert_eq(zeno_client_get_statistics(player->client).resumes, 1);
    cr_assert(stage_draws(player, marked_id, NULL) && stage_draws(player, left_behind.id, NULL));
    cr_assert_not(stage_draws(player, removed.id, NULL));

    rig_change_map(rig, rig_floor_with(NULL, 0));
    rig_run(rig, 3);
    zeno_entity drawn;
    cr_assert(stage_draws(player, marked_id, &drawn));
    cr_assert_eq(drawn.kind, 101);
    cr_assert_eq(zeno_client_get_entities(player->client, NULL, 0), 1);
    rig_destroy(rig);
}

static zeno_entity pad_at(double x, double z)
{
    zeno_entity pad = stage_entity_at(x, 0, z);
    pad.kind = PAD;
    pad.predicted = true;
    pad.extent.x = 3;
    pad.vector.y = 6;
    return pad;
}

/* A lost input is corrected whatever the entities do, so it is not counted. */
static uint64_t corrections_by_entities(const rig_player *player)
{
    zeno_client_game_corrections corrections = {.size = sizeof corrections};
    zeno_client_get_game_corrections(player->client, &corrections);
    return corrections.entity + rig_corrections(player, ZENO_CORRECTION_UNEXPLAINED);
}

/* The pad comes from far out of view to under the player, again and again. */
static uint64_t corrections_with_notice(double seconds, int times)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    zeno_entity pad = pad_at(180, 180);
    stage_add(&pad);
    rig_run(rig, 2);
    for (int i = 0; i < times; i++) {
        pad.position = (zeno_vec3){0};
        stage_change(&pad, seconds);
        rig_run(rig, seconds + 0.1);
        cr_assert_gt(rig_on_server(player)->body.character.position.y, 0.1);
        pad.position = (zeno_vec3){180, 0, 180};
        stage_change(&pad, seconds);
        rig_run(rig, 3);
    }
    uint64_t corrections = corrections_by_entities(player);
    rig_destroy(rig);
    return corrections;
}

Test(interest, a_change_announced_half_a_second_ahead_corrects_nobody_on_a_poor_link)
{
    cr_assert_eq(corrections_with_notice(0.5, 200), 0);
    cr_assert_geq(corrections_with_notice(0.0, 10), 10);
}

Test(interest, a_fast_player_with_a_short_view_knows_a_pad_before_reaching_it)
{
    rig_options options = stage_options();
    options.settings.view_distance = 5;
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, POOR_LINK);
    zeno_entity catapult = pad_at(0, -6);
    zeno_entity net = pad_at(0, -150);
    catapult.vector = (zeno_vec3){0, 8, -150};
    net.shape = ZENO_SHAPE_BOX;
    net.extent = (zeno_vec3){8, 12, 4};
    net.position.y = 3;
    stage_add(&catapult), stage_add(&net);
    rig_run(rig, 2);
    rig_walk(player, 0, -1);
    rig_run(rig, 3);
    cr_assert_float_eq(rig_on_server(player)->body.character.position.z, -150, 8);
    cr_assert_eq(corrections_by_entities(player), 0);
    rig_destroy(rig);
}

enum {
    FLOOD = 4000
};

static zeno_entity flood[FLOOD];

static void change_all(void)
{
    for (zeno_entity *entity = flood; entity < flood + FLOOD; entity++) {
        entity->fields[0]++;
        stage_change(entity, 0);
    }
}

Test(interest, a_flood_of_changes_keeps_to_the_budget_and_holds_up_no_predicted_entity_or_player)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    rig_player *other = rig_join(rig, CLEAR_LINK);
    for (int i = 0; i < FLOOD; i++) {
        flood[i] = stage_entity_at(i == 2000 ? 2 : 20 + i % 20, 1, i % 13);
        stage_add(&flood[i]);
    }
    stage.on_tick = change_all;
    const zeno_settings *settings = &rig->options.settings;
    cr_assert_leq(bytes_per_second(player, 2), settings->snapshot_bytes * settings->snapshot_rate);

    zeno_entity pad = pad_at(30, 0);
    stage_add(&pad);
    rig_run(rig, 0.25);
    cr_assert(stage_draws(player, pad.id, NULL));
    zeno_entity nearest;
    cr_assert(stage_draws(player, flood[2000].id, &nearest));
    cr_assert_geq(nearest.fields[0], flood[2000].fields[0] - 20);
    zeno_client_player seen;
    cr_assert(rig_sees(player, other, &seen));

    size_t drawn = zeno_client_get_entities(player->client, NULL, 0);
    rig_run(rig, 1);
    cr_assert_gt(zeno_client_get_entities(player->client, NULL, 0), drawn + 100, "the far ones still take turns");
    rig_destroy(rig);
}
