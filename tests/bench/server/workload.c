#include "bench/server/workload.h"

#include "program/clocks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TIME_TO_JOIN (2 * ZENO_MILLISECOND) /* of each bot, at the default ramp */
#define SETTLING (4 * ZENO_SECOND)

/* Fills in the name's Xs. */
static bool write_map(ground_kind kind, char *path, zeno_error *error)
{
    zeno_map *map = ground_create(kind, error);
    if (map == NULL)
        return false;
    int file = mkstemp(path);
    bool written = (file >= 0 && write(file, map->bytes, map->size) == (ssize_t)map->size) ||
                   zeno_fail(error, "cannot write %s: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    zeno_map_destroy(map);
    return written;
}

/* Those who have just left still hold a place for a moment. */
static bool start_server(const workload *load, loaded_server *run, uint16_t *port, zeno_error *error)
{
    char path[] = P_tmpdir "/zeno-bench-XXXXXX";
    char places[16];
    snprintf(places, sizeof places, "%u", load->players + load->leaves_per_second);
    const char *arguments[] = {"zeno-server", "--bind",   "127.0.0.1", "--port",
                               "0",           "--map",    path,        "--max-players",
                               places,        "--report", "-",         load->mode != NULL ? "--mode" : NULL,
                               load->mode,    "--step",   load->step,  NULL};
    bool started = write_map(load->ground, path, error) && child_start(&run->server, arguments, SERVER_CORE, error) &&
                   child_await_port(&run->server, port, error);
    unlink(path);
    return started;
}

static bool start_bots(const workload *load, loaded_server *run, uint16_t port, zeno_error *error)
{
    char address[32];
    char count[16];
    char churn[16];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    snprintf(count, sizeof count, "%u", load->players);
    snprintf(churn, sizeof churn, "%u", load->leaves_per_second);
    /* No workload has both. */
    const char *last_flag = load->step != NULL ? "--step" : (load->leaves_per_second > 0 ? "--churn" : NULL);
    const char *last_value = load->step != NULL ? load->step : churn;
    const char *arguments[] = {"zeno-bots", "--connect", address,    "--count", count,     "--behavior", load->behavior,
                               "--predict", "8",         "--report", "-",       last_flag, last_value,   NULL};
    return child_start(&run->bots, arguments, LOAD_CORE, error);
}

bool workload_start(const workload *load, loaded_server *run, zeno_error *error)
{
    uint16_t port;
    *run = (loaded_server){0};
    if (!start_server(load, run, &port, error))
        return false;
    run->empty_megabytes = child_resident_megabytes(&run->server);
    if (!start_bots(load, run, port, error))
        return false;
    zeno_clock_sleep_until(zeno_clock_now() + SETTLING + load->players * TIME_TO_JOIN);
    return true;
}

bool workload_stop(loaded_server *run, zeno_error *error)
{
    return child_stop(&run->bots, error) && child_stop(&run->server, error);
}

void workload_free(loaded_server *run)
{
    child_free(&run->bots);
    child_free(&run->server);
}
