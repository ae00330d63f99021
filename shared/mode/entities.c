/* A mode's functions for entities and properties. */
#include "mode/game.h"

#include "mode/entity_intake.h"
#include "sim/world/vec3.h"

#include <string.h>

static bool accept(zeno_game *game, const char *function, const zeno_entity *entity, zeno_entity_state *state)
{
    const char *fault = zeno_take_entity(zeno_world_of(game), zeno_runner_of(game)->options.map, entity, state);
    return fault == NULL || zeno_game_refuse(game, "%s: the entity's `%s` is out of range", function, fault);
}

static bool is_present(zeno_game *game, const char *function, uint32_t id)
{
    return zeno_entities_find(zeno_world_of(game)->entities, id) != NULL ||
           zeno_game_refuse(game, "%s: no entity has that id; it may have been removed", function);
}

static bool get_entity(zeno_game *game, uint32_t id, zeno_entity *entity)
{
    const zeno_world *world = zeno_world_of(game);
    const zeno_entity_slot *slot = zeno_entities_find(world->entities, id);
    zeno_entity found = slot != NULL ? zeno_world_entity(world, &slot->state) : (zeno_entity){0};
    return zeno_game_give(game, entity, &found, sizeof found) && slot != NULL;
}

static uint32_t next_entity(zeno_game *game, uint32_t after)
{
    const zeno_entities *entities = zeno_world_of(game)->entities;
    for (uint32_t index = after == ZENO_NO_ENTITY ? 0 : zeno_entity_index(after) + 1; index < entities->limit; index++)
        if (entities->slots[index].present)
            return entities->slots[index].state.id;
    return ZENO_NO_ENTITY;
}

static uint32_t find_entity(zeno_game *game, const char *name)
{
    const zeno_entities *entities = zeno_world_of(game)->entities;
    for (uint32_t index = 0; name != NULL && index < entities->limit; index++)
        if (entities->slots[index].present && strcmp(entities->slots[index].state.name, name) == 0)
            return entities->slots[index].state.id;
    return ZENO_NO_ENTITY;
}

static uint32_t add_entity(zeno_game *game, const zeno_entity *entity)
{
    zeno_world *world = zeno_world_of(game);
    zeno_entity_state state = {0};
    if (!accept(game, "add_entity", entity, &state))
        return ZENO_NO_ENTITY;
    if (state.bubble && world->entities->bubble_count >= ZENO_MOST_BUBBLES) {
        zeno_game_refuse(game, "add_entity: there are %d bubbles already", ZENO_MOST_BUBBLES);
        return ZENO_NO_ENTITY;
    }
    uint32_t id = zeno_entities_add(world->entities, &state, world->tick + 1);
    if (id == ZENO_NO_ENTITY)
        zeno_game_refuse(game, "add_entity: there are %d entities already", ZENO_MOST_ENTITIES);
    return id;
}

static bool change_entity(zeno_game *game, const zeno_entity *entity, double seconds)
{
    zeno_world *world = zeno_world_of(game);
    zeno_entity_state state = {0};
    if (!accept(game, "change_entity", entity, &state) || !is_present(game, "change_entity", state.id))
        return false;
    if (!(seconds >= 0.0 && seconds <= (double)ZENO_MOST_COMMAND_SECONDS))
        return zeno_game_refuse(game, "change_entity: `seconds` is out of range");
    const zeno_entity_state *old = &zeno_entities_find(world->entities, state.id)->state;
    /* Changes that wait could otherwise pass the limit on bubbles. */
    if (state.bubble != old->bubble)
        return zeno_game_refuse(game, "change_entity: `bubble` cannot be changed");
    zeno_keep_entity_progress(&state, old, world);
    zeno_tick wait = zeno_ticks_of((float)seconds, world->rules.tick_rate);
    (wait == 0 ? zeno_entities_change : zeno_entities_schedule)(world->entities, &state, world->tick + 1 + wait);
    return true;
}

static bool remove_entity(zeno_game *game, uint32_t id)
{
    if (!is_present(game, "remove_entity", id))
        return false;
    zeno_entities_remove(zeno_world_of(game)->entities, id, zeno_world_of(game)->tick + 1);
    return true;
}

static bool move_entity(zeno_game *game, uint32_t id, const zeno_path_point *points, size_t count, bool repeat)
{
    if (!is_present(game, "move_entity", id))
        return false;
    zeno_world *world = zeno_world_of(game);
    zeno_entity_slot slot = *zeno_entities_find(world->entities, id);
    if (!slot.state.solid || count > ZENO_MOST_PATH_POINTS || (count > 0 && points == NULL))
        return zeno_game_refuse(game, "move_entity: it takes a solid entity and up to %d points",
                                ZENO_MOST_PATH_POINTS);

    zeno_entity now = zeno_world_entity(world, &slot.state);
    zeno_own_path path = {.start = world->game_time, .repeat = repeat};
    if (count == 0 || points[0].seconds != 0.0)
        path.keyframes[path.count++] =
            (zeno_keyframe){0.0, zeno_vector_of_vec3(now.position), (float)now.yaw_degrees, false};
    for (size_t i = 0; i < count; i++) {
        path.keyframes[path.count++] = (zeno_keyframe){points[i].seconds, zeno_vector_of_vec3(points[i].position),
                                                       (float)points[i].yaw_degrees, points[i].ease};
        const char *fault = zeno_path_fault((zeno_path){path.keyframes, path.count, repeat}, path.count - 1U);
        if (fault != NULL)
            return zeno_game_refuse(game, "move_entity: a point %s", fault);
    }
    slot.state.path = path;
    if (slot.next_tick != ZENO_NEVER && slot.next.solid)
        slot.next.path = path;
    slot.since = world->tick + 1;
    zeno_entities_put(world->entities, &slot);
    return true;
}

static const zeno_property *property_of(zeno_game *game, uint32_t marker, const char *key)
{
    return key != NULL ? zeno_map_find_property(zeno_runner_of(game)->options.map, marker, key) : NULL;
}

static const char *get_property(zeno_game *game, uint32_t marker, const char *key)
{
    const zeno_property *property = property_of(game, marker, key);
    return property != NULL ? property->text : NULL;
}

static double get_property_number(zeno_game *game, uint32_t marker, const char *key, double fallback)
{
    const zeno_property *property = property_of(game, marker, key);
    return property != NULL && property->is_number ? property->number : fallback;
}

void zeno_game_offer_entities(zeno_game *game)
{
    game->get_property = get_property;
    game->get_property_number = get_property_number;
    game->get_entity = get_entity;
    game->next_entity = next_entity;
    game->add_entity = add_entity;
    game->change_entity = change_entity;
    game->remove_entity = remove_entity;
    game->find_entity = find_entity;
    game->move_entity = move_entity;
}
