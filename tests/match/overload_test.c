#include "match/networks.h"

#include "host/loop/overload.h"

#include <stdio.h>
#include <string.h>

#define PERIOD (ZENO_SECOND / 60)

typedef struct machine {
    zeno_overload overload;
    zeno_shedding shedding;
    zeno_nanoseconds now;
    uint32_t lines;
    char last_line[256];
} machine;

static void keep_line(void *context, zeno_log_level level, const char *line)
{
    (void)level;
    machine *host = context;
    host->lines++;
    snprintf(host->last_line, sizeof host->last_line, "%s", line);
}

/* Of a full tick's work, a tenth is for far players and a half for sending. */
static void run_at(machine *host, double full_load, double seconds)
{
    zeno_logger logger = {.write = keep_line, .context = host};
    for (int tick = 0; tick < (int)(seconds * 60); tick++) {
        double replication = (0.6 - 0.1 * host->shedding.far_updates) / (host->shedding.skipped_snapshots + 1);
        host->now += PERIOD;
        host->shedding =
            zeno_overload_note(&host->overload, (zeno_nanoseconds)(full_load * (0.4 + replication) * (double)PERIOD),
                               PERIOD, host->now, &logger);
    }
}

Test(overload, neither_a_busy_server_nor_one_long_stall_sheds_anything)
{
    machine host = {.now = 100 * ZENO_SECOND};
    run_at(&host, 0.85, 10);
    zeno_overload_note(&host.overload, 3 * ZENO_SECOND, PERIOD, host.now, &(zeno_logger){0});
    run_at(&host, 0.85, 10);
    cr_assert(host.overload.shed_ticks == 0 && host.lines == 0);
}

Test(overload, far_updates_go_first_then_snapshots_and_all_comes_back)
{
    machine host = {.now = 100 * ZENO_SECOND};
    run_at(&host, 0.95, 5);
    cr_assert(host.shedding.far_updates > 0 && host.shedding.skipped_snapshots == 0 && host.shedding.is_strained);
    cr_assert_not_null(strstr(host.last_line, "overloaded: ticks take 92% of their time; sending fewer updates of far"),
                       "%s", host.last_line);
    run_at(&host, 1.25, 5);
    cr_assert_eq(host.shedding.skipped_snapshots, 1);
    run_at(&host, 0.3, 5);
    cr_assert(host.shedding.far_updates == 0 && host.shedding.skipped_snapshots == 0 && !host.shedding.is_strained);
    cr_assert_not_null(strstr(host.last_line, "no longer overloaded"));
    cr_assert_eq(host.overload.episodes, 1);
}

Test(overload, a_load_at_the_edge_does_not_flap)
{
    machine host = {.now = 100 * ZENO_SECOND};
    run_at(&host, 1.05, 600);
    cr_assert_leq(host.lines, 2 * (600 / 16 + 6));
    cr_assert_gt(host.lines, 2, "it must keep trying");
}

static zeno_client_statistics watch(rig *rig, zeno_shedding shedding)
{
    zeno_match_shed(rig->match, shedding);
    rig_run(rig, 2);
    rig->players[0].client->statistics = (zeno_client_statistics){0};
    rig_run(rig, 4);
    for (size_t i = 0; i < rig->player_count; i++)
        assert_all_explained(&rig->players[i]);
    cr_assert_eq(zeno_client_get_others(rig->players[0].client, NULL, 0), rig->player_count - 1);
    return zeno_client_get_statistics(rig->players[0].client);
}

Test(overload, shedding_thins_far_players_first_and_costs_nobody_their_view_or_their_connection)
{
    rig_options options = rig_default_options();
    options.settings.rules.movement.speed = 0.1f;
    options.settings.snapshot_bytes = 500; /* too few for everybody */
    rig *rig = rig_create(&options);
    for (int i = 0; i < 64; i++)
        rig_give_brain(rig_connect(rig, LINK(.latency_ms = 40), NULL), ZENO_BEHAVIOR_ROAM);
    rig_run(rig, 2);
    for (int i = 0; i < 64; i++)
        rig_place(&rig->players[i], i < 4 ? i : 30, 0, i < 4 ? 0 : 0.2 * i);

    zeno_client_statistics full = watch(rig, (zeno_shedding){0});
    double far_rate = (double)full.far_updates / full.far_seconds;
    cr_assert_gt(far_rate, 2.3);
    cr_assert_eq(full.strained_snapshots, 0);

    zeno_client_statistics thinned = watch(rig, (zeno_shedding){0.75f, 0, true});
    cr_assert_float_eq(thinned.near_updates / thinned.near_seconds, 30, 0.5);
    cr_assert_lt(thinned.far_updates / thinned.far_seconds, 0.65 * far_rate);
    cr_assert_eq(thinned.strained_snapshots, thinned.snapshots);

    zeno_client_statistics sparse = watch(rig, (zeno_shedding){0.6f, 2, true});
    cr_assert_float_eq(sparse.near_updates / sparse.near_seconds, 10, 0.5);
    cr_assert_eq(sparse.corrections[ZENO_CORRECTION_RESYNC], 0);

    zeno_client_statistics again = watch(rig, (zeno_shedding){0});
    cr_assert_gt(again.far_updates / again.far_seconds, 0.85 * far_rate);
    rig_destroy(rig);
}
