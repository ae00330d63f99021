/* A whole match in one process, on a virtual clock: the real server and client logic, joined by the simulated network
 * or by real UDP on loopback. Over the simulated network, the same seed gives the same run. */
#ifndef ZENO_TESTS_RIG_H
#define ZENO_TESTS_RIG_H

#include "bots/bot.h"
#include "library/instance.h"
#include "map/geometry.h"
#include "match/match.h"
#include "transport/simulated/simulated.h"

enum {
    RIG_MOST_PLAYERS = 1100,
    LOB = 0,
    HOMING = 1,
    DIRECT = 2,
    FREEZE = 0,
    STOP = 1,
    SLOW = 2,
};

typedef struct rig rig;
typedef struct rig_player rig_player;

struct rig_player {
    rig *rig;
    zeno_client *client; /* NULL once removed */
    zeno_transport *link;

    /* A test may change these at any time. */
    double clock_rate; /* of its local clock against the server's */
    zeno_nanoseconds stalled_until;
    bool has_brain;
    void (*before_tick)(rig_player *player);
    void (*after_tick)(rig_player *player);
    void (*on_event)(rig_player *player, const zeno_client_event *event);
    void *context;

    zeno_bot bot;
    zeno_roster roster;
    zeno_sighting sighting;
    zeno_nanoseconds local_time;
    uint64_t events[ZENO_CLIENT_EVENT_CORRECTION + 1];
    zeno_client_full_event latest[ZENO_CLIENT_EVENT_CORRECTION + 1]; /* of each type */
    char last_log_line[1024];
};

typedef struct rig_options {
    zeno_settings settings;
    zeno_map *map; /* the rig takes it; NULL for a flat floor 400 m wide */
    const zeno_mode *mode;
    const zeno_step *step;
    zeno_authorizer authorizer;
    zeno_observer observer;
    uint64_t seed;
    zeno_tick start_tick;
    bool over_udp;
    zeno_nanoseconds frame; /* between two updates of a client */
} rig_options;

struct rig {
    rig_options options;
    zeno_simulated_network *network;
    zeno_transport *listener;
    zeno_match *match;
    const zeno_world *world;
    zeno_map_store *maps; /* shared by those who join from now on; NULL for a store each */

    zeno_nanoseconds now;
    zeno_nanoseconds schedule_start;
    int64_t scheduled_ticks;
    zeno_nanoseconds next_frame;

    /* A test may change these at any time. */
    const zeno_step *client_step; /* of those who join from now on; the server's at first */
    zeno_nanoseconds stalled_until;
    void (*after_tick)(rig *rig);
    void (*after_frame)(rig *rig);
    void *context;

    size_t player_count;
    rig_player players[RIG_MOST_PLAYERS];
};

rig_options rig_default_options(void);
rig *rig_create(const rig_options *options);
void rig_destroy(rig *rig);

/* A floor at y = 0 with the boxes on it, and 64 spawn points 3 m apart around the origin. */
zeno_map *rig_floor_with(const zeno_box *boxes, size_t count);

/* The first only starts to connect. The second also runs the rig until the player is alive and predicting. */
rig_player *rig_connect(rig *rig, zeno_link_conditions conditions, const zeno_client_options *options);
rig_player *rig_join(rig *rig, zeno_link_conditions conditions);

/* The client vanishes without a word. */
void rig_remove(rig_player *player);

/* As when a NAT rebinds: the connection goes silent, and the next comes from another port. */
void rig_change_address(rig_player *player, zeno_link_conditions conditions);

/* The rig takes the map. */
void rig_change_map(rig *rig, zeno_map *map);

void rig_run(rig *rig, double seconds);
void rig_run_to_tick(rig *rig, zeno_tick tick);

void rig_set_link(rig_player *player, zeno_link_conditions conditions);
void rig_jump(rig_player *player);
void rig_give_brain(rig_player *player, zeno_behavior behavior);
void rig_walk(rig_player *player, float x, float z);

/* These queue a command on the server. */
void rig_place(rig_player *player, double x, double y, double z);
void rig_knock_back(rig_player *player, zeno_vector impulse, float seconds);

zeno_player_id rig_id(const rig_player *player);
const zeno_player *rig_on_server(const rig_player *player);
zeno_client_self rig_self(const rig_player *player);
zeno_client_state rig_state(const rig_player *player);

/* Returns false if `viewer` does not see `seen`. */
bool rig_sees(const rig_player *viewer, const rig_player *seen, zeno_client_player *view);

uint64_t rig_corrections(const rig_player *player, zeno_correction_cause cause);
uint64_t rig_all_corrections(const rig_player *player);

double rig_distance(zeno_xyz a, zeno_xyz b);

#endif
