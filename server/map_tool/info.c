#include "map/map_file.h"
#include "map/map_warnings.h"
#include "map_tool/spawns/ground.h"
#include "map_tool/subcommands.h"
#include "program/console.h"
#include "program/flags.h"

static void print_pose(zeno_vector position, float yaw_degrees)
{
    printf("[%g, %g, %g] yaw %g", (double)position.x, (double)position.y, (double)position.z, (double)yaw_degrees);
}

static void print_entity(const zeno_entity_state *entity)
{
    zeno_vector extent = entity->extent;
    printf(" kind %u", entity->kind);
    if (entity->shape == ZENO_SHAPE_SPHERE)
        printf(" sphere %g", (double)extent.x);
    else
        printf(" %s [%g, %g, %g]",
               entity->shape == ZENO_SHAPE_PART ? "size"
               : entity->solid                  ? "solid box"
                                                : "box",
               (double)extent.x, (double)extent.y, (double)extent.z);
    if (entity->bubble)
        printf(" time scale %g", (double)entity->effect.scale / ZENO_FULL_SPEED);
}

static void print_markers(const zeno_map *map)
{
    for (uint32_t i = 0, entity = 0, property = 0; i < map->marker_count; i++) {
        bool is_entity = entity < map->entity_count && map->entities[entity].marker == i;
        bool is_mover = is_entity && map->entities[entity].shape == ZENO_SHAPE_PART;
        fputs(is_mover ? "mover      " : is_entity ? "entity     " : "marker     ", stdout);
        print_pose(map->markers[i].position, map->markers[i].yaw_degrees);
        if (is_entity)
            print_entity(&map->entities[entity++]);
        printf(" %s\n", map->markers[i].name);
        for (; property < map->property_count && map->properties[property].marker == i; property++)
            printf("             %s = %s\n", map->properties[property].key, map->properties[property].text);
    }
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
    print_markers(map);
}

zeno_exit_code zeno_map_info(int count, char *const *arguments)
{
    const char *path = NULL;
    zeno_command_line line = {
        .program = ZENO_MAP_PROGRAM,
        .subcommand = "info",
        .summary = "Prints the bounds, triangles, walkable area, spawns, markers, entities and movers of a map.",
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
    zeno_map_write_warnings(map, stderr);
    print_map(map);
    zeno_map_destroy(map);
    return zeno_console_finish_stdout();
}
