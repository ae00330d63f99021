#include "map_tool/formats/assimp_scene.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct converter {
    zeno_model *model;
    const struct aiScene *scene;
    const zeno_skipped_names *skipped;
    zeno_model_shape *shapes; /* one for each of the scene's meshes */
    zeno_error *error;
} converter;

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const zeno_skipped_name *)a)->name, ((const zeno_skipped_name *)b)->name);
}

static bool list_skipped(zeno_model *model, const struct aiScene *scene, zeno_skipped_names *list, zeno_error *error)
{
    uint64_t count = (uint64_t)scene->mNumCameras + scene->mNumLights;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        count += scene->mMeshes[i]->mNumBones;
    list->items = zeno_model_allocate(model, count, sizeof *list->items, error);
    if (!list->items)
        return false;
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        list->items[list->count++] = (zeno_skipped_name){scene->mCameras[i]->mName.data, ZENO_SKIPPED_CAMERA};
    for (unsigned i = 0; i < scene->mNumLights; i++)
        list->items[list->count++] = (zeno_skipped_name){scene->mLights[i]->mName.data, ZENO_SKIPPED_LIGHT};
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        for (unsigned j = 0; j < scene->mMeshes[i]->mNumBones; j++)
            list->items[list->count++] =
                (zeno_skipped_name){scene->mMeshes[i]->mBones[j]->mName.data, ZENO_SKIPPED_BONE};
    return true;
}

static bool convert_mesh(const converter *state, const struct aiMesh *source, zeno_model_shape *shape)
{
    uint64_t corner_count = 0;
    for (unsigned i = 0; i < source->mNumFaces; i++)
        corner_count += source->mFaces[i].mNumIndices;
    zeno_model *model = state->model;
    zeno_position *vertices = zeno_model_allocate(model, source->mNumVertices, sizeof *vertices, state->error);
    uint32_t *corners = zeno_model_allocate(model, corner_count, sizeof *corners, state->error);
    uint32_t *face_sizes = zeno_model_allocate(model, source->mNumFaces, sizeof *face_sizes, state->error);
    zeno_model_mesh *mesh = shape->meshes = zeno_model_allocate(model, 1, sizeof *mesh, state->error);
    if (!vertices || !corners || !face_sizes || !mesh)
        return false;
    *mesh = (zeno_model_mesh){vertices, corners, face_sizes, 0};
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const struct aiVector3D *vertex = &source->mVertices[i];
        vertices[i] = (zeno_position){(double)vertex->x, (double)vertex->y, (double)vertex->z};
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        shape->has_curves |= face->mNumIndices == 2;
        if (face->mNumIndices < 3)
            continue;
        *face_sizes++ = face->mNumIndices;
        shape->triangle_count += face->mNumIndices - 2;
        for (unsigned j = 0; j < face->mNumIndices; j++)
            if ((corners[mesh->corner_count++] = face->mIndices[j]) >= source->mNumVertices)
                return zeno_fail(state->error, "a face uses a vertex that its mesh does not have");
    }
    return true;
}

static bool convert_shape(const converter *state, const struct aiNode *source, zeno_model_node *node)
{
    zeno_model_shape *shape = &node->shape;
    shape->meshes = zeno_model_allocate(state->model, source->mNumMeshes, sizeof *shape->meshes, state->error);
    if (!shape->meshes)
        return false;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        if (source->mMeshes[i] >= state->scene->mNumMeshes)
            return zeno_fail(state->error, "a node uses a mesh that the model does not have");
        const zeno_model_shape *part = &state->shapes[source->mMeshes[i]];
        shape->has_curves |= part->has_curves;
        shape->triangle_count += part->triangle_count;
        if (part->triangle_count > 0)
            shape->meshes[shape->mesh_count++] = *part->meshes;
        else if (!part->has_curves && state->scene->mMeshes[source->mMeshes[i]]->mNumVertices > 0)
            state->model->skipped[ZENO_SKIPPED_POINTS]++;
    }
    state->model->skipped[ZENO_SKIPPED_CURVE] += shape->has_curves && !node->is_skipped;
    return true;
}

/* Assimp makes up names for an FBX node's pivots, for roots, and for nodes that have none. */
static bool is_made_up(const char *name)
{
    return strstr(name, "$AssimpFbx$") || strstr(name, "$ColladaAutoName$") || fnmatch("<*>", name, 0) == 0;
}

static bool convert_node(const converter *state, const struct aiNode *source, zeno_model_node *parent)
{
    if (!source)
        return zeno_fail(state->error, "Assimp cannot read all of it: a node is missing from its scene");
    zeno_model_node *node = zeno_model_add_node(state->model, parent, state->error);
    if (!node)
        return false;
    const struct aiMatrix4x4 *m = &source->mTransformation;
    node->frame = (zeno_frame){{{(double)m->a1, (double)m->a2, (double)m->a3, (double)m->a4},
                                {(double)m->b1, (double)m->b2, (double)m->b3, (double)m->b4},
                                {(double)m->c1, (double)m->c2, (double)m->c3, (double)m->c4}}};
    node->name = is_made_up(source->mName.data) ? "" : source->mName.data;
    const zeno_skipped_name *skipped = bsearch(&(zeno_skipped_name){.name = source->mName.data}, state->skipped->items,
                                               state->skipped->count, sizeof *skipped, compare_names);
    node->is_skipped = skipped != NULL;
    if (skipped)
        state->model->skipped[skipped->kind]++;
    if (!convert_shape(state, source, node))
        return false;
    for (unsigned i = 0; i < source->mNumChildren; i++)
        if (!convert_node(state, source->mChildren[i], node))
            return false;
    return true;
}

bool zeno_assimp_convert(zeno_model *model, const struct aiScene *scene, zeno_skipped_names *skipped, zeno_error *error)
{
    converter state = {model, scene, skipped, .error = error};
    state.shapes = zeno_model_allocate(model, scene->mNumMeshes, sizeof *state.shapes, error);
    if (!state.shapes || (!skipped->items && !list_skipped(model, scene, skipped, error)))
        return false;
    qsort(skipped->items, skipped->count, sizeof *skipped->items, compare_names);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!convert_mesh(&state, scene->mMeshes[i], &state.shapes[i]))
            return false;
    return convert_node(&state, scene->mRootNode, NULL);
}
