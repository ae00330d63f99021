/* Adding or removing an arrow kind or a skill renumbers others. All that the client holds is numbered by the rules of
 * its newest predicted tick, as the game sees them, and what the server sends by the rules of the tick that it is
 * about.
 */
#include "base/min_max.h"
#include "library/instance.h"

static zeno_kind_map map_from_tick(const zeno_client *client, zeno_tick tick)
{
    return zeno_kind_map_between(&zeno_tick_rules_at(&client->tick_rules, tick)->rules, &client->kinds.rules);
}

static void renumber_press(zeno_press *press, const uint8_t *numbers, uint32_t count)
{
    if (press->kind < count)
        press->kind = numbers[press->kind];
}

void zeno_client_renumber_kinds(zeno_client *client)
{
    const zeno_rule_set *current = zeno_tick_rules_at(&client->tick_rules, client->prediction.tick);
    const zeno_rules *old = &client->kinds.rules;
    zeno_kind_map map = zeno_kind_map_between(old, &current->rules);
    zeno_local_input *input = &client->input;
    zeno_kind_map_move_cooldowns(&map, input->arrow_cooldowns, input->skills_ready);
    renumber_press(&input->pressed[ZENO_PRESS_FIRE], map.arrows, old->arrow_kind_count);
    renumber_press(&input->pressed[ZENO_PRESS_CAST], map.skills, old->skill_count);
    zeno_timeline_renumber(&client->tick_rules.timeline, &map);
    if (client->view != NULL)
        zeno_arrows_renumber(client->view, &map);
    client->kinds.rules = current->rules;
    client->kinds.revision = current->revision;
}

void zeno_client_take_timeline(zeno_client *client, const zeno_snapshot_head *head)
{
    zeno_kind_map map = map_from_tick(client, head->tick);
    client->tick_rules.timeline = head->timeline;
    zeno_timeline_renumber(&client->tick_rules.timeline, &map);
}

void zeno_client_take_cooldowns(zeno_client *client)
{
    zeno_cooldowns *told = &client->cooldowns;
    zeno_local_input *input = &client->input;
    zeno_kind_map map = map_from_tick(client, told->tick);
    zeno_kind_map_move_cooldowns(&map, told->arrows, told->skills);
    double ticks = zeno_tick_rules_elapsed(&client->tick_rules, (double)ZENO_MIN(told->tick, client->prediction.tick),
                                           (double)client->prediction.tick, client->prediction.player);
    for (size_t i = 0; i < ZENO_MOST_ARROW_KINDS; i++)
        input->arrow_cooldowns[i] =
            ZENO_MAX(input->arrow_cooldowns[i], told->arrows[i] - llround(ticks * ZENO_FULL_SPEED));
    for (size_t i = 0; i < ZENO_MOST_SKILLS; i++)
        input->skills_ready[i] = ZENO_MAX(input->skills_ready[i], told->tick + told->skills[i]);
    client->has_cooldowns = false;
}

uint8_t zeno_client_kind_of_event(const zeno_client *client, const zeno_wire_event *event)
{
    /* A new arrow is dated to the end of the tick before its first. */
    zeno_tick tick = event->tick + (event->type == ZENO_EVENT_ARROW_FIRED && event->flown == 0);
    if (zeno_tick_rules_at(&client->tick_rules, tick)->revision == client->kinds.revision)
        return event->kind;
    zeno_kind_map map = map_from_tick(client, tick);
    if (event->type == ZENO_EVENT_CAST_REFUSED)
        return map.skills[event->kind];
    bool has_kind = event->type == ZENO_EVENT_ARROW_FIRED || event->type == ZENO_EVENT_ARROW_HIT ||
                    event->type == ZENO_EVENT_SHOT_REFUSED;
    return has_kind ? map.arrows[event->kind] : 0;
}
