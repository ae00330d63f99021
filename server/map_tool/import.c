#include "map/map_warnings.h"
#include "map_tool/formats/formats.h"
#include "map_tool/model/level.h"
#include "map_tool/progress/progress.h"
#include "map_tool/spawns/spawn_finder.h"
#include "map_tool/subcommands.h"
#include "program/console.h"
#include "program/output_file.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const UP_AXES[] = {"x", "y", "z", NULL};
static const zeno_frame UP_FRAMES[] = {
    {{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}},
    {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
    {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}},
};

#define UP_AS_DECLARED UINT32_MAX

typedef struct import_options {
    const char *model_path, *output_path;
    double scale; /* 0 for the unit that the file declares */
    uint32_t up;
    bool flip;
    uint32_t wanted_spawns;
    zeno_level_recipe recipe;
} import_options;

#define FIELD(type, name) ZENO_FLAG_##type, offsetof(import_options, name)

static const zeno_flag FLAGS[] = {
    {"--output", "FILE", FIELD(TEXT, output_path), .help = "The .zmap to write; - is stdout"},
    {"-o", "FILE", FIELD(TEXT, output_path), .help = "Short for --output"},
    {"--scale", "METRES", FIELD(NUMBER, scale), "The length of the model's unit; 1, or what the file declares",
     .least = 1e-6, .most = 1e6},
    {"--up", "x|y|z", FIELD(CHOICE, up), "The model's upward axis; y, or what the file declares", .choices = UP_AXES},
    {"--flip", NULL, FIELD(SWITCH, flip), .help = "The model is left-handed: mirror the map's Z"},
    {"--center", NULL, FIELD(SWITCH, recipe.center), .help = "Move the middle of the model's footprint to the origin"},
    {"--include", "PATTERN", FIELD(LISTED, recipe.includes.flags),
     .help = "Only these nodes and those under them are solid; may repeat"},
    {"--exclude", "PATTERN", FIELD(LISTED, recipe.excludes.flags),
     .help = "Leave out these nodes and those under them; may repeat"},
    {"--spawn-nodes", "PATTERN", FIELD(TEXT, recipe.spawn_pattern), .help = "The nodes that are spawns; spawn*"},
    {"--entity-nodes", "PATTERN", FIELD(TEXT, recipe.entity_pattern),
     .help = "The nodes that are entities, if they have the property \"kind\"; entity*"},
    {"--mover-nodes", "PATTERN", FIELD(TEXT, recipe.mover_pattern),
     .help = "The nodes that are movers; mover*, if they have the property \"kind\""},
    {"--spawns", "N", FIELD(WHOLE, wanted_spawns), "How many spawns to look for if no node is one; 64", .least = 1,
     .most = ZENO_MAP_MOST_SPAWNS},
};

static zeno_frame choose_placement(const import_options *options, const zeno_model *model)
{
    double scale = options->scale > 0.0 ? options->scale : model->metres_per_unit;
    if (options->scale == 0.0 && scale != 1.0)
        zeno_console_say("the model declares a unit of %g m; --scale overrides it", scale);
    zeno_frame scaling = zeno_frame_scaling(scale, scale, options->flip ? -scale : scale);
    return zeno_frame_compose(&scaling, options->up == UP_AS_DECLARED ? &model->axes : &UP_FRAMES[options->up]);
}

static void warn_of_idle_patterns(const zeno_node_patterns *patterns)
{
    for (size_t i = 0; i < patterns->flags.count; i++)
        if (!patterns->matched[i])
            zeno_console_say("warning: %s %s matches no node; a pattern must match a whole name, as tree* does",
                             patterns->flags.uses[i].flag->name, patterns->flags.uses[i].value);
}

static void warn_of_nodes(const zeno_node_tally *nodes, const char *rule)
{
    if (nodes->count == 1)
        zeno_console_say("warning: node \"%s\": %s", nodes->first_name, rule);
    else if (nodes->count > 1)
        zeno_console_say("warning: node \"%s\" and %u more: %s", nodes->first_name, nodes->count - 1, rule);
}

static void say_what_was_skipped(const zeno_model *model)
{
    static const char *const names[ZENO_SKIPPED_KINDS][2] = {
        [ZENO_SKIPPED_CURVE] = {"curve", "curves"},
        [ZENO_SKIPPED_POINTS] = {"set of points", "sets of points"},
        [ZENO_SKIPPED_BONE] = {"bone", "bones"},
        [ZENO_SKIPPED_LIGHT] = {"light", "lights"},
        [ZENO_SKIPPED_CAMERA] = {"camera", "cameras"},
        [ZENO_SKIPPED_OUTSIDE_SCENE] = {"mesh that is not in the scene", "meshes that are not in the scene"},
    };
    for (int kind = 0; kind < ZENO_SKIPPED_KINDS; kind++)
        if (model->skipped[kind] > 0)
            zeno_console_say("skipped %" PRIu64 " %s", model->skipped[kind], names[kind][model->skipped[kind] > 1]);
}

static void say_how_it_was_centered(const zeno_model *model, const zeno_frame *placement)
{
    zeno_position shift = zeno_frame_apply(placement, (zeno_position){0});
    zeno_console_say("moved the model by [%.12g, %.12g, %.12g]", shift.x, shift.y, shift.z);
    double rounding = fmax(fabs(shift.x), fmax(fabs(shift.y), fabs(shift.z))) * (double)FLT_EPSILON;
    if (model->rounded_to_floats && rounding > 0.001)
        zeno_console_say("warning: this format is read as 32-bit floats, so corners may be off by %.0f mm; "
                         "OBJ and glTF keep their precision",
                         1000.0 * rounding);
}

static bool read_level(import_options *options, zeno_level *level, zeno_error *error)
{
    zeno_model model;
    zeno_progress_report("reading the model", ZENO_PROGRESS_UNKNOWN);
    if (!zeno_model_open(&model, options->model_path, error))
        return false;
    options->recipe.placement = choose_placement(options, &model);
    bool gathered = zeno_level_gather(level, &model, &options->recipe, error);
    zeno_model_close(&model);
    if (!gathered)
        return zeno_fail_at(error, "%s", options->model_path);

    say_what_was_skipped(&model);
    if (options->recipe.center)
        say_how_it_was_centered(&model, &options->recipe.placement);
    warn_of_idle_patterns(&options->recipe.includes);
    warn_of_idle_patterns(&options->recipe.excludes);
    zeno_console_say("dropped %" PRIu64 " degenerate triangles", level->solid.degenerate_count);
    if (level->filtered_count > 0)
        zeno_console_say("left out %" PRIu64 " triangles by name", level->filtered_count);
    if (level->placeholder_count > 0)
        zeno_console_say("left out %" PRIu64
                         " triangles of spawn nodes and entity nodes; see --spawn-nodes and --entity-nodes",
                         level->placeholder_count);
    warn_of_nodes(&level->with_unused_properties, "only markers, entities and movers keep their properties");
    warn_of_nodes(&level->with_no_kind, "a node needs the property \"kind\" to be an entity or a mover");
    if (options->recipe.mover_pattern && level->markers.part_count == 0)
        zeno_console_say("warning: --mover-nodes %s matches no solid node", options->recipe.mover_pattern);
    return level->solid.geometry.triangle_count > 0 || level->markers.part_count > 0 ||
           zeno_fail(error, "%s: there are no solid triangles to make a map of", options->model_path);
}

static zeno_map *map_of(zeno_level *level, zeno_error *error)
{
    zeno_progress_report("building the map", ZENO_PROGRESS_UNKNOWN);
    zeno_triangle_mesh mesh = zeno_geometry_mesh(&level->solid.geometry);
    return zeno_marker_list_create_map(&level->markers, &mesh, level->spawns, level->spawn_count, error);
}

static bool may_have_mover_under(const zeno_map *map, zeno_vector feet)
{
    for (uint32_t i = 0; i < map->entity_count; i++) {
        zeno_bounds range = zeno_entity_range(&map->entities[i], map->parts);
        if (map->entities[i].solid && feet.y >= range.least.y && feet.x >= range.least.x && feet.x <= range.most.x &&
            feet.z >= range.least.z && feet.z <= range.most.z)
            return true;
    }
    return false;
}

static void warn_of_spawns_over_nothing(const zeno_map *map)
{
    zeno_ground ground = zeno_ground_of(map);
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        zeno_position feet = zeno_position_moved((zeno_position){0}, map->spawns[i].position);
        zeno_position knees = {feet.x, feet.y + (double)ground.movement.rules.step_height, feet.z};
        if (!zeno_ground_look(&ground, knees, (zeno_vector){0.0f, -1.0f, 0.0f}, 2 * ZENO_MAP_MOST_METRES).blocked &&
            !may_have_mover_under(map, map->spawns[i].position))
            zeno_console_say("warning: the spawn at [%g, %g, %g] has no ground under it", feet.x, feet.y, feet.z);
    }
}

static zeno_map *bake(const import_options *options, zeno_level *level, zeno_error *error)
{
    zeno_map *map = map_of(level, error);
    if (!map)
        return NULL;
    if (level->spawn_count > 0) {
        warn_of_spawns_over_nothing(map);
        return map;
    }
    zeno_ground ground = zeno_ground_of(map);
    bool searched = zeno_spawns_find(&ground, options->wanted_spawns, level->spawns, &level->spawn_count, error);
    zeno_map_destroy(map);
    if (!searched)
        return NULL;
    if (level->spawn_count > 0)
        zeno_console_say("no node is named %s; found %u spawns", options->recipe.spawn_pattern, level->spawn_count);
    else
        zeno_console_say("warning: a player can stand nowhere, so the map has no spawns; check --scale and --up");
    return map_of(level, error);
}

static zeno_map *import_model(import_options *options, zeno_error *error)
{
    zeno_level *level = calloc(1, sizeof *level);
    if (!level) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    zeno_progress_start();
    zeno_map *map = read_level(options, level, error) ? bake(options, level, error) : NULL;
    zeno_progress_stop();
    zeno_welder_free(&level->solid);
    zeno_marker_list_free(&level->markers);
    free(level);
    return map;
}

static bool write_map(const zeno_map *map, const char *path, zeno_error *error)
{
    zeno_output output;
    if (!zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error))
        return false;
    fwrite(map->bytes, 1, map->size, output.stream);
    if (!zeno_output_close(&output, error))
        return false;
    zeno_console_say("wrote %s: %u triangles, %u vertices, %u spawns, %u markers, %u entities, %u movers", path,
                     map->mesh.triangle_count, map->mesh.vertex_count, map->spawn_count,
                     map->marker_count - map->entity_count, map->entity_count - map->parts.count, map->parts.count);
    return true;
}

static bool check_output(const import_options *options, zeno_error *error)
{
    if (!options->output_path)
        return zeno_fail(error, "the map needs a name: -o OUT.zmap");
    return zeno_output_check(options->output_path, &options->model_path, 1, error);
}

zeno_exit_code zeno_map_import(int count, char *const *arguments)
{
    import_options options = {.up = UP_AS_DECLARED,
                              .wanted_spawns = 64,
                              .recipe.spawn_pattern = "spawn*",
                              .recipe.entity_pattern = "entity*"};
    zeno_command_line line = {
        .program = ZENO_MAP_PROGRAM,
        .subcommand = "import",
        .summary = "Bakes a glTF, OBJ, FBX or other model into a map. Patterns take * and ?, and ignore case.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &options}},
        .operand_name = "MODEL",
        .operand = &options.model_path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    zeno_error error;
    zeno_map *map = check_output(&options, &error) ? import_model(&options, &error) : NULL;
    if (!map)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    zeno_map_write_warnings(map, stderr);
    bool written = write_map(map, options.output_path, &error);
    zeno_map_destroy(map);
    return written ? ZENO_EXIT_DONE : zeno_console_fail(ZENO_EXIT_FAILED, &error);
}
