#include "player/totals.h"
#include "program/console.h"
#include "program/output_file.h"
#include "json/json_writer.h"

#include <inttypes.h>

typedef struct averages {
    double down_bytes_per_second, up_bytes_per_second;
    double visible_players;
    double near_updates_per_second, far_updates_per_second;
} averages;

static const struct {
    const char *name;
    const char *text;
} LIMITS[] = {
    [ZENO_CAPACITY_SERVER] = {"server", "and no more: then the server missed its tick"},
    [ZENO_CAPACITY_BOTS] = {"bots", "or more: the bots ran out of time before the server did"},
    [ZENO_CAPACITY_ADMISSION] = {"admission", "or more: the server let no more in; raise its max_players"},
    [ZENO_CAPACITY_COUNT] = {"count", "or more: that is all the bots; raise --count"},
    [ZENO_CAPACITY_STOPPED] = {"stopped", "or more: the search was cut short"},
};

static double ratio(uint64_t count, double per)
{
    return per > 0.0 ? (double)count / per : 0.0;
}

static averages average(const zeno_totals *totals)
{
    const zeno_client_statistics *sums = &totals->sums;
    return (averages){
        .down_bytes_per_second = ratio(sums->bytes_received, sums->seconds_playing),
        .up_bytes_per_second = ratio(sums->bytes_sent, sums->seconds_playing),
        .visible_players = ratio(sums->visible_players, (double)totals->predicting_snapshots),
        .near_updates_per_second = ratio(sums->near_updates, sums->near_seconds),
        .far_updates_per_second = ratio(sums->far_updates, sums->far_seconds),
    };
}

static void say_corrections(const zeno_totals *totals)
{
    char causes[400] = "";
    size_t used = 0;
    for (zeno_correction_cause cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT && used < sizeof causes; cause++) {
        uint64_t count = totals->sums.corrections[cause];
        if (count > 0 || cause == ZENO_CORRECTION_UNEXPLAINED)
            used += (size_t)snprintf(causes + used, sizeof causes - used, "%s%" PRIu64 " %s", used > 0 ? ", " : "",
                                     count, zeno_correction_cause_name(cause));
    }
    zeno_console_say("corrections  %" PRIu64 " in %" PRIu64 " predicted ticks: %s", zeno_totals_corrections(totals),
                     totals->sums.predicted_ticks, causes);
    const zeno_client_game_corrections *game = &totals->game_corrections;
    if (game->entity + game->var > 0)
        zeno_console_say("             of which %" PRIu64 " entity (under contact) and %" PRIu64 " var (under rules)",
                         game->entity, game->var);
    if (game->foreseen_hits > 0)
        zeno_console_say("hits         %" PRIu64 " foreseen, of which %" PRIu64 " never came", game->foreseen_hits,
                         game->false_hits);
}

void zeno_totals_say(const zeno_totals *totals)
{
    averages mean = average(totals);
    zeno_console_say("clients      %u connected, %u refused, %u unreached, %u disconnected", totals->connected,
                     totals->refused, totals->unreached, totals->disconnected);
    zeno_console_say("round trip   %.1f ms median, %.1f ms at the 99th percentile",
                     zeno_totals_round_trip_ms(totals, 0.5), zeno_totals_round_trip_ms(totals, 0.99));
    zeno_console_say("traffic      %.1f kB/s down and %.1f kB/s up for each; %" PRIu64 " snapshots, %" PRIu64 " lost",
                     mean.down_bytes_per_second / 1000.0, mean.up_bytes_per_second / 1000.0, totals->sums.snapshots,
                     totals->sums.snapshots_lost);
    zeno_console_say("server       was late or shedding for %.1f%% of the snapshots",
                     100.0 * ratio(totals->sums.strained_snapshots, (double)totals->sums.snapshots));
    if (totals->predicting_snapshots > 0) {
        zeno_console_say("in view      %.1f players, updated %.1f times a second within 15 m and %.1f beyond",
                         mean.visible_players, mean.near_updates_per_second, mean.far_updates_per_second);
        say_corrections(totals);
    }
    if (totals->capacity.limit != ZENO_CAPACITY_UNKNOWN)
        zeno_console_say("capacity     %u players, %s", totals->capacity.players, LIMITS[totals->capacity.limit].text);
}

static void write_counts(zeno_json_writer *writer, const zeno_totals *totals)
{
    zeno_write_count(writer, "connected", totals->connected);
    zeno_write_count(writer, "refused", totals->refused);
    zeno_write_count(writer, "unreached", totals->unreached);
    zeno_write_count(writer, "disconnected", totals->disconnected);
    zeno_write_count(writer, "resumes", totals->sums.resumes);
    zeno_write_count(writer, "snapshots", totals->sums.snapshots);
    zeno_write_count(writer, "snapshots_lost", totals->sums.snapshots_lost);
    zeno_write_count(writer, "snapshots_strained", totals->sums.strained_snapshots);
    zeno_write_count(writer, "predicted_ticks", totals->sums.predicted_ticks);
    zeno_write_rounded(writer, "client_seconds", totals->sums.seconds_playing);
}

static void write_averages(zeno_json_writer *writer, const zeno_totals *totals)
{
    averages mean = average(totals);
    zeno_write_rounded(writer, "down_bytes_per_client_second", mean.down_bytes_per_second);
    zeno_write_rounded(writer, "up_bytes_per_client_second", mean.up_bytes_per_second);
    zeno_write_object(writer, "rtt_ms");
    zeno_write_rounded(writer, "p50", zeno_totals_round_trip_ms(totals, 0.5));
    zeno_write_rounded(writer, "p99", zeno_totals_round_trip_ms(totals, 0.99));
    zeno_write_object_end(writer);
    zeno_write_rounded(writer, "visible_players_mean", mean.visible_players);
    zeno_write_object(writer, "updates_per_second");
    zeno_write_rounded(writer, "within_15_m", mean.near_updates_per_second);
    zeno_write_rounded(writer, "beyond_15_m", mean.far_updates_per_second);
    zeno_write_object_end(writer);
}

static void write_corrections(zeno_json_writer *writer, const zeno_totals *totals)
{
    zeno_write_object(writer, "corrections");
    zeno_write_count(writer, "total", zeno_totals_corrections(totals));
    for (zeno_correction_cause cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        zeno_write_count(writer, zeno_correction_cause_name(cause), totals->sums.corrections[cause]);
    zeno_write_count(writer, "entity", totals->game_corrections.entity);
    zeno_write_count(writer, "var", totals->game_corrections.var);
    zeno_write_object_end(writer);
    zeno_write_count(writer, "foreseen_hits", totals->game_corrections.foreseen_hits);
    zeno_write_count(writer, "false_hits", totals->game_corrections.false_hits);
}

static void write_load(zeno_json_writer *writer, const zeno_totals *totals)
{
    zeno_write_rounded(writer, "late_update_share",
                       ratio(totals->punctuality.late_updates, (double)totals->punctuality.updates));
    if (totals->capacity.limit == ZENO_CAPACITY_UNKNOWN)
        return;
    zeno_write_object(writer, "capacity");
    zeno_write_count(writer, "players", totals->capacity.players);
    zeno_write_text(writer, "limit", LIMITS[totals->capacity.limit].name);
    zeno_write_object_end(writer);
}

bool zeno_totals_write_report(const zeno_totals *totals, const char *path, zeno_error *error)
{
    zeno_output output;
    if (!zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error))
        return false;
    zeno_json_writer writer = {.stream = output.stream, .line_per_member = true};
    zeno_write_object(&writer, NULL);
    write_counts(&writer, totals);
    write_averages(&writer, totals);
    write_corrections(&writer, totals);
    write_load(&writer, totals);
    zeno_write_object_end(&writer);
    return zeno_output_close(&output, error);
}
