#include "determinism/golden.h"
#include "rules/rule_table.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    MOST_GOLDEN_BYTES = 1 << 14
};

static struct {
    bool events[ZENO_EVENT_TYPE_COUNT];
    bool hits[ZENO_MOST_ARROW_KINDS];
    bool casts[ZENO_MOST_SKILLS];
    bool push, slope, steep_slope, rim, far_ground, slow_time, freeze;
    bool carried, shrunk, grown, touch, scheduled_change, vars[4];
    bool box_rider, part_rider, turned_rider, held_rider, arrow_in_bubble;
} seen;

static char *report_of(zeno_simd simd, golden_watcher *watch)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    zeno_error error;
    cr_assert(golden_report(simd, watch, stream, &error), "%s", error.message);
    fclose(stream);
    return text;
}

Test(golden, every_path_of_this_processor_gives_the_recorded_hashes)
{
    static char golden[MOST_GOLDEN_BYTES];
    FILE *file = fopen(TESTS_FOLDER "/determinism/golden.txt", "r");
    cr_assert_not_null(file);
    cr_assert_gt(fread(golden, 1, sizeof golden - 1, file), 0);
    fclose(file);

    cr_assert(zeno_simd_is_available(ZENO_SIMD_PORTABLE));
    for (zeno_simd simd = ZENO_SIMD_PORTABLE; simd <= ZENO_SIMD_NEON; simd++) {
        if (!zeno_simd_is_available(simd))
            continue;
        char *report = report_of(simd, NULL);
        cr_expect_str_eq(report, golden,
                         "the %s path differs from golden.txt. If behaviour was meant to change, raise "
                         "ZENO_SIMULATION_VERSION and run ./dev determinism --update. It gave:\n%s",
                         zeno_simd_name(simd), report);
        free(report);
    }
}

static void note_player(const zeno_player *player)
{
    const zeno_character *character = &player->body.character;
    seen.slope |= character->grounded && character->ground_normal.y < 0.9f;
    seen.steep_slope |= character->on_steep_slope;
    seen.rim |= character->rim_drop > 0.0f;
    seen.far_ground |= character->grounded && character->position.x > 3900.0;
    seen.slow_time |= player->scale > 0 && player->scale < ZENO_FULL_SPEED;
    seen.freeze |= player->scale == 0;
    seen.carried |= character->carried_x != 0.0f;
    seen.shrunk |= player->body.height > 0.0f && player->body.height < 1.8f;
    seen.grown |= player->body.height > 1.8f;
    for (size_t i = 0; i < sizeof seen.vars / sizeof *seen.vars; i++)
        seen.vars[i] |= player->body.vars[i] != 0;
}

static void note_rider(const zeno_world *world, const zeno_player *player)
{
    const zeno_entity_slot *mount = zeno_entities_find(world->entities, player->body.character.mount);
    if (mount == NULL || !player->body.character.grounded)
        return;
    seen.box_rider |= mount->state.shape == ZENO_SHAPE_BOX;
    seen.part_rider |= mount->state.shape == ZENO_SHAPE_PART;
    seen.turned_rider |= player->turn_degrees != 0.0f;
    seen.held_rider |= player->scale == 0 && world->scale > 0;
}

static void note_arrows(const zeno_world *world)
{
    static zeno_arrow earlier;
    if (world->flying_count == 0)
        return;
    const zeno_arrow *oldest = &world->arrows[world->flying[0]];
    seen.arrow_in_bubble |=
        world->entities->bubble_count > 0 && oldest->id == earlier.id && oldest->flown - earlier.flown < world->scale;
    earlier = *oldest;
}

static void note_tick(const zeno_world *world)
{
    note_arrows(world);
    for (const zeno_event *event = world->events; event < world->events + world->event_count; event++) {
        seen.events[event->type] = true;
        if (event->type == ZENO_EVENT_ARROW_HIT && event->player != ZENO_NO_PLAYER)
            seen.hits[event->kind] = true;
        if (event->type == ZENO_EVENT_CAST)
            seen.casts[event->kind] = true;
    }
    for (uint32_t i = 0; i < world->applied_count; i++)
        seen.push |= world->applied[i].type == ZENO_COMMAND_PUSH;
    for (uint32_t i = 0; i < world->present_count; i++) {
        note_player(&world->players[world->present[i]]);
        note_rider(world, &world->players[world->present[i]]);
    }
    for (uint32_t i = 0; world->touches != NULL && i < world->present_count; i++)
        seen.touch |= world->touches[world->present[i]].count > 0;
    for (uint32_t i = 0; i < world->entities->limit; i++)
        seen.scheduled_change |= world->entities->due[i] == world->tick + 1;
}

Test(golden, the_scenarios_reach_every_part_of_the_simulation)
{
    free(report_of(ZENO_SIMD_PORTABLE, note_tick));
    zeno_rules rules = zeno_rules_default();
    for (zeno_event_type type = 0; type < ZENO_EVENT_TYPE_COUNT; type++)
        cr_expect(seen.events[type] || !zeno_event_comes_from_world(type), "no scenario has a %s event",
                  zeno_event_name(type));
    for (uint32_t kind = 0; kind < rules.arrow_kind_count; kind++)
        cr_expect(seen.hits[kind], "no %s arrow hits a player", rules.arrows[kind].name);
    for (uint32_t skill = 0; skill < rules.skill_count; skill++)
        cr_expect(seen.casts[skill], "nobody casts %s", rules.skills[skill].name);
    cr_expect(seen.push);
    cr_expect(seen.slope);
    cr_expect(seen.steep_slope);
    cr_expect(seen.rim);
    cr_expect(seen.far_ground);
    cr_expect(seen.slow_time);
    cr_expect(seen.freeze);
    cr_expect(seen.carried);
    cr_expect(seen.shrunk);
    cr_expect(seen.grown);
    cr_expect(seen.touch);
    cr_expect(seen.box_rider);
    cr_expect(seen.part_rider);
    cr_expect(seen.turned_rider);
    cr_expect(seen.held_rider);
    cr_expect(seen.arrow_in_bubble);
    cr_expect(seen.scheduled_change);
    for (size_t i = 0; i < sizeof seen.vars / sizeof *seen.vars; i++)
        cr_expect(seen.vars[i], "the acrobats never do what sets var %zu", i);
}
