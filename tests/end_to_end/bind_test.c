#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

TestSuite(bind, .init = scratch_enter, .fini = scratch_remove);

Test(bind, a_bad_list_is_refused_by_the_server_and_by_check)
{
    static const char *const cases[][2] = {
        {"127.0.0.1,", "bind has an empty item"},
        {"127.0.0.1, ,127.0.0.2", "bind has an empty item"},
        {"127.0.0.1 127.0.0.2", "bind needs a comma after \"127.0.0.1\""},
        {"127.0.0.1,127.0.0.2,127.0.0.1", "the same address twice"},
        {"127.0.0.1,0.0.0.0", "bind has 0.0.0.0, which is all addresses, and others too"},
        {"127.0.0.1:7777", "with no port"},
        {"127.0.0.1,::1", "IPv6 is not supported"},
    };
    scratch_write("server.json", "{}");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_text(RUN(2, SERVER, "--bind", cases[i][0]).messages, cases[i][1]);
        expect_text(RUN(2, "zeno-server", "check", "server.json", "--bind", cases[i][0]).messages, cases[i][1]);
    }
    expect_text(RUN(2, "zeno-server", "check", "server.json", "--bind", "localhost,127.0.0.1").messages, "twice");
    RUN(0, "zeno-server", "check", "server.json", "--bind", " localhost , 127.0.0.2 ");
}

/* Binding sends nothing, and the address is one that is kept for documentation. */
Test(bind, systemd_goes_on_trying_an_address_that_is_not_there_yet)
{
    expect_text(RUN(1, SERVER, "--bind", "127.0.0.1,203.0.113.77").messages, "cannot listen on UDP 203.0.113.77:");
    const char *unit = scratch_read(SYSTEMD_UNIT);
    expect_text(unit, "\nWants=network-online.target\nAfter=network-online.target\n");
    expect_text(unit, "\nStartLimitIntervalSec=0\n");
    expect_text(unit, "\nRestart=on-failure\nRestartSec=3\n");
    expect_text(unit, "\nRestartPreventExitStatus=2\n");
}

static struct sockaddr_in loopback(uint32_t last, uint16_t port)
{
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK - 1 + last)}, {0}};
}

/* Passes datagrams between the client at `front` and the target, until the server has logged the text. Being
 * connected, the relay's socket takes replies only from the target. */
static void relay_until(int front, struct sockaddr_in target, const process *server, const char *text)
{
    int back = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(back, (struct sockaddr *)&target, sizeof target), 0);
    struct sockaddr_in client = {0};
    socklen_t size = sizeof client;
    time_t began = time(NULL);
    for (time_t looked = began; looked < began + 100;) {
        struct pollfd sockets[] = {{front, POLLIN, 0}, {back, POLLIN, 0}};
        char bytes[2048];
        poll(sockets, 2, 100);
        if (sockets[0].revents & POLLIN)
            send(back, bytes, (size_t)recvfrom(front, bytes, sizeof bytes, 0, (struct sockaddr *)&client, &size), 0);
        if (sockets[1].revents & POLLIN)
            sendto(front, bytes, (size_t)recv(back, bytes, sizeof bytes, 0), 0, (struct sockaddr *)&client, size);
        if (time(NULL) != looked && strstr(scratch_read(server->stderr_path), text) != NULL)
            return;
        looked = time(NULL);
    }
    cr_assert_fail("never saw \"%s\" in:\n%s", text, scratch_read(server->stderr_path));
}

Test(bind, a_player_joins_at_one_address_and_resumes_at_another)
{
    process server = LISTENING(SERVER, "--bind", "127.0.0.1,127.0.0.2", "--max-players", "1", "--set", "timeout=2");
    uint16_t port = (uint16_t)strtoul(strchr(server.address, ':') + 1, NULL, 10);
    char text[64];
    snprintf(text, sizeof text, "--connect 127.0.0.2:%u\n", port);
    process_await(&server, text);

    struct sockaddr_in relay = loopback(1, 0);
    int front = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(front, (struct sockaddr *)&relay, sizeof relay), 0);
    cr_assert_eq(getsockname(front, (struct sockaddr *)&relay, &(socklen_t){sizeof relay}), 0);
    snprintf(text, sizeof text, "127.0.0.1:%u", ntohs(relay.sin_port));
    process client = START(CLIENT(text));
    relay_until(front, loopback(1, port), &server, "joined");
    relay_until(front, loopback(2, port), &server, "is back");
    process_stop(&client);
    process_stop(&server);
}
