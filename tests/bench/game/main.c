/* What a studio's own game costs, and how promptly it answers. */
#include "bench/game/response.h"
#include "bench/server/workload.h"
#include "bench/stopwatch.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"
#include "rig/rig.h"

#define WINDOW (2 * ZENO_SECOND)

enum {
    BODIES = 1000,
    TICKS = 500,
    TIMINGS = 9,
    WINDOWS = 3,
    PLAYERS = 1000,
};

typedef struct bench {
    uint32_t rounds;
} bench;

static const zeno_flag FLAGS[] = {
    {"--rounds", "N", ZENO_FLAG_WHOLE, offsetof(bench, rounds), .least = 0, .most = TIMINGS,
     .help = "Times to load a server without and with the game; 0 leaves that out (default: 3)"},
};

static bool judge(const char *what, double figure, double most)
{
    printf("%-7s %s: %.2f (at most %g)\n", figure <= most ? "met" : "MISSED", what, figure, most);
    return figure <= most;
}

static void do_nothing(zeno_step_player *player)
{
    (void)player;
}

static double time_standing(const zeno_step *step, const zeno_move_context *context)
{
    static zeno_body bodies[BODIES];
    static zeno_move_cache cache;
    zeno_body_input input = {.scale = ZENO_FULL_SPEED, .step = step, .touches = &(zeno_touches){0}};
    for (size_t i = 0; i < BODIES; i++)
        zeno_body_apply(&bodies[i], &cache, &(zeno_command){.type = ZENO_COMMAND_RESPAWN}, context);
    double start = stopwatch_nanoseconds();
    for (size_t i = 0; i < (size_t)TICKS * BODIES; i++)
        zeno_body_step(&bodies[i % BODIES], &cache, &input, context);
    return (stopwatch_nanoseconds() - start) / (TICKS * BODIES);
}

/* The controller has next to nothing to do for a body that stands, so the difference is the call's. */
static double time_empty_step(void)
{
    zeno_map *map = rig_floor_with(NULL, 0);
    zeno_rules rules = zeno_settings_default().rules;
    zeno_move_context context = zeno_move_context_make(map->collision, &rules.movement, rules.tick_rate);
    double extra[TIMINGS];
    for (size_t i = 0; i < TIMINGS; i++)
        extra[i] = time_standing(&(zeno_step){.step = do_nothing}, &context) - time_standing(NULL, &context);
    zeno_map_destroy(map);
    return median_of(extra, TIMINGS);
}

static bool time_server(const workload *load, double *microseconds, zeno_error *error)
{
    loaded_server run;
    bool measured = workload_start(load, &run, error);
    double costs[WINDOWS];
    for (size_t i = 0; measured && i < WINDOWS; i++) {
        cpu_reading before = child_read_cpu(&run.server);
        zeno_clock_sleep_until(before.at + WINDOW);
        costs[i] = 1e6 * child_core_share_since(&run.server, before) / PLAYERS;
    }
    measured = measured && workload_stop(&run, error);
    if (measured) {
        *microseconds = median_of(costs, WINDOWS);
        printf("| %s | %.0f | %.0f | %.1f | %.1f | %.0f |\n", load->name, child_figure(&run.bots, "connected"),
               *microseconds, child_figure(&run.bots, "down_bytes_per_client_second") / 1e3,
               100.0 * child_figure(&run.server, "shed_ticks") / child_figure(&run.server, "ticks"),
               child_inner_figure(&run.bots, "corrections", "unexplained"));
        fflush(stdout);
    }
    workload_free(&run);
    return measured;
}

static bool compare_servers(uint32_t rounds, double *ratio, zeno_error *error)
{
    const workload roam = {.name = "roam", .ground = GROUND_OPEN, .behavior = "roam", .players = PLAYERS};
    workload game = roam;
    game.name = "game";
    game.mode = SCATTER_PATH;
    game.step = STEP_PATH;
    double ratios[TIMINGS];
    pin_to_core(LOAD_CORE);
    puts("\n| Workload | Players | Server, µs | Down, kB/s | Ticks shed, % | Unexplained |\n|---|---|---|---|---|---|");
    for (uint32_t i = 0; i < rounds; i++) {
        double plain;
        if (!time_server(&roam, &plain, error) || !time_server(&game, &ratios[i], error))
            return false;
        ratios[i] /= plain;
    }
    *ratio = median_of(ratios, rounds);
    return true;
}

int main(int count, char **arguments)
{
    bench self = {.rounds = 3};
    zeno_command_line line = {
        .program = "zeno-bench-game",
        .summary = "Measures a game with a step and entities. The loads go over loopback, and need two idle cores.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    zeno_error error;
    uint32_t faults;
    if (!response_measure(STEP_PATH, &faults, &error))
        return (int)zeno_console_fail(ZENO_EXIT_FAILED, &error);
    bool met = judge("moves that came late, and corrections with no lost input", faults, 0);
    met &= judge("an empty step, ns", time_empty_step(), 30);
    double ratio = 0;
    if (self.rounds > 0 && !compare_servers(self.rounds, &ratio, &error))
        return (int)zeno_console_fail(ZENO_EXIT_FAILED, &error);
    met &= self.rounds == 0 || judge("the game against roam", ratio, 1.3);
    return met ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
