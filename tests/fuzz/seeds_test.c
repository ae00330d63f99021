/* A seed that no longer gets in leaves its fuzzer trying the outermost check for ever, and finding nothing. */
#include "base/random.h"
#include "fuzz/target.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum {
    MUTANTS_PER_SEED = 20
};

static const fuzz_target *target;
static unsigned seed_count;

static void try_seed(const void *bytes, size_t size)
{
    zeno_random random = {++seed_count};
    cr_expect(target->run(bytes, size), "seed %u does not get in", seed_count);
    for (int i = 0; i < MUTANTS_PER_SEED; i++) {
        uint8_t *mutant = (uint8_t *)fuzz_text_of(bytes, size);
        for (int flips = 0; flips <= i % 4; flips++)
            mutant[zeno_random_next(&random) % size] ^= (uint8_t)(1U << zeno_random_next(&random) % 8);
        target->run(mutant, size);
        free(mutant);
    }
}

static void try_target(const fuzz_target *chosen)
{
    target = chosen;
    target->make_seeds(try_seed);
    cr_assert_geq(seed_count, 2);
    cr_assert_not(target->run((const uint8_t *)"?", 1));
}

#define TEST_SEEDS(name, symbol) \
    Test(seeds, name)            \
    {                            \
        try_target(&(symbol));   \
    }

TEST_SEEDS(of_config_get_in, FUZZ_CONFIG)
TEST_SEEDS(of_handshake_get_in, FUZZ_HANDSHAKE)
TEST_SEEDS(of_input_get_in, FUZZ_INPUT)
TEST_SEEDS(of_map_get_in, FUZZ_MAP)
TEST_SEEDS(of_recording_get_in, FUZZ_RECORDING)
TEST_SEEDS(of_server_get_in, FUZZ_SERVER)
TEST_SEEDS(of_snapshot_get_in, FUZZ_SNAPSHOT)
TEST_SEEDS(of_token_get_in, FUZZ_TOKEN)
#ifdef FUZZ_HAS_WEBRTC
TEST_SEEDS(of_sctp_get_in, FUZZ_SCTP)
TEST_SEEDS(of_webrtc_get_in, FUZZ_WEBRTC)
#endif
