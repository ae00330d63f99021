/* What the whole server costs, network included, beside the floor in the same run. */
#include "bench/server/chart.h"
#include "bench/server/floor.h"
#include "bench/server/workload.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"

#define WINDOW (2 * ZENO_SECOND)

enum {
    WINDOWS = 5,
    FEW_PLAYERS = 200,
    STANDARD_PLAYERS = 1000,
    PLAYERS_STEP = 250,
    MOST_PLAYERS = 4000,
    MOST_POINTS = MOST_PLAYERS / PLAYERS_STEP,
};

typedef enum workload_kind {
    ROAM,
    BRAWL,
    CROWD,
    KIND_COUNT
} workload_kind;

static const char *const NAMES[] = {[ROAM] = "roam", [BRAWL] = "brawl", [CROWD] = "crowd", NULL};
static const double MOST_FLOORS[] = {[ROAM] = 2.0, [BRAWL] = 2.4, [CROWD] = 4.5};

typedef struct bench {
    uint32_t only;
    uint32_t players;
    const char *chart_path;
    uint32_t misses;
} bench;

/* Costs and bytes are for each client and second. */
typedef struct result {
    double microseconds, floor_microseconds;
    double late_percent, shed_percent;
    double down_bytes, up_bytes;
    double kilobytes_per_player;
    bool held; /* by the server and by the bots */
} result;

static const zeno_flag FLAGS[] = {
    {"--only", "NAME", ZENO_FLAG_CHOICE, offsetof(bench, only), .choices = NAMES,
     .help = "Run one workload, roam, brawl or crowd, and draw no chart"},
    {"--players", "N", ZENO_FLAG_WHOLE, offsetof(bench, players), .least = 1, .most = MOST_PLAYERS,
     .help = "Players in that one workload (default: 1000)"},
    {"--chart", "FILE", ZENO_FLAG_TEXT, offsetof(bench, chart_path), .help = "Draw here instead of in the docs"},
};

static traffic traffic_of(const loaded_server *run, uint32_t players, const result *found)
{
    double client_seconds = child_figure(&run->bots, "client_seconds");
    double up_rate = child_figure(&run->server, "datagrams_received") / client_seconds;
    double down_rate = child_figure(&run->server, "datagrams_sent") / client_seconds;
    return (traffic){players, up_rate, down_rate, (size_t)(found->up_bytes / up_rate),
                     (size_t)(found->down_bytes / down_rate)};
}

static void read_reports(const loaded_server *run, uint32_t players, result *found)
{
    found->late_percent = 100.0 * child_figure(&run->server, "late_ticks") / child_figure(&run->server, "ticks");
    found->shed_percent = 100.0 * child_figure(&run->server, "shed_ticks") / child_figure(&run->server, "ticks");
    found->down_bytes = child_figure(&run->bots, "down_bytes_per_client_second");
    found->up_bytes = child_figure(&run->bots, "up_bytes_per_client_second");
    found->held = child_figure(&run->bots, "connected") == players && child_figure(&run->bots, "disconnected") == 0.0 &&
                  child_figure(&run->bots, "late_update_share") <= 0.1 && found->shed_percent == 0.0 &&
                  found->late_percent <= 1.0;
}

static void print_row(const workload *load, const loaded_server *run, const result *found)
{
    static const char *const PHASES[] = {"receive", "simulate", "snapshot", "send"};
    printf("| %s | %u | %.0f | %.0f | %.2f | %.0f | %.0f |", load->name, load->players, found->microseconds,
           found->floor_microseconds, found->microseconds / found->floor_microseconds,
           found->microseconds * load->players / 1e4, 100.0 * run->server.kernel_share);
    for (size_t i = 0; i < ZENO_ROWS(PHASES); i++)
        printf("%s%.0f", i > 0 ? " / " : " ",
               100.0 * child_inner_figure(&run->server, "phase_cpu_us", PHASES[i]) /
                   child_inner_figure(&run->server, "tick_cpu_us", "mean"));
    printf(" | %.2f | %.1f | %.1f | %.1f / %.1f | %.0f | %.0f | %s |\n", found->late_percent, found->down_bytes / 1e3,
           found->up_bytes / 1e3, child_inner_figure(&run->bots, "updates_per_second", "within_15_m"),
           child_inner_figure(&run->bots, "updates_per_second", "beyond_15_m"), found->kilobytes_per_player,
           child_figure(&run->server, "inputs_received") / child_figure(&run->bots, "client_seconds"),
           found->held                                              ? "yes"
           : found->shed_percent > 0.0 || found->late_percent > 1.0 ? "no"
                                                                    : "bots behind");
    fflush(stdout);
}

static bool measure(workload_kind kind, uint32_t players, result *found, zeno_error *error)
{
    workload load = {NAMES[kind], kind == CROWD ? GROUND_PEN : GROUND_OPEN, kind == BRAWL ? "brawl" : "roam", players,
                     .leaves_per_second = 0};
    loaded_server run;
    bool measured = workload_start(&load, &run, error);
    if (measured) {
        double costs[WINDOWS];
        for (size_t i = 0; i < WINDOWS; i++) {
            cpu_reading before = child_read_cpu(&run.server);
            zeno_clock_sleep_until(before.at + WINDOW);
            costs[i] = 1e6 * child_core_share_since(&run.server, before) / players;
        }
        found->microseconds = median_of(costs, WINDOWS);
        found->kilobytes_per_player = 1e3 * (child_resident_megabytes(&run.server) - run.empty_megabytes) / players;
        measured = workload_stop(&run, error);
    }
    if (measured) {
        read_reports(&run, players, found);
        traffic same = traffic_of(&run, players, found);
        measured = floor_measure(&same, &found->floor_microseconds, error);
    }
    if (measured)
        print_row(&load, &run, found);
    workload_free(&run);
    return measured;
}

static void judge(bench *self, const char *what, const char *where, double figure, double most)
{
    bool met = figure <= most;
    self->misses += met ? 0 : 1;
    printf("%-7s %s%s: %.2f (at most %g)\n", met ? "met" : "MISSED", where, what, figure, most);
}

static void judge_standard(bench *self, workload_kind kind, const result *found)
{
    judge(self, ", floors", NAMES[kind], found->microseconds / found->floor_microseconds, MOST_FLOORS[kind]);
    judge(self, ", late ticks in %", NAMES[kind], found->late_percent, 1.0);
    judge(self, ", ticks that shed in %", NAMES[kind], found->shed_percent, 0.0);
    if (kind == BRAWL)
        return;
    judge(self, ", kB/s down", NAMES[kind], found->down_bytes / 1e3, kind == ROAM ? 8.0 : 11.0);
    judge(self, ", kB/s up", NAMES[kind], found->up_bytes / 1e3, 4.0);
    judge(self, ", kB for each player", NAMES[kind], found->kilobytes_per_player, 64.0);
}

static bool judge_empty_server(bench *self, zeno_error *error)
{
    const char *arguments[] = {"zeno-server", "--bind", "127.0.0.1", "--port", "0", NULL};
    child server;
    uint16_t port;
    bool started = child_start(&server, arguments, SERVER_CORE, error) && child_await_port(&server, &port, error);
    if (started) {
        cpu_reading before = child_read_cpu(&server);
        zeno_clock_sleep_until(before.at + WINDOWS * WINDOW);
        judge(self, ", % of a core", "empty", 100.0 * child_core_share_since(&server, before), 0.5);
        judge(self, ", MB", "empty", child_resident_megabytes(&server), 16.0);
    }
    child_free(&server);

    double floor_microseconds;
    if (!started || !floor_measure(&(traffic){.clients = 1}, &floor_microseconds, error))
        return false;
    printf("        a bare loop that only wakes and reads, %% of a core: %.2f\n", floor_microseconds / 1e4);
    return true;
}

static chart_point point_of(uint32_t players, const result *found)
{
    return (chart_point){players, found->microseconds * players / 1e4, found->floor_microseconds * players / 1e4};
}

static bool run_all(bench *self, zeno_error *error)
{
    result few;
    result standard[KIND_COUNT];
    if (!measure(ROAM, FEW_PLAYERS, &few, error))
        return false;
    for (workload_kind kind = 0; kind < KIND_COUNT; kind++)
        if (!measure(kind, STANDARD_PLAYERS, &standard[kind], error))
            return false;

    chart_point points[MOST_POINTS] = {point_of(FEW_PLAYERS, &few), point_of(STANDARD_PLAYERS, &standard[ROAM])};
    size_t count = 2;
    result more = {.held = true};
    for (uint32_t players = STANDARD_PLAYERS + PLAYERS_STEP; more.held && players <= MOST_PLAYERS;
         players += PLAYERS_STEP) {
        if (!measure(ROAM, players, &more, error))
            return false;
        if (more.held)
            points[count++] = point_of(players, &more);
    }

    printf("\nTargets, at %d players:\n", STANDARD_PLAYERS);
    for (workload_kind kind = 0; kind < KIND_COUNT; kind++)
        judge_standard(self, kind, &standard[kind]);
    judge(self, ", cost of a player against 200", "roam", standard[ROAM].microseconds / few.microseconds, 1.3);
    return judge_empty_server(self, error) && chart_write(self->chart_path, points, count, error);
}

int main(int count, char **arguments)
{
    bench self = {.only = KIND_COUNT, .players = STANDARD_PLAYERS, .chart_path = CHART_PATH};
    zeno_command_line line = {
        .program = "zeno-bench-server",
        .summary = "Loads a server of its own with bots, on loopback, and prints what it costs. Needs two idle cores.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    pin_to_core(LOAD_CORE);
    puts("| Workload | Players | Server, µs | Floor, µs | Floors | Core, % | Kernel, % | Receive / simulate / snapshot "
         "/ send, % "
         "| Late ticks, % | Down, kB/s | Up, kB/s | Updates/s, near / far | kB per player | Inputs/s | Held |\n"
         "|---|---|---|---|---|---|---|---|---|---|---|---|---|---|---|");
    zeno_error error;
    result one;
    if (self.only < KIND_COUNT ? !measure((workload_kind)self.only, self.players, &one, &error)
                               : !run_all(&self, &error))
        return (int)zeno_console_fail(ZENO_EXIT_FAILED, &error);
    return self.misses == 0 ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
