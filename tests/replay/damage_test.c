#include "base/random.h"
#include "replay/fixture.h"

#include <sodium.h>

static zeno_file file;

static void record_four_seconds(void)
{
    scratch_enter();
    rig_options options = fixture_with_bots(4);
    options.settings.max_players = 4;
    fixture *set = fixture_start(options);
    rig_run_to_tick(set->rig, 120);
    rig_change_map(set->rig, rig_floor_with(&(zeno_box){.center = {0, 0, 20}, .size = {1, 1, 1}}, 1));
    rig_run_to_tick(set->rig, 240);
    fixture_finish(set);
    file = fixture_read(RECORDING);
}

static void clean_up(void)
{
    free(file.bytes);
    scratch_remove();
}

TestSuite(damage, .init = record_four_seconds, .fini = clean_up, .timeout = 300);

static zeno_verification verify_bytes(size_t size)
{
    return zeno_verify_recording(fmemopen(file.bytes, size, "rb"), NULL, NULL, NULL);
}

/* Asks for all that there is, from start to end. */
static void watch(zeno_replay *replay)
{
    for (int step = 0; step < 40; step++) {
        zeno_client_player players[8];
        zeno_client_arrow arrows[2];
        zeno_client_effect effects[8];
        zeno_client_scores scores;
        zeno_replay_advance(replay, step % 10 == 9 ? -0.4 : 0.17);
        size_t count = zeno_replay_get_players(replay, players, 8);
        for (size_t i = 0; i < count && i < 8; i++)
            cr_assert(isfinite(players[i].position.x) && strnlen(players[i].name, 32) < 32);
        zeno_replay_get_arrows(replay, arrows, 2);
        zeno_replay_get_effects(replay, effects, 8);
        zeno_replay_get_scores(replay, &scores);
        cr_assert_gt(zeno_replay_get_map(replay).triangle_count, 0);
        for (zeno_client_event event; zeno_replay_next_event(replay, &event);)
            cr_assert_leq((double)event.tick, zeno_replay_get_status(replay).tick);
    }
}

static size_t whole_chunks(const char *tag, size_t size)
{
    size_t count = 0;
    for (size_t at; (at = fixture_find_chunk(file, tag, count)) != 0; count++)
        if (at + ZENO_CHUNK_HEADER_SIZE + fixture_payload_size(file, at) > size)
            break;
    return count;
}

Test(damage, a_file_cut_anywhere_keeps_every_whole_half_second)
{
    for (size_t size = 0; size < file.size; size += size < 100 || size + 200 > file.size ? 1 : 131) {
        zeno_verification result = verify_bytes(size);
        uint64_t ticks = 30 * whole_chunks("STEP", size);
        cr_assert_eq(result.ticks, ticks < 240 ? ticks : 240, "at %zu", size);
        cr_assert_eq(result.outcome, ticks > 0 ? ZENO_VERIFY_CUT_SHORT : ZENO_VERIFY_UNREADABLE);
        cr_assert_not_null(strstr(result.why.message, size > 0 ? "cut short" : "empty"), "%s", result.why.message);

        zeno_replay_error error;
        zeno_replay *replay = zeno_replay_open_bytes(file.bytes, size, &error);
        cr_assert_eq(replay != NULL, whole_chunks("VIEW", size) > 0);
        cr_assert_str_eq(replay != NULL ? zeno_replay_get_status(replay).problem : error.message, result.why.message);
        cr_assert(replay == NULL || zeno_replay_get_status(replay).length_seconds * 2 == whole_chunks("VIEW", size));
        zeno_replay_close(replay);
    }
}

Test(damage, any_flipped_bit_is_found_and_is_never_taken_for_a_difference)
{
    zeno_random random = {1};
    for (size_t round = 0; round < 300; round++) {
        size_t header = fixture_find_chunk(file, NULL, zeno_random_below(&random, 20));
        size_t at = round % 2 ? zeno_random_below(&random, (uint32_t)file.size) : header + round / 2 % 16;
        uint8_t *byte = (uint8_t *)file.bytes + at;
        *byte ^= 1 << round % 7;
        zeno_verification result = verify_bytes(file.size);
        cr_assert_eq(result.outcome, ZENO_VERIFY_UNREADABLE, "at %zu: %s", at, result.why.message);
        cr_assert(at < ZENO_RECORDING_START_SIZE || strstr(result.why.message, "damaged: the chunk at byte") != NULL);
        *byte ^= 1 << round % 7;
    }
}

Test(damage, what_comes_before_the_damage_verifies_and_plays)
{
    size_t chunk = fixture_find_chunk(file, "VIEW", 3);
    file.bytes[chunk + 40] ^= 1;
    fixture_write("bad.zrec", file.bytes, file.size);
    char place[64];
    snprintf(place, sizeof place, "the chunk at byte %zu does not match", chunk);
    const char *messages = RUN(2, "zeno-server", "replay", "bad.zrec").messages;
    expect_text(messages, "verified 120 ticks");
    expect_text(messages, place);

    zeno_replay *replay = fixture_open("bad.zrec");
    cr_expect_eq(zeno_replay_get_status(replay).length_seconds, 1.5);
    expect_text(zeno_replay_get_status(replay).problem, place);
    zeno_replay_close(replay);
}

Test(damage, nonsense_under_right_checksums_is_safe_to_verify_and_to_watch)
{
    static const char *const tags[] = {[ZENO_CHUNK_HEADING] = "HEAD", "ZMAP", "STEP", "VIEW"};
    zeno_random random = {2};
    size_t findings[ZENO_VERIFY_UNREADABLE + 1] = {0};
    zeno_file good = fixture_read(RECORDING);
    for (size_t round = 0; round < 400; round++) {
        zeno_chunk_type type = (zeno_chunk_type)(round < 60 ? round % 2 : ZENO_CHUNK_STEPS + round % 2);
        size_t chunk =
            fixture_find_chunk(file, tags[type], type < ZENO_CHUNK_STEPS ? 0 : zeno_random_below(&random, 8));
        uint32_t reach = (uint32_t)fixture_payload_size(file, chunk) / (round % 3 ? 1 : 8);
        file.bytes[chunk + ZENO_CHUNK_HEADER_SIZE + zeno_random_below(&random, reach)] =
            (char)zeno_random_next(&random);
        fixture_reseal(file, chunk, type);
        if (type != ZENO_CHUNK_VIEW)
            findings[verify_bytes(file.size).outcome]++;
        zeno_replay *replay = type != ZENO_CHUNK_STEPS ? zeno_replay_open_bytes(file.bytes, file.size, NULL) : NULL;
        if (replay != NULL)
            watch(replay);
        zeno_replay_close(replay);
        memcpy(file.bytes, good.bytes, good.size);
    }
    cr_expect(findings[ZENO_VERIFY_DIFFERS] > 0 && findings[ZENO_VERIFY_UNREADABLE] > 0);
    free(good.bytes);
}

Test(damage, a_chunk_that_is_not_known_is_passed_over)
{
    uint8_t *header = (uint8_t *)file.bytes + fixture_find_chunk(file, "VIEW", 7);
    uint8_t hash[8];
    header[0] = 'X';
    crypto_shorthash_siphash24(hash, header, 12, (uint8_t[16]){0});
    memcpy(header + 12, hash, 4);
    cr_expect_eq(verify_bytes(file.size).outcome, ZENO_VERIFY_VERIFIED);
    zeno_replay *replay = zeno_replay_open_bytes(file.bytes, file.size, NULL);
    cr_expect_eq(zeno_replay_get_status(replay).length_seconds, 3.5);
    cr_expect_str_empty(zeno_replay_get_status(replay).problem);
    zeno_replay_close(replay);
}

Test(damage, files_that_are_not_recordings_are_named)
{
    scratch_write("text.zrec", "{\"port\": 7777}\n");
    scratch_write("empty.zrec", "");
    fixture_write("long.zrec", file.bytes, file.size + 1);
    file.bytes[8] = 2;
    fixture_write("later.zrec", file.bytes, file.size);
    const char *const cases[][2] = {
        {"text.zrec", "text.zrec: this is not a Zeno recording"},
        {"empty.zrec", "empty.zrec: the file is empty"},
        {"absent.zrec", "absent.zrec: No such file"},
        {".", "Is a directory"},
        {"/dev/zero", "not a Zeno recording"},
        {"later.zrec", "format version 2; this program reads version 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_text(RUN(2, "zeno-server", "replay", cases[i][0]).messages, cases[i][1]);
        zeno_replay_error error;
        cr_assert_null(zeno_replay_open(cases[i][0], &error));
        expect_text(error.message, cases[i][1]);
    }
    expect_text(RUN(2, "zeno-server", "replay", "long.zrec").messages, "more follows it");
}
