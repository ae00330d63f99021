#include "admin/host.h"
#include "base/random.h"
#include "end_to_end/sample_maps.h"
#include "query/query.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>

#define HEADER "\xFF\xFF\xFF\xFF"

typedef struct datagram {
    size_t size;
    uint8_t bytes[2048];
} datagram;

static const datagram INFO = {25, HEADER "TSource Engine Query"};
static const datagram PLAYERS = {5, HEADER "U"};

TestSuite(query, .init = scratch_enter, .fini = scratch_remove);

static int browser_for(const host *running)
{
    uint16_t port = (uint16_t)strtol(strchr(running->server.address, ':') + 1, NULL, 10);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int browser = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(browser, (struct sockaddr *)&address, sizeof address), 0);
    return browser;
}

static datagram with_challenge(const datagram *request, const void *challenge)
{
    datagram whole = *request;
    memcpy(whole.bytes + whole.size, challenge, 4);
    whole.size += 4;
    return whole;
}

static datagram exchange(int browser, datagram request)
{
    datagram answer = {0};
    send(browser, request.bytes, request.size, 0);
    cr_assert_eq(poll(&(struct pollfd){browser, POLLIN, 0}, 1, 60000), 1);
    answer.size = (size_t)recv(browser, answer.bytes, sizeof answer.bytes, 0);
    return answer;
}

static datagram ask(int browser, const datagram *request)
{
    datagram challenge = exchange(browser, with_challenge(request, HEADER));
    cr_assert(challenge.size == 9 && memcmp(challenge.bytes, HEADER "A", 5) == 0);
    return exchange(browser, with_challenge(request, challenge.bytes + 5));
}

Test(query, info_is_laid_out_as_valve_describes)
{
    static const char start[] = HEADER "I\x11Zoë's\0yard\0zeno\0free_for_all\0\0\0\x02\xFF\x02"
                                       "dl\x01\0" ZENO_VERSION "\0\xA0";
    scratch_write("yard.json", FLOOR_MAP);
    scratch_write("password", "correct horse");
    host running = HOST("--name", "Zoë's", "--map", "yard.json", "--bots", "2", "--max-players", "300", "--set",
                        "password_file=password");
    datagram info = ask(browser_for(&running), &INFO);
    cr_assert_arr_eq(info.bytes, start, sizeof start - 1);
    const uint8_t *rest = info.bytes + sizeof start - 1;
    cr_expect_eq(rest[0] | rest[1] << 8, strtol(strchr(running.server.address, ':') + 1, NULL, 10));
    cr_expect_str_eq((const char *)rest + 2, "players:2,max_players:300,tick_rate:60");
    process_stop(&running.server);
}

Test(query, a_crowd_is_cut_to_one_datagram_with_the_clients_first)
{
    host running = HOST("--bots", "120", "--max-players", "128");
    process client = START(CLIENT(running.server.address), "--name", "Ann");
    await_players(&running, "playing", 1);
    datagram list = ask(browser_for(&running), &PLAYERS);
    cr_expect_arr_eq(list.bytes, HEADER "D", 5);
    cr_expect_leq(list.size, ZENO_MOST_DATAGRAM_BYTES);
    cr_expect_str_eq((const char *)list.bytes + 7, "Ann");

    size_t end = 6;
    for (size_t i = 0; i < list.bytes[5]; i++)
        end += 1 + strlen((const char *)list.bytes + end + 1) + 1 + 8;
    cr_expect_eq(end, list.size);
    cr_expect_gt(list.bytes[5], 50);
    process_stop(&client);
    process_stop(&running.server);
}

Test(query, a_challenge_is_good_only_for_the_address_that_got_it)
{
    host running = PLAIN_HOST();
    int browser = browser_for(&running);
    datagram proven = with_challenge(&INFO, exchange(browser, INFO).bytes + 5);
    cr_expect_eq(exchange(browser_for(&running), proven).bytes[4], 'A');
    cr_expect_eq(exchange(browser, proven).bytes[4], 'I');
    process_stop(&running.server);
}

Test(query, they_can_be_switched_off)
{
    host running = HOST("--set", "answer_queries=false");
    int browser = browser_for(&running);
    send(browser, INFO.bytes, INFO.size, 0);
    await_number(&running, "/v1/status", "bytes_received", 25, 25);
    cr_expect_eq(api_number(&running, "/v1/status", "bytes_sent"), 0);
    process_stop(&running.server);
}

/* With no facts to give, a query that was wrongly taken as proven would crash. */
static size_t answer_unproven(zeno_queries *queries, const datagram *request, datagram *answer, zeno_nanoseconds now)
{
    uint8_t *exact = malloc(request->size + 1);
    cr_assert_not_null(exact);
    memcpy(exact + 1, request->bytes, request->size);
    answer->size =
        zeno_queries_answer(queries, NULL, (zeno_udp_address){1, 2}, exact + 1, request->size, answer->bytes, now);
    free(exact);
    return answer->size;
}

Test(query, no_reply_to_an_unproven_address_is_larger_than_its_request)
{
    zeno_queries queries;
    zeno_error error;
    cr_assert(zeno_queries_start(&queries, &error));
    zeno_random random = {.state = 8};
    size_t answered = 0;
    datagram answer;
    for (int round = 0; round < 2000; round++) {
        datagram request = round % 2 == 0 ? INFO : PLAYERS;
        for (size_t i = request.size - (round % 5 == 0); i < 40; i++)
            request.bytes[i] = (uint8_t)zeno_random_next(&random);
        request.size = zeno_random_next(&random) % 40;
        cr_assert_leq(answer_unproven(&queries, &request, &answer, ZENO_SECOND), request.size);
        answered += answer.size > 0;
    }
    cr_expect_gt(answered, 500);

    answer_unproven(&queries, &INFO, &answer, ZENO_SECOND);
    datagram expired = with_challenge(&INFO, answer.bytes + 5);
    cr_expect_eq(answer_unproven(&queries, &expired, &answer, 31 * ZENO_SECOND), 9);
}
