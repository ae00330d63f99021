/* The fixed-size pieces of a map's sections, as they lie in the binary form. */
#ifndef ZENO_MAP_SECTION_RECORDS_H
#define ZENO_MAP_SECTION_RECORDS_H

#include "sim/world/entity.h"

#include <assert.h>

enum {
    PREDICTED = 1,
    SEEN_BY_ALL = 2,
    DISABLED = 4,
    SOLID = 8,
    BUBBLE = 16,
};

typedef struct section_header {
    char tag[4];
    uint32_t size;
    uint32_t count;
} section_header;

/* Its vertices, its triangles and the points of its path follow. */
typedef struct part_record {
    uint32_t vertex_count, triangle_count, point_count;
    uint32_t repeat;
} part_record;

typedef struct point_record {
    double seconds;
    zeno_vector position;
    float yaw_degrees;
    uint64_t ease;
} point_record;

/* An entity's name, position and yaw are those of its marker. */
typedef struct entity_record {
    uint32_t marker;
    uint16_t kind;
    uint8_t shape;
    uint8_t flags;
    zeno_vector extent;
    zeno_vector vector;
    int32_t fields[ZENO_ENTITY_FIELDS];
    uint32_t color;
    char label[ZENO_ENTITY_TEXT_CAPACITY];
    uint32_t open_to_teams;
    uint32_t time_scale;
} entity_record;

/* Its key and its text follow. */
typedef struct property_record {
    uint32_t marker;
    uint32_t is_number;
    double number;
} property_record;

static_assert(sizeof(section_header) == 12 && sizeof(part_record) == 16 && sizeof(point_record) == 32 &&
                  sizeof(entity_record) == 92 && sizeof(property_record) == 16,
              "the binary form has no padding");

#endif
