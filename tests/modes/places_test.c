/* Who holds a place in the match: kicks, draining, and one place for each identity. */
#include "modes/puppet.h"

static zeno_match *match;
static zeno_error error;

static void open_with_identities(void)
{
    rig_options options = rig_default_options();
    options.authorizer = PUPPET_DOORKEEPER;
    options.settings.spectators = true;
    options.settings.max_players = 3;
    puppet_open(&options);
    match = puppet.rig->match;
}

TestSuite(places, .init = open_with_identities, .fini = puppet_close);

static void assert_ended(const rig_player *player, zeno_client_end end, const char *words)
{
    zeno_client_status status = zeno_client_get_status(player->client);
    cr_assert_eq(status.end, end, "%s", status.reason);
    cr_assert_not_null(strstr(status.reason, words), "%s", status.reason);
}

Test(places, a_kicked_player_is_told_why_and_does_not_come_back)
{
    rig_player *observer = puppet_join();
    rig_player *player = puppet_join();
    cr_assert(zeno_match_kick(match, 1, "100%s rude\n", &error));
    puppet_expect(10, "leave 1, client 2; ");
    assert_ended(player, ZENO_CLIENT_END_DROPPED, "100%s rude?");
    cr_assert(observer->events[ZENO_CLIENT_EVENT_LEAVE] == 1 && zeno_client_get_others(observer->client, NULL, 0) == 0);
    cr_assert(!zeno_match_kick(match, 1, "", &error) && !zeno_match_kick(match, 65536, "", &error));
    cr_assert_str_eq(error.message, "there is no player 65536");
    cr_assert_eq(zeno_match_count(match)->players, 1);
}

Test(places, one_who_has_lost_the_connection_or_only_watches_can_be_kicked_and_a_bot_cannot)
{
    rig_remove(puppet_join());
    rig_player *spectator = puppet_join_as("", true);
    rig_run(puppet.rig, 6);
    zeno_slot_info occupant;
    cr_assert(zeno_match_slot_info(match, 0, &occupant) && !occupant.is_connected && occupant.player != NULL);
    cr_assert(zeno_match_slot_info(match, 1, &occupant) && occupant.is_spectator && occupant.player == NULL);
    cr_assert(zeno_match_kick(match, 0, "", &error) && zeno_match_kick(match, 1, "shoo", &error));
    puppet_expect(1, "leave 0, client 1; ");
    assert_ended(spectator, ZENO_CLIENT_END_DROPPED, "shoo");
    cr_assert(!zeno_match_slot_info(match, 0, &occupant) && zeno_match_count(match)->players == 0);

    puppet_close();
    rig_options options = rig_default_options();
    options.settings.bots = 1;
    puppet_open(&options);
    cr_assert(!zeno_match_kick(puppet.rig->match, 0, "", &error) && strstr(error.message, "own bots") != NULL);
}

Test(places, whoever_takes_a_freed_id_inherits_nothing)
{
    rig_player *observer = puppet_join();
    rig_player *player = puppet_join();
    zeno_client_set_controls(player->client, &(zeno_client_controls){.buttons = 3});
    puppet.game->set_team(puppet.game, 1, 2);
    puppet.game->set_field(puppet.game, 1, 0, 9);
    rig_run(puppet.rig, 1);
    puppet.game->set_score(puppet.game, 1, 5);
    zeno_match_kick(match, 1, "", &error);
    rig_player *heir = puppet_join();
    zeno_client_player view;
    cr_assert(rig_id(heir) == 1 && rig_sees(observer, heir, &view));
    cr_assert(view.team == 0 && view.fields[0] == 0 && view.score == 0 && puppet_view(1).buttons == 0);
    cr_assert_str_eq(view.name, "client 3");
}

Test(places, a_draining_match_refuses_newcomers_and_lets_its_own_resume)
{
    rig_player *player = puppet_join();
    zeno_match_drain(match, true);
    assert_ended(puppet_join_as("", false), ZENO_CLIENT_END_REFUSED, "no new players");
    cr_assert(zeno_match_is_draining(match) && zeno_match_count(match)->turned_away[ZENO_REJECTION_DRAINING] == 1);
    rig_change_address(player, LINK(0));
    puppet_expect(8, "");
    cr_assert_eq(zeno_match_count(match)->resumes, 1);
    assert_all_explained(player);

    zeno_match_drain(match, false);
    assert_all_explained(puppet_join_as("", false));
}

Test(places, the_same_identity_takes_its_player_over_even_in_a_full_and_draining_match)
{
    rig_player *old = puppet_join_as("ann", false);
    zeno_client_jump(old->client);
    puppet_join_as("bob", false);
    puppet_join_as("", false);
    puppet.game->set_score(puppet.game, 0, 7);
    zeno_match_drain(match, true);
    puppet.heard[0] = '\0';

    rig_player *heir = puppet_join_as("ann", false);
    assert_ended(old, ZENO_CLIENT_END_DROPPED, "joined from elsewhere");
    cr_assert(rig_id(heir) == 0 && rig_self(heir).player.score == 7 && zeno_match_count(match)->players == 3);
    zeno_client_jump(heir->client);
    puppet_expect(2, "");
    cr_assert_eq(server_events(puppet.rig, ZENO_EVENT_JUMP), 2);
    assert_all_explained(heir);
}

Test(places, an_identity_that_turns_to_watching_leaves_the_game_and_can_return)
{
    puppet_join_as("ann", false);
    rig_player *spectator = puppet_join_as("ann", true);
    puppet_expect(0, "join 0; leave 0, client 1; ");
    assert_all_explained(spectator);
    assert_all_explained(puppet_join_as("ann", false));
    puppet_expect(0, "join 0; ");
    assert_ended(spectator, ZENO_CLIENT_END_DROPPED, "joined from elsewhere");
    cr_assert_eq(zeno_match_count(match)->players, 1);
}

Test(places, the_smallest_time_scale_is_not_a_freeze)
{
    cr_assert(zeno_match_set_time_scale(match, 1e-9f, &error) && !zeno_match_set_time_scale(match, NAN, &error));
    rig_run(puppet.rig, 1);
    cr_assert_eq(puppet.rig->world->scale, 1);
}
