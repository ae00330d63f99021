/* The world's entities. The thread that ticks only copies; printing is left to another. */
#include "admin/routes/api.h"

#include <string.h>

typedef struct listed_entity {
    uint32_t id;
    uint32_t kind;
    uint32_t color;
    bool disabled;
    zeno_vec3 position;
    char name[ZENO_ENTITY_TEXT_CAPACITY];
    char label[ZENO_ENTITY_TEXT_CAPACITY];
} listed_entity;

typedef struct entity_list {
    uint32_t count;
    listed_entity entities[];
} entity_list;

static void write_entities(zeno_request *request)
{
    const entity_list *list = request->data;
    zeno_json_writer *reply = &request->reply;
    zeno_write_object(reply, NULL);
    zeno_write_count(reply, "total", list->count);
    zeno_write_array(reply, "entities");
    for (const listed_entity *entry = list->entities; entry < list->entities + list->count; entry++) {
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "id", entry->id);
        zeno_write_count(reply, "kind", entry->kind);
        zeno_write_text(reply, "name", entry->name);
        zeno_write_text(reply, "label", entry->label);
        zeno_write_array(reply, "position");
        zeno_write_rounded(reply, NULL, entry->position.x);
        zeno_write_rounded(reply, NULL, entry->position.y);
        zeno_write_rounded(reply, NULL, entry->position.z);
        zeno_write_array_end(reply);
        zeno_write_count(reply, "color", entry->color);
        zeno_write_bool(reply, "disabled", entry->disabled);
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_object_end(reply);
}

void zeno_get_entities(zeno_api *api, zeno_request *request)
{
    const zeno_world *world = zeno_match_world(api->options.match);
    const zeno_entities *pool = world->entities;
    entity_list *list = zeno_request_allocate(request, sizeof *list + pool->count * sizeof list->entities[0]);
    if (list == NULL)
        return;
    for (const zeno_entity_slot *slot = pool->slots; slot < pool->slots + pool->limit; slot++) {
        if (!slot->present)
            continue;
        zeno_entity entity = zeno_world_entity(world, &slot->state);
        listed_entity *entry = &list->entities[list->count++];
        *entry = (listed_entity){entity.id, entity.kind, entity.color, entity.disabled, .position = entity.position};
        memcpy(entry->name, entity.name, sizeof entry->name);
        memcpy(entry->label, entity.label, sizeof entry->label);
    }
    zeno_request_defer(request, write_entities, NULL);
}
