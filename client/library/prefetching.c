/* In a process with thousands of clients, each has left the cache by its next update. The fields that nearly every
 * update touches lie scattered among large ones, so they are asked for all at once and not waited for one by one. */
#include "library/state.h"

#include "base/prefetch.h"

#include <assert.h>

static void prefetch_up_to(const void *start, const void *end)
{
    assert(start < end);
    zeno_prefetch(start, (size_t)((const char *)end - (const char *)start));
}

static void prefetch_fields(const zeno_client *client)
{
    const zeno_session *session = &client->session;
    const zeno_schedule *schedule = &client->schedule;
    zeno_prefetch(&client->options, sizeof client->options);
    prefetch_up_to(&client->transport, &session->reason);
    prefetch_up_to(&session->welcome.player, &session->welcome.rules.movement);
    prefetch_up_to(&session->welcomes_paid_until, client->clock.samples);
    prefetch_up_to(&client->clock.newest_snapshot, schedule);
    prefetch_up_to(&schedule->latest.revision, schedule->timeline.effects);
    prefetch_up_to(&schedule->settled_tick, &client->prediction.cache);
    prefetch_up_to(&client->intentions, client->intentions.presses);
    prefetch_up_to(client->intentions.arrow_cooldowns, &client->snapshots[0]);
    prefetch_up_to(&client->outbox, client->outbox.tunings);
    __builtin_prefetch(&schedule->latest.rules.arrow_kind_count);
}

void zeno_prefetch_client(const zeno_client *client)
{
    prefetch_fields(client);
    if (client->session.stage != ZENO_STAGE_PLAYING)
        return;
    for (zeno_tick tick = client->prediction.tick - 2; tick <= client->prediction.tick + 1; tick++)
        zeno_prefetch(zeno_prediction_at(&client->prediction, tick), sizeof(zeno_moment));

    const zeno_snapshot *snapshot = &client->snapshots[!client->newest];
    prefetch_up_to(snapshot, snapshot->head.entries);
    __builtin_prefetch(&snapshot->head.has_timeline);
    __builtin_prefetch(&snapshot->head.has_rules);
    __builtin_prefetch(&snapshot->profile_count);
    __builtin_prefetch(&snapshot->turn_period);
}
