#include "bots/swarm.h"

#include "base/timer_queue.h"
#include "bots/bot.h"
#include "bots/log_filter.h"
#include "bots/web_connector.h"
#include "program/clocks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define LONGEST_WAIT_SECONDS 0.05
#define LONGEST_GOODBYE_SECONDS 1.0
#define GOODBYE_INTERVAL (10 * ZENO_MILLISECOND)

enum {
    MOST_JOINS_AT_ONCE = 16
};

struct zeno_swarm {
    zeno_swarm_options options;
    zeno_map_store *maps;
    zeno_bot *bots;
    zeno_roster roster;       /* its count is that of the bots launched */
    zeno_timer_queue updates; /* one for each bot that is still running, with room for all */
    zeno_random seeds;
    zeno_nanoseconds began_at;
    zeno_nanoseconds next_launch_at;
    zeno_nanoseconds next_leave_at;
    uint32_t wanted;
    zeno_totals running; /* the round trips, the punctuality, and all of the bots that have made way for others */
    zeno_log_filter filter;
};

static void free_swarm(zeno_swarm *swarm)
{
    if (swarm->maps != NULL)
        zeno_map_store_destroy(swarm->maps);
    free(swarm->bots);
    free(swarm->roster.sightings);
    zeno_timer_queue_free(&swarm->updates);
    free(swarm);
}

zeno_swarm *zeno_swarm_create(const zeno_swarm_options *options)
{
    zeno_swarm *swarm = malloc(sizeof *swarm);
    if (swarm == NULL)
        return NULL;
    *swarm = (zeno_swarm){
        .options = *options,
        .maps = zeno_map_store_create(NULL),
        .bots = calloc(options->count, sizeof(zeno_bot)),
        .roster = {.sightings = calloc(options->count, sizeof(zeno_sighting))},
        .seeds = {options->seed},
        .began_at = ZENO_NEVER,
        .next_leave_at = ZENO_NEVER,
        .wanted = options->count,
        .running = {.has_duration = options->run.duration_seconds > 0.0},
    };
    if (swarm->maps != NULL && swarm->bots != NULL && swarm->roster.sightings != NULL &&
        zeno_timer_queue_reserve(&swarm->updates, options->count))
        return swarm;
    free_swarm(swarm);
    return NULL;
}

static void log_line(void *context, const char *line)
{
    const zeno_bot *bot = context;
    zeno_log_filter_relay(&bot->swarm->filter, bot->index, line);
}

/* On failure the index keeps the bot that it had. */
static bool launch_bot(zeno_swarm *swarm, uint32_t index, zeno_nanoseconds now)
{
    zeno_bot *bot = &swarm->bots[index];
    bool predicts = index < swarm->options.predicting;
    char name[ZENO_CLIENT_NAME_CAPACITY];
    snprintf(name, sizeof name, "bot-%u", index + 1);

    zeno_client_options options = zeno_client_default_options();
    options.server = swarm->options.run.server;
    options.name = name;
    zeno_credentials_apply(swarm->options.credentials, index, &options);
    options.maps = swarm->maps;
    options.predict = predicts;
    options.reproduction_directory = swarm->options.run.reproduction_directory;
    options.link = swarm->options.run.link;
    options.link_seed = zeno_random_next(&swarm->seeds);
    options.context = bot;
    options.before_tick = zeno_bot_play_tick;
    options.log = log_line;
    zeno_connector *connector = swarm->options.uses_web ? zeno_connect_as_browser : zeno_transport_connect;
    zeno_client *client = zeno_client_connect_through(&options, swarm->options.run.step, connector);
    if (client == NULL) {
        zeno_log_filter_say_once(&swarm->filter, "out of memory for more bots");
        return false;
    }

    zeno_client_free(bot->client);
    *bot = (zeno_bot){
        .index = index,
        .swarm = swarm,
        .roster = &swarm->roster,
        .predicts = predicts,
        .brain = zeno_brain_make((zeno_behavior)swarm->options.behavior, zeno_random_next(&swarm->seeds)),
        .client = client,
    };
    bot->brain.has_buttons = swarm->options.run.step != NULL;
    swarm->roster.sightings[index].id = ZENO_NO_PLAYER;
    zeno_timer_queue_add(&swarm->updates, now, bot, 0);
    return true;
}

static void launch_due_bots(zeno_swarm *swarm, zeno_nanoseconds now)
{
    for (int launched = 0; launched < MOST_JOINS_AT_ONCE && swarm->next_launch_at <= now; launched++) {
        bool made = launch_bot(swarm, swarm->roster.count, now);
        swarm->roster.count += made;
        if (!made || swarm->began_at == ZENO_NEVER || swarm->roster.count >= swarm->wanted)
            swarm->next_launch_at = ZENO_NEVER;
        else
            swarm->next_launch_at += zeno_nanoseconds_of(1.0 / swarm->options.joins_per_second);
    }
}

void zeno_swarm_set_count(zeno_swarm *swarm, uint32_t count, zeno_nanoseconds now)
{
    bool rises = count > swarm->wanted && count > swarm->roster.count;
    swarm->wanted = count;
    if (rises && swarm->began_at != ZENO_NEVER && swarm->next_launch_at == ZENO_NEVER)
        swarm->next_launch_at = now;
}

static zeno_nanoseconds time_for_goodbye(const zeno_swarm *swarm)
{
    const zeno_client_link *link = &swarm->options.run.link;
    return zeno_nanoseconds_of(
        fmin(0.05 + 3.0 * (link->latency_ms + link->jitter_ms) / 1000.0, LONGEST_GOODBYE_SECONDS));
}

static void send_due_bots_away(zeno_swarm *swarm, zeno_nanoseconds now)
{
    for (int sent = 0; sent < MOST_JOINS_AT_ONCE && swarm->next_leave_at <= now; sent++) {
        swarm->next_leave_at += zeno_nanoseconds_of(1.0 / swarm->options.leaves_per_second);
        zeno_bot *bot = &swarm->bots[zeno_random_below(&swarm->seeds, swarm->roster.count)];
        if (zeno_client_get_status(bot->client).state != ZENO_CLIENT_PLAYING)
            continue;
        zeno_client_leave(bot->client);
        zeno_totals_add(&swarm->running, &bot->watch, bot->client, bot->predicts);
        bot->replaced_at = now + 2 * time_for_goodbye(swarm);
    }
}

/* If the first bot gets no answer at all, the others never try. */
static void follow_first_bot(zeno_swarm *swarm, const zeno_client_status *status, zeno_nanoseconds now)
{
    if (!swarm->bots[0].watch.joined && status->end != ZENO_CLIENT_END_REFUSED)
        return;
    swarm->began_at = now;
    if (swarm->wanted > 1)
        swarm->next_launch_at = now;
    if (swarm->options.leaves_per_second > 0.0)
        swarm->next_leave_at = now;
}

static void update_bot(zeno_swarm *swarm, zeno_bot *bot, zeno_nanoseconds due)
{
    zeno_client_update(bot->client);
    zeno_client_status status = zeno_totals_watch(&swarm->running, &bot->watch, bot->client);
    zeno_nanoseconds now = zeno_clock_now();
    if (swarm->began_at == ZENO_NEVER)
        follow_first_bot(swarm, &status, now);
    if (status.state != ZENO_CLIENT_PLAYING)
        swarm->roster.sightings[bot->index].id = ZENO_NO_PLAYER;
    if (status.end == ZENO_CLIENT_END_SERVER_STOPPED)
        swarm->next_launch_at = ZENO_NEVER;
    if (bot->replaced_at != 0 && now >= bot->replaced_at) {
        launch_bot(swarm, bot->index, now);
        return;
    }
    if (bot->replaced_at == 0 && status.state == ZENO_CLIENT_ENDED) {
        zeno_log_filter_say_once(&swarm->filter, zeno_run_explain_end(&status).message);
        return;
    }
    uint64_t ticks_late = (uint64_t)(zeno_seconds_of(now - due) * status.tick_rate);
    swarm->running.punctuality.updates += ticks_late > 0 ? ticks_late : 1;
    swarm->running.punctuality.late_updates += ticks_late;

    /* Never the present, so that a batch ends however far behind the bots are. */
    double wait = fmin(fmax(zeno_client_seconds_until_due(bot->client), 1e-6), LONGEST_WAIT_SECONDS);
    zeno_timer_queue_add(&swarm->updates, now + zeno_nanoseconds_of(wait), bot, 0);
}

zeno_nanoseconds zeno_swarm_advance(zeno_swarm *swarm, zeno_nanoseconds now)
{
    launch_due_bots(swarm, now);
    send_due_bots_away(swarm, now);
    zeno_timer update;
    while (zeno_timer_queue_take(&swarm->updates, now, &update))
        update_bot(swarm, update.item, update.due);
    zeno_nanoseconds next_update_at = zeno_timer_queue_next(&swarm->updates);
    return next_update_at < swarm->next_launch_at ? next_update_at : swarm->next_launch_at;
}

zeno_nanoseconds zeno_swarm_began_at(const zeno_swarm *swarm)
{
    return swarm->began_at;
}

zeno_totals zeno_swarm_totals(const zeno_swarm *swarm)
{
    zeno_totals totals = swarm->running;
    for (uint32_t i = 0; i < swarm->roster.count; i++)
        if (swarm->bots[i].replaced_at == 0)
            zeno_totals_add(&totals, &swarm->bots[i].watch, swarm->bots[i].client, swarm->bots[i].predicts);
    totals.unreached += swarm->wanted - swarm->roster.count;
    return totals;
}

bool zeno_swarm_saw_end(const zeno_swarm *swarm, zeno_client_end end)
{
    for (uint32_t i = 0; i < swarm->roster.count; i++)
        if (zeno_client_get_status(swarm->bots[i].client).end == end)
            return true;
    return false;
}

/* All goodbyes travel together. Left to zeno_client_destroy, each would wait for its own round trip. */
static void say_goodbye(zeno_swarm *swarm)
{
    for (uint32_t i = 0; i < swarm->roster.count; i++)
        zeno_client_leave(swarm->bots[i].client);

    zeno_nanoseconds end = zeno_clock_now() + time_for_goodbye(swarm);
    for (zeno_nanoseconds now = zeno_clock_now(); now < end; now = zeno_clock_now()) {
        zeno_clock_sleep_until(now + GOODBYE_INTERVAL);
        for (uint32_t i = 0; i < swarm->roster.count; i++)
            zeno_client_update(swarm->bots[i].client);
    }
}

void zeno_swarm_destroy(zeno_swarm *swarm)
{
    if (swarm->updates.count > 0)
        say_goodbye(swarm);
    for (uint32_t i = 0; i < swarm->roster.count; i++)
        zeno_client_destroy(swarm->bots[i].client);
    free_swarm(swarm);
}
