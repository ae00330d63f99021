/* Declares a test that runs twice: over the simulated network, and over real UDP on loopback. Its body gets `options`.
 */
#ifndef ZENO_TESTS_MATCH_NETWORKS_H
#define ZENO_TESTS_MATCH_NETWORKS_H

#include "rig/rig.h"

#include <criterion/criterion.h>

#define TestOnBothNetworks(suite, name)              \
    static void name(rig_options options);           \
    Test(suite, name##_simulated)                    \
    {                                                \
        name(rig_default_options());                 \
    }                                                \
    Test(suite, name##_over_udp)                     \
    {                                                \
        rig_options options = rig_default_options(); \
        options.over_udp = true;                     \
        name(options);                               \
    }                                                \
    static void name(rig_options options)

#define LINK(...) ((zeno_link_conditions){__VA_ARGS__})

static inline void assert_all_explained(const rig_player *player)
{
    cr_assert_eq(rig_state(player), ZENO_CLIENT_PLAYING, "%s", zeno_client_get_status(player->client).reason);
    cr_assert_eq(rig_corrections(player, ZENO_CORRECTION_UNEXPLAINED), 0, "%s", player->last_log_line);
}

static inline uint64_t server_events(const rig *rig, zeno_event_type type)
{
    return zeno_match_count(rig->match)->events[type];
}

/* Joins at a place, and waits until the teleport that put it there is history. */
static inline rig_player *join_at(rig *rig, zeno_link_conditions conditions, double x, double z)
{
    rig_player *player = rig_join(rig, conditions);
    rig_place(player, x, 0, z);
    rig_run(rig, 2);
    for (int cause = 0; cause < ZENO_CORRECTION_UNEXPLAINED; cause++)
        player->client->statistics.corrections[cause] = 0;
    return player;
}

#endif
