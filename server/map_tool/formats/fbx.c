#include "map_tool/formats/fbx.h"

#include "map_tool/formats/assimp.h"
#include "map_tool/formats/fbx_properties.h"
#include "map_tool/formats/fbx_settings.h"
#include "program/flags.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *class;
    zeno_skipped kind;
} SKIPPED_MODELS[] = {
    {"Line", ZENO_SKIPPED_CURVE},
    {"NurbsCurve", ZENO_SKIPPED_CURVE},
    {"LimbNode", ZENO_SKIPPED_BONE},
    {"Limb", ZENO_SKIPPED_BONE},
    {"Root", ZENO_SKIPPED_BONE},
    {"IKEffector", ZENO_SKIPPED_BONE},
    {"FKEffector", ZENO_SKIPPED_BONE},
    {"Light", ZENO_SKIPPED_LIGHT},
    {"Camera", ZENO_SKIPPED_CAMERA},
    {"CameraStereo", ZENO_SKIPPED_CAMERA},
    {"CameraSwitcher", ZENO_SKIPPED_CAMERA},
};

typedef struct survey {
    zeno_model *model;
    zeno_assimp_job job;
    size_t object_count, mesh_count, mesh_node_count;
} survey;

static int width(zeno_fbx_span span)
{
    return span.size < 100 ? (int)span.size : 100;
}

static bool fail_at_object(const zeno_fbx_object *object, zeno_error *error)
{
    zeno_fail_at(error, "%.*s \"%.*s\"", width(object->type), object->type.start, width(object->name),
                 object->name.start);
    return object->line > 0 && zeno_fail_at(error, "line %zu", object->line);
}

static bool count_object(void *context, const zeno_fbx_object *object, zeno_error *error)
{
    (void)object;
    (void)error;
    ((survey *)context)->object_count++;
    return true;
}

static bool survey_model(survey *state, const zeno_fbx_object *object, zeno_error *error)
{
    state->mesh_node_count += zeno_fbx_span_is(object->class, "Mesh");
    for (size_t i = 0; i < ZENO_ROWS(SKIPPED_MODELS); i++) {
        if (!zeno_fbx_span_is(object->class, SKIPPED_MODELS[i].class))
            continue;
        char *name = zeno_model_allocate(state->model, object->name.size + 1, 1, error);
        if (!name)
            return false;
        memcpy(name, object->name.start, object->name.size);
        state->job.skipped.items[state->job.skipped.count++] = (zeno_skipped_name){name, SKIPPED_MODELS[i].kind};
        object->class.start[0] = '_'; /* Assimp would drop an effector, and all that hangs from it. */
    }
    return true;
}

static bool holds(const zeno_fbx_object *object, const char *text)
{
    return memmem(object->whole.start, object->whole.size, text, strlen(text)) != NULL;
}

/* Assimp is left only the nodes and the meshes, so whatever it then fails on is a loss. It passes over an object whose
 * type it does not know. */
static bool survey_object(void *context, const zeno_fbx_object *object, zeno_error *error)
{
    survey *state = context;
    if (zeno_fbx_span_is(object->type, "Model"))
        return survey_model(state, object, error);
    if (zeno_fbx_span_is(object->type, "Geometry")) {
        zeno_fbx_span class = object->class;
        bool is_mesh = zeno_fbx_span_is(class, "Mesh");
        if (is_mesh && (holds(object, "Vertices") || holds(object, "PolygonVertexIndex"))) {
            state->mesh_count++;
            return true;
        }
        if (!is_mesh && !zeno_fbx_span_is(class, "Shape") && !zeno_fbx_span_is(class, "Line") &&
            !zeno_fbx_span_is(class, "NurbsCurve")) {
            zeno_fail(error, "the class \"%.*s\" is not supported, and may hold a surface; convert it to a mesh",
                      width(class), class.start);
            return fail_at_object(object, error);
        }
    }
    if (object->type.size > 0)
        object->type.start[0] = '_';
    return true;
}

/* Assimp gives a line or an offset. The last object to start before it is the broken one. */
typedef struct search {
    const char *file_start;
    size_t place;
    zeno_fbx_object found;
} search;

static bool find_object(void *context, const zeno_fbx_object *object, zeno_error *error)
{
    (void)error;
    search *state = context;
    if ((object->line > 0 ? object->line : (size_t)(object->whole.start - state->file_start)) <= state->place)
        state->found = *object;
    return true;
}

static bool name_broken_object(const zeno_file *file, const char *loss, zeno_error *error)
{
    const char *word = zeno_fbx_is_binary(file) ? "offset " : "line ";
    const char *place = strstr(loss, word);
    if (!place)
        return false;
    search state = {file->bytes, strtoul(place + strlen(word), NULL, 0), {.line = 0}};
    if (!zeno_fbx_visit_objects(file, find_object, &state, error) || !state.found.type.start)
        return false;
    zeno_fail(error, "an object in it is corrupt: %s", loss);
    return fail_at_object(&state.found, error);
}

static size_t count_mesh_nodes(const struct aiNode *node)
{
    size_t count = node->mNumMeshes > 0;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count += count_mesh_nodes(node->mChildren[i]);
    return count;
}

static bool account_for_meshes(const survey *state, zeno_error *error)
{
    const struct aiScene *scene = state->job.scene;
    size_t missing = state->mesh_count > scene->mNumMeshes ? state->mesh_count - scene->mNumMeshes : 0;
    state->model->skipped[ZENO_SKIPPED_OUTSIDE_SCENE] = missing;
    return state->job.doubt[0] == '\0' ||
           (missing == 0 && count_mesh_nodes(scene->mRootNode) >= state->mesh_node_count) ||
           zeno_fail(error, "a mesh is cut off from the scene: %s", state->job.doubt);
}

bool zeno_fbx_read(zeno_model *model, zeno_model_file *file, zeno_error *error)
{
    survey state = {.model = model, .job.is_fbx = true};
    if (!zeno_fbx_visit_objects(&file->content, count_object, &state, error))
        return false;
    state.job.skipped.items = zeno_model_allocate(model, state.object_count, sizeof *state.job.skipped.items, error);
    if (!state.job.skipped.items || !zeno_fbx_visit_objects(&file->content, survey_object, &state, error))
        return false;
    if (!zeno_assimp_read(model, file, &state.job, error))
        return name_broken_object(&file->content, state.job.loss, error);
    zeno_fbx_read_settings(model, state.job.scene);
    return account_for_meshes(&state, error) &&
           zeno_fbx_read_properties(model, &file->content, state.object_count, error);
}
