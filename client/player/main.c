#include "player/session.h"
#include "program/console.h"

static const zeno_flag PLAYER_FLAGS[] = {
    {"--headless", NULL, ZENO_FLAG_SWITCH, offsetof(zeno_player_options, headless), .help = "Play with no window"},
    {"--name", "TEXT", ZENO_FLAG_TEXT, offsetof(zeno_player_options, name), .help = "The name that others see"},
    {"--script", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_player_options, script_path),
     .help = "Play a scenario's script; with no --duration, leave a second after it ends"},
    {"--trace", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_player_options, trace_path),
     .help = "Write what the client sees, a line of JSON for each tick; - is stdout"},
};

int main(int count, char **arguments)
{
    zeno_player_options options = {.run = zeno_run_default_options()};
    zeno_command_line line = {
        .program = "zeno-client",
        .summary = "Joins a Zeno server as one player.",
        .groups = {{"The player", PLAYER_FLAGS, ZENO_ROWS(PLAYER_FLAGS), &options},
                   zeno_run_flags(&options.run),
                   zeno_link_flags(&options.run.link)},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;
    if (options.headless)
        return (int)zeno_player_play(&options, NULL);

    zeno_error error;
    zeno_fail(&error, "this build has no window; use --headless");
    return (int)zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
}
