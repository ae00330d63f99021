#include "map_tool/model/walk.h"

#include "map/map.h"
#include "json/json.h"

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

/* By default a name is not enough, because a level may use it for something that stands still. */
static bool is_mover(const zeno_level_recipe *recipe, const zeno_model_node *node)
{
    return recipe->mover_pattern ? zeno_node_matches(node, recipe->mover_pattern)
                                 : zeno_node_matches(node, ZENO_MOVER_NODES) && zeno_json_member(node->extras, "kind");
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
    at.is_mover = zeno_visit_is_solid(&at) && !at.moves && is_mover(recipe, node);
    at.moves |= at.is_mover;
    at.is_entity = !at.excluded && !at.is_mover && zeno_node_matches(node, recipe->entity_pattern) &&
                   zeno_json_member(node->extras, "kind");
    at.is_spawn = !at.excluded && !at.is_mover && !at.is_entity && zeno_node_matches(node, recipe->spawn_pattern) &&
                  !zeno_node_holds_match(node, recipe->spawn_pattern);
    at.is_placeholder |= at.is_spawn || at.is_entity;
    if (!state->visitor(state->context, &at, state->error)) {
        char name[128];
        zeno_node_copy_name(node, name, sizeof name);
        return name[0] != '\0' && zeno_fail_at(state->error, "node \"%s\"", name);
    }
    return zeno_model_walk_under(&at, recipe, state->visitor, state->context, state->error);
}

bool zeno_model_walk_under(const zeno_visit *at, zeno_level_recipe *recipe, zeno_visitor *visitor, void *context,
                           zeno_error *error)
{
    for (const zeno_model_node *child = at->node->first_child; child; child = child->next_sibling)
        if (!walk(&(walker){recipe, visitor, context, error}, at, child))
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
    return at->included && !at->excluded && !at->is_placeholder;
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

void zeno_visit_widen(const zeno_visit *at, const zeno_frame *frame, const zeno_model_shape *shape,
                      zeno_model_bounds *box)
{
    for (uint32_t i = 0; i < shape->mesh_count; i++) {
        const zeno_model_mesh *mesh = &shape->meshes[i];
        for (size_t corner = 0; corner < mesh->corner_count; corner++) {
            zeno_position p = zeno_visit_place(at, frame, mesh->vertices[mesh->corners[corner]]);
            box->least = (zeno_position){fmin(box->least.x, p.x), fmin(box->least.y, p.y), fmin(box->least.z, p.z)};
            box->most = (zeno_position){fmax(box->most.x, p.x), fmax(box->most.y, p.y), fmax(box->most.z, p.z)};
        }
    }
}

bool zeno_visit_check_point(const zeno_visit *at, zeno_position point, zeno_error *error)
{
    if (!isfinite(point.x + point.y + point.z))
        return zeno_fail(error, "a coordinate is not a finite number");
    return fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z))) <= ZENO_MAP_MOST_METRES ||
           zeno_fail(error, "[%g, %g, %g] is past the limit of %d m along each axis; see %s--scale and --exclude",
                     point.x, point.y, point.z, ZENO_MAP_MOST_METRES, at->recipe->center ? "" : "--center, ");
}
