#include "admin/host.h"
#include "admin/stats/tick_stats.h"

TestSuite(metrics, .init = scratch_enter, .fini = scratch_remove);

Test(metrics, they_count_what_the_match_does)
{
    host running = HOST("--bots", "2", "--max-players", "5", "--record", "match.zrec");
    process bots = START(BOTS(running.server.address), "--count", "3", "--latency", "120");
    await_players(&running, "playing", 3);
    RUN(1, CLIENT(running.server.address));
    await_ticks(&running, 180);

    reply answer = http(&running, "GET /metrics", "", "");
    const char *text = answer.body;
    expect_text(answer.whole, "Content-Type: text/plain; version=0.0.4");
    cr_expect_eq(metric_in(text, "zeno_players{state=\"playing\"}"), 3);
    cr_expect_eq(metric_in(text, "zeno_players{state=\"bot\"}"), 2);
    cr_expect_eq(metric_in(text, "zeno_join_refusals_total{reason=\"full\"}"), 1);
    cr_expect_eq(metric_in(text, "zeno_recording"), 1);
    cr_expect_gt(metric_in(text, "zeno_sent_bytes_total"), metric_in(text, "zeno_sent_snapshots_total"));
    cr_expect_gt(metric_in(text, "zeno_received_inputs_total"), 0);
    cr_expect_gt(metric_in(text, "process_resident_memory_bytes"), 1e5);

    double ticks = metric_in(text, "zeno_ticks_total");
    cr_expect_eq(metric_in(text, "zeno_tick_cpu_seconds_count"), ticks);
    cr_expect_eq(metric_in(text, "zeno_tick_phase_cpu_seconds_bucket{phase=\"simulate\",le=\"+Inf\"}"), ticks);
    cr_expect_gt(metric_in(text, "zeno_tick_phase_cpu_seconds_sum{phase=\"simulate\"}"), 0);
    cr_expect_lt(metric_in(text, "zeno_tick_cpu_seconds_sum"), metric_in(text, "process_cpu_seconds_total"));
    cr_expect_geq(metric_in(text, "zeno_round_trip_seconds_count"), 3);
    cr_expect_lt(metric_in(text, "zeno_round_trip_seconds_bucket{le=\"0.075\"}"),
                 metric_in(text, "zeno_round_trip_seconds_count"));
    process_stop(&bots);
    process_stop(&running.server);
}

Test(metrics, inputs_that_do_not_come_are_counted_as_late)
{
    host running = HOST("--set", "timeout=60");
    process client = START(CLIENT(running.server.address));
    await_players(&running, "playing", 1);
    await_ticks(&running, 60);
    kill_outright(&client);
    double before = metric(&running, "zeno_late_inputs_total");
    await_ticks(&running, 90);
    cr_expect_gt(metric(&running, "zeno_late_inputs_total"), before);
    process_stop(&running.server);
}

Test(metrics, the_manual_lists_every_one)
{
    host running = PLAIN_HOST();
    const char *manual = scratch_read(DOCS_FOLDER "/admin.md");
    const char *text = http(&running, "GET /metrics", "", "").body;
    size_t count = 0;
    for (const char *line = strstr(text, "# TYPE "); line != NULL; line = strstr(line + 1, "# TYPE "), count++) {
        const char *name = line + strlen("# TYPE ");
        char quoted[80];
        snprintf(quoted, sizeof quoted, "`%.*s`", (int)strcspn(name, " "), name);
        cr_expect_not_null(strstr(manual, quoted), "docs/admin.md lacks %s", quoted);
    }
    cr_expect_gt(count, 20);
    process_stop(&running.server);
}

Test(metrics, a_tick_lands_in_its_bucket_and_its_span_is_forgotten_after_a_minute)
{
    static zeno_tick_stats stats;
    zeno_tick_report report = {.phases = {[ZENO_PHASE_SIMULATE] = 900 * ZENO_MICROSECOND}};
    zeno_tick_stats_note_tick(&stats, &report, 10 * ZENO_MILLISECOND);
    report.phases[ZENO_PHASE_SEND] += 3 * ZENO_SECOND;
    zeno_tick_stats_note_tick(&stats, &report, 20 * ZENO_MILLISECOND);

    for (size_t i = 0; i < ZENO_BUCKET_COUNT; i++)
        cr_expect_eq(stats.tick_cost.counts[i], ZENO_COST_BOUNDS[i] == 0.001, "bucket %zu", i);
    cr_expect_eq(stats.tick_cost.count, 2);
    cr_expect_float_eq(stats.tick_cost.sum, 3.0009, 1e-9);
    zeno_span span = zeno_tick_stats_span(&stats, 0, ZENO_SPAN_DURATION);
    cr_expect(span.ticks == 2 && span.slowest == 3 * ZENO_SECOND);
    cr_expect_eq(zeno_tick_stats_span(&stats, 0, ZENO_SPAN_DURATION + 60 * ZENO_SECOND).ticks, 0);
}
