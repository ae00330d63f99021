#include "map_tool/model/node_names.h"

#include "base/text.h"
#include "map_tool/model/obj_text.h"

#include <fnmatch.h>
#include <string.h>

/* The names that Assimp makes up: for an FBX node's pivots, for a glTF node with none, and for an OBJ file's root and
 * its faces outside any object. */
static bool is_made_up(const struct aiNode *node)
{
    const char *name = node->mName.data;
    return strstr(name, "$AssimpFbx$") || fnmatch("nodes[[_][0-9]*", name, 0) == 0 ||
           strcmp(name, "defaultobject") == 0 || (!node->mParent && strcasestr(name, ".obj"));
}

/* An OBJ node has up to two names; any other has one. */
static const char *first_name(const struct aiNode *node, struct aiString *copy, char **rest)
{
    *copy = node->mName;
    return is_made_up(node) ? NULL : strtok_r(copy->data, ZENO_OBJ_NAME_SEPARATOR, rest);
}

bool zeno_node_matches(const struct aiNode *node, const char *pattern)
{
    struct aiString copy;
    char *rest;
    for (const char *name = first_name(node, &copy, &rest); name; name = strtok_r(NULL, ZENO_OBJ_NAME_SEPARATOR, &rest))
        if (strcasecmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool zeno_node_matches_any(const struct aiNode *node, zeno_node_patterns *patterns)
{
    bool any = false;
    for (size_t i = 0; i < patterns->flags.count; i++) {
        bool matches = zeno_node_matches(node, patterns->flags.uses[i].value);
        patterns->matched[i] |= matches;
        any |= matches;
    }
    return any;
}

bool zeno_node_holds_match(const struct aiNode *node, const char *pattern)
{
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (zeno_node_matches(node->mChildren[i], pattern) || zeno_node_holds_match(node->mChildren[i], pattern))
            return true;
    return false;
}

bool zeno_node_is_camera_or_light(const struct aiNode *node, const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        if (strcmp(scene->mCameras[i]->mName.data, node->mName.data) == 0)
            return true;
    for (unsigned i = 0; i < scene->mNumLights; i++)
        if (strcmp(scene->mLights[i]->mName.data, node->mName.data) == 0)
            return true;
    return false;
}

void zeno_node_copy_name(const struct aiNode *node, char *name, size_t capacity)
{
    struct aiString copy;
    char *rest;
    const char *first = first_name(node, &copy, &rest);
    zeno_text_copy_plain(name, capacity, first ? first : "");
}
