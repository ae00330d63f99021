/* What a browser's connection costs the server beside a native one, and how play goes on under a flood of handshakes.
 * It runs servers of its own, on loopback. */
#include "bench/child.h"
#include "bench/web/handshake_flood.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/flags.h"

#define SETTLING (3 * ZENO_SECOND)
#define MOST_COST_RATIO 3.0

enum {
    BOTS = 100,
    NEWCOMERS = 5,
};

typedef struct options {
    double seconds;
    double datagram_rate;
    double handshake_rate;
} options;

typedef struct match {
    child server;
    child native;
    child web;
    child newcomers;
    uint16_t port;
    uint16_t web_port;
} match;

static const zeno_flag FLAGS[] = {
    {"--seconds", "N", ZENO_FLAG_NUMBER, offsetof(options, seconds), .least = 1, .most = 3600,
     .help = "How long each of the three runs is measured (default: 15)"},
    {"--rate", "N", ZENO_FLAG_NUMBER, offsetof(options, datagram_rate), .most = 1000000,
     .help = "The flood's STUN requests and DTLS hellos a second (default: 20000)"},
    {"--handshakes", "N", ZENO_FLAG_NUMBER, offsetof(options, handshake_rate), .most = 1000,
     .help = "The flood's real handshakes a second (default: 100)"},
};

static bool start_bots(child *bots, const match *run, uint32_t count, bool uses_web, zeno_error *error)
{
    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    char number[16];
    snprintf(address, sizeof address, "127.0.0.1:%u", uses_web ? run->web_port : run->port);
    snprintf(number, sizeof number, "%u", count);
    const char *arguments[] = {"zeno-bots", "--connect",  address, "--count",  number, "--predict",
                               "5",         "--behavior", "brawl", "--report", "-",    uses_web ? "--web" : NULL,
                               NULL};
    return count == 0 || child_start(bots, arguments, LOAD_CORE, error);
}

static bool start_match(match *run, uint32_t native_count, uint32_t web_count, zeno_error *error)
{
    const char *server[] = {"zeno-server",
                            "--bind",
                            "127.0.0.1",
                            "--port",
                            "0",
                            "--max-players",
                            "128",
                            "--report",
                            "-",
                            "--web-port",
                            web_count > 0 ? "0" : "-1",
                            NULL};
    if (!child_start(&run->server, server, SERVER_CORE, error) || !child_await_port(&run->server, &run->port, error) ||
        (web_count > 0 && !child_await_port_after(&run->server, "#server=127.0.0.1:", &run->web_port, error)) ||
        !start_bots(&run->native, run, native_count, false, error) ||
        !start_bots(&run->web, run, web_count, true, error))
        return false;
    zeno_clock_sleep_until(zeno_clock_now() + SETTLING);
    return true;
}

static void free_match(match *run)
{
    child_free(&run->newcomers);
    child_free(&run->web);
    child_free(&run->native);
    child_free(&run->server);
}

static double drops_of(const child *bots, uint32_t count)
{
    return count - child_figure(bots, "connected") + child_figure(bots, "disconnected") + child_figure(bots, "resumes");
}

static double late_ticks_of(const child *server)
{
    return child_figure(server, "late_ticks") + child_figure(server, "dropped_ticks");
}

static bool measure_cost(match *run, const options *given, bool uses_web, double *share, zeno_error *error)
{
    if (!start_match(run, uses_web ? 0 : BOTS, uses_web ? BOTS : 0, error))
        return false;
    cpu_reading before = child_read_cpu(&run->server);
    zeno_clock_sleep_until(before.at + zeno_nanoseconds_of(given->seconds));
    *share = child_core_share_since(&run->server, before);
    double megabytes = child_resident_megabytes(&run->server);
    child *bots = uses_web ? &run->web : &run->native;
    if (!child_stop(bots, error) || !child_stop(&run->server, error))
        return false;
    printf("| %s | %.1f | %.1f | %.1f | %.0f | %.0f |\n", uses_web ? "Web" : "Native", 100.0 * *share, megabytes,
           child_figure(bots, "snapshots") / child_figure(bots, "client_seconds"),
           child_figure(bots, "down_bytes_per_client_second"), child_figure(bots, "up_bytes_per_client_second"));
    return (drops_of(bots, BOTS) == 0.0 && child_figure(&run->server, "shed_ticks") == 0.0) ||
           zeno_fail(error, "bots were dropped or the server shed load, so the runs cannot be compared");
}

static void flood_for(handshake_flood *flood, const options *given, double seconds)
{
    for (zeno_nanoseconds end = zeno_clock_now() + zeno_nanoseconds_of(seconds); zeno_clock_now() < end;) {
        handshake_flood_advance(flood, given->datagram_rate, given->handshake_rate);
        zeno_clock_sleep_until(zeno_clock_now() + 2 * ZENO_MILLISECOND);
    }
}

static bool measure_flood(match *run, const options *given, bool *is_met, zeno_error *error)
{
    static handshake_flood flood;
    if (!start_match(run, BOTS / 2, BOTS / 2, error) || !handshake_flood_open(&flood, run->web_port, error))
        return false;
    cpu_reading before = child_read_cpu(&run->server);
    flood_for(&flood, given, given->seconds / 3.0);
    if (!start_bots(&run->newcomers, run, NEWCOMERS, true, error))
        return false;
    flood_for(&flood, given, given->seconds / 3.0);
    double first_megabytes = child_resident_megabytes(&run->server);
    flood_for(&flood, given, given->seconds / 3.0);
    printf("\nFlood: %.0f datagrams and %.0f handshakes a second, at %d players, half of them on the web port\n",
           (double)flood.sent / given->seconds, (double)flood.handshakes_begun / given->seconds, BOTS);
    printf("Server: %.1f %% of a core; RSS %.1f MB after two thirds of the flood, and %.1f MB at its end\n",
           100.0 * child_core_share_since(&run->server, before), first_megabytes,
           child_resident_megabytes(&run->server));
    handshake_flood_close(&flood);
    if (!child_stop(&run->newcomers, error) || !child_stop(&run->web, error) || !child_stop(&run->native, error) ||
        !child_stop(&run->server, error))
        return false;
    double drops = drops_of(&run->web, BOTS / 2) + drops_of(&run->native, BOTS / 2);
    double joins = child_figure(&run->newcomers, "connected");
    double refusals = child_figure(&run->newcomers, "refused");
    printf("Players dropped: %.0f; late ticks: %.0f; longest tick: %.0f us\n", drops, late_ticks_of(&run->server),
           child_inner_figure(&run->server, "tick_cpu_us", "max"));
    /* Handshakes that finish and fall silent hold the spare connections, since loopback is exempt from all limits. */
    printf("Newcomers: of %d, %.0f joined and %.0f were refused\n", NEWCOMERS, joins, refusals);
    bool is_sent = (double)flood.sent >= 0.98 * given->datagram_rate * given->seconds &&
                   (double)flood.handshakes_begun >= 0.98 * given->handshake_rate * given->seconds;
    *is_met = is_sent && drops == 0.0 && joins + refusals == NEWCOMERS;
    return true;
}

static zeno_exit_code measure(match runs[3], const options *given)
{
    printf("| %d bots | Server's CPU, %% of a core | RSS, MB | Snapshots/s | Down, B/s | Up, B/s |\n"
           "|---|---|---|---|---|---|\n",
           BOTS);
    zeno_error error;
    double native = 0.0;
    double web = 0.0;
    bool is_flood_met = false;
    if (!measure_cost(&runs[0], given, false, &native, &error) || !measure_cost(&runs[1], given, true, &web, &error) ||
        !measure_flood(&runs[2], given, &is_flood_met, &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    bool is_cost_met = web <= MOST_COST_RATIO * native;
    printf("\nA web player costs %.2f times a native one (at most %g): %s\n", web / native, MOST_COST_RATIO,
           is_cost_met ? "met" : "MISSED");
    printf("The whole flood sent, nobody dropped, every newcomer answered: %s\n", is_flood_met ? "met" : "MISSED");
    return is_cost_met && is_flood_met ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}

int main(int count, char **arguments)
{
    options given = {.seconds = 15, .datagram_rate = 20000, .handshake_rate = 100};
    zeno_command_line line = {
        .program = "zeno-bench-web",
        .summary = "Compares the server's cost for web and native bots, and floods its web port, on loopback.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &given}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    pin_to_core(LOAD_CORE);
    match runs[3] = {0};
    exit_code = measure(runs, &given);
    for (size_t i = 0; i < ZENO_ROWS(runs); i++)
        free_match(&runs[i]);
    return (int)exit_code;
}
