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

static const char *take_bubble(const zeno_world *world, const zeno_entity *entity, zeno_entity_state *state)
{
    if (!(entity->time_scale >= 0.0 && entity->time_scale <= 1.0))
        return "time_scale";
    if (!(entity->seconds_until_start >= 0.0 && entity->seconds_until_start <= (double)ZENO_MOST_COMMAND_SECONDS))
        return "seconds_until_start";
    if (!(entity->seconds_until_end >= entity->seconds_until_start))
        return "seconds_until_end";
    zeno_tick next = world->tick + 1;
    uint32_t rate = world->rules.tick_rate;
    state->bubble = state->predicted = true;
    state->effect = (zeno_time_effect){
        .start = next + zeno_ticks_of((float)entity->seconds_until_start, rate),
        .end = entity->seconds_until_end >= ZENO_FOR_EVER
                   ? ZENO_NEVER
                   : next + zeno_ticks_of((float)entity->seconds_until_end, rate),
        .scale = zeno_time_scale_of(entity->time_scale),
        .caster = zeno_player_id_of(entity->caster),
        .caster_exempt = entity->caster_exempt,
    };
    return entity->caster == ZENO_NO_CASTER || zeno_world_player(world, state->effect.caster) != NULL ? NULL : "caster";
}

static const char *take_solid(const zeno_world *world, const zeno_entity *entity, zeno_entity_state *state)
{
    state->solid = state->predicted = true;
    state->open_to_teams = entity->open_to_teams;
    if (entity->shape != ZENO_SHAPE_PART)
        return NULL;
    state->part = (uint16_t)entity->part;
    state->extent = (zeno_vector){0};
    return entity->part < world->entities->parts.count ? NULL : "part";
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
    const char *fault = entity->bubble ? take_bubble(zeno_world_of(game), entity, state) : NULL;
    if (fault == NULL && (entity->solid || entity->shape == ZENO_SHAPE_PART))
        fault = take_solid(zeno_world_of(game), entity, state);
    return fault != NULL ? fault : zeno_entity_fault(state);
}

static bool accept(zeno_game *game, bool is_new, const zeno_entity *entity, zeno_entity_state *state)
{
    const char *function = is_new ? "add_entity" : "change_entity";
    const char *fault = take_entity(game, entity, state);
    if (fault != NULL)
        return zeno_game_refuse(game, "%s: the entity's `%s` is out of range", function, fault);
    const zeno_entities *entities = zeno_world_of(game)->entities;
    const zeno_entity_slot *slot = is_new ? NULL : zeno_entities_find(entities, state->id);
    return !state->bubble || (slot != NULL && slot->state.bubble) || entities->bubble_count < ZENO_MOST_BUBBLES ||
           zeno_game_refuse(game, "%s: there are %d bubbles already", function, ZENO_MOST_BUBBLES);
}

/* What the mode read of a mover's pose and of a bubble's start follows from the time, and is not a change. */
static void keep_progress(zeno_entity_state *state, const zeno_entity_state *old, const zeno_world *world)
{
    if (state->solid && old->solid && zeno_entity_path(old, world->entities->parts).count > 0) {
        state->path = old->path;
        state->position = old->position;
        state->yaw_degrees = old->yaw_degrees;
    }
    if (state->bubble && old->bubble && state->effect.start == world->tick + 1 && old->effect.start <= world->tick)
        state->effect.start = old->effect.start;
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
    if (!accept(game, true, entity, &state))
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
    if (!accept(game, false, entity, &state) || !is_present(game, "change_entity", state.id))
        return false;
    if (!(seconds >= 0.0 && seconds <= (double)ZENO_MOST_COMMAND_SECONDS))
        return zeno_game_refuse(game, "change_entity: `seconds` is out of range");
    keep_progress(&state, &zeno_entities_find(world->entities, state.id)->state, world);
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
