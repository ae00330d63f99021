/* Chooses a model's nodes by name. Patterns are the shell's, and case does not matter. */
#ifndef ZENO_MAP_TOOL_MODEL_NODE_NAMES_H
#define ZENO_MAP_TOOL_MODEL_NODE_NAMES_H

#include "map_tool/model/model.h"
#include "program/flags.h"

typedef struct zeno_node_patterns {
    zeno_flag_list flags;
    bool matched[ZENO_MOST_LISTED_FLAGS];
} zeno_node_patterns;

bool zeno_node_matches(const zeno_model_node *node, const char *pattern);

/* Also notes which of the patterns match. */
bool zeno_node_matches_any(const zeno_model_node *node, zeno_node_patterns *patterns);

/* Whether any node below this one matches. */
bool zeno_node_holds_match(const zeno_model_node *node, const char *pattern);

/* As plain text, cut to fit. Empty for a node that has no name in the file. */
void zeno_node_copy_name(const zeno_model_node *node, char *name, size_t capacity);

#endif
