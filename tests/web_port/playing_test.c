#include "end_to_end/json_query.h"
#include "end_to_end/sample_maps.h"
#include "library/connector.h"
#include "transport/webrtc/webrtc.h"
#include "web_port/host.h"

#include <poll.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#define ONE_BOT(address) WEB_BOTS(address), "--count", "1"
#define BRIEFLY "--duration", "0.2"
#define TOKEN(...) RUN(0, "zeno-server", "token", __VA_ARGS__).data
#define CTL(...) RUN(0, "zeno-server", "ctl", "--state-dir", "state", __VA_ARGS__).data

TestSuite(playing, .init = scratch_enter, .fini = scratch_remove);

static _Noreturn void relay(int front, int back)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    struct sockaddr_in client = {0};
    socklen_t size = sizeof client;
    for (char bytes[2048];;) {
        struct pollfd sockets[] = {{front, POLLIN, 0}, {back, POLLIN, 0}};
        poll(sockets, 2, -1);
        ssize_t got = sockets[0].revents ? recvfrom(front, bytes, sizeof bytes, 0, (void *)&client, &size) : 0;
        if (got > 0)
            send(back, bytes, (size_t)got, 0);
        got = sockets[1].revents ? recv(back, bytes, sizeof bytes, 0) : 0;
        if (got > 0)
            sendto(front, bytes, (size_t)got, 0, (struct sockaddr *)&client, size);
    }
}

/* An address through which one client reaches the web port from 127.0.0.`last`. It lasts until the next call. */
static const char *from_address(const web_host *host, uint32_t last)
{
    struct sockaddr_in own = loopback(1, 0);
    int front = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    int back = web_host_dial(host, SOCK_DGRAM, last);
    cr_assert_eq(bind(front, (struct sockaddr *)&own, sizeof own), 0);
    cr_assert_eq(getsockname(front, (struct sockaddr *)&own, &(socklen_t){sizeof own}), 0);
    if (fork() == 0)
        relay(front, back);
    static char text[32];
    snprintf(text, sizeof text, "127.0.0.1:%u", ntohs(own.sin_port));
    return text;
}

Test(playing, web_and_native_bots_see_each_other_and_predict_exactly_through_loss)
{
    scratch_write("map.json", FLOOR_MAP);
    web_host host = WEB_HOST(SERVER, "--map", "map.json", "--report", "-");
    process native = START(BOTS(host.server.address), "--count", "3", "--behavior", "brawl", "--report", "-");
    process_await(&host.server, "(player 2) joined");
    process web = START(WEB_BOTS(host.address), "--count", "3", "--behavior", "brawl", "--loss", "5", "--report", "-");
    process_await(&host.server, "(player 5) joined");
    sleep(2);
    const char *reports[] = {process_stop(&web).data, process_stop(&native).data};
    for (size_t i = 0; i < 2; i++) {
        cr_expect_eq(json_number(reports[i], "connected"), 3);
        cr_expect_eq(json_number(reports[i], "corrections.unexplained"), 0);
        cr_expect_gt(json_number(reports[i], "visible_players_mean"), 2, "%s", reports[i]);
    }
    cr_expect_gt(json_number(reports[0], "snapshots_lost"), 0);
    cr_expect_eq(json_number(process_stop(&host.server).data, "players_peak"), 6);
}

Test(playing, a_password_is_asked_for)
{
    web_host host = WEB_HOST("ZENO_PASSWORD=open sesame", SERVER);
    expect_text(RUN(1, ONE_BOT(host.address), BRIEFLY).messages, "needs a password");
    expect_text(RUN(1, "ZENO_PASSWORD=sesame", ONE_BOT(host.address), BRIEFLY).messages, "the password is wrong");
    RUN(0, "ZENO_PASSWORD=open sesame", ONE_BOT(host.address), BRIEFLY);
    process_stop(&host.server);
}

Test(playing, a_token_works_once_over_either_transport)
{
    scratch_write("keys", TOKEN("key", "backend.key"));
    web_host host = WEB_HOST(SERVER, "--set", "token_keys_file=keys");
    scratch_write("token", TOKEN("mint", "--key", "backend.key", "--server-key", host.key, "--player", "p"));
    expect_text(RUN(1, ONE_BOT(host.address), BRIEFLY).messages, "needs a connect token");
    RUN(0, ONE_BOT(host.address), BRIEFLY, "--token-file", "token");
    expect_text(RUN(1, CLIENT(host.server.address), BRIEFLY, "--token-file", "token").messages, "has been used");
    web_host other = WEB_HOST(SERVER);
    expect_text(RUN(1, ONE_BOT(other.address), BRIEFLY, "--token-file", "token").messages, "is for another server");
}

Test(playing, a_pinned_key_must_be_the_servers)
{
    web_host host = WEB_HOST(SERVER);
    web_host other = WEB_HOST(SERVER);
    RUN(0, ONE_BOT(host.address), BRIEFLY, "--server-key", host.key);
    expect_text(RUN(1, ONE_BOT(other.address), BRIEFLY, "--server-key", host.key).messages, "does not have the key");
    expect_text(process_stop(&other.server).messages, "most players at once: 0");
}

Test(playing, a_ban_falls_on_the_players_own_address)
{
    web_host host = WEB_HOST(SERVER, "--admin-port", "0", "--set", "state_dir=state");
    char admin[32];
    sscanf(process_await(&host.server, "admin port: "), "admin port: http://127.0.0.1:%31[0-9]", admin);
    process banned = START(ONE_BOT(from_address(&host, 9)));
    process_await(&host.server, "joined");
    expect_text(CTL("players", "--admin-port", admin), "127.0.0.9");
    (void)CTL("ban", "0", "--reason", "too good", "--admin-port", admin);
    expect_text(process_finish(&banned, 1).messages, "too good");
    expect_text(RUN(1, ONE_BOT(from_address(&host, 9)), BRIEFLY).messages, "too good");
    RUN(0, ONE_BOT(from_address(&host, 8)), BRIEFLY);
    process_stop(&host.server);
}

Test(playing, the_limit_for_one_address_counts_both_transports_on_every_bound_address)
{
    web_host host = WEB_HOST(SERVER, "--bind", "127.0.0.1,127.0.0.2", "--set", "exempt_addresses=", "--set",
                             "connections_per_address=2");
    char second[32];
    snprintf(second, sizeof second, "127.0.0.2:%u", host.port);
    process native = START(CLIENT(host.server.address));
    process web = START(ONE_BOT(second));
    process_await(&host.server, "(player 0) joined");
    process_await(&host.server, "(player 1) joined");
    expect_text(RUN(1, ONE_BOT(host.address), BRIEFLY).messages, "connections_per_address");
    expect_text(RUN(1, CLIENT(host.server.address), BRIEFLY).messages, "connections_per_address");
    RUN(0, ONE_BOT(from_address(&host, 9)), BRIEFLY);
    process_stop(&web);
    process_stop(&native);
    process_stop(&host.server);
}

Test(playing, attempts_from_one_address_are_limited)
{
    web_host host = WEB_HOST(SERVER, "--set", "exempt_addresses=", "--set", "attempts_per_address=2");
    process bots = START(WEB_BOTS(host.address), "--count", "6");
    process_await(&bots, "attempts_per_address");
    RUN(0, ONE_BOT(from_address(&host, 9)), BRIEFLY);
    process_stop(&host.server);
}

Test(playing, a_player_who_was_suspended_resumes)
{
    web_host host = WEB_HOST(SERVER, "--max-players", "1", "--set", "timeout=2");
    process bot = START(ONE_BOT(host.address), "--report", "-");
    process_await(&host.server, "joined");
    kill(bot.id, SIGSTOP);
    process_await(&host.server, "lost the connection to \"bot-1\"");
    kill(bot.id, SIGCONT);
    process_await(&host.server, "(player 0) is back");
    process_stop(&host.server);
    cr_expect_geq(json_number(process_finish(&bot, 0).data, "resumes"), 1);
}

static uint8_t linked_fingerprint[ZENO_FINGERPRINT_BYTES];

static zeno_transport *connect_by_link(const zeno_connect_options *options, zeno_error *error)
{
    return zeno_webrtc_connect(options, linked_fingerprint, error);
}

/* A floor, and far from it a field of posts that makes the map larger than the bulk channel's backlog. */
static void write_large_map(void)
{
    FILE *map = fopen("map.json", "w");
    fputs("{\"spawns\": [[0, 0, 0]], \"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [20, 1, 20]}}", map);
    for (int post = 0; post < 8000; post++)
        fprintf(map, ", {\"box\": {\"center\": [%d, 0, %d], \"size\": [1, 1.%d, 1]}}", 100 + 2 * (post % 100),
                2 * (post / 100), post);
    fputs("]}", map);
    fclose(map);
}

Test(playing, a_spectator_with_the_link_downloads_a_large_map_and_sees_a_native_player)
{
    write_large_map();
    web_host host = WEB_HOST(SERVER, "--map", "map.json");
    process native = START(CLIENT(host.server.address), "--name", "Ann");
    process_await(&host.server, "joined");

    sodium_hex2bin(linked_fingerprint, sizeof linked_fingerprint, host.fingerprint, 64, NULL, NULL, NULL);
    zeno_client_options options = zeno_client_default_options();
    options.server = host.address;
    options.spectate = true;
    zeno_client *client = zeno_client_connect_through(&options, NULL, connect_by_link);
    zeno_client_player seen;
    for (int turn = 0; zeno_client_get_others(client, &seen, 1) == 0; turn++) {
        zeno_client_status status = zeno_client_get_status(client);
        cr_assert(turn < 50000 && status.end == ZENO_CLIENT_END_NONE, "%s", status.reason);
        zeno_client_update(client);
        usleep(2000);
    }
    cr_expect(zeno_client_cast_ray(client, (zeno_xyz){298, 5, 158}, (zeno_xyz){298, -5, 158}, NULL));
    cr_expect_gt(zeno_client_get_status(client).map_bytes_received, ZENO_BULK_BACKLOG_BYTES);
    zeno_client_destroy(client);
    process_stop(&native);
    expect_text(process_stop(&host.server).messages, "watches");
}
