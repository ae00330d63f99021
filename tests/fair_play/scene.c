#include "fair_play/scene.h"

#include "transport/operations.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

rig *scene;

static visitor next;
static bool is_token_spent;
static zeno_world *twin;
static zeno_transport_operations operations;

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    (void)transport;
    (void)peer;
    return (zeno_udp_address){.host = htonl(0xC0000200U | next.address), .port = 7777};
}

static zeno_rejection inspect(void *context, const zeno_join_request *request, zeno_grant *grant, zeno_error *why)
{
    (void)context;
    if (request->is_resuming)
        return ZENO_REJECTION_NONE;
    zeno_fail(why, "the token is no good");
    if (next.is_refused || is_token_spent)
        return ZENO_REJECTION_TOKEN;
    is_token_spent = next.identity != NULL;
    snprintf(grant->identity, sizeof grant->identity, "%s", next.identity != NULL ? next.identity : "");
    return ZENO_REJECTION_NONE;
}

static void begin_twin(void *context, const zeno_world *world, const zeno_map *map)
{
    (void)context;
    zeno_world_destroy(twin);
    twin = zeno_world_create(&(zeno_world_options){map->collision, &world->rules, world->player_capacity,
                                                   world->arrow_capacity, world->tick, NULL, map->parts});
}

static void join_twin(void *context, zeno_player_id id, const char *name)
{
    (void)context;
    (void)name;
    zeno_world_add_player(twin, id);
}

static void leave_twin(void *context, zeno_player_id id)
{
    (void)context;
    zeno_world_remove_player(twin, id);
}

static void change_twin(void *context, const zeno_rules *rules)
{
    (void)context;
    zeno_world_set_rules(twin, rules);
}

static void step_twin(void *context, const zeno_world *world, const zeno_input *inputs)
{
    (void)context;
    zeno_world_clear_events(twin);
    zeno_world_step(twin, inputs);
    if (!zeno_world_repeat_commands(twin, world->applied, world->applied_count) ||
        zeno_world_quick_hash(twin) != zeno_world_quick_hash(world))
        cr_assert_fail("the worlds differ on tick %d", (int)world->tick);
}

void scene_open(rig_options options)
{
    options.authorizer.inspect = inspect;
    options.observer = (zeno_observer){.began = begin_twin,
                                       .joined = join_twin,
                                       .left = leave_twin,
                                       .rules_changed = change_twin,
                                       .stepped = step_twin};
    scene = rig_create(&options);
    operations = *scene->listener->operations;
    operations.address = address_of;
    scene->listener->operations = &operations;
}

void scene_close(void)
{
    rig_destroy(scene);
    zeno_world_destroy(twin);
    twin = NULL;
}

rig_player *scene_join(visitor who)
{
    next = who;
    is_token_spent = false;
    zeno_client_options options = zeno_client_default_options();
    options.spectate = who.spectates;
    rig_player *player = rig_connect(scene, (zeno_link_conditions){.latency_ms = who.latency_ms}, &options);
    for (int i = 0; i < 500 && rig_state(player) != ZENO_CLIENT_PLAYING && rig_state(player) != ZENO_CLIENT_ENDED; i++)
        rig_run(scene, 0.01);
    rig_run(scene, 0.1);
    return player;
}

void scene_leave(rig_player *player)
{
    zeno_client_leave(player->client);
    rig_run(scene, 0.05);
}

void scene_shoot(rig_player *shooter, rig_player *victim)
{
    rig_place(shooter, 50, 0, 0);
    rig_place(victim, 55, 0, 0);
    rig_run(scene, 0.5);
    uint64_t hits = scene_events(ZENO_EVENT_ARROW_HIT);
    zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){55, 1, 0}, ZENO_CLIENT_NOBODY);
    for (int i = 0; i < 100 && scene_events(ZENO_EVENT_ARROW_HIT) == hits; i++)
        rig_run(scene, 0.01);
    cr_assert_eq(scene_events(ZENO_EVENT_ARROW_HIT), hits + 1);
}

void scene_command(rig_player *player, zeno_command_type type, int32_t number)
{
    zeno_command command = {type, .player = rig_id(player), .source = ZENO_NO_PLAYER, .number = number};
    cr_assert(zeno_match_command(scene->match, &command));
    rig_run_to_tick(scene, scene->world->tick + 1);
}

uint64_t scene_events(zeno_event_type type)
{
    return zeno_match_count(scene->match)->events[type];
}

bool scene_ended_with(const rig_player *player, const char *words)
{
    zeno_client_status status = zeno_client_get_status(player->client);
    return status.state == ZENO_CLIENT_ENDED && strstr(status.reason, words) != NULL;
}
