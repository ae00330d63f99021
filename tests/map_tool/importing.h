/* Runs the real zeno-map in the test's scratch folder, and reads back the map that it wrote. */
#ifndef ZENO_TESTS_IMPORTING_H
#define ZENO_TESTS_IMPORTING_H

#include "end_to_end/process.h"
#include "map/map.h"

#include <stdio.h>

#define IMPORT_SUITE(name) TestSuite(name, .init = scratch_enter, .fini = importing_finish)
#define MODEL(name) scratch_read(MODEL_FOLDER "/" name)

/* Both live until the test ends. */
typedef struct imported {
    const zeno_map *map;
    const char *messages;
} imported;

#define IMPORT(...) imported_by(RUN(0, "zeno-map", "import", "-o", "out.zmap", __VA_ARGS__))
#define EXPECT_REFUSAL(message, ...) \
    expect_text(RUN(2, "zeno-map", "import", "-o", "out.zmap", __VA_ARGS__).messages, message)

imported imported_by(outcome run);
void importing_finish(void);

/* These return the path. */
const char *write_text(const char *path, const char *text);
const char *write_bytes(const char *path, const void *bytes, size_t size);
const char *write_edited(const char *path, const char *text, const char *every, const char *replacement);

void expect_at(zeno_vector actual, float x, float y, float z);
void expect_bounds(const zeno_map *map, zeno_vector least, zeno_vector most);
void expect_same(const zeno_map *map, const zeno_map *other);

/* The area, seen from above, of the triangles that face up or of those that face down. */
double area_facing(const zeno_map *map, bool up);

#endif
