#include "map_tool/model/walk.h"

typedef struct walker {
    zeno_level_recipe *recipe;
    zeno_visitor *visitor;
    void *context;
    zeno_error *error;
} walker;

/* A file's numbers are rounded to floats, as other tools read them, so that a model keeps the hash of its map. Only a
 * far-off model needs more digits, and that one is centred. */
static double as_read(const zeno_level_recipe *recipe, double number)
{
    return recipe->center ? number : (double)(float)number;
}

static bool walk(const walker *state, const zeno_visit *parent, const zeno_model_node *node)
{
    zeno_level_recipe *recipe = state->recipe;
    zeno_frame local = node->frame;
    for (int row = 0; row < 3; row++)
        local.rows[row][3] = as_read(recipe, local.rows[row][3]);
    zeno_visit at = *parent;
    at.node = node;
    at.frame = zeno_frame_compose(&parent->frame, &local);
    at.included |= zeno_node_matches_any(node, &recipe->includes);
    at.excluded |= zeno_node_matches_any(node, &recipe->excludes);
    at.is_spawn = !at.excluded && zeno_node_matches(node, recipe->spawn_pattern) &&
                  !zeno_node_holds_match(node, recipe->spawn_pattern);
    at.in_spawn |= at.is_spawn;
    if (!state->visitor(state->context, &at, state->error)) {
        char name[128];
        zeno_node_copy_name(node, name, sizeof name);
        return name[0] != '\0' && zeno_fail_at(state->error, "node \"%s\"", name);
    }
    for (const zeno_model_node *child = node->first_child; child; child = child->next_sibling)
        if (!walk(state, &at, child))
            return false;
    return true;
}

bool zeno_model_walk(const zeno_model *model, zeno_level_recipe *recipe, zeno_visitor *visitor, void *context,
                     zeno_error *error)
{
    zeno_visit above_root = {
        .recipe = recipe, .frame = recipe->placement, .included = recipe->includes.flags.count == 0};
    return walk(&(walker){recipe, visitor, context, error}, &above_root, model->root);
}

bool zeno_visit_is_solid(const zeno_visit *at)
{
    return at->included && !at->excluded && !at->in_spawn;
}

uint32_t zeno_visit_copy_count(const zeno_visit *at)
{
    return at->node->instances ? at->node->instance_count : 1;
}

zeno_frame zeno_visit_copy_frame(const zeno_visit *at, uint32_t copy)
{
    zeno_frame frame = at->node->skin ? zeno_frame_compose(&at->recipe->placement, at->node->skin) : at->frame;
    return at->node->instances ? zeno_frame_compose(&frame, &at->node->instances[copy]) : frame;
}

zeno_position zeno_visit_place(const zeno_visit *at, const zeno_frame *frame, zeno_position point)
{
    const zeno_level_recipe *recipe = at->recipe;
    return zeno_frame_apply(
        frame, (zeno_position){as_read(recipe, point.x), as_read(recipe, point.y), as_read(recipe, point.z)});
}
