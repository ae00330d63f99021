/* The mode's bots, left to themselves. */
#include "examples/field.h"

#include <string.h>

TestSuite(bots, .fini = field_close);

static struct {
    uint32_t captures[2], returns, kills, launches, dashes;
    uint32_t crawling_ticks, gallery_ticks, heavy_ticks;
    uint32_t longest_halt, halts[10];
    zeno_position halted_at[10];
} seen;

static void note_chat(void *context, zeno_player_id from, const char *name, const char *text)
{
    (void)context, (void)from, (void)name;
    seen.captures[0] += strstr(text, "captured the blue") != NULL;
    seen.captures[1] += strstr(text, "captured the red") != NULL;
    seen.returns += strstr(text, "returned") != NULL;
}

/* Near a flag's platform, a bot may have good reason to stay. */
static void note_halt(zeno_player_id id, const zeno_body *body)
{
    zeno_position at = body->character.position;
    bool has_moved = hypot(at.x - seen.halted_at[id].x, at.z - seen.halted_at[id].z) > 2;
    if (has_moved || !body->alive || hypot(fabs(at.x) - 28, at.z) < 6) {
        seen.halted_at[id] = at;
        seen.halts[id] = 0;
    }
    if (++seen.halts[id] > seen.longest_halt)
        seen.longest_halt = seen.halts[id];
}

static void note_tick(rig *match)
{
    const zeno_world *world = match->world;
    for (uint32_t i = 0; i < world->event_count; i++) {
        const zeno_event *event = &world->events[i];
        seen.kills += event->type == ZENO_EVENT_DEATH && event->other != ZENO_NO_PLAYER;
        seen.launches += event->type == ZENO_EVENT_ACTION && event->kind == LAUNCHED;
        seen.dashes += event->type == ZENO_EVENT_ACTION && event->kind == DASHED;
    }
    for (uint32_t id = 0; id < world->present_count; id++) {
        const zeno_body *body = &world->players[id].body;
        zeno_position at = body->character.position;
        seen.crawling_ticks += body->alive && fabs(at.x) < 4 && fabs(at.z) < 1 && at.y < 1;
        seen.gallery_ticks += body->alive && fabs(at.x) < 4 && at.z < -15;
        seen.heavy_ticks += body->vars[CLASS] == HEAVY;
        note_halt(id, body);
    }
}

static void play(uint32_t bots, double seconds)
{
    rig_options options = field_options();
    options.settings.bots = bots;
    options.observer.said = note_chat;
    field = rig_create(&options);
    field->after_tick = note_tick;
    rig_run(field, seconds);
    cr_log_info("captures %u and %u, returns %u, kills %u, launches %u, longest halt %u ticks", seen.captures[0],
                seen.captures[1], seen.returns, seen.kills, seen.launches, seen.longest_halt);
}

Test(bots, one_alone_captures_three_times_in_two_minutes)
{
    play(1, 120);
    cr_expect_geq(seen.captures[0], 3);
}

Test(bots, five_a_side_capture_defend_and_fight_all_over_the_map)
{
    play(10, 900);
    cr_expect(seen.captures[0] >= 2 && seen.captures[1] >= 2);
    cr_expect(seen.returns >= 5 && seen.kills >= 100);
    cr_expect(seen.launches >= 20 && seen.dashes >= 100);
    cr_expect(seen.crawling_ticks > 600 && seen.gallery_ticks > 600 && seen.heavy_ticks > 600);
    cr_expect_lt(seen.longest_halt, 10 * 60);
}
