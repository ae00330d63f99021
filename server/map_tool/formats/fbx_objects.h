/* Lists the objects of an FBX file, text or binary, and their properties. Assimp does not tell what it leaves out. */
#ifndef ZENO_MAP_TOOL_FORMATS_FBX_OBJECTS_H
#define ZENO_MAP_TOOL_FORMATS_FBX_OBJECTS_H

#include "base/file.h"

/* Bytes of the file. */
typedef struct zeno_fbx_span {
    char *start;
    size_t size;
} zeno_fbx_span;

/* In text, an object begins as `Model: 7, "Model::Floor", "Mesh" {`: its type, its name and its class. */
typedef struct zeno_fbx_object {
    zeno_fbx_span type, name, class, whole;
    size_t line; /* 0 in a binary file */
} zeno_fbx_object;

typedef bool zeno_fbx_visitor(void *context, const zeno_fbx_object *object, zeno_error *error);

enum {
    ZENO_FBX_MOST_VALUES = 8, /* four that describe a property, and a colour with its alpha */
};

typedef struct zeno_fbx_value {
    bool is_text;
    zeno_fbx_span text; /* empty for a number */
    double number;      /* not a number for anything else */
} zeno_fbx_value;

typedef struct zeno_fbx_property {
    zeno_fbx_value values[ZENO_FBX_MOST_VALUES];
    size_t count;
} zeno_fbx_property;

typedef bool zeno_fbx_property_visitor(void *context, const zeno_fbx_property *property, zeno_error *error);

bool zeno_fbx_is_binary(const zeno_file *file);
bool zeno_fbx_visit_objects(const zeno_file *file, zeno_fbx_visitor *visitor, void *context, zeno_error *error);
bool zeno_fbx_visit_properties(const zeno_file *file, const zeno_fbx_object *object, zeno_fbx_property_visitor *visitor,
                               void *context, zeno_error *error);

bool zeno_fbx_span_is(zeno_fbx_span span, const char *text);

#endif
