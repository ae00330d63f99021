/* A mode's functions for entities and properties. */
#include "mode/game.h"

#include "base/text.h"
#include "sim/world/vec3.h"

#include <string.h>

/* A text that the mode filled to the brim has no NUL. */
static void copy_text(char target[ZENO_ENTITY_TEXT_CAPACITY], const char text[ZENO_ENTITY_TEXT_CAPACITY])
{
    char ended[ZENO_ENTITY_TEXT_CAPACITY + 1] = "";
    memcpy(ended, text, ZENO_ENTITY_TEXT_CAPACITY);
    zeno_text_copy_plain(target, ZENO_ENTITY_TEXT_CAPACITY, ended);
}

/* Names a member that is out of range, or returns NULL. */
static const char *take_entity(zeno_game *game, const zeno_entity *entity, zeno_entity_state *state)
{
    if (entity == NULL || entity->size < sizeof *entity)
        return "size";
    bool is_carried = entity->carrier != ZENO_NO_CARRIER;
    *state = (zeno_entity_state){
        .id = entity->id,
        .kind = (uint16_t)entity->kind,
        .shape = (uint32_t)entity->shape < UINT8_MAX ? (uint8_t)entity->shape : UINT8_MAX,
        .predicted = entity->predicted,
        .seen_by_all = entity->seen_by_all,
        .disabled = entity->disabled,
        .carrier = zeno_player_id_of(entity->carrier),
        .position = zeno_vector_of_vec3(is_carried ? entity->offset : entity->position),
        .extent = zeno_vector_of_vec3(entity->extent),
        .yaw_degrees = is_carried ? 0.0f : (float)fmod(entity->yaw_degrees, 360.0),
        .vector = zeno_vector_of_vec3(entity->vector),
        .color = entity->color,
        .marker = (uint16_t)entity->marker,
    };
    memcpy(state->fields, entity->fields, sizeof state->fields);
    copy_text(state->name, entity->name);
    copy_text(state->label, entity->label);
    if (entity->kind > UINT16_MAX)
        return "kind";
    if (entity->marker != ZENO_NO_MARKER && entity->marker >= zeno_runner_of(game)->options.map->marker_count)
        return "marker";
    if (is_carried && zeno_world_player(zeno_world_of(game), state->carrier) == NULL)
        return "carrier";
    return zeno_entity_fault(state);
}

static bool accept(zeno_game *game, const char *function, const zeno_entity *entity, zeno_entity_state *state)
{
    const char *fault = take_entity(game, entity, state);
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

static uint32_t add_entity(zeno_game *game, const zeno_entity *entity)
{
    zeno_world *world = zeno_world_of(game);
    zeno_entity_state state = {0};
    if (!accept(game, "add_entity", entity, &state))
        return ZENO_NO_ENTITY;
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
}
