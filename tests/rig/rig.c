#include "rig/rig.h"

#include "transport/udp/udp.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CATCH_UP_TICKS = 5
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "rig: %s\n", what);
        abort();
    }
}

zeno_map *rig_floor_with(const zeno_box *boxes, size_t count)
{
    zeno_error error;
    zeno_geometry geometry = {0};
    uint32_t all = (uint32_t)count + 1;
    require(zeno_geometry_reserve(&geometry, all * ZENO_BOX_VERTICES, all * ZENO_BOX_TRIANGLES, &error), error.message);
    zeno_geometry_add_box(&geometry, &(zeno_box){.center = {0, -0.5, 0}, .size = {400, 1, 400}});
    for (size_t i = 0; i < count; i++)
        zeno_geometry_add_box(&geometry, &boxes[i]);
    zeno_spawn spawns[64];
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++)
            spawns[row * 8 + column] = (zeno_spawn){.position = {(float)(column * 3 - 12), 0, (float)(row * 3 - 12)}};
    }
    zeno_triangle_mesh mesh = zeno_geometry_mesh(&geometry);
    zeno_map *map = zeno_map_create(&mesh, spawns, 64, NULL, 0, &error);
    require(map != NULL, error.message);
    zeno_geometry_free(&geometry);
    return map;
}

rig_options rig_default_options(void)
{
    /* A frame that shares no factor with a tick meets the server at every phase. */
    return (rig_options){.settings = zeno_settings_default(), .mode = zeno_free_for_all(), .seed = 1, .frame = 3700001};
}

static zeno_transport *listen_for_players(rig *rig)
{
    uint32_t capacity = zeno_match_peer_capacity(&rig->options.settings);
    if (!rig->options.over_udp) {
        rig->network = zeno_simulated_network_create(rig->options.seed);
        zeno_simulated_network_set_time(rig->network, rig->now);
        return zeno_simulated_listen(rig->network, capacity);
    }
    zeno_error error;
    zeno_transport *listener =
        zeno_udp_listen(&(zeno_udp_listen_options){.address = "127.0.0.1", .peer_capacity = capacity}, &error);
    require(listener != NULL, error.message);
    return listener;
}

rig *rig_create(const rig_options *options)
{
    rig *rig = calloc(1, sizeof *rig);
    require(rig != NULL, "out of memory");
    rig->options = options != NULL ? *options : rig_default_options();
    if (rig->options.map == NULL)
        rig->options.map = rig_floor_with(NULL, 0);
    rig->now = rig->schedule_start = rig->next_frame = 1000 * ZENO_SECOND;
    rig->maps = zeno_map_store_create(NULL);
    rig->listener = listen_for_players(rig);

    zeno_error error;
    zeno_match_options match = {
        .settings = &rig->options.settings,
        .map = rig->options.map,
        .mode = rig->options.mode,
        .step = rig->options.step,
        .transport = rig->listener,
        .start_tick = rig->options.start_tick,
        .seed = rig->options.seed,
        .authorizer = rig->options.authorizer,
        .observer = rig->options.observer,
    };
    rig->match = zeno_match_create(&match, &error);
    require(rig->match != NULL, error.message);
    rig->world = zeno_match_world(rig->match);
    rig->client_step = rig->options.step;
    return rig;
}

void rig_change_map(rig *rig, zeno_map *map)
{
    zeno_error error;
    require(zeno_match_change_map(rig->match, map, &error), error.message);
    zeno_map_destroy(rig->options.map);
    rig->options.map = map;
    rig->world = zeno_match_world(rig->match);
}

void rig_remove(rig_player *player)
{
    if (player->client != NULL)
        zeno_client_free(player->client);
    player->client = NULL;
}

void rig_destroy(rig *rig)
{
    for (size_t i = 0; i < rig->player_count; i++)
        rig_remove(&rig->players[i]);
    zeno_map_store_destroy(rig->maps);
    zeno_match_destroy(rig->match);
    zeno_transport_destroy(rig->listener);
    if (rig->network != NULL)
        zeno_simulated_network_destroy(rig->network);
    zeno_map_destroy(rig->options.map);
    free(rig);
}

static void before_tick(void *context, zeno_client *client, uint64_t tick)
{
    rig_player *player = context;
    if (player->has_brain)
        zeno_bot_play_tick(&player->bot, client, tick);
    if (player->before_tick != NULL)
        player->before_tick(player);
}

static void after_tick(void *context, zeno_client *client, uint64_t tick)
{
    (void)client;
    (void)tick;
    rig_player *player = context;
    if (player->after_tick != NULL)
        player->after_tick(player);
}

static void keep_line(void *context, const char *line)
{
    rig_player *player = context;
    (void)snprintf(player->last_log_line, sizeof player->last_log_line, "%s", line);
}

static zeno_transport *connect_link(rig *rig, const zeno_link_conditions *conditions)
{
    if (!rig->options.over_udp)
        return zeno_simulated_connect(rig->network, conditions);
    char server[32];
    (void)snprintf(server, sizeof server, "127.0.0.1:%u", zeno_udp_port(rig->listener));
    zeno_error error;
    zeno_connect_options options = {
        .server = server,
        .conditioned = true,
        .conditions = *conditions,
        .seed = rig->options.seed * RIG_MOST_PLAYERS + rig->player_count,
    };
    zeno_transport *link = zeno_transport_connect(&options, &error);
    require(link != NULL, error.message);
    return link;
}

rig_player *rig_connect(rig *rig, zeno_link_conditions conditions, const zeno_client_options *options)
{
    require(rig->player_count < RIG_MOST_PLAYERS, "too many players");
    rig_player *player = &rig->players[rig->player_count++];
    char name[ZENO_NAME_CAPACITY];
    (void)snprintf(name, sizeof name, "client %zu", rig->player_count);
    zeno_client_options own = options != NULL ? *options : zeno_client_default_options();
    own.name = own.name[0] != '\0' ? own.name : name;
    own.maps = own.maps != NULL ? own.maps : rig->maps;
    own.context = player;
    own.before_tick = before_tick;
    own.after_tick = after_tick;
    own.log = keep_line;
    *player =
        (rig_player){.rig = rig, .link = connect_link(rig, &conditions), .clock_rate = 1.0, .local_time = rig->now};
    player->client = zeno_client_create(&own, rig->client_step, player->link, player->local_time);
    require(player->client != NULL, "out of memory");
    return player;
}

void rig_change_address(rig_player *player, zeno_link_conditions conditions)
{
    if (!player->rig->options.over_udp) {
        zeno_simulated_change_address(player->link);
        return;
    }
    /* A new socket, which stays idle until the client notices the silence and reconnects. */
    zeno_transport *old = player->link;
    player->link = player->client->session.transport = connect_link(player->rig, &conditions);
    player->client->session.traffic = (zeno_transport_counters){0};
    zeno_transport_close(player->link, 0);
    zeno_transport_destroy(old);
}

rig_player *rig_join(rig *rig, zeno_link_conditions conditions)
{
    rig_player *player = rig_connect(rig, conditions, NULL);
    for (int i = 0; i < 3000 && !(player->client->ticks_played > 0 && rig_self(player).player.alive); i++) {
        require(rig_state(player) != ZENO_CLIENT_ENDED, zeno_client_get_status(player->client).reason);
        rig_run(rig, 0.01);
    }
    require(player->client->ticks_played > 0, "the client never played");
    return player;
}

static zeno_nanoseconds tick_deadline(const rig *rig)
{
    zeno_nanoseconds deadline =
        rig->schedule_start + (rig->scheduled_ticks + 1) * ZENO_SECOND / rig->world->rules.tick_rate;
    return deadline > rig->stalled_until ? deadline : rig->stalled_until;
}

/* As the real host does, it catches up a few ticks after a stall and drops the rest. */
static void tick_server(rig *rig)
{
    int64_t due = (rig->now - rig->schedule_start + 1) * rig->world->rules.tick_rate / ZENO_SECOND;
    if (due - rig->scheduled_ticks > MOST_CATCH_UP_TICKS)
        rig->scheduled_ticks = due - MOST_CATCH_UP_TICKS;
    rig->scheduled_ticks++;
    zeno_match_tick(rig->match, rig->now);
    if (rig->after_tick != NULL)
        rig->after_tick(rig);
}

static void update_player(rig_player *player)
{
    player->local_time += (zeno_nanoseconds)((double)player->rig->options.frame * player->clock_rate);
    if (player->client == NULL || player->rig->now < player->stalled_until)
        return;
    zeno_client_update_at(player->client, player->local_time);
    zeno_client_full_event full = {.size = sizeof full};
    while (zeno_client_poll_event(player->client, &full)) {
        player->events[full.event.type]++;
        player->latest[full.event.type] = full;
        if (player->on_event != NULL)
            player->on_event(player, &full.event);
    }
}

static void run_until(rig *rig, zeno_nanoseconds end, zeno_tick last_tick)
{
    while (rig->world->tick < last_tick) {
        bool is_servers_turn = tick_deadline(rig) <= rig->next_frame;
        zeno_nanoseconds next = is_servers_turn ? tick_deadline(rig) : rig->next_frame;
        rig->now = next < end ? next : end;
        if (rig->network != NULL)
            zeno_simulated_network_set_time(rig->network, rig->now);
        if (next > end)
            return;
        if (is_servers_turn) {
            tick_server(rig);
            continue;
        }
        rig->next_frame += rig->options.frame;
        for (size_t i = 0; i < rig->player_count; i++)
            update_player(&rig->players[i]);
        if (rig->after_frame != NULL)
            rig->after_frame(rig);
    }
}

void rig_run(rig *rig, double seconds)
{
    run_until(rig, rig->now + (zeno_nanoseconds)(seconds * ZENO_SECOND), INT64_MAX);
}

void rig_run_to_tick(rig *rig, zeno_tick tick)
{
    run_until(rig, INT64_MAX, tick);
}
