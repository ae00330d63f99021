#include "map/map_file.h"

#include "base/text.h"
#include "map/map_json.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static bool is_binary(const zeno_file *file)
{
    return zeno_map_is_binary((const uint8_t *)file->bytes, file->size);
}

static bool has_extension(const char *path, const char *wanted)
{
    const char *extension = strrchr(path, '.');
    return extension && zeno_text_matches_lower_case(extension, wanted);
}

static bool is_model(const char *path)
{
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".fbx", ".dae", ".ply", ".stl", ".3ds"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (has_extension(path, extensions[i]))
            return true;
    return false;
}

/* A .zmap whose first bytes are spoiled should not be told that it is bad JSON. */
static bool is_spoiled_binary(const char *path, const zeno_file *file)
{
    size_t start = strspn(file->bytes, " \t\r\n\xEF\xBB\xBF\xFE\xFF");
    start += start < file->size && file->bytes[start] == '\0'; /* UTF-16 */
    return has_extension(path, ".zmap") && file->bytes[start] != '{' && file->bytes[start] != '/';
}

zeno_map *zeno_map_load(const char *path, zeno_error *error)
{
    if (is_model(path)) {
        zeno_fail(error, "%s: this is a model; make a map of it with `zeno-map import`", path);
        return NULL;
    }
    zeno_file file;
    if (!zeno_file_read(path, ZENO_MAP_MOST_BYTES, &file, error))
        return NULL;
    if (is_binary(&file) || is_spoiled_binary(path, &file)) {
        zeno_map *map = zeno_map_decode((const uint8_t *)file.bytes, file.size, error);
        free(file.bytes);
        if (!map)
            zeno_fail_at(error, "%s", path);
        return map;
    }
    zeno_json json;
    zeno_map *map = zeno_json_parse(&json, path, file, error) ? zeno_map_read(&json, json.root) : NULL;
    zeno_json_close(&json);
    return map;
}

bool zeno_file_is_map(const char *path)
{
    /* Looking into a pipe would use it up. */
    zeno_path_status status;
    if (!zeno_path_get_status(path, &status) || !status.is_file)
        return false;
    if (status.size > ZENO_MAP_MOST_BYTES || has_extension(path, ".zmap") || is_model(path))
        return true;

    zeno_error ignored;
    zeno_file file;
    if (!zeno_file_read(path, ZENO_MAP_MOST_BYTES, &file, &ignored))
        return false;
    bool binary = is_binary(&file);
    zeno_json json;
    /* If it is too large for a config and is not JSON, its reader is better served by the place of the mistake. */
    bool described = zeno_json_parse(&json, path, file, &ignored) ? zeno_json_is_map(json.root)
                                                                  : status.size > ZENO_CONFIG_MOST_BYTES;
    zeno_json_close(&json);
    return binary || described;
}

void zeno_map_write_summary(const zeno_map *map, FILE *stream)
{
    zeno_vector least;
    zeno_vector most;
    zeno_collision_bounds(map->collision, &least, &most);
    fprintf(stream, "triangles  %u\nvertices   %u\n", map->mesh.triangle_count, map->mesh.vertex_count);
    fprintf(stream, "bounds     [%g, %g, %g] to [%g, %g, %g]\n", (double)least.x, (double)least.y, (double)least.z,
            (double)most.x, (double)most.y, (double)most.z);
    fprintf(stream, "spawns     %u%s\n", map->spawn_count, map->spawn_count > 0 ? "" : " (a server needs one)");
    char hash[2 * ZENO_MAP_HASH_SIZE + 1];
    fprintf(stream, "markers    %u\nentities   %u\nproperties %u\n", map->marker_count - map->entity_count,
            map->entity_count - map->parts.count, map->property_count);
    fprintf(stream, "movers     %u\n", map->parts.count);
    for (uint32_t i = 0; i < map->parts.count; i++) {
        const zeno_part *part = &map->parts.items[i];
        fprintf(stream, "             %s: %u triangles, ", part->name, part->mesh.triangle_count);
        if (part->path.count == 0)
            fputs("no path\n", stream);
        else
            fprintf(stream, "%u points in %g s%s\n", part->path.count,
                    part->path.keyframes[part->path.count - 1].seconds, part->path.repeat ? ", repeated" : "");
    }
    fprintf(stream, "bytes      %zu\nhash       %s\n", map->size,
            sodium_bin2hex(hash, sizeof hash, map->hash, sizeof map->hash));
}
