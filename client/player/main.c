#include "player/windowed.h"
#include "program/console.h"
#include "program/process.h"

#define PLAYER_AT(field) offsetof(zeno_player_options, field)
#define WINDOW_AT(field) offsetof(zeno_window_options, field)

static const zeno_flag PLAYER_FLAGS[] = {
    {"--headless", NULL, ZENO_FLAG_SWITCH, PLAYER_AT(headless), .help = "Play with no window"},
    {"--name", "TEXT", ZENO_FLAG_TEXT, PLAYER_AT(name), .help = "The name that others see"},
    {"--spectate", NULL, ZENO_FLAG_SWITCH, PLAYER_AT(spectate), .help = "Watch, and take no part"},
    {"--script", "FILE", ZENO_FLAG_TEXT, PLAYER_AT(script_path),
     .help = "Play a scenario's script; with no --duration, leave a second after it ends"},
    {"--trace", "FILE", ZENO_FLAG_TEXT, PLAYER_AT(trace_path),
     .help = "Write what the client sees, a line of JSON for each tick; - is stdout"},
    {"--screenshot", "FILE", ZENO_FLAG_TEXT, PLAYER_AT(screenshot_path),
     .help = "On leaving, save the window's picture as a PNG"},
};

static const zeno_flag WINDOW_FLAGS[] = {
    {"--width", "PIXELS", ZENO_FLAG_WHOLE, WINDOW_AT(width), .least = 320, .most = 8192,
     .help = "Its width (default: 1280)"},
    {"--height", "PIXELS", ZENO_FLAG_WHOLE, WINDOW_AT(height), .least = 200, .most = 8192,
     .help = "Its height (default: 720)"},
    {"--frame-rate", "N", ZENO_FLAG_WHOLE, WINDOW_AT(frame_rate), .least = 1, .most = 1000,
     .help = "The most frames in a second (default: the display's rate)"},
    {"--first-person", NULL, ZENO_FLAG_SWITCH, WINDOW_AT(first_person), .help = "Start with the first-person camera"},
    {"--inspect", NULL, ZENO_FLAG_SWITCH, WINDOW_AT(inspect), .help = "Start with the controller and network panels"},
    {"--replay", "FILE", ZENO_FLAG_TEXT, WINDOW_AT(replay_path), .help = "Show a recording, and join no server"},
    {"--seek", "SECONDS", ZENO_FLAG_NUMBER, WINDOW_AT(seek_seconds), .most = 1e9,
     .help = "Start this far into the recording"},
};

static bool check_together(const zeno_player_options *player, const zeno_window_options *window, zeno_error *error)
{
    bool is_replay = window->replay_path != NULL;
    if (player->headless && (is_replay || player->screenshot_path != NULL))
        return zeno_fail(error, "%s needs the window; leave out --headless, and with no display use xvfb-run",
                         is_replay ? "--replay" : "--screenshot");
    if (is_replay && (player->script_path != NULL || player->trace_path != NULL || player->run.report_path != NULL))
        return zeno_fail(error, "--script, --trace and --report need a server; they do not go with --replay");
    if (!is_replay && window->seek_seconds > 0.0)
        return zeno_fail(error, "--seek needs --replay");
    if (player->spectate && player->script_path != NULL)
        return zeno_fail(error, "--script needs a player; it does not go with --spectate");
    return true;
}

static zeno_exit_code show(const zeno_player_options *player, const zeno_window_options *window)
{
#ifdef ZENO_HAS_WINDOW
    return window->replay_path != NULL ? zeno_windowed_replay(player, window) : zeno_windowed_play(player, window);
#else
    (void)player;
    zeno_error error;
    zeno_fail(&error, "this build has no window; %sbuild it with ZENO_BUILD_VIEWER=ON",
              window->replay_path != NULL ? "" : "use --headless, or ");
    return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
#endif
}

int main(int count, char **arguments)
{
    arguments = zeno_program_start_up(&count, arguments);
    zeno_player_options player = {.run = zeno_run_default_options()};
    zeno_window_options window = {.width = 1280, .height = 720};
    zeno_command_line line = {
        .program = "zeno-client",
        .summary = "Joins a Zeno server as one player, or shows a recording. In the window, F1 lists the keys.",
        .groups = {{"The player", PLAYER_FLAGS, ZENO_ROWS(PLAYER_FLAGS), &player},
                   {"The window", WINDOW_FLAGS, ZENO_ROWS(WINDOW_FLAGS), &window},
                   zeno_run_flags(&player.run),
                   zeno_link_flags(&player.run.link)},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;
    zeno_error error;
    if (!check_together(&player, &window, &error) || !zeno_run_load_step(&player.run, &error))
        return (int)zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    return (int)(player.headless ? zeno_player_play(&player, NULL) : show(&player, &window));
}
