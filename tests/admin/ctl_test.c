#include "admin/host.h"
#include "end_to_end/sample_maps.h"

#include <sys/stat.h>
#include <unistd.h>

#define ADMIN(exit_code, ...) RUN(exit_code, TOKEN_VARIABLE, CTL(&running), __VA_ARGS__)

TestSuite(ctl, .init = scratch_enter, .fini = scratch_remove);

Test(ctl, lists_kicks_and_bans_players)
{
    host running = PLAIN_HOST();
    process client = START(CLIENT(running.server.address), "--name", "Zoë %s");
    await_players(&running, "playing", 1);
    const char *table = ADMIN(0, "players").data;
    expect_text(table, "ID  STATE    SCORE  ROUND_TRIP_MS  ADDRESS    IDENTITY  NAME\n0   playing  0      ");
    expect_text(table, "127.0.0.1  -         Zoë %s\n");
    cr_expect_eq(json_number(ADMIN(0, "players", "--json").data, "players.0.id"), 0);
    ADMIN(0, "knock-back", "0", "--impulse", "-1,2,0", "--seconds", "0");
    ADMIN(0, "kick", "0", "--reason", "say \"sorry\"");
    expect_text(process_finish(&client, 1).messages, "kicked: say \"sorry\"");

    client = START(CLIENT(running.server.address));
    await_players(&running, "playing", 1);
    ADMIN(0, "ban", "0", "--seconds", "60");
    process_finish(&client, 1);
    ADMIN(0, "ban-address", "192.0.2.0/24", "--reason", "a range");
    ADMIN(0, "ban-identity", "user-7");
    ADMIN(0, "unban", "1");
    cr_expect_str_eq(ADMIN(0, "bans").data, "ID  ADDRESS       IDENTITY  EXPIRES_AT  NAME  REASON\n"
                                            "2   192.0.2.0/24  -         -           -     a range\n"
                                            "3   -             user-7    -           -     \n");
    process_stop(&running.server);
}

Test(ctl, changes_the_match)
{
    host running = PLAIN_HOST();
    ADMIN(0, "rules", "--set", "movement.speed=1", "--set", "rules.movement.speed=7", "--set",
          "movement.player_collision=push", "--set", "skills.slow=null");
    const char *rules = ADMIN(0, "rules").data;
    cr_expect_eq(json_number(rules, "movement.speed"), 7);
    expect_text(rules, "\"player_collision\": \"push\"");
    expect_text(rules, "\"slow\": null");
    ADMIN(0, "reload");
    cr_expect_eq(json_number(ADMIN(0, "rules").data, "movement.speed"), 5);

    ADMIN(0, "time-scale", "0.5");
    await_number(&running, "/v1/status", "time_scale", 0.5, 0.5);
    ADMIN(0, "drain");
    cr_expect_eq(metric_in(ADMIN(0, "metrics").data, "zeno_draining"), 1);
    ADMIN(0, "undrain");
    cr_expect_eq(json_number(ADMIN(0, "status").data, "draining"), 0);
    ADMIN(0, "drain", "--stop");
    process_finish(&running.server, 0);
}

Test(ctl, a_map_is_found_from_where_the_command_is_typed)
{
    host running = PLAIN_HOST();
    cr_assert(mkdir("maps", 0700) == 0 && chdir("maps") == 0);
    scratch_write("yard.json", FLOOR_MAP);
    expect_text(ADMIN(0, "map", "yard.json").data, "\"name\": \"yard\"");
    expect_text(ADMIN(0, "map", "").data, "\"name\": \"arena\"");
    cr_assert_eq(chdir(".."), 0);
    process_stop(&running.server);
}

Test(ctl, bad_usage_exits_2_and_a_refusal_exits_1)
{
    host running = PLAIN_HOST();
    expect_text(RUN(2, "zeno-server", "ctl").messages, "ACTION is missing");
    expect_text(ADMIN(2, "playres").messages, "did you mean players?");
    expect_text(ADMIN(2, "kick").messages, "ID is missing");
    expect_text(ADMIN(2, "kick", "Ann").messages, "ctl players");
    expect_text(ADMIN(2, "time-scale", "half").messages, "from 0 to 1");
    expect_text(ADMIN(2, "time-scale", "2").messages, "scale is 2; it must be from 0 to 1");
    expect_text(ADMIN(2, "knock-back", "0", "--impulse", "1,2").messages, "three numbers");
    expect_text(ADMIN(2, "rules", "--set", "speed").messages, "KEY=VALUE");
    expect_text(ADMIN(2, "rules", "--set", "speed=6").messages, "movement.speed");
    expect_text(ADMIN(2, "status", "--admin-port", "0").messages, "has logged");
    expect_text(ADMIN(1, "kick", "5").messages, "there is no player 5");
    expect_text(RUN(1, CTL(&running), "drain").messages, "--token-file");
    expect_text(RUN(0, "zeno-server", "ctl", "--help").data, "ban-address RANGE");
    expect_text(RUN(0, "zeno-server", "ctl", "ban", "--help").data, "--seconds");
    process_stop(&running.server);
}
