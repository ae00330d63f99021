/* The bots' search for a server's capacity, against made-up servers. */
#include "bots/capacity.h"

#include <criterion/criterion.h>

typedef struct bounds {
    uint32_t server, bots, places, count;
    uint32_t hiccup_at; /* the one watch at this load fails */
} bounds;

static zeno_capacity search_within(bounds limits)
{
    zeno_capacity_search search = {.most = limits.count};
    zeno_totals tally = {0};
    for (int looks = 0; search.found.limit == ZENO_CAPACITY_UNKNOWN; looks++) {
        cr_assert_lt(looks, 1000);
        tally.connected = tally.playing = search.wanted < limits.places ? search.wanted : limits.places;
        tally.refused = search.wanted - tally.connected;
        bool hiccups = search.is_watching && search.wanted == limits.hiccup_at && search.failures == 0;
        tally.sums.snapshots += 1000;
        tally.sums.strained_snapshots += tally.playing > limits.server || hiccups ? 50 : 5;
        tally.punctuality.updates += 1000;
        tally.punctuality.late_updates += tally.playing > limits.bots ? 500 : 5;
        zeno_capacity_look(&search, &tally, search.next_look_at);
    }
    return search.found;
}

Test(capacity, is_within_a_tenth_of_the_truth_and_says_what_set_the_limit)
{
    static const struct {
        bounds limits;
        uint32_t truth;
        zeno_capacity_limit limit;
    } cases[] = {
        {{1850, 3000, 4000, 4000, 0}, 1850, ZENO_CAPACITY_SERVER},
        {{1850, 3000, 4000, 4000, 300}, 1850, ZENO_CAPACITY_SERVER},
        {{3000, 1500, 4000, 4000, 0}, 1500, ZENO_CAPACITY_BOTS},
        {{3000, 3000, 64, 4000, 0}, 64, ZENO_CAPACITY_ADMISSION},
        {{3000, 3000, 4000, 250, 0}, 250, ZENO_CAPACITY_COUNT},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        zeno_capacity found = search_within(cases[i].limits);
        cr_expect_eq(found.limit, cases[i].limit, "case %zu", i);
        cr_expect(found.players <= cases[i].truth && found.players >= 0.9 * cases[i].truth, "%u", found.players);
    }
}
