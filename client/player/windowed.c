#include "player/windowed.h"

#include "program/console.h"
#include "program/output_file.h"
#include "program/process.h"
#include "viewer/viewer.h"

typedef struct showing {
    zeno_viewer_options options;
    zeno_viewer *viewer;
} showing;

static showing showing_of(const zeno_player_options *player, const zeno_window_options *window)
{
    bool is_replay = window->replay_path != NULL;
    bool is_scripted = player->script_path != NULL;
    zeno_viewer_options options = {
        .role = is_replay          ? ZENO_ROLE_REPLAY
                : player->spectate ? ZENO_ROLE_SPECTATOR
                                   : ZENO_ROLE_PLAYER,
        .source = is_replay ? window->replay_path : player->run.server,
        .screenshot_path = player->screenshot_path,
        .step = player->run.step,
        .width = window->width,
        .height = window->height,
        .frame_rate = window->frame_rate,
        .first_person = window->first_person,
        .inspect = window->inspect,
        .is_scripted = is_scripted,
        .is_unattended = is_scripted || player->screenshot_path != NULL || player->run.duration_seconds > 0.0,
        .link = player->run.link,
    };
    return (showing){.options = options};
}

static zeno_exit_code open_window(void *context)
{
    showing *shown = context;
    zeno_error error;
    zeno_exit_code exit_code;
    shown->viewer = zeno_viewer_open(&shown->options, &exit_code, &error);
    if (shown->viewer != NULL)
        return ZENO_EXIT_DONE;
    zeno_error advice;
    zeno_fail(&advice, "%s%s", error.message,
              shown->options.role == ZENO_ROLE_REPLAY ? "" : " (use --headless to play with no window)");
    return zeno_console_fail(exit_code, &advice);
}

static void on_event(void *context, const zeno_client_full_event *event)
{
    zeno_viewer_on_event(((showing *)context)->viewer, event);
}

static void on_game_event(void *context, const zeno_game_event *event)
{
    zeno_viewer_on_game_event(((showing *)context)->viewer, event);
}

static bool update(void *context, zeno_client *client)
{
    return zeno_viewer_update(((showing *)context)->viewer, client);
}

static bool finish(void *context, zeno_client *client, zeno_error *error)
{
    return zeno_viewer_finish(((showing *)context)->viewer, client, error);
}

zeno_exit_code zeno_windowed_play(const zeno_player_options *player, const zeno_window_options *window)
{
    showing shown = showing_of(player, window);
    zeno_display display = {&shown, open_window, on_event, on_game_event, update, finish};
    zeno_exit_code exit_code = zeno_player_play(player, &display);
    zeno_viewer_close(shown.viewer);
    return exit_code;
}

static zeno_replay *open_replay(const zeno_player_options *player, const char *path, zeno_error *error)
{
    if (!zeno_output_check(player->screenshot_path, &path, 1, error))
        return NULL;
    zeno_replay_error problem;
    zeno_replay *replay = zeno_replay_open(path, &problem);
    if (replay == NULL)
        zeno_fail(error, "%s", problem.message);
    return replay;
}

zeno_exit_code zeno_windowed_replay(const zeno_player_options *player, const zeno_window_options *window)
{
    zeno_error error;
    zeno_stop_request_listen();
    zeno_replay *replay = open_replay(player, window->replay_path, &error);
    if (replay == NULL)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    zeno_replay_status status = zeno_replay_get_status(replay);
    if (status.problem[0] != '\0')
        zeno_console_say("warning: %s", status.problem);
    zeno_replay_seek(replay, window->seek_seconds);

    showing shown = showing_of(player, window);
    zeno_exit_code exit_code = open_window(&shown);
    if (shown.viewer != NULL && !zeno_viewer_show_replay(shown.viewer, replay, player->run.duration_seconds, &error))
        exit_code = zeno_console_fail(ZENO_EXIT_FAILED, &error);
    zeno_viewer_close(shown.viewer);
    zeno_replay_close(replay);
    return exit_code;
}
