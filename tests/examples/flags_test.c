/* The mode's rules. The flags stand at x = -28 and 28, on platforms 1.5 m high. */
#include "examples/field.h"

#include <string.h>

TestSuite(flags, .init = field_open_duel, .fini = field_close);

static void go_to_base(rig_player *player, const rig_player *owner)
{
    field_put(player, owner == red ? -28 : 28, 1.5, 0);
}

static bool is_blue_flag_at(double x)
{
    zeno_entity flag = field_entity(blue, "blue_flag");
    return flag.carrier == ZENO_NO_CARRIER && fabs(flag.position.x - x) < 0.01;
}

Test(flags, players_join_opposite_teams_and_spawn_in_their_own_halves)
{
    cr_expect(rig_self(red).player.team == 1 && rig_self(red).exact_position.x < -30);
    cr_expect(rig_self(blue).player.team == 2 && rig_self(blue).exact_position.x > 30);
    cr_expect_str_eq(zeno_client_get_own_text(blue->client), "Scout, blue team   Ammo 12/12   Take their flag");
}

Test(flags, the_enemys_flag_is_carried_home_and_captured)
{
    go_to_base(red, blue);
    cr_expect_eq(field_entity(blue, "blue_flag").carrier, rig_id(red));
    cr_expect_not_null(strstr(zeno_client_get_own_text(red->client), "Run home!"));
    go_to_base(red, red);
    field_expect_score(blue, "Red 1 : 0 Blue");
    cr_expect(is_blue_flag_at(28));
    cr_expect_eq(rig_self(red).player.score, 5);
    cr_expect_eq(field_count_chat(blue, "client 1 captured the blue flag"), 1);
}

Test(flags, a_capture_waits_until_the_teams_own_flag_is_home)
{
    go_to_base(red, blue);
    go_to_base(blue, red);
    field_put(blue, 15, 0, 12);
    go_to_base(red, red);
    field_expect_score(red, "Red 0 : 0 Blue");
    field_kill(blue);
    field_put(red, 15, 0, 12);
    go_to_base(red, red);
    field_expect_score(red, "Red 1 : 0 Blue");
}

Test(flags, a_dead_carrier_drops_it_and_its_team_returns_it_by_touch)
{
    go_to_base(red, blue);
    field_put(red, 15, 0, 12);
    field_kill(red);
    cr_expect(is_blue_flag_at(15));
    field_put(blue, 15, 0, 12);
    rig_run(field, 0.5);
    cr_expect(is_blue_flag_at(28));
    cr_expect_eq(rig_self(blue).player.score, 2);
}

Test(flags, a_carrier_who_leaves_drops_it_and_it_goes_home_after_15_seconds)
{
    go_to_base(red, blue);
    field_put(red, 15, 0, 12);
    zeno_client_leave(red->client);
    rig_run(field, 14.5);
    cr_expect(is_blue_flag_at(15));
    rig_run(field, 1.5);
    cr_expect(is_blue_flag_at(28));
}

Test(flags, one_that_is_carried_off_the_map_goes_home_and_its_carrier_respawns)
{
    go_to_base(red, blue);
    field_put(red, 0, -15, 40);
    rig_run(field, 1);
    cr_expect(is_blue_flag_at(28) && !rig_self(red).player.alive);
    rig_run(field, 4);
    cr_expect(rig_self(red).player.alive);
}

Test(flags, three_captures_win_the_round_and_another_starts)
{
    for (int i = 0; i < 3; i++) {
        go_to_base(blue, red);
        go_to_base(blue, blue);
    }
    field_expect_score(red, "Blue wins!   Red 0 : 3 Blue");
    rig_run(field, 6);
    field_expect_score(red, "Red 0 : 0 Blue   4:59");
    cr_expect(rig_self(blue).exact_position.x > 30 && rig_self(blue).player.score == 0);
}

Test(flags, chat_reaches_the_other_team)
{
    cr_assert(zeno_client_say(red->client, "good luck"));
    rig_run(field, 0.5);
    cr_expect_eq(field_count_chat(blue, "good luck"), 1);
}
