/* Recordings, with their checksums put right. Each is verified, and watched with all that there is to ask. */
#include "base/file.h"
#include "fuzz/puppet.h"
#include "fuzz/target.h"
#include "map/map_file.h"
#include "match/match.h"
#include "replay/moving_game.h"
#include "replay/recorder.h"
#include "replay/sample_game.h"
#include "replay/verifier.h"
#include "zeno/replay.h"

#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICK_RATE = 10,
    RECORDED_TICKS = 42,
    MOST_ITEMS = 8,
};

static void put_checksum(uint8_t *target, const uint8_t *bytes, size_t size)
{
    uint8_t hash[crypto_shorthash_siphash24_BYTES];
    crypto_shorthash_siphash24(hash, bytes, size, (uint8_t[crypto_shorthash_siphash24_KEYBYTES]){0});
    memcpy(target, hash, 4);
}

static void seal_chunks(uint8_t *bytes, size_t size)
{
    uint32_t length = 0;
    for (size_t at = ZENO_RECORDING_START_SIZE; at + ZENO_CHUNK_HEADER_SIZE <= size;
         at += ZENO_CHUNK_HEADER_SIZE + length) {
        memcpy(&length, bytes + at + 4, sizeof length);
        if (length > size - at - ZENO_CHUNK_HEADER_SIZE)
            return;
        put_checksum(bytes + at + 8, bytes + at + ZENO_CHUNK_HEADER_SIZE, length);
        put_checksum(bytes + at + 12, bytes + at, 12);
    }
}

static void read_players(const zeno_replay *replay)
{
    zeno_client_player players[MOST_ITEMS];
    size_t count = zeno_replay_get_players(replay, players, MOST_ITEMS);
    for (size_t i = 0; i < count && i < MOST_ITEMS; i++) {
        zeno_client_player_details details = {.size = sizeof details};
        zeno_replay_get_details(replay, players[i].id, &details);
        FUZZ_REQUIRE(isfinite(players[i].position.x) && isfinite(details.height));
        fuzz_require_plain(players[i].name);
        fuzz_require_plain(zeno_replay_get_player_text(replay, players[i].id));
    }
    zeno_replay_get_scores(replay, &(zeno_client_scores){0});
}

static void read_entities(const zeno_replay *replay)
{
    zeno_entity entities[MOST_ITEMS] = {{.size = sizeof entities[0]}};
    size_t count = zeno_replay_get_entities(replay, entities, MOST_ITEMS);
    for (const zeno_entity *entity = entities; entity < entities + (count < MOST_ITEMS ? count : MOST_ITEMS);
         entity++) {
        FUZZ_REQUIRE(isfinite(entity->position.x + entity->position.z + entity->yaw_degrees));
        FUZZ_REQUIRE(entity->time_scale >= 0 && entity->time_scale <= 1 && entity->seconds_until_end >= 0);
        zeno_replay_get_part(replay, entity->part, &(zeno_client_map){0});
        zeno_xyz centre = {entity->position.x, entity->position.y, entity->position.z};
        zeno_replay_cast_ray(replay, (zeno_xyz){0, 50, 0}, centre, NULL);
        fuzz_require_plain(entity->name);
        fuzz_require_plain(entity->label);
        zeno_client_property property = {.size = sizeof property};
        zeno_replay_get_marker(replay, entity->marker, &(zeno_client_marker){.size = sizeof(zeno_client_marker)});
        zeno_replay_get_property(replay, entity->marker, 0, &property);
        zeno_replay_find_property(replay, entity->marker, "worth", &property);
    }
}

static void read_everything(zeno_replay *replay)
{
    read_players(replay);
    read_entities(replay);
    zeno_replay_get_arrows(replay, (zeno_client_arrow[MOST_ITEMS]){0}, MOST_ITEMS);
    zeno_replay_get_effects(replay, (zeno_client_effect[MOST_ITEMS]){0}, MOST_ITEMS);
    fuzz_require_plain(zeno_replay_get_match_text(replay));
    double now = zeno_replay_get_status(replay).tick;
    for (zeno_client_full_event full = {.size = sizeof full}; zeno_replay_poll_event(replay, &full);)
        FUZZ_REQUIRE((double)full.event.tick <= now && isfinite(full.yaw_degrees));
    for (zeno_game_event event = {.size = sizeof event}; zeno_replay_next_game_event(replay, &event);) {
        FUZZ_REQUIRE((double)event.tick <= now && event.action < ZENO_STEP_ACTIONS);
        fuzz_require_plain(event.name);
        fuzz_require_plain(event.text);
    }
}

static bool watch(const uint8_t *bytes, size_t size)
{
    zeno_replay *replay = zeno_replay_open_bytes(bytes, size, NULL);
    if (replay == NULL)
        return false;
    double length = zeno_replay_get_status(replay).length_seconds;
    for (int turn = 0; turn < 16; turn++) {
        read_everything(replay);
        if (turn < 12)
            zeno_replay_advance(replay, length / 11);
        else
            zeno_replay_seek(replay, length * (15 - turn) / 3.3);
    }
    bool is_whole = zeno_replay_get_status(replay).problem[0] == '\0';
    zeno_replay_close(replay);
    return is_whole;
}

static bool run(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return false;
    uint8_t *sealed = (uint8_t *)fuzz_text_of(bytes, size);
    seal_chunks(sealed, size);
    FILE *file = fmemopen(sealed, size, "rb");
    FUZZ_REQUIRE(file != NULL);
    bool verifies = zeno_verify_recording(file, zeno_step_entry(), NULL, NULL).outcome == ZENO_VERIFY_VERIFIED;
    bool plays = watch(sealed, size);
    free(sealed);
    return verifies && plays;
}

static zeno_file record_game(const char *map_text, const zeno_mode *mode)
{
    zeno_error error;
    zeno_map *map = zeno_map_load(fuzz_file_of(map_text, strlen(map_text)), &error);
    const char *path = fuzz_file_of("", 0);
    zeno_recorder *recorder =
        zeno_recorder_create(&(zeno_recorder_options){.descriptor = open(path, O_WRONLY | O_CLOEXEC),
                                                      .path = path,
                                                      .server_name = "fuzz",
                                                      .most_waiting_bytes = ZENO_RECORDER_MOST_WAITING_BYTES},
                             &error);
    FUZZ_REQUIRE(map != NULL && recorder != NULL);
    zeno_settings settings = zeno_settings_default();
    settings.max_players = settings.bots = 2;
    settings.rules.tick_rate = TICK_RATE;
    zeno_transport *transport = puppet_create(zeno_match_peer_capacity(&settings), true, NULL);
    zeno_match *match = zeno_match_create(&(zeno_match_options){.settings = &settings,
                                                                .map = map,
                                                                .mode = mode,
                                                                .step = zeno_step_entry(),
                                                                .transport = transport,
                                                                .seed = 1,
                                                                .observer = zeno_recorder_observer(recorder)},
                                          &error);
    FUZZ_REQUIRE(match != NULL);
    for (int tick = 1; tick <= RECORDED_TICKS; tick++) {
        if (tick == RECORDED_TICKS / 2)
            FUZZ_REQUIRE(zeno_match_change_map(match, map, &error));
        zeno_match_tick(match, tick * ZENO_SECOND / TICK_RATE);
    }
    zeno_match_destroy(match);
    zeno_transport_destroy(transport);
    zeno_recorder_close(recorder);
    zeno_map_destroy(map);
    zeno_file file;
    FUZZ_REQUIRE(zeno_file_read(path, 1 << 20, &file, &error));
    return file;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    zeno_file file = record_game(SAMPLE_MAP, &SAMPLE_MODE);
    sink(file.bytes, file.size);

    /* So short a match gets no keyframe, but its first changes are against zeros, as a keyframe's are. */
    char *tag = memmem(file.bytes, file.size, "GAME", 4);
    FUZZ_REQUIRE(tag != NULL);
    memcpy(tag, (char[]){'G', 'K', 'E', 'Y'}, 4);
    sink(file.bytes, file.size);
    free(file.bytes);

    file = record_game(MOVING_MAP, &MOVING_MODE);
    sink(file.bytes, file.size);
    free(file.bytes);
}

const fuzz_target FUZZ_RECORDING = {run, make_seeds};
