/* Writes one client's snapshot, within its budget. */
#include "match/state.h"

#include <string.h>

enum {
    ENDING_BYTES = 2, /* what follows the profiles */
    LEAST_RECORDS = 4,
};

#define TIMELINE_MEMORY_SECONDS 3.0f

typedef struct snapshot_draft {
    zeno_match *match;
    zeno_player_id id;
    zeno_seat *seat;
    zeno_sent_snapshot sent;
    zeno_stream stream;
    size_t most_bytes;
    size_t record_bytes;
    uint8_t records[ZENO_MOST_CHOSEN * ZENO_MOST_RECORD_BYTES];
} snapshot_draft;

/* Clients draw the others a little in the past, so they also need the effects that have just ended. */
static void copy_recent_timeline(const zeno_world *world, zeno_timeline *timeline)
{
    zeno_tick forgotten = world->tick - zeno_ticks_of(TIMELINE_MEMORY_SECONDS, world->rules.tick_rate);
    *timeline = world->timeline;
    timeline->effect_count = 0;
    for (uint32_t i = 0; i < world->timeline.effect_count; i++) {
        if (world->timeline.effects[i].end > forgotten)
            timeline->effects[timeline->effect_count++] = world->timeline.effects[i];
    }
}

/* Records are read relative to the receiver's own, so a spectator's says where they look from. */
static void stand_at_viewpoint(const snapshot_draft *draft, zeno_snapshot_head *head)
{
    const zeno_world *world = draft->match->world;
    zeno_player ghost = {0};
    ghost.body.character.position =
        zeno_position_moved((zeno_position){0}, draft->match->interest->spots[draft->id].position);
    head->own_record = zeno_record_of(draft->id, &ghost);
    head->own_scale = world->scale;
}

static void fill_head(const snapshot_draft *draft, zeno_snapshot_head *head)
{
    const zeno_world *world = draft->match->world;
    const zeno_announced_rules *announced = &draft->match->announced;
    const zeno_player *player = &world->players[draft->id];
    const zeno_receiver *receiver = &draft->seat->receiver;
    head->tick = world->tick;
    head->tick_in_full = !receiver->has_heard || world->tick - receiver->heard_tick > 1000;
    head->server_is_strained = draft->match->interest->shedding.is_strained;
    head->timing = zeno_input_buffer_report(&draft->seat->inputs);
    head->presses_received = (uint8_t)draft->seat->inputs.next_press_number;
    head->own_record = zeno_record_of(draft->id, player);
    head->own_scale = player->scale;
    if (draft->seat->is_spectator)
        stand_at_viewpoint(draft, head);
    head->body = player->body;
    head->body_hash = zeno_body_hash(&player->body);

    head->has_timeline = !receiver->has_heard || receiver->timeline_revision != world->timeline.revision;
    if (head->has_timeline)
        copy_recent_timeline(world, &head->timeline);
    head->has_rules = receiver->rules_revision != announced->revision;
    if (head->has_rules) {
        head->rules_revision = announced->revision;
        head->rules_start = announced->start;
        head->rules = announced->rules;
    }
}

/* The head may exceed the budget, since prediction depends on it, but not the datagram: then the journal loses its
 * older half, and the client gets its state outright. */
static void write_head(snapshot_draft *draft)
{
    const zeno_receiver *receiver = &draft->seat->receiver;
    zeno_snapshot_head head;
    fill_head(draft, &head);
    for (uint32_t count = draft->seat->journal.count;; count /= 2) {
        head.entry_count = count;
        head.journal_start = zeno_journal_copy(&draft->seat->journal, count, head.entries);
        head.has_body = receiver->needs_body || head.journal_start > receiver->verified_tick;
        draft->stream.position_bits = 0;
        draft->stream.failed = false;
        zeno_code_snapshot_head(&draft->stream, &head, head.tick);
        if (count == 0 ||
            (!draft->stream.failed && zeno_stream_size(&draft->stream) + ENDING_BYTES <= ZENO_MOST_MESSAGE_BYTES))
            return;
    }
}

static size_t bytes_used(const snapshot_draft *draft)
{
    return zeno_stream_size(&draft->stream) + ENDING_BYTES + draft->record_bytes;
}

static bool knows_profile(const snapshot_draft *draft, zeno_player_id id)
{
    zeno_player_set *settled = &draft->seat->receiver.sets->settled.players;
    if (zeno_player_set_has(settled, id))
        return true;
    zeno_profile_stamp current = draft->match->portraits[id].stamp;
    zeno_profile_stamp known = draft->seat->receiver.profiles[id];
    bool knows = known.identity == current.identity && known.version == current.version;
    zeno_player_set_put(settled, id, knows);
    return knows;
}

/* Returns false if it does not fit, with `reserved` bytes to spare. */
static bool add_profile(snapshot_draft *draft, zeno_player_id id, size_t reserved)
{
    const zeno_portrait *portrait = &draft->match->portraits[id];
    zeno_profile_stamp known = draft->seat->receiver.profiles[id];
    zeno_sent_snapshot *sent = &draft->sent;
    if (sent->profile_count == ZENO_MOST_PROFILES)
        return false;

    zeno_profile profile = {
        .id = id,
        .has_identity = known.identity != portrait->stamp.identity,
        .generation = portrait->stamp.identity,
        .standing = portrait->standing,
    };
    if (profile.has_identity)
        memcpy(profile.name, draft->match->seats[id].name, sizeof profile.name);
    zeno_stream before = draft->stream;
    zeno_snapshot_write_profile(&draft->stream, &profile);
    if (draft->stream.failed || bytes_used(draft) + reserved > draft->most_bytes) {
        draft->stream = before;
        return false;
    }
    sent->profiles[sent->profile_count].id = id;
    sent->profiles[sent->profile_count++].stamp = portrait->stamp;
    return true;
}

static bool add_player(snapshot_draft *draft, zeno_player_id id, size_t record_size)
{
    if (bytes_used(draft) + record_size > draft->most_bytes ||
        (!knows_profile(draft, id) && !add_profile(draft, id, record_size)))
        return false;
    memcpy(draft->records + draft->record_bytes, draft->match->portraits[id].record, ZENO_MOST_RECORD_BYTES);
    draft->record_bytes += record_size;
    return true;
}

/* Returns the turn period. */
static uint32_t add_players(snapshot_draft *draft)
{
    zeno_match *match = draft->match;
    const zeno_receiver *receiver = &draft->seat->receiver;
    zeno_view *view = &receiver->sets->view;
    size_t record_size = zeno_record_size(match->position_bits);
    size_t room = draft->most_bytes > bytes_used(draft) ? (draft->most_bytes - bytes_used(draft)) / record_size : 0;
    zeno_choice choice;
    zeno_interest_choose(match->interest, view, draft->id, (uint32_t)room, &choice);
    for (uint32_t i = 0; i < choice.count; i++)
        if (!zeno_player_set_has(&receiver->sets->settled.players, choice.ids[i]))
            __builtin_prefetch(&receiver->profiles[choice.ids[i]]);
    for (uint32_t i = 0; i < choice.count; i++) {
        if (!add_player(draft, choice.ids[i], record_size) && i >= choice.near_count) {
            zeno_view_keep_turn(view, choice.ids[i]);
            break;
        }
    }
    return choice.turn_period;
}

/* Notices that go on the same tick are paid for from the same budget. */
static size_t most_bytes_after(const zeno_match *match, size_t head_bytes, size_t notice_bytes)
{
    size_t spent = ZENO_MESSAGE_OVERHEAD_BYTES + notice_bytes;
    size_t most = match->settings.snapshot_bytes > spent ? match->settings.snapshot_bytes - spent : 0;
    size_t least = head_bytes + ENDING_BYTES + LEAST_RECORDS * zeno_record_size(match->position_bits);
    if (notice_bytes > 0 && most < least)
        most = least;
    return most < ZENO_MOST_MESSAGE_BYTES ? most : ZENO_MOST_MESSAGE_BYTES;
}

void zeno_snapshot_send(zeno_match *match, zeno_player_id id, int64_t number, size_t notice_bytes)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    snapshot_draft draft;
    draft.match = match;
    draft.id = id;
    draft.seat = &match->seats[id];
    draft.stream = zeno_stream_writer(bytes, sizeof bytes);
    draft.record_bytes = 0;
    draft.sent.tick = match->world->tick;
    draft.sent.timeline_revision = match->world->timeline.revision;
    draft.sent.rules_revision = match->announced.revision;
    draft.sent.profile_count = 0;

    zeno_profile_changes_unsettle(&match->profile_changes, match->seat_limit, &draft.seat->receiver.sets->settled);

    write_head(&draft);
    draft.most_bytes = most_bytes_after(match, zeno_stream_size(&draft.stream), notice_bytes);
    if (!knows_profile(&draft, id))
        add_profile(&draft, id, 0);
    uint32_t turn_period = add_players(&draft);
    zeno_snapshot_end_profiles(&draft.stream, turn_period);
    zeno_receiver_note_sent(&draft.seat->receiver, &draft.sent, number);

    size_t size = zeno_stream_size(&draft.stream);
    memcpy(bytes + size, draft.records, draft.record_bytes);
    match->counters.snapshots_sent += zeno_transport_send(match->options.transport, draft.seat->peer,
                                                          ZENO_CHANNEL_UNRELIABLE, bytes, size + draft.record_bytes);
}
