#include "map_tool/model/model.h"

#include <stdlib.h>

typedef struct zeno_model_block {
    struct zeno_model_block *next;
    void *thing;
    void (*release)(void *);
} block;

static bool check_room(const zeno_model *model, uint64_t count, size_t size, zeno_error *error)
{
    return count <= (((uint64_t)ZENO_MODEL_MOST_GIBIBYTES << 30) - model->byte_count) / size ||
           zeno_fail(error, "the model's geometry is past the limit of %d GiB once decoded", ZENO_MODEL_MOST_GIBIBYTES);
}

bool zeno_model_adopt(zeno_model *model, void *thing, size_t size, void (*release)(void *), zeno_error *error)
{
    block *added = malloc(sizeof *added);
    if (!added || !thing)
        zeno_fail(error, "out of memory");
    if (!added || !thing || !check_room(model, size, 1, error)) {
        free(added);
        release(thing);
        return false;
    }
    *added = (block){model->blocks, thing, release};
    model->blocks = added;
    model->byte_count += size;
    return true;
}

void *zeno_model_allocate(zeno_model *model, uint64_t count, size_t size, zeno_error *error)
{
    if (!check_room(model, count, size, error))
        return NULL;
    void *memory = calloc(count > 0 ? count : 1, size);
    return zeno_model_adopt(model, memory, count * size, free, error) ? memory : NULL;
}

bool zeno_model_count_nodes(zeno_model *model, uint32_t count, zeno_error *error)
{
    model->node_count += count;
    return model->node_count <= ZENO_MODEL_MOST_NODES ||
           zeno_fail(error, "the model has more than %d nodes and instances", ZENO_MODEL_MOST_NODES);
}

zeno_model_node *zeno_model_add_node(zeno_model *model, zeno_model_node *parent, zeno_error *error)
{
    if (parent && parent->depth == ZENO_MODEL_MOST_DEPTH) {
        zeno_fail(error, "nodes are nested more than %d deep", ZENO_MODEL_MOST_DEPTH);
        return NULL;
    }
    zeno_model_node *node =
        zeno_model_count_nodes(model, 1, error) ? zeno_model_allocate(model, 1, sizeof *node, error) : NULL;
    if (!node)
        return NULL;
    *node = (zeno_model_node){.name = "", .group = "", .frame = zeno_frame_scaling(1.0, 1.0, 1.0)};
    if (!parent)
        return model->root = node;
    node->depth = parent->depth + 1;
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = node;
    return parent->last_child = node;
}

void zeno_model_close(zeno_model *model)
{
    while (model->blocks) {
        block *first = model->blocks;
        model->blocks = first->next;
        first->release(first->thing);
        free(first);
    }
    model->root = NULL;
}
