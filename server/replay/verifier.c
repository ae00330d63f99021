#include "replay/verifier.h"

#include "map/map.h"
#include "recording/state.h"
#include "recording/steps.h"
#include "sim/world/body_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct verifier {
    zeno_chunk_reader reader;
    zeno_stream stream;
    zeno_verification result;
    const zeno_step *step;
    zeno_world_observer *observe;
    void *context;

    zeno_map *map;
    zeno_map *next_map; /* for the next world, if it has another */
    zeno_world *world;
    zeno_command latest_command;
    zeno_input *inputs; /* by id */
    zeno_entity_state *latest_entities;
    bool has_other_step;

    /* After a difference it goes on to the next keyframe, only to say more about it. */
    bool differs;
    bool is_done;
} verifier;

static void show_world(const verifier *check)
{
    if (check->observe != NULL)
        check->observe(check->context, check->world);
}

static bool change_entities(verifier *check)
{
    while (zeno_code_flag(&check->stream, false)) {
        zeno_entity_slot slot = {.since = check->world->tick + 1};
        zeno_code_recorded_entity(&check->stream, check->latest_entities, &slot);
        if (!check->stream.failed)
            zeno_entities_put(check->world->entities, &slot);
    }
    return !check->stream.failed;
}

static bool has_recorded_step(verifier *check, const zeno_step_identity *recorded)
{
    zeno_step_identity given = zeno_step_identity_of(check->step);
    if (zeno_step_identity_equal(&given, recorded))
        return true;
    check->has_other_step = true;
    return zeno_fail(&check->result.why,
                     "the match was played with %s, and this program has %s, so it cannot be verified; see --step. "
                     "`zeno-client --replay` still shows it",
                     zeno_step_identity_text(recorded).text, zeno_step_identity_text(&given).text);
}

static bool begin_world(verifier *check, bool is_under_way)
{
    zeno_world_outline outline = {0};
    zeno_code_world_outline(&check->stream, &outline);
    bool is_first = check->world == NULL;
    if (check->stream.failed || outline.rules.tick_rate != check->result.heading.tick_rate ||
        (is_first ? check->next_map == NULL : outline.start_tick != check->world->tick))
        return false;
    check->is_done = check->differs || !has_recorded_step(check, &outline.step);
    if (check->is_done)
        return true;
    zeno_world_destroy(check->world);
    if (check->next_map != NULL) {
        zeno_map_destroy(check->map);
        check->map = check->next_map;
        check->next_map = NULL;
    }
    check->world = zeno_world_create(&(zeno_world_options){.collision = check->map->collision,
                                                           .parts = check->map->parts,
                                                           .rules = &outline.rules,
                                                           .player_capacity = outline.player_capacity,
                                                           .arrow_capacity = outline.arrow_capacity,
                                                           .start_tick = outline.start_tick,
                                                           .step = check->step});
    if (check->world == NULL || !change_entities(check))
        return false;
    if (is_under_way)
        zeno_world_state_read(&check->stream, check->world);
    if (check->stream.failed)
        return false;
    if (is_first) {
        check->result.last_tick = outline.start_tick;
        show_world(check);
    }
    return true;
}

static bool add_or_remove_player(verifier *check, bool joins)
{
    zeno_player_id id = zeno_code_player(&check->stream, 0);
    if (check->stream.failed || id >= check->world->player_capacity || check->world->players[id].present == joins)
        return false;
    if (joins)
        zeno_world_add_player(check->world, id);
    else
        zeno_world_remove_player(check->world, id);
    return true;
}

static bool change_rules(verifier *check)
{
    zeno_rules rules = {0};
    zeno_code_rules(&check->stream, &rules);
    if (check->stream.failed || rules.tick_rate != check->world->rules.tick_rate)
        return false;
    zeno_world_set_rules(check->world, &rules);
    return true;
}

static void judge_tick(verifier *check, uint64_t recorded_hash)
{
    const zeno_world *world = check->world;
    uint64_t hash = zeno_world_quick_hash(world);
    show_world(check);
    check->differs = hash != recorded_hash;
    if (check->differs) {
        zeno_fail(&check->result.why, "tick %" PRId64 " differs: its hash is %016" PRIx64 ", not %016" PRIx64,
                  world->tick, hash, recorded_hash);
    } else {
        check->result.ticks++;
        check->result.last_tick = world->tick;
    }
}

static bool step_world(verifier *check)
{
    zeno_world *world = check->world;
    zeno_stream *stream = &check->stream;
    for (uint32_t i = 0; i < world->present_count; i++)
        zeno_code_recorded_input(stream, &check->inputs[world->present[i]], NULL);
    uint32_t command_count = zeno_code_count(stream, 0, UINT32_MAX);
    if (stream->failed)
        return false;

    zeno_world_clear_events(world);
    zeno_world_step(world, check->inputs);
    /* Drops what the step has queued. A command that this world refuses leaves it with another hash. */
    zeno_world_repeat_commands(world, NULL, 0);
    for (uint32_t i = 0; i < command_count && !stream->failed; i++) {
        zeno_code_recorded_command(stream, &check->latest_command, NULL);
        if (!stream->failed)
            zeno_world_repeat_commands(world, &check->latest_command, 1);
    }
    change_entities(check);
    uint64_t recorded_hash = zeno_code_word(stream, 0);
    if (!stream->failed && !check->differs)
        judge_tick(check, recorded_hash);
    return !stream->failed;
}

/* These two return whether all is the same, and otherwise say what is not. */
static bool compare_bodies(verifier *check, zeno_error *difference)
{
    const zeno_world *world = check->world;
    for (uint32_t i = 0; i < world->present_count; i++) {
        const zeno_body *body = &world->players[world->present[i]].body;
        zeno_body recorded;
        zeno_code_body(&check->stream, &recorded);
        if (zeno_body_equal(&recorded, body))
            continue;
        char fields[256];
        zeno_body_tell_apart(body, &recorded, check->step, fields, sizeof fields);
        return zeno_fail(difference, "player %u's %s", world->present[i], fields);
    }
    return true;
}

static bool compare_entities(verifier *check, zeno_error *difference)
{
    while (zeno_code_flag(&check->stream, false)) {
        uint32_t index = zeno_code_count(&check->stream, 0, ZENO_MOST_ENTITIES - 1);
        const zeno_entity_slot *slot = &check->world->entities->slots[index];
        if (zeno_code_bits(&check->stream, 0, 32) != zeno_recorded_entity_checksum(slot))
            return zeno_fail(difference, "entity %u (index %u, \"%s\") differs", slot->state.id, index,
                             slot->state.name);
    }
    return true;
}

static bool compare_keyframe(verifier *check)
{
    zeno_error difference;
    bool is_same = compare_bodies(check, &difference) && compare_entities(check, &difference);
    check->is_done = check->differs;
    if (check->differs && !is_same && !check->stream.failed) {
        zeno_error first = check->result.why;
        zeno_fail(&check->result.why, "%s. At the keyframe of tick %" PRId64 ", %s", first.message, check->world->tick,
                  difference.message);
    }
    return is_same && !check->stream.failed;
}

static bool take_entry(verifier *check, zeno_step_track_entry entry)
{
    if (entry == ZENO_STEP_WORLD || entry == ZENO_STEP_WORLD_UNDER_WAY)
        return begin_world(check, entry == ZENO_STEP_WORLD_UNDER_WAY);
    if (check->world == NULL)
        return false;
    if (entry == ZENO_STEP_JOIN || entry == ZENO_STEP_LEAVE)
        return add_or_remove_player(check, entry == ZENO_STEP_JOIN);
    if (entry == ZENO_STEP_RULES)
        return change_rules(check);
    if (entry == ZENO_STEP_ENTITIES)
        return change_entities(check);
    return entry == ZENO_STEP_TICK ? step_world(check) : compare_keyframe(check);
}

static bool take_chunk(verifier *check, zeno_error *error)
{
    const zeno_chunk_reader *reader = &check->reader;
    if (reader->type == ZENO_CHUNK_MAP) {
        zeno_map_destroy(check->next_map);
        check->next_map = zeno_map_decode(reader->payload, reader->size, error);
        return check->next_map != NULL || zeno_fail_at(error, "the map at byte %" PRIu64, reader->offset);
    }
    if (reader->type != ZENO_CHUNK_STEPS)
        return true;

    check->stream = zeno_stream_reader(reader->payload, reader->size);
    zeno_step_track_entry entry;
    while (!check->is_done && (entry = zeno_code_step_entry(&check->stream, ZENO_STEP_END)) != ZENO_STEP_END)
        if (!take_entry(check, entry))
            return zeno_chunk_fail_malformed(reader, error);
    return check->is_done || zeno_stream_finish(&check->stream) || zeno_chunk_fail_malformed(reader, error);
}

static zeno_verify_result take_chunks(verifier *check)
{
    zeno_error error = {""};
    zeno_chunk_outcome outcome;
    do
        outcome = zeno_chunk_read_next(&check->reader, ZENO_CHUNK_UNKNOWN, &error);
    while (outcome == ZENO_CHUNK_READ && take_chunk(check, &error) && !check->is_done);

    if (check->differs)
        return ZENO_VERIFY_DIFFERS;
    if (check->has_other_step)
        return ZENO_VERIFY_OTHER_SIMULATION;
    check->result.why = error;
    if (outcome == ZENO_CHUNK_FINISHED && check->result.ticks == 0)
        zeno_fail(&check->result.why, "the recording holds no ticks");
    if (check->result.ticks == 0 || outcome == ZENO_CHUNK_READ || outcome == ZENO_CHUNK_DAMAGED)
        return ZENO_VERIFY_UNREADABLE;
    return outcome == ZENO_CHUNK_FINISHED ? ZENO_VERIFY_VERIFIED : ZENO_VERIFY_CUT_SHORT;
}

static zeno_verify_result verify(verifier *check, FILE *file)
{
    zeno_recording_header *heading = &check->result.heading;
    if (!zeno_chunk_reader_open(&check->reader, (zeno_chunk_source){.file = file}, heading, &check->result.why))
        return ZENO_VERIFY_UNREADABLE;
    if (heading->simulation_version != ZENO_SIMULATION_VERSION) {
        zeno_fail(&check->result.why,
                  "Zeno %s made this with simulation version %u, and this program has version %d, so it cannot be "
                  "verified here; `zeno-client --replay` still shows it",
                  heading->release, heading->simulation_version, ZENO_SIMULATION_VERSION);
        return ZENO_VERIFY_OTHER_SIMULATION;
    }
    check->inputs = calloc(ZENO_MOST_PLAYER_IDS, sizeof *check->inputs);
    check->latest_entities = calloc(ZENO_MOST_ENTITIES, sizeof *check->latest_entities);
    if (check->inputs != NULL && check->latest_entities != NULL)
        return take_chunks(check);
    zeno_fail(&check->result.why, "out of memory");
    return ZENO_VERIFY_UNREADABLE;
}

zeno_verification zeno_verify_recording(FILE *file, const zeno_step *step, zeno_world_observer *observe, void *context)
{
    verifier check = {.step = step, .observe = observe, .context = context};
    zeno_verify_result outcome = verify(&check, file);
    check.result.outcome = outcome;
    free(check.latest_entities);
    free(check.inputs);
    zeno_world_destroy(check.world);
    zeno_map_destroy(check.next_map);
    zeno_map_destroy(check.map);
    zeno_chunk_reader_close(&check.reader);
    return check.result;
}
