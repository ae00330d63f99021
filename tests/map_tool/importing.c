#include "map_tool/importing.h"

#include "map/map_file.h"

enum {
    MOST_MAPS = 64,
};

static zeno_map *maps[MOST_MAPS];
static size_t map_count;

imported imported_by(outcome run)
{
    zeno_error error;
    cr_assert_lt(map_count, MOST_MAPS);
    cr_expect_str_empty(run.data);
    maps[map_count] = zeno_map_load("out.zmap", &error);
    cr_assert_not_null(maps[map_count], "%s", error.message);
    return (imported){maps[map_count++], run.messages};
}

void importing_finish(void)
{
    while (map_count > 0)
        zeno_map_destroy(maps[--map_count]);
    scratch_remove();
}

const char *write_text(const char *path, const char *text)
{
    return write_bytes(path, text, strlen(text));
}

const char *write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    fwrite(bytes, 1, size, file);
    cr_assert_eq(fclose(file), 0);
    return path;
}

const char *write_edited(const char *path, const char *text, const char *every, const char *replacement)
{
    cr_assert_not_null(strstr(text, every), "there is no \"%s\" to replace", every);
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    for (const char *found; (found = strstr(text, every)); text = found + strlen(every))
        fprintf(file, "%.*s%s", (int)(found - text), text, replacement);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0);
    return path;
}

void expect_at(zeno_vector actual, float x, float y, float z)
{
    cr_expect_lt(zeno_vector_length(zeno_vector_subtract(actual, (zeno_vector){x, y, z})), 1e-4f,
                 "[%g, %g, %g] is not [%g, %g, %g]", actual.x, actual.y, actual.z, x, y, z);
}

void expect_bounds(const zeno_map *map, zeno_vector least, zeno_vector most)
{
    zeno_vector actual[2];
    zeno_collision_bounds(map->collision, &actual[0], &actual[1]);
    expect_at(actual[0], least.x, least.y, least.z);
    expect_at(actual[1], most.x, most.y, most.z);
}

void expect_same(const zeno_map *map, const zeno_map *other)
{
    cr_expect_arr_eq(map->hash, other->hash, sizeof map->hash);
}

double area_facing(const zeno_map *map, bool up)
{
    double area = 0.0;
    for (uint32_t i = 0; i < map->mesh.triangle_count; i++) {
        const uint32_t *corners = &map->mesh.indices[3 * i];
        const zeno_vector *vertices = map->mesh.vertices;
        zeno_vector across = zeno_vector_cross(zeno_vector_subtract(vertices[corners[1]], vertices[corners[0]]),
                                               zeno_vector_subtract(vertices[corners[2]], vertices[corners[0]]));
        area += fmax(up ? across.y : -across.y, 0.0) / 2.0;
    }
    return area;
}
