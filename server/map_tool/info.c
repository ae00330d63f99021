#include "map/map_file.h"
#include "map_tool/spawns/ground.h"
#include "map_tool/subcommands.h"
#include "program/console.h"
#include "program/flags.h"

static void print_pose(zeno_vector position, float yaw_degrees)
{
    printf("[%g, %g, %g] yaw %g", (double)position.x, (double)position.y, (double)position.z, (double)yaw_degrees);
}

static void print_map(const zeno_map *map)
{
    zeno_map_write_summary(map, stdout);
    zeno_ground ground = zeno_ground_of(map);
    printf("walkable   %.1f m^2\n", zeno_ground_walkable_area(&ground));
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        fputs("spawn      ", stdout);
        print_pose(map->spawns[i].position, map->spawns[i].yaw_degrees);
        putchar('\n');
    }
    for (uint32_t i = 0; i < map->marker_count; i++) {
        fputs("marker     ", stdout);
        print_pose(map->markers[i].position, map->markers[i].yaw_degrees);
        printf(" %s\n", map->markers[i].name);
    }
}

zeno_exit_code zeno_map_info(int count, char *const *arguments)
{
    const char *path = NULL;
    zeno_command_line line = {
        .program = ZENO_MAP_PROGRAM,
        .subcommand = "info",
        .summary = "Prints the bounds, triangles, walkable area, spawns and markers of a .zmap or JSON map.",
        .operand_name = "MAP",
        .operand = &path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    zeno_error error;
    zeno_map *map = zeno_map_load(path, &error);
    if (!map)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    print_map(map);
    zeno_map_destroy(map);
    return zeno_console_finish_stdout();
}
