/* Whether the server keeps up, and its memory stays flat, while players keep joining and leaving. */
#include "bench/server/workload.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"

enum {
    READINGS = 10
};

static const double MOST_GROWTH_MEGABYTES = 1.0;
static const double MOST_SHED_PERCENT = 1.0;

/* A bot that is late sends two ticks' inputs in one message. Below this, the bots were hardly playing. */
static const double LEAST_INPUT_RATE = 40.0;

typedef struct bench {
    workload load;
    double minutes;
} bench;

static const zeno_flag FLAGS[] = {
    {"--minutes", "N", ZENO_FLAG_NUMBER, offsetof(bench, minutes), .least = 0.1, .most = 10000,
     .help = "How long to run (default: 1)"},
    {"--players", "N", ZENO_FLAG_WHOLE, offsetof(bench, load.players), .least = 1, .most = 3000,
     .help = "Brawling bots at any one time (default: 1000)"},
    {"--churn", "N", ZENO_FLAG_WHOLE, offsetof(bench, load.leaves_per_second), .least = 1, .most = 500,
     .help = "Bots that are replaced each second (default: 50)"},
};

/* Returns the growth from the first reading to the last. */
static double watch_memory(const bench *self, const child *server)
{
    puts("| Seconds | Server's RSS, MB |\n|---|---|");
    zeno_nanoseconds start = zeno_clock_now();
    double megabytes[READINGS];
    for (int i = 0; i < READINGS; i++) {
        double seconds = 60.0 * self->minutes * (i + 1) / READINGS;
        zeno_clock_sleep_until(start + zeno_nanoseconds_of(seconds));
        megabytes[i] = child_resident_megabytes(server);
        printf("| %.0f | %.2f |\n", seconds, megabytes[i]);
        fflush(stdout);
    }
    return megabytes[READINGS - 1] - megabytes[0];
}

static zeno_exit_code judge(const loaded_server *run, double growth)
{
    double troubles = child_figure(&run->bots, "refused") + child_figure(&run->bots, "disconnected");
    printf("\n%.0f bots joined; %.0f were refused or cut off; %.0f unexplained corrections; %.0f of %.0f ticks late\n",
           child_figure(&run->bots, "connected"), troubles,
           child_inner_figure(&run->bots, "corrections", "unexplained"), child_figure(&run->server, "late_ticks"),
           child_figure(&run->server, "ticks"));
    double client_seconds = child_figure(&run->bots, "client_seconds");
    double input_rate = child_figure(&run->server, "inputs_received") / client_seconds;
    double shed_percent = 100.0 * child_figure(&run->server, "shed_ticks") / child_figure(&run->server, "ticks");
    printf("Each sent %.1f input messages a second; %.1f %% of the ticks shed\n", input_rate, shed_percent);
    bool met = troubles == 0.0 && input_rate >= LEAST_INPUT_RATE && shed_percent <= MOST_SHED_PERCENT &&
               growth <= MOST_GROWTH_MEGABYTES;
    printf("Memory grew by %.2f MB. Targets (nobody lost, a real load, little shedding, flat memory): %s\n", growth,
           met ? "met" : "MISSED");
    return met ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}

int main(int count, char **arguments)
{
    bench self = {.load = {"churn", GROUND_OPEN, "brawl", .players = 1000, .leaves_per_second = 50}, .minutes = 1.0};
    zeno_command_line line = {
        .program = "zeno-bench-churn",
        .summary = "Has bots join and leave a server of its own, on loopback, and watches that server's memory.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    zeno_error error;
    loaded_server run;
    bool started = workload_start(&self.load, &run, &error);
    double growth = started ? watch_memory(&self, &run.server) : 0.0;
    exit_code =
        started && workload_stop(&run, &error) ? judge(&run, growth) : zeno_console_fail(ZENO_EXIT_FAILED, &error);
    workload_free(&run);
    return (int)exit_code;
}
