/* What a small match costs when a machine runs many, each in a process of its own. */
#include "bench/child.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SETTLING (4 * ZENO_SECOND)
#define WINDOW (2 * ZENO_SECOND)

enum {
    WINDOWS = 5,
    MOST_MATCHES = 200
};

static const double MOST_LATE_PERCENT = 1.0;

typedef struct bench {
    uint32_t matches;
    uint32_t players;
    child servers[MOST_MATCHES];
    child bots[MOST_MATCHES];
} bench;

static const zeno_flag FLAGS[] = {
    {"--matches", "N", ZENO_FLAG_WHOLE, offsetof(bench, matches), .least = 1, .most = MOST_MATCHES,
     .help = "Servers, all on one core (default: 30)"},
    {"--players", "N", ZENO_FLAG_WHOLE, offsetof(bench, players), .least = 1, .most = 64,
     .help = "Brawling bots in each (default: 10)"},
};

static bool start_match(bench *self, uint32_t index, zeno_error *error)
{
    char players[16];
    snprintf(players, sizeof players, "%u", self->players);
    const char *server[] = {"zeno-server",   "--bind", "127.0.0.1", "--port", "0",
                            "--max-players", players,  "--report",  "-",      NULL};
    uint16_t port;
    if (!child_start(&self->servers[index], server, SERVER_CORE, error) ||
        !child_await_port(&self->servers[index], &port, error))
        return false;

    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    const char *bots[] = {"zeno-bots", "--connect", address, "--count",  players, "--behavior",
                          "brawl",     "--predict", "1",     "--report", "-",     NULL};
    return child_start(&self->bots[index], bots, LOAD_CORE, error);
}

/* The mean over the servers, for one window. */
static double time_core_share(const bench *self)
{
    cpu_reading before[MOST_MATCHES];
    for (uint32_t i = 0; i < self->matches; i++)
        before[i] = child_read_cpu(&self->servers[i]);
    zeno_clock_sleep_until(zeno_clock_now() + WINDOW);
    double sum = 0.0;
    for (uint32_t i = 0; i < self->matches; i++)
        sum += child_core_share_since(&self->servers[i], before[i]);
    return sum / self->matches;
}

/* Resident memory, with each shared page divided among the processes that share it. NaN if Linux does not say. */
static double proportional_megabytes(const child *server)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/smaps_rollup", (int)server->id);
    FILE *file = fopen(line, "re");
    double megabytes = NAN;
    if (file == NULL)
        return megabytes;
    while (fgets(line, sizeof line, file) != NULL)
        if (strncmp(line, "Pss:", 4) == 0)
            megabytes = strtod(line + 4, NULL) * 1024 / 1e6;
    fclose(file);
    return megabytes;
}

static double sum_of(const child *children, uint32_t count, const char *key)
{
    double sum = 0.0;
    for (uint32_t i = 0; i < count; i++)
        sum += child_figure(&children[i], key);
    return sum;
}

static bool print_results(const bench *self, double core_share, double megabytes, double resident, zeno_error *error)
{
    uint32_t count = self->matches;
    double late_percent = 100.0 * sum_of(self->servers, count, "late_ticks") / sum_of(self->servers, count, "ticks");
    double stayed = sum_of(self->bots, count, "connected") - sum_of(self->bots, count, "disconnected");
    puts("| Matches | Players in each | Core, % a match | Matches a core | MB a match, own share / resident "
         "| Matches a GB | Down, kB/s a player | Inputs/s | Late ticks, % |\n|---|---|---|---|---|---|---|---|---|");
    printf("| %u | %u | %.2f | %.0f | %.1f / %.1f | %.0f | %.1f | %.0f | %.2f |\n", count, self->players,
           100.0 * core_share, 1.0 / core_share, megabytes, resident, 1e3 / megabytes,
           sum_of(self->bots, count, "down_bytes_per_client_second") / count / 1e3,
           sum_of(self->servers, count, "inputs_received") / sum_of(self->bots, count, "client_seconds"), late_percent);
    return (stayed == count * self->players && late_percent <= MOST_LATE_PERCENT) ||
           zeno_fail(error, "the load was not held: %.0f of %u bots stayed, and %.2f %% of the ticks were late", stayed,
                     count * self->players, late_percent);
}

static bool measure(bench *self, zeno_error *error)
{
    for (uint32_t i = 0; i < self->matches; i++)
        if (!start_match(self, i, error))
            return false;
    zeno_clock_sleep_until(zeno_clock_now() + SETTLING);

    double shares[WINDOWS];
    for (size_t i = 0; i < WINDOWS; i++)
        shares[i] = time_core_share(self);
    double megabytes = 0.0;
    double resident = 0.0;
    for (uint32_t i = 0; i < self->matches; i++) {
        megabytes += proportional_megabytes(&self->servers[i]) / self->matches;
        resident += child_resident_megabytes(&self->servers[i]) / self->matches;
    }
    for (uint32_t i = 0; i < self->matches; i++)
        if (!child_stop(&self->bots[i], error) || !child_stop(&self->servers[i], error))
            return false;
    return print_results(self, median_of(shares, WINDOWS), megabytes, resident, error);
}

int main(int count, char **arguments)
{
    static bench self = {.matches = 30, .players = 10};
    zeno_command_line line = {
        .program = "zeno-bench-matches",
        .summary = "Runs many small matches in the built-in arena, on loopback, and prints what one costs. Needs two "
                   "idle cores.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    pin_to_core(LOAD_CORE);
    zeno_error error;
    exit_code = measure(&self, &error) ? ZENO_EXIT_DONE : zeno_console_fail(ZENO_EXIT_FAILED, &error);
    for (uint32_t i = 0; i < self.matches; i++) {
        child_free(&self.bots[i]);
        child_free(&self.servers[i]);
    }
    return (int)exit_code;
}
