/* The example mode, from its shared library, with its default settings and on its own map. */
#include "map/map_file.h"
#include "modes/puppet.h"

enum {
    RED_SECONDS = 2,
    BLUE_SECONDS,
    HOLDER,
    ROUND
};

static rig *match;
static rig_player *red;
static rig_player *blue;

/* The defaults name the arena's marker, so the map's is given that name. */
static void open_hill(void)
{
    zeno_error error;
    zeno_map *map = zeno_map_load(EXAMPLE_FOLDER "/map.json", &error);
    cr_assert_not_null(map, "%s", error.message);
    zeno_marker keep = {"keep", map->markers[0].position, 0};
    rig_options options = rig_default_options();
    options.map = zeno_map_create(&map->mesh, map->spawns, map->spawn_count, &keep, 1, &error);
    zeno_map_destroy(map);
    options.mode = load_mode("king_of_the_hill");
    match = puppet.rig = rig_create(&options);
    red = puppet_join();
    blue = puppet_join();
    cr_assert_str_eq(next_message(red), "you are red");
    cr_assert_str_eq(next_message(blue), "you are blue");
}

TestSuite(hill, .init = open_hill, .fini = puppet_close);

static int32_t field(uint32_t index)
{
    return zeno_client_get_match_field(blue->client, index);
}

Test(hill, a_minute_alone_on_the_hill_wins_and_the_next_round_starts_from_the_spawns)
{
    cr_assert(rig_self(red).exact_position.x == -18 && rig_self(blue).exact_position.x == 18);
    rig_walk(red, 1, 0);
    rig_run(match, 3.6);
    rig_walk(red, 0, 0);
    rig_run(match, 30);
    cr_assert(field(HOLDER) == 1 && field(RED_SECONDS) == 30 && field(BLUE_SECONDS) == 0 && field(ROUND) == 1);
    zeno_client_send_message(blue->client, "score", 5);
    rig_run(match, 28);
    cr_assert_str_eq(next_message(blue), "red 30, blue 0");
    cr_assert_str_eq(next_message(blue), "");

    rig_run(match, 2);
    cr_assert_str_eq(next_message(blue), "round over: red wins");
    cr_assert(field(HOLDER) == 0 && field(RED_SECONDS) == 0 && field(ROUND) == 2);
    cr_assert_eq(rig_self(red).exact_position.x, -18);
    assert_all_explained(red);
}

Test(hill, a_contested_hill_is_nobodys_and_the_round_runs_out_in_a_draw)
{
    rig_place(red, -1, 0.2, 0);
    rig_place(blue, 1, 0.2, 0);
    rig_run(match, 590);
    cr_assert(field(HOLDER) == 0 && field(RED_SECONDS) == 0 && field(BLUE_SECONDS) == 0 && field(ROUND) == 1);
    rig_run(match, 10);
    cr_assert_str_eq(next_message(red), "round over: a draw");
}

Test(hill, arrows_spare_friends_and_the_dead_return_on_their_own_side)
{
    rig_player *ally = puppet_join();
    cr_assert_eq(rig_self(ally).player.team, 1);
    rig_place(red, -10, 0, 10);
    rig_place(ally, -10, 0, 5);
    for (int shot = 0; shot < 6; shot++) {
        rig_place(blue, -5, 0, 10);
        rig_run(match, 0.6);
        zeno_xyz target = shot == 0 ? (zeno_xyz){-10, 1.35, 5} : (zeno_xyz){-5, 1.35, 10};
        zeno_client_fire(red->client, DIRECT, target, ZENO_CLIENT_NOBODY);
        rig_run(match, 1);
    }
    cr_assert(ally->events[ZENO_CLIENT_EVENT_ARROW_HIT] == 6 && rig_self(ally).player.health == 100);
    cr_assert(!rig_self(blue).player.alive && rig_self(red).player.score == 1);
    rig_run(match, 3);
    cr_assert(rig_self(blue).player.alive && rig_self(blue).exact_position.x == 18);
}
