/* A marker's properties from a JSON object, which a JSON map or a model's node gives. */
#ifndef ZENO_MAP_PROPERTY_JSON_H
#define ZENO_MAP_PROPERTY_JSON_H

#include "map/marker_list.h"

/* Is told why a value is left out, and whether all those after it are left out too. */
typedef struct zeno_property_skipper {
    void (*skip)(const void *context, const zeno_error *cause, bool with_the_rest);
    const void *context;
} zeno_property_skipper;

/* Gives the last marker the values in an object, if any. Those in nested objects and lists get keys such as
 * "loot.0.name". Without a skipper, a value that a map cannot hold is a failure. */
bool zeno_properties_read(zeno_marker_list *list, const zeno_json *json, const cJSON *node,
                          const zeno_property_skipper *skipper);

#endif
