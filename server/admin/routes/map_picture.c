#include "admin/routes/map_picture.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    MOST_CELLS_ACROSS = 512
};

typedef struct frame {
    zeno_vector least, most;
    double cell; /* its side, in metres */
    uint32_t columns, rows;
} frame;

static frame frame_of(const zeno_map *map)
{
    frame view;
    zeno_collision_bounds(map->collision, &view.least, &view.most);
    double width = fmax((double)(view.most.x - view.least.x), 1.0);
    double depth = fmax((double)(view.most.z - view.least.z), 1.0);
    view.cell = fmax(width, depth) / MOST_CELLS_ACROSS;
    view.columns = (uint32_t)ceil(width / view.cell);
    view.rows = (uint32_t)ceil(depth / view.cell);
    return view;
}

/* 0 where there is nothing; otherwise from 1 at the map's lowest point to 255 at its highest. */
static uint8_t height_at(const zeno_map *map, const frame *view, uint32_t column, uint32_t row)
{
    double span = (double)(view->most.y - view->least.y);
    zeno_position above = {(double)view->least.x + (column + 0.5) * view->cell, (double)view->most.y + 1.0,
                           (double)view->least.z + (row + 0.5) * view->cell};
    zeno_collision_hit hit;
    if (!zeno_collision_cast(map->collision, above, (zeno_vector){0.0f, (float)-(span + 2.0), 0.0f}, 0.0f, &hit))
        return 0;
    double height = span + 1.0 - (double)hit.fraction * (span + 2.0);
    return (uint8_t)(1.5 + 254.0 * fmin(fmax(height / fmax(span, 0.01), 0.0), 1.0));
}

static void write_corner(zeno_json_writer *writer, const char *key, zeno_vector corner)
{
    zeno_write_array(writer, key);
    zeno_write_rounded(writer, NULL, (double)corner.x);
    zeno_write_rounded(writer, NULL, (double)corner.y);
    zeno_write_rounded(writer, NULL, (double)corner.z);
    zeno_write_array_end(writer);
}

bool zeno_map_picture_write(const zeno_map *map, zeno_json_writer *writer)
{
    frame view = frame_of(map);
    size_t cells = (size_t)view.columns * view.rows;
    size_t text_size = sodium_base64_encoded_len(cells, sodium_base64_VARIANT_ORIGINAL);
    uint8_t *heights = malloc(cells + text_size);
    if (heights == NULL)
        return false;
    for (uint32_t row = 0; row < view.rows; row++)
        for (uint32_t column = 0; column < view.columns; column++)
            heights[row * view.columns + column] = height_at(map, &view, column, row);

    char hash[2 * ZENO_MAP_HASH_SIZE + 1];
    zeno_write_object(writer, NULL);
    zeno_write_text(writer, "hash", sodium_bin2hex(hash, sizeof hash, map->hash, sizeof map->hash));
    write_corner(writer, "least", view.least);
    write_corner(writer, "most", view.most);
    zeno_write_number(writer, "cell", view.cell);
    zeno_write_count(writer, "columns", view.columns);
    zeno_write_count(writer, "rows", view.rows);
    zeno_write_text(
        writer, "heights",
        sodium_bin2base64((char *)heights + cells, text_size, heights, cells, sodium_base64_VARIANT_ORIGINAL));
    zeno_write_object_end(writer);
    free(heights);
    return true;
}
