/* Floods a server of its own, on loopback, while bots play on it and newcomers join. */
#include "bench/child.h"
#include "bench/flood/barrage.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"
#include "zeno/client.h"

#include <errno.h>
#include <math.h>

#define SETTLING (3 * ZENO_SECOND)
#define ROUND (5 * ZENO_SECOND)
#define MOST_GROWTH_MEGABYTES 0.5

enum {
    SPARE_PLACES = 16,
    MOST_SENT_AT_ONCE = 500
};

typedef struct bench {
    uint32_t bot_count;
    uint32_t rate;
    uint32_t rounds;

    child server;
    child bots;
    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    wiretap tap;
    barrage flood;
    zeno_client *witness; /* the player whose datagrams are replayed */

    zeno_nanoseconds flood_start;
    bool was_witness_cut_off;
    uint32_t joins;
    double first_megabytes;
    double last_megabytes;
    double achieved_rate;
} bench;

static const zeno_flag FLAGS[] = {
    {"--bots", "N", ZENO_FLAG_WHOLE, offsetof(bench, bot_count), .least = 1, .most = 2000,
     .help = "Bots that play throughout (default: 200)"},
    {"--rate", "N", ZENO_FLAG_WHOLE, offsetof(bench, rate), .least = 0, .most = 1000000,
     .help = "Datagrams a second; 0 shows what the machine does unflooded (default: 50000)"},
    {"--rounds", "N", ZENO_FLAG_WHOLE, offsetof(bench, rounds), .least = 2, .most = 10000,
     .help = "Rounds of 5 s, each with one newcomer (default: 6)"},
};

static zeno_client *join(uint16_t port, const char *name)
{
    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    zeno_client_options options = zeno_client_default_options();
    options.server = address;
    options.name = name;
    options.predict = false;
    return zeno_client_connect(&options);
}

static bool is_playing(const zeno_client *client)
{
    return zeno_client_get_status(client).state == ZENO_CLIENT_PLAYING;
}

static void serve_witness(bench *self)
{
    zeno_clock_sleep_until(zeno_clock_now() + ZENO_MILLISECOND);
    zeno_client_update(self->witness);
    wiretap_relay(&self->tap);
}

static bool start_programs(bench *self, uint16_t *port, zeno_error *error)
{
    char places[16];
    char count[16];
    snprintf(places, sizeof places, "%u", self->bot_count + SPARE_PLACES);
    snprintf(count, sizeof count, "%u", self->bot_count);
    const char *server[] = {"zeno-server",   "--bind", "127.0.0.1", "--port", "0",
                            "--max-players", places,   "--report",  "-",      NULL};
    if (!child_start(&self->server, server, SERVER_CORE, error) || !child_await_port(&self->server, port, error))
        return false;

    snprintf(self->address, sizeof self->address, "127.0.0.1:%u", *port);
    const char *bots[] = {"zeno-bots", "--connect", self->address, "--count", count,
                          "--predict", "10",        "--report",    "-",       NULL};
    return child_start(&self->bots, bots, LOAD_CORE, error);
}

static bool set_up(bench *self, zeno_error *error)
{
    uint16_t port = 0;
    if (!start_programs(self, &port, error))
        return false;
    if (!wiretap_open(&self->tap, port) || !barrage_open(&self->flood, &self->tap))
        return zeno_fail(error, "cannot open the flood's sockets: %s", strerror(errno));
    self->witness = join(zeno_socket_port(self->tap.socket), "witness");
    if (!self->witness)
        return zeno_fail(error, "out of memory");

    zeno_nanoseconds settled = zeno_clock_now() + SETTLING + self->bot_count * 2 * ZENO_MILLISECOND;
    while (zeno_clock_now() < settled)
        serve_witness(self);
    return is_playing(self->witness) ||
           zeno_fail(error, "cannot join before the flood: %s", zeno_client_get_status(self->witness).reason);
}

static void send_what_is_due(bench *self)
{
    double due = zeno_seconds_of(zeno_clock_now() - self->flood_start) * self->rate;
    for (int count = 0; count < MOST_SENT_AT_ONCE && (double)self->flood.turns < due; count++)
        barrage_send_one(&self->flood);
}

/* Returns the seconds that the newcomer took from its first datagram to playing; NaN if it never did. */
static double run_round(bench *self, zeno_nanoseconds end)
{
    zeno_nanoseconds start = zeno_clock_now() + ZENO_SECOND / 2;
    zeno_client *newcomer = join(self->tap.server.port, "newcomer");
    double join_seconds = NAN;
    while (newcomer && zeno_clock_now() < end) {
        send_what_is_due(self);
        serve_witness(self);
        self->was_witness_cut_off |= !is_playing(self->witness);
        if (zeno_clock_now() >= start)
            zeno_client_update(newcomer);
        if (isnan(join_seconds) && is_playing(newcomer)) {
            join_seconds = zeno_seconds_of(zeno_clock_now() - start);
            zeno_client_leave(newcomer);
        }
    }
    zeno_client_destroy(newcomer);
    return join_seconds;
}

static void run_flood(bench *self)
{
    printf("\n| Seconds | Flood, datagrams/s | Strangers' key exchanges/s | Newcomer's join, s | Server's RSS, MB |\n"
           "|---|---|---|---|---|\n| 0 | | | | %.2f |\n",
           child_resident_megabytes(&self->server));
    self->flood_start = zeno_clock_now();
    for (uint32_t round = 1; round <= self->rounds; round++) {
        uint64_t sent = self->flood.sent;
        uint64_t accepts = self->flood.accepts;
        double join_seconds = run_round(self, self->flood_start + round * ROUND);
        self->joins += isnan(join_seconds) ? 0 : 1;
        self->last_megabytes = child_resident_megabytes(&self->server);
        if (round == 1)
            self->first_megabytes = self->last_megabytes;
        printf("| %.0f | %.0f | %.0f | %.2f | %.2f |\n", zeno_seconds_of(round * ROUND),
               (double)(self->flood.sent - sent) / zeno_seconds_of(ROUND),
               (double)(self->flood.accepts - accepts) / zeno_seconds_of(ROUND), join_seconds, self->last_megabytes);
        fflush(stdout);
    }
    self->achieved_rate = (double)self->flood.sent / zeno_seconds_of(self->rounds * ROUND);
}

static bool judge(const bench *self)
{
    double connected = child_figure(&self->bots, "connected");
    double disconnects =
        child_figure(&self->bots, "disconnected") + child_figure(&self->bots, "resumes") + self->was_witness_cut_off;
    double late_ticks = child_figure(&self->server, "late_ticks") + child_figure(&self->server, "dropped_ticks");
    double growth = self->last_megabytes - self->first_megabytes;
    printf("\nBots: %.0f of %u connected, %.0f disconnects, %.0f of %.0f snapshots lost\n", connected, self->bot_count,
           disconnects, child_figure(&self->bots, "snapshots_lost"), child_figure(&self->bots, "snapshots"));
    printf("Server: %.0f of %.0f ticks late; a tick's CPU time is %.0f us at the median and %.0f at most\n", late_ticks,
           child_figure(&self->server, "ticks"), child_inner_figure(&self->server, "tick_cpu_us", "p50"),
           child_inner_figure(&self->server, "tick_cpu_us", "max"));
    printf("Newcomers: %u of %u joined; memory grew by %.2f MB after the first round\n", self->joins, self->rounds,
           growth);

    bool met = self->achieved_rate >= 0.99 * self->rate && connected == self->bot_count && disconnects == 0.0 &&
               late_ticks == 0.0 && self->joins == self->rounds && growth <= MOST_GROWTH_MEGABYTES;
    printf("\nTargets (the whole flood sent, no disconnect, no late tick, every newcomer in, flat memory): %s\n",
           met ? "met" : "MISSED");
    return met;
}

static zeno_exit_code measure(bench *self)
{
    zeno_error error;
    if (!set_up(self, &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    run_flood(self);
    if (!child_stop(&self->bots, &error) || !child_stop(&self->server, &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    return judge(self) ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}

int main(int count, char **arguments)
{
    static bench self = {.bot_count = 200, .rate = 50000, .rounds = 6};
    zeno_command_line line = {
        .program = "zeno-bench-flood",
        .summary = "Starts a server and bots on loopback, floods that server's port, and prints how play goes on.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    pin_to_core(LOAD_CORE);
    exit_code = measure(&self);
    zeno_client_destroy(self.witness);
    child_free(&self.bots);
    child_free(&self.server);
    return (int)exit_code;
}
