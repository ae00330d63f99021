/* The real window, with software OpenGL, on a real server. Keys are held until their effect shows, so nothing here
 * depends on the frame rate. */
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"
#include "viewer/screen.h"

#include <math.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define WINDOW "zeno-client", "--width", SCREEN_WIDTH, "--height", SCREEN_HEIGHT, "--frame-rate", "10"
#define YARD_SERVER SERVER, "--map", "yard.json", "--set", "timeout=120"

/* Does `action` again and again until `condition` holds. */
#define REPEAT_UNTIL(action, condition)                                    \
    for (time_t deadline = time(NULL) + 90; !(condition); usleep(50000)) { \
        cr_assert_lt(time(NULL), deadline, "never saw: %s", #condition);   \
        action;                                                            \
    }
#define AWAIT(condition) REPEAT_UNTIL((void)0, condition)

/* A floor, with a slope too steep to walk on 12 m ahead of the spawn point. */
static const char YARD[] = "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [400, 1, 400]}},"
                           " {\"mesh\": {\"vertices\": [[-3, 0, -12], [3, 0, -12], [3, 4, -14], [-3, 4, -14]],"
                           " \"triangles\": [[0, 1, 2], [0, 2, 3]]}}], \"spawns\": [[0, 0, 0]]}";

static void set_up(void)
{
    scratch_enter();
    scratch_write("yard.json", YARD);
    screen_open();
}

static void tear_down(void)
{
    screen_close();
    scratch_remove();
}

TestSuite(window, .init = set_up, .fini = tear_down);

static bool is_steep_ground(int red, int green, int blue)
{
    return red > 150 && green > red * 30 / 100 && green < red * 55 / 100 && blue < red * 28 / 100;
}

static bool is_frozen(int red, int green, int blue)
{
    return blue > 90 && blue > red * 3 / 2 && green > red;
}

static bool is_alarm(int red, int green, int blue)
{
    return red > 240 && green < 110 && blue < 110;
}

static bool is_timeline(int red, int green, int blue)
{
    return red == 0x8E && green == 0xDC && blue == 0xFF;
}

/* A number from the last whole line of a trace that is still growing; NAN until there is a line with `needed` in it. */
static double latest(const char *trace, const char *needed, const char *path)
{
    char tail[16384];
    FILE *file = fopen(trace, "rb");
    if (file == NULL)
        return NAN;
    fseek(file, -(long)sizeof tail, SEEK_END);
    size_t size = fread(tail, 1, sizeof tail, file);
    fclose(file);
    char *end = memrchr(tail, '\n', size);
    char *start = end != NULL ? memrchr(tail, '\n', (size_t)(end - tail)) : NULL;
    if (start == NULL)
        return NAN;
    *end = '\0';
    return strstr(start, needed) != NULL ? json_number(start, path) : NAN;
}

/* What the server tells a spectator of Ann. */
static double on_server(const char *field)
{
    char path[64];
    snprintf(path, sizeof path, "players.1.%s", field);
    return latest("seen.jsonl", "\"Ann\"", path);
}

static process watch(const process *server)
{
    process spectator = START(CLIENT(server->address), "--spectate", "--trace", "seen.jsonl");
    process_await(&spectator, "joined");
    return spectator;
}

static void focus_when_drawn(void)
{
    AWAIT(screen_share(is_steep_ground) > 0.005);
    XDOTOOL("search", "--sync", "--name", "^Zeno$", "windowfocus", "--sync");
}

Test(window, keys_move_the_player_on_the_server_and_the_picture_shows_it)
{
    process server = LISTENING(YARD_SERVER, "--report", "server.json", "--set", "rules.skills.freeze.duration=600");
    process spectator = watch(&server);
    process client = START(WINDOW, "--connect", server.address, "--name", "Ann", "--screenshot", "last.png");
    focus_when_drawn();
    AWAIT(fabs(on_server("position.2")) < 0.1);
    double from_afar = screen_share(is_steep_ground);

    XDOTOOL("keydown", "w");
    AWAIT(on_server("position.2") < -11.5);
    XDOTOOL("keyup", "w");
    cr_expect_lt(fabs(on_server("position.0")), 0.1);
    AWAIT(screen_share(is_steep_ground) > 5.0 * from_afar);

    REPEAT_UNTIL(XDOTOOL("key", "space"), on_server("position.1") > 0.3);
    XDOTOOL("key", "v", "mousemove_relative", "--", "-1250", "0");
    AWAIT(fabs(on_server("yaw") - 150.0) < 1.0);
    AWAIT(screen_share(is_steep_ground) < from_afar);
    REPEAT_UNTIL(XDOTOOL("click", "1"), latest("seen.jsonl", "\"lob\"", "tick") > 0);

    cr_expect_lt(screen_share(is_frozen), 0.6);
    REPEAT_UNTIL(XDOTOOL("key", "q"), latest("seen.jsonl", "", "time_scale") == 0.0);
    AWAIT(screen_share(is_frozen) > 0.7);

    XDOTOOL("key", "F10");
    process_finish(&client, 0);
    cr_expect_gt(picture_share("last.png", is_frozen), 0.7);
    process_stop(&spectator);
    process_stop(&server);
    cr_expect_geq(json_file_number("server.json", "arrows_fired"), 1);
}

Test(window, the_panels_tune_a_rule_save_it_and_change_the_link)
{
    process server = LISTENING("ZENO_TUNING_PASSWORD=a-long-secret", YARD_SERVER);
    process client = START("ZENO_PASSWORD=a-long-secret", WINDOW, "--connect", server.address, "--trace", "own.jsonl",
                           "--report", "report.json");
    focus_when_drawn();
    XDOTOOL("key", "F4", "Down", "Up", "Right", "keydown", "s");
    AWAIT(fabs(latest("own.jsonl", "", "players.0.velocity.2") - 5.5) < 0.01);
    XDOTOOL("keyup", "s", "key", "F2", "F3", "F1", "Tab", "F5");
    process_await(&client, "saved zeno-rules-1.json");
    cr_expect_eq(json_number(RUN(0, "zeno-server", "check", "zeno-rules-1.json").data, "rules.movement.speed"), 5.5);

    XDOTOOL("key", "--repeat", "20", "bracketright", "key", "F12");
    process_await(&client, "saved zeno-1.png");
    double tick = latest("own.jsonl", "", "tick");
    /* The slow link gets a share of the whole run, however long the steps above took. */
    AWAIT(latest("own.jsonl", "", "tick") > 1.1 * tick + 180);
    process_stop(&client);
    process_stop(&server);
    cr_expect_geq(json_file_number("report.json", "rtt_ms.p99"), 450);
    cr_expect_eq(json_file_number("report.json", "corrections.unexplained"), 0);
}

Test(window, a_spectator_follows_a_player_and_flies_off)
{
    scratch_write("walk.json", "[{\"tick\": 1, \"move\": [0, -1]}]");
    process server = LISTENING(YARD_SERVER);
    process spectator = START(WINDOW, "--connect", server.address, "--spectate");
    process_await(&spectator, "joined");
    process player = START(CLIENT(server.address), "--script", "walk.json", "--duration", "900");
    focus_when_drawn();
    AWAIT(screen_share(is_steep_ground) > 0.1);
    XDOTOOL("keydown", "e");
    AWAIT(screen_share(is_steep_ground) < 0.001);
    XDOTOOL("keyup", "e", "key", "n");
    AWAIT(screen_share(is_steep_ground) > 0.1);
    process_stop(&spectator);
    process_stop(&player);
    process_stop(&server);
}

Test(window, a_script_plays_in_the_window_and_leaves_its_files)
{
    scratch_write("run.json", "[{\"tick\": 1, \"move\": [0, -1], \"run\": true}, {\"tick\": 180, \"pitch\": -5}]");
    process server = LISTENING(YARD_SERVER);
    process client =
        START(WINDOW, "--connect", server.address, "--script", "run.json", "--duration", "900", "--first-person",
              "--trace", "own.jsonl", "--report", "report.json", "--screenshot", "last.png", "--latency", "100");
    AWAIT(latest("own.jsonl", "", "players.0.server_position.2") < -11.5);
    AWAIT(latest("own.jsonl", "", "tick") > 180);
    AWAIT(screen_share(is_steep_ground) > 0.5);
    process_stop(&client);
    process_stop(&server);
    cr_expect_gt(picture_share("last.png", is_steep_ground), 0.5);
    cr_expect_geq(json_file_number("report.json", "rtt_ms.p50"), 90);
}

Test(window, a_refusal_stays_on_the_screen_until_it_is_dismissed)
{
    process server = LISTENING(YARD_SERVER, "--set", "spectators=false");
    process client = START(WINDOW, "--connect", server.address, "--spectate");
    process_await(&client, "no spectators");
    AWAIT(screen_share(is_alarm) > 0.0005);
    XDOTOOL("search", "--sync", "--name", "^Zeno$", "windowfocus", "--sync", "key", "Escape");
    process_finish(&client, 1);
    process_stop(&server);
}

/* A screenshot is taken after every key that came before it. */
static double timeline_after(const process *client, const char *key)
{
    static int taken;
    char saved[32];
    snprintf(saved, sizeof saved, "saved zeno-%d.png", ++taken);
    XDOTOOL("key", key, "F12");
    process_await(client, saved);
    return picture_share(saved + strlen("saved "), is_timeline);
}

Test(window, a_replay_plays_pauses_and_seeks)
{
    RUN(0, YARD_SERVER, "--record", "match.zrec", "--duration", "2");
    process client = START(WINDOW, "--replay", "match.zrec", "--seek", "60");
    focus_when_drawn();
    double whole = timeline_after(&client, "Shift_L");
    cr_assert_gt(whole, 0.002);

    /* At the end the pause key would start again, so it is paused at an eighth of the speed, just after the start. */
    XDOTOOL("key", "Down", "Down", "Down", "Home", "space");
    cr_expect_lt(timeline_after(&client, "Home"), 0.02 * whole);
    sleep(1);
    cr_expect_lt(timeline_after(&client, "Shift_L"), 0.02 * whole);
    cr_expect_eq(timeline_after(&client, "Right"), whole);
    cr_expect_lt(timeline_after(&client, "Left"), 0.02 * whole);
    XDOTOOL("key", "Up", "Up", "Up", "space");
    AWAIT(screen_share(is_timeline) > 0.5 * whole);
    process_stop(&client);
}

/* The yard with a green lift that rises out of the floor on the right. */
static const char MOVING_YARD[] =
    "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [400, 1, 400]}},"
    " {\"mesh\": {\"vertices\": [[-3, 0, -12], [3, 0, -12], [3, 4, -14], [-3, 4, -14]],"
    " \"triangles\": [[0, 1, 2], [0, 2, 3]]}}], \"spawns\": [[0, 0, 0]], \"movers\": ["
    "{\"name\": \"lift\", \"color\": \"#00ff00\", \"shapes\": [{\"box\": {\"size\": [3, 3, 3]}}], \"repeat\": true,"
    " \"path\": [{\"seconds\": 2, \"position\": [4, -2, -6]}, {\"seconds\": 3, \"position\": [4, 2, -6]},"
    " {\"seconds\": 5, \"position\": [4, 2, -6]}]}]}";

static const char TURNTABLE[] =
    "{\"shapes\": [{\"box\": {\"center\": [0, -1, 0], \"size\": [40, 1, 40]}}], \"spawns\": [[0, 0.2, 0]], \"movers\": "
    "["
    "{\"name\": \"turntable\", \"shapes\": [{\"box\": {\"size\": [6, 0.2, 6]}}], \"repeat\": true, \"path\": ["
    "{\"seconds\": 0, \"position\": [0, 0, 0]}, {\"seconds\": 8, \"position\": [0, 0, 0], \"yaw\": 360}]}]}";

static bool is_lift(int red, int green, int blue)
{
    return green > 110 && red < 50 && blue < 50;
}

Test(window, a_lift_rises_and_a_bubble_tints_the_picture_and_a_replay_shows_the_lift)
{
    scratch_write("yard.json", MOVING_YARD);
    process server = LISTENING(YARD_SERVER, "--record", "match.zrec", "--set", "rules.skills.freeze.radius=2", "--set",
                               "rules.skills.freeze.duration=600");
    process client = START(WINDOW, "--connect", server.address);
    focus_when_drawn();
    AWAIT(screen_share(is_lift) == 0.0);
    AWAIT(screen_share(is_lift) > 0.01);
    XDOTOOL("key", "q");
    AWAIT(screen_share(is_frozen) > 0.8);
    process_stop(&client);
    process_stop(&server);

    client = START(WINDOW, "--replay", "match.zrec");
    AWAIT(screen_share(is_lift) > 0.001);
    process_stop(&client);
}

Test(window, the_look_turns_with_a_turntable)
{
    scratch_write("yard.json", TURNTABLE);
    process server = LISTENING(YARD_SERVER);
    process spectator = watch(&server);
    process client = START(WINDOW, "--connect", server.address, "--name", "Ann");
    AWAIT(fabs(remainder(on_server("yaw") - 120.0, 360.0)) < 20.0);
    process_stop(&client);
    process_stop(&spectator);
    process_stop(&server);
}

#define PLAYGROUND_SERVER YARD_SERVER, "--mode", PLAYGROUND_MODE, "--step", PLAYGROUND_STEP
#define PLAYGROUND_WINDOW WINDOW, "--step", PLAYGROUND_STEP, "--name", "Ann", "--trace", "own.jsonl"

static bool is_crate(int red, int green, int blue)
{
    return red > 140 && blue > 140 && green < 70;
}

static bool is_game_text(int red, int green, int blue)
{
    return red > 190 && green > red * 70 / 100 && green < red * 82 / 100 && blue > 50 && blue < 80;
}

Test(window, a_game_is_drawn_and_its_buttons_press_and_aim)
{
    process server = LISTENING("ZENO_TUNING_PASSWORD=a-long-secret", PLAYGROUND_SERVER);
    process client = START("ZENO_PASSWORD=a-long-secret", PLAYGROUND_WINDOW, "--connect", server.address);
    focus_when_drawn();
    AWAIT(screen_share(is_crate) > 0.003 && screen_share(is_steep_ground) > 0.005);

    REPEAT_UNTIL(XDOTOOL("click", "3"), strstr(scratch_read(server.stderr_path), "shot <target>") != NULL);
    XDOTOOL("key", "--delay", "0", "f", "c", "g", "x", "z", "y", "u", "i", "o", "p", "j", "k", "l", "n", "m");
    process_await(&server, "every button was pressed");

    XDOTOOL("keydown", "c");
    AWAIT(screen_share(is_alarm) > 0.0008);
    XDOTOOL("keyup", "c");
    AWAIT(screen_share(is_alarm) < 0.0004);

    XDOTOOL("key", "F4", "Up", "Right", "keydown", "s");
    AWAIT(fabs(latest("own.jsonl", "", "players.0.velocity.2") - 6.0) < 0.01);
    process_stop(&client);
    process_stop(&server);
}

Test(window, typed_chat_moves_nobody_and_a_replay_shows_the_game)
{
    process server = LISTENING(PLAYGROUND_SERVER, "--record", "match.zrec", "--report", "server.json");
    process client = START(PLAYGROUND_WINDOW, "--connect", server.address);
    focus_when_drawn();
    XDOTOOL("key", "Return", "type", "never sent");
    XDOTOOL("key", "Escape", "Return", "click", "1", "type", "--delay", "100", "wwd %s ±±");
    XDOTOOL("key", "BackSpace", "Return");
    process_await(&server, "Ann said <wwd %s ±>");
    cr_expect_null(strstr(scratch_read(server.stderr_path), "never sent"));
    cr_expect_eq(latest("own.jsonl", "", "players.0.position.0"), 0.0);
    cr_expect_eq(latest("own.jsonl", "", "players.0.position.2"), 0.0);
    XDOTOOL("keydown", "s");
    AWAIT(latest("own.jsonl", "", "players.0.position.2") > 0.1);
    XDOTOOL("keyup", "s");
    process_stop(&server);
    process_stop(&client);
    cr_expect_eq(json_file_number("server.json", "arrows_fired"), 0);

    client = START(WINDOW, "--replay", "match.zrec");
    AWAIT(screen_share(is_crate) > 0.001 && screen_share(is_game_text) > 0.0001);
    process_stop(&client);
}

Test(window, bad_usage_is_named)
{
    const char *address = silent_address();
    scratch_write("notes.txt", "not a recording");
    expect_text(RUN(2, "DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER=", WINDOW, "--connect", address).messages,
                "use --headless");
    expect_text(RUN(2, CLIENT(address), "--screenshot", "last.png").messages, "needs the window");
    expect_text(RUN(2, WINDOW, "--connect", address, "--screenshot", "no/last.png").messages, "cannot be written");
    expect_text(RUN(2, WINDOW, "--replay", "notes.txt").messages, "notes.txt");
    expect_text(RUN(2, WINDOW, "--replay", "notes.txt", "--screenshot", "notes.txt").messages, "also uses that file");
}
