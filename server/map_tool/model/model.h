/* A 3D model as a tree of nodes, whatever format it was read from, with the axes and the unit that its file declares.
 * The model owns all that it points to. */
#ifndef ZENO_MAP_TOOL_MODEL_MODEL_H
#define ZENO_MAP_TOOL_MODEL_MODEL_H

#include "base/error.h"
#include "map_tool/model/frame.h"

#include <stddef.h>
#include <stdint.h>

enum {
    ZENO_MODEL_MOST_FILE_BYTES = 1 << 30,
    ZENO_MODEL_MOST_GIBIBYTES = 2, /* once decoded */
    ZENO_MODEL_MOST_NODES = 2000000,
    ZENO_MODEL_MOST_DEPTH = 1000,
};

/* What a model may hold that gives a map nothing. */
typedef enum zeno_skipped {
    ZENO_SKIPPED_CURVE,
    ZENO_SKIPPED_POINTS,
    ZENO_SKIPPED_BONE,
    ZENO_SKIPPED_LIGHT,
    ZENO_SKIPPED_CAMERA,
    ZENO_SKIPPED_OUTSIDE_SCENE,
    ZENO_SKIPPED_KINDS,
} zeno_skipped;

typedef struct zeno_model_mesh {
    const zeno_position *vertices;
    const uint32_t *corners;    /* of each face in turn; all are valid vertex numbers */
    const uint32_t *face_sizes; /* NULL if every face is a triangle */
    size_t corner_count;
} zeno_model_mesh;

typedef struct zeno_model_shape {
    zeno_model_mesh *meshes;
    uint32_t mesh_count;
    uint64_t triangle_count;
    bool has_curves;
} zeno_model_shape;

typedef struct zeno_model_node {
    const char *name, *group; /* empty if the file gives none; only OBJ has groups */
    zeno_frame frame;         /* from the node to its parent */
    zeno_model_shape shape;
    const zeno_frame *instances; /* if not NULL, the shape stands at each of these, in the node's frame */
    uint32_t instance_count;
    const zeno_frame *skin; /* if not NULL, from the shape to the model's root, whatever the node's frame */
    bool is_skipped;        /* a bone, a light or a camera, and so no marker */
    const char *unknown_extension;
    struct cJSON *extras;      /* what the author attached: glTF's extras or FBX's user properties */
    bool has_ambiguous_extras; /* they may be those of another node with the same name */
    struct zeno_model_node *first_child, *last_child, *next_sibling;
    unsigned depth;
} zeno_model_node;

typedef struct zeno_model {
    zeno_model_node *root;
    zeno_frame axes; /* turns the file's axes into a map's */
    double metres_per_unit;
    bool has_no_transforms;
    bool rounded_to_floats; /* by its reader, though the file may be more precise */
    uint64_t skipped[ZENO_SKIPPED_KINDS];
    uint64_t byte_count, node_count;
    struct zeno_model_block *blocks;
} zeno_model;

/* Zeroed memory, within the model's limit. */
void *zeno_model_allocate(zeno_model *model, uint64_t count, size_t size, zeno_error *error);

/* Has `release` called on `thing` when the model closes, or at once if this fails. */
bool zeno_model_adopt(zeno_model *model, void *thing, size_t size, void (*release)(void *), zeno_error *error);

/* An instance counts as a node. */
bool zeno_model_count_nodes(zeno_model *model, uint32_t count, zeno_error *error);

/* Adds an empty node as the last child of `parent`, or as the root if that is NULL. */
zeno_model_node *zeno_model_add_node(zeno_model *model, zeno_model_node *parent, zeno_error *error);

void zeno_model_close(zeno_model *model);

#endif
