#include "mode/touches.h"

#include "mode/game.h"

typedef struct search {
    zeno_capsule_shape capsule;
    zeno_touch_list found;
} search;

static void list_if_touched(void *context, const zeno_entity_state *state)
{
    search *player = context;
    zeno_touch_list *list = &player->found;
    if (zeno_entity_gap(state, player->capsule) > 0.0)
        return;
    uint32_t id = state->id;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t higher = list->ids[i] > id ? list->ids[i] : id;
        list->ids[i] = list->ids[i] > id ? id : list->ids[i];
        id = higher;
    }
    if (list->count < ZENO_MOST_REPORTED_TOUCHES)
        list->ids[list->count++] = id;
}

static bool lists(const zeno_touch_list *list, uint32_t id)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->ids[i] == id)
            return true;
    return false;
}

/* An earlier call of the hook may have taken an entity away, so each is looked at again. */
static void report_player(zeno_mode_runner *runner, zeno_player_id id)
{
    const zeno_world *world = runner->options.world;
    const zeno_body *body = &world->players[id].body;
    search player = {.capsule = zeno_body_capsule(body, &world->rules.movement)};
    if (body->alive)
        zeno_entities_search(world->entities, player.capsule.feet, (double)player.capsule.radius, list_if_touched,
                             &player);
    zeno_touch_list reported = {0};
    for (uint32_t i = 0; i < player.found.count; i++) {
        const zeno_entity_slot *slot = zeno_entities_find(world->entities, player.found.ids[i]);
        if (slot == NULL || !zeno_entity_is_tangible(&slot->state) ||
            zeno_entity_gap(&slot->state, player.capsule) > 0.0)
            continue;
        reported.ids[reported.count++] = slot->state.id;
        runner->options.mode->touch(runner->state, &runner->game, id, slot->state.id,
                                    !lists(&runner->touches[id], slot->state.id));
    }
    runner->touches[id] = reported;
}

void zeno_touches_report(zeno_mode_runner *runner)
{
    const zeno_world *world = runner->options.world;
    for (uint32_t i = 0; runner->options.mode->touch != NULL && i < world->present_count; i++)
        if (world->players[world->present[i]].scale > 0)
            report_player(runner, world->present[i]);
}
