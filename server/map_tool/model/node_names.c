#include "map_tool/model/node_names.h"

#include "base/text.h"

#include <fnmatch.h>
#include <strings.h>

static bool name_matches(const char *name, const char *pattern)
{
    return name[0] != '\0' && (strcasecmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0);
}

bool zeno_node_matches(const zeno_model_node *node, const char *pattern)
{
    return name_matches(node->name, pattern) || name_matches(node->group, pattern);
}

bool zeno_node_matches_any(const zeno_model_node *node, zeno_node_patterns *patterns)
{
    bool any = false;
    for (size_t i = 0; i < patterns->flags.count; i++) {
        bool matches = zeno_node_matches(node, patterns->flags.uses[i].value);
        patterns->matched[i] |= matches;
        any |= matches;
    }
    return any;
}

bool zeno_node_holds_match(const zeno_model_node *node, const char *pattern)
{
    for (const zeno_model_node *child = node->first_child; child; child = child->next_sibling)
        if (zeno_node_matches(child, pattern) || zeno_node_holds_match(child, pattern))
            return true;
    return false;
}

void zeno_node_copy_name(const zeno_model_node *node, char *name, size_t capacity)
{
    zeno_text_copy_plain(name, capacity, node->name[0] != '\0' ? node->name : node->group);
}
