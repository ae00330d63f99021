#include "map_tool/subcommands.h"
#include "program/console.h"
#include "program/flags.h"
#include "program/process.h"

#include <string.h>

static void print_subcommands(FILE *stream)
{
    fputs("\nCommands, each with its own --help:\n"
          "  import MODEL -o OUT.zmap   Bake a glTF, OBJ, FBX or other model into a map\n"
          "  info MAP                   Print a map's bounds, triangles, walkable area, spawns and markers\n",
          stream);
}

int main(int count, char **arguments)
{
    arguments = zeno_program_start_up(&count, arguments);
    if (count > 1 && strcmp(arguments[1], "import") == 0)
        return (int)zeno_map_import(count - 2, arguments + 2);
    if (count > 1 && strcmp(arguments[1], "info") == 0)
        return (int)zeno_map_info(count - 2, arguments + 2);

    zeno_error error;
    if (count > 1 && arguments[1][0] != '-') {
        zeno_fail(&error, "unknown command \"%.200s\"; it must be import or info", arguments[1]);
        return (int)zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    }
    zeno_command_line line = {.program = ZENO_MAP_PROGRAM,
                              .summary = "Turns 3D models into Zeno maps, and describes maps.",
                              .print_more_help = print_subcommands};
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;
    zeno_fail(&error, "a command is missing; it must be import or info");
    return (int)zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
}
