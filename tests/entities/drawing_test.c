/* Where and when a client draws an entity. */
#include "entities/stage.h"

#include <string.h>

static zeno_entity watched;
static rig_player *watcher;

Test(drawing, every_member_arrives_and_a_disabled_entity_is_not_drawn)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    zeno_entity sent = {.size = sizeof sent,
                        .kind = UINT16_MAX,
                        .shape = ZENO_SHAPE_BOX,
                        .extent = {1, 2, 3},
                        .position = {4.5, 5, -6},
                        .yaw_degrees = -70,
                        .carrier = ZENO_NO_CARRIER,
                        .vector = {7, -8, 9},
                        .fields = {INT32_MIN, INT32_MAX, INT32_MIN, -INT32_MAX},
                        .marker = ZENO_NO_MARKER,
                        .color = 0xFEDCBA,
                        .name = "a name of thirty-one bytes, all",
                        .label = "åtta ord på etiketten här..."};
    stage_add(&sent);
    stage_change(&sent, 100); /* With a scheduled version, its record is as large as any. */
    rig_run(rig, 0.2);
    zeno_entity drawn;
    cr_assert(stage_draws(player, sent.id, &drawn));
    cr_assert(drawn.kind == sent.kind && drawn.shape == sent.shape && drawn.yaw_degrees == -70);
    cr_assert(drawn.carrier == ZENO_NO_CARRIER && drawn.marker == ZENO_NO_MARKER && drawn.color == sent.color);
    cr_assert_eq(stage_distance(drawn.extent, (zeno_xyz){1, 2, 3}), 0);
    cr_assert_eq(stage_distance(drawn.position, (zeno_xyz){4.5, 5, -6}), 0);
    cr_assert_eq(stage_distance(drawn.vector, (zeno_xyz){7, -8, 9}), 0);
    cr_assert_arr_eq(drawn.fields, sent.fields, sizeof sent.fields);
    cr_assert_str_eq(drawn.name, sent.name);
    cr_assert_str_eq(drawn.label, sent.label);

    sent.disabled = true;
    stage_change(&sent, 0);
    rig_run(rig, 0.2);
    cr_assert_not(stage_draws(player, sent.id, NULL));
    rig_destroy(rig);
}

Test(drawing, a_program_with_a_shorter_struct_gets_its_own_layout)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    for (uint32_t i = 0; i < 3; i++) {
        zeno_entity entity = stage_entity_at(i, 1, 3);
        entity.kind = 5;
        stage_add(&entity);
    }
    rig_run(rig, 0.2);
    _Alignas(zeno_entity) uint32_t words[9] = {16};
    cr_assert_eq(zeno_client_get_entities(player->client, (zeno_entity *)words, 2), 3);
    cr_assert(words[2] == 5 && words[4] == 16 && words[6] == 5 && words[8] == 0);
    rig_destroy(rig);
}

static void move_at_six_metres_a_second(void)
{
    watched.position.x += 0.1;
    stage_change(&watched, 0);
}

static struct {
    double last_x;
    uint32_t frames, uneven_frames;
} motion;

static void measure_motion(rig *rig)
{
    zeno_entity drawn;
    cr_assert(stage_draws(watcher, watched.id, &drawn));
    double speed = (drawn.position.x - motion.last_x) * ZENO_SECOND / (double)rig->options.frame;
    motion.uneven_frames += motion.frames++ > 0 && fabs(speed - 6.0) > 2.0;
    motion.last_x = drawn.position.x;
}

Test(drawing, a_plain_entity_that_moves_on_every_tick_glides_on_a_poor_link_and_stops_where_it_is)
{
    rig *rig = stage_open();
    watcher = rig_join(rig, POOR_LINK);
    rig_run(rig, 5);
    watched = stage_entity_at(-40, 1, 5);
    stage_add(&watched);
    stage.on_tick = move_at_six_metres_a_second;
    rig_run(rig, 1);
    rig->after_frame = measure_motion;
    rig_run(rig, 12);
    cr_assert_lt(motion.uneven_frames, motion.frames / 50, "%u of %u", motion.uneven_frames, motion.frames);
    cr_assert_float_eq(motion.last_x, watched.position.x, 2.0);

    stage.on_tick = NULL;
    rig_run(rig, 1);
    cr_assert_float_eq(motion.last_x, watched.position.x, 1e-4);
    rig_destroy(rig);
}

static zeno_tick first_drawn_tick;

static void note_first_drawn_tick(rig_player *player)
{
    if (first_drawn_tick == 0 && stage_draws(player, watched.id, NULL))
        first_drawn_tick = rig_self(player).tick;
}

Test(drawing, a_predicted_entity_changes_on_the_predicted_tick)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    watched = stage_entity_at(9, 1, 0);
    watched.predicted = watched.disabled = true;
    stage_add(&watched);
    rig_run(rig, 2);
    watched.disabled = false;
    stage_change(&watched, 0.5);
    zeno_tick due = rig->world->tick + 31;
    player->after_tick = note_first_drawn_tick;
    rig_run(rig, 1);
    cr_assert_eq(first_drawn_tick, due);
    rig_destroy(rig);
}

static double distance_from_above(const rig_player *viewer, uint32_t id, zeno_xyz feet)
{
    zeno_entity drawn;
    cr_assert(stage_draws(viewer, id, &drawn));
    return stage_distance(drawn.position, (zeno_xyz){feet.x, feet.y + 2, feet.z});
}

Test(drawing, a_carried_entity_is_on_its_carrier_as_drawn_and_has_a_place_out_of_view_if_all_see_it)
{
    rig *rig = stage_open();
    rig_player *carrier = rig_join(rig, POOR_LINK);
    rig_player *near = rig_join(rig, POOR_LINK);
    rig_player *far = rig_join(rig, POOR_LINK);
    rig_place(far, 150, 0, 150);
    zeno_entity hat = zeno_entity_default();
    hat.carrier = rig_id(carrier);
    hat.offset.y = 2;
    zeno_entity flag = hat;
    flag.seen_by_all = true;
    stage_add(&hat), stage_add(&flag);
    rig_walk(carrier, 0, -1);
    rig_run(rig, 4);

    zeno_client_player seen;
    cr_assert(rig_sees(near, carrier, &seen));
    cr_assert_lt(distance_from_above(carrier, hat.id, rig_self(carrier).player.position), 1e-6);
    cr_assert_lt(distance_from_above(near, hat.id, seen.position), 1e-6);
    cr_assert_lt(distance_from_above(near, flag.id, seen.position), 1e-6);
    cr_assert_not(stage_draws(far, hat.id, NULL));
    cr_assert_lt(distance_from_above(far, flag.id, rig_self(carrier).exact_position), 4.0);

    rig_walk(carrier, 0, 0);
    rig_place(carrier, 140, 0, 150);
    rig_run(rig, 3);
    cr_assert_lt(distance_from_above(far, hat.id, rig_self(carrier).exact_position), 0.02);
    cr_assert_lt(distance_from_above(near, flag.id, rig_self(carrier).exact_position), 0.02);
    cr_assert_not(stage_draws(near, hat.id, NULL));
    rig_destroy(rig);
}
