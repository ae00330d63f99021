/* Writes one client's snapshot, within its budget. */
#include "match/replication/replication.h"

#include "base/min_max.h"

#include <assert.h>
#include <string.h>

enum {
    ENDING_BYTES = 7, /* what follows the profiles */
    LEAST_RECORDS = 4,
    MOST_NEAR_PROFILES = 10,
};

#define TIMELINE_MEMORY_SECONDS 3.0f

typedef struct snapshot_writer {
    zeno_replication *replication;
    const zeno_world *world;
    zeno_player_id id;
    zeno_receiver *receiver;
    zeno_receiver_sets *sets;
    zeno_sent_snapshot sent;
    zeno_stream stream;
    size_t most_bytes;
    size_t entity_bytes;
    size_t record_bytes;
    uint8_t entities[ZENO_MOST_MESSAGE_BYTES];
    uint8_t records[(ZENO_MOST_CHOSEN + ZENO_MOST_REVEALED) * (ZENO_MOST_RECORD_BYTES + ZENO_COURSE_BYTES)];
} snapshot_writer;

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

static void fill_head(const snapshot_writer *writer, const zeno_announced_rules *announced, zeno_snapshot_head *head)
{
    const zeno_world *world = writer->world;
    const zeno_player *player = &world->players[writer->id];
    const zeno_receiver *receiver = writer->receiver;
    head->tick = world->tick;
    head->tick_in_full = !receiver->has_ack || world->tick - receiver->ack_tick > 1000;
    head->server_is_strained = writer->replication->interest.shedding.is_strained;
    head->timing = zeno_input_buffer_report(&writer->replication->inputs[writer->id].buffer);
    head->presses_received = (uint8_t)writer->replication->inputs[writer->id].buffer.next_press_number;
    head->own_record = zeno_record_of(writer->id, player);
    head->own_scale = player->scale;
    if (writer->replication->slots->by_id[writer->id].is_spectator) {
        /* Records are read relative to the receiver's own, so a spectator's says where they look from. */
        zeno_player camera = {0};
        camera.body.character.position =
            zeno_position_moved((zeno_position){0}, writer->replication->interest.entries[writer->id].position);
        head->own_record = zeno_record_of(writer->id, &camera);
        head->own_scale = world->scale;
    }
    head->body = player->body;
    head->body_hash = zeno_body_hash(&player->body);
    zeno_threats_take(&writer->replication->threats, world, writer->id, &head->threats);
    head->hidden.count = 0;
    if (writer->replication->hiding != NULL)
        head->hidden = *zeno_hiding_announcement(writer->replication->hiding);

    head->has_timeline = !receiver->has_ack || receiver->timeline_revision != world->timeline.revision;
    head->game_time = world->game_time;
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
 * older half, and the client gets its state outright. The largest rules may still find no room, and then they wait. */
static void write_head(snapshot_writer *writer, const zeno_announced_rules *rules)
{
    const zeno_journal *journal = &writer->replication->inputs[writer->id].journal;
    zeno_snapshot_head head;
    fill_head(writer, rules, &head);
    for (uint32_t count = journal->count;; count /= 2) {
        head.entry_count = count;
        head.journal_start = zeno_journal_copy(journal, count, head.entries);
        head.has_body = writer->receiver->needs_body || head.journal_start > writer->receiver->verified_tick;
        writer->stream.position_bits = 0;
        writer->stream.failed = false;
        zeno_code_snapshot_head(&writer->stream, &head, head.tick);
        if (!writer->stream.failed && zeno_stream_size(&writer->stream) + ENDING_BYTES <= ZENO_MOST_MESSAGE_BYTES)
            return;
        if (count == 0) {
            assert(head.has_rules);
            head.has_rules = false;
            writer->sent.rules_revision = writer->receiver->rules_revision;
        }
    }
}

static size_t bytes_used(const snapshot_writer *writer)
{
    return zeno_stream_size(&writer->stream) + ENDING_BYTES + writer->entity_bytes + writer->record_bytes;
}

static bool knows_profile(const snapshot_writer *writer, zeno_player_id id)
{
    zeno_player_set *confirmed = &writer->sets->known.players;
    if (zeno_bit_set_has(confirmed->words, id))
        return true;
    zeno_profile_stamp current = zeno_profiles_stamp(writer->replication, writer->id, id);
    zeno_profile_stamp known = writer->receiver->profiles[id];
    bool knows = known.identity == current.identity && known.version == current.version;
    zeno_bit_set_put(confirmed->words, id, knows);
    return knows;
}

/* Returns false if it does not fit, with `reserved` bytes to spare. */
static bool add_profile(snapshot_writer *writer, zeno_player_id id, size_t reserved)
{
    zeno_profile_stamp stamp = zeno_profiles_stamp(writer->replication, writer->id, id);
    zeno_profile_stamp known = writer->receiver->profiles[id];
    zeno_sent_snapshot *sent = &writer->sent;
    if (sent->profile_count == ZENO_MOST_PROFILES)
        return false;

    zeno_profile profile = {
        .id = id,
        .has_identity = known.identity != stamp.identity,
        .generation = stamp.identity,
        .standing = zeno_profiles_status(writer->replication, writer->id, id),
    };
    if (profile.has_identity)
        memcpy(profile.name, writer->replication->slots->by_id[id].name, sizeof profile.name);
    zeno_stream before = writer->stream;
    zeno_snapshot_write_profile(&writer->stream, &profile);
    if (writer->stream.failed || bytes_used(writer) + reserved > writer->most_bytes) {
        writer->stream = before;
        return false;
    }
    sent->profiles[sent->profile_count].id = id;
    sent->profiles[sent->profile_count++].stamp = stamp;
    return true;
}

/* A step may change a shown var of every player on every tick. Near players' records then go on without a profile,
 * which leaves some to the far players and to newcomers. A change of mount cannot wait, since it says where a record is
 * to be drawn. */
static bool may_skip_profile(const snapshot_writer *writer, zeno_player_id id)
{
    const zeno_encoded_player *player = &writer->replication->players[id];
    zeno_profile_stamp known = writer->receiver->profiles[id];
    return writer->sent.profile_count >= MOST_NEAR_PROFILES && known.identity == player->identity &&
           (uint16_t)(player->changes - known.version) <= (uint16_t)(player->changes - player->mount_version);
}

static bool add_player(snapshot_writer *writer, zeno_player_id id, bool is_near, size_t record_size)
{
    if (bytes_used(writer) + record_size > writer->most_bytes ||
        !(knows_profile(writer, id) || (is_near && may_skip_profile(writer, id)) ||
          add_profile(writer, id, record_size)))
        return false;
    memcpy(writer->records + writer->record_bytes, writer->replication->players[id].record, ZENO_MOST_RECORD_BYTES);
    writer->record_bytes += record_size;
    return true;
}

/* Entities get what the players in view would leave unused, and at least half of the room. */
static size_t entity_allowance(const snapshot_writer *writer)
{
    const zeno_view *view = &writer->sets->view;
    size_t room = writer->most_bytes - ZENO_MIN(writer->most_bytes, bytes_used(writer));
    size_t for_players =
        (view->in_view_count + view->crowd_size + LEAST_RECORDS) * zeno_record_size(writer->replication->position_bits);
    return room - ZENO_MIN(for_players, room / 2);
}

static void add_entities(snapshot_writer *writer, int64_t number)
{
    zeno_replication *replication = writer->replication;
    const zeno_world *world = writer->world;
    zeno_receiver *receiver = writer->receiver;
    zeno_entity_sender sender = {
        .grid = replication->entities,
        .world = world,
        .view = (void *)(replication->entity_views + writer->id * replication->entity_view_bytes),
        .sent_capacity = replication->sent_capacity,
        .view_distance = replication->settings->view_distance,
        .players = replication->hiding != NULL ? &writer->sets->view : NULL,
    };
    if (!receiver->has_entity_view)
        memset(sender.view, 0, replication->entity_view_bytes);
    receiver->has_entity_view = true;

    const zeno_player *player = &world->players[writer->id];
    zeno_entity_view_update(&sender, replication->interest.entries[writer->id].position,
                            player->present ? zeno_vector_length(player->body.character.velocity) : 0.0f);
    if (receiver->has_ack)
        zeno_entity_view_acknowledge(&sender, receiver->ack_tick,
                                     zeno_snapshot_number(receiver->ack_tick, writer->id,
                                                          replication->settings->snapshot_rate,
                                                          world->rules.tick_rate));
    size_t allowance = entity_allowance(writer);
    writer->entity_bytes =
        zeno_entity_view_write(&sender, number, allowance, writer->entities,
                               ZENO_MOST_MESSAGE_BYTES - ZENO_MIN(bytes_used(writer), ZENO_MOST_MESSAGE_BYTES));
    /* A record that is larger than the allowance is not paid for by the players. */
    if (writer->entity_bytes > allowance)
        writer->most_bytes = ZENO_MIN(writer->most_bytes + writer->entity_bytes - allowance, ZENO_MOST_MESSAGE_BYTES);
}

static bool is_revealed(const zeno_view *view, zeno_player_id id)
{
    for (uint32_t i = 0; i < view->revealed_count; i++)
        if (view->revealed[i] == id)
            return true;
    return false;
}

/* Returns how many were added. If not all of the near players' profiles fit, they take turns to be first. */
static uint32_t add_near(snapshot_writer *writer, const zeno_choice *choice, size_t record_size)
{
    zeno_view *view = &writer->sets->view;
    uint32_t first =
        choice->near_count < MOST_NEAR_PROFILES ? 0 : view->near_turn++ * MOST_NEAR_PROFILES % choice->near_count;
    uint32_t added = 0;
    for (uint32_t i = first; i < first + choice->near_count; i++) {
        zeno_player_id id = choice->ids[i < choice->near_count ? i : i - choice->near_count];
        added += !is_revealed(view, id) && add_player(writer, id, true, record_size);
    }
    return added;
}

/* Returns how many were added. Those who do not fit stay due. */
static uint32_t add_followed(snapshot_writer *writer, const zeno_choice *choice, size_t record_size)
{
    zeno_view *view = &writer->sets->view;
    uint32_t added = 0;
    for (uint32_t i = choice->near_count; i < choice->near_count + choice->followed_count; i++) {
        zeno_player_id id = choice->ids[i];
        if (is_revealed(view, id))
            continue;
        if (!add_player(writer, id, false, record_size + ZENO_COURSE_BYTES)) {
            view->next_turn = view->is_crowded ? view->next_turn : id;
            break;
        }
        memcpy(writer->records + writer->record_bytes - ZENO_COURSE_BYTES,
               &writer->replication->interest.courses.packed[id], ZENO_COURSE_BYTES);
        zeno_following_note_sent(&view->following, id);
        added++;
    }
    return added;
}

static void add_turns(snapshot_writer *writer, const zeno_choice *choice, size_t record_size)
{
    zeno_view *view = &writer->sets->view;
    for (uint32_t i = choice->near_count + choice->followed_count; i < choice->count; i++) {
        if (!is_revealed(view, choice->ids[i]) && !add_player(writer, choice->ids[i], false, record_size)) {
            view->next_turn = choice->ids[i]; /* They and those after them keep their turns. */
            return;
        }
    }
}

static zeno_record_groups add_players(snapshot_writer *writer)
{
    zeno_interest *interest = &writer->replication->interest;
    zeno_view *view = &writer->sets->view;
    size_t record_size = interest->record_bytes;
    zeno_record_groups groups = {0};
    for (uint32_t i = 0; i < view->revealed_count; i++)
        groups.near_count += add_player(writer, view->revealed[i], true, record_size);

    zeno_following_begin(&view->following, &interest->courses, writer->world->tick, interest->id_limit,
                         writer->receiver->ack_tick, writer->receiver->acked_ticks);
    size_t room_bytes = writer->most_bytes - ZENO_MIN(writer->most_bytes, bytes_used(writer));
    zeno_choice choice;
    zeno_interest_choose(interest, view, writer->id, (uint32_t)room_bytes, &choice);
    for (uint32_t i = 0; i < choice.count; i++)
        if (!zeno_bit_set_has(writer->sets->known.players.words, choice.ids[i]))
            __builtin_prefetch(&writer->receiver->profiles[choice.ids[i]]);
    groups.near_count += add_near(writer, &choice, record_size);
    groups.followed_count = add_followed(writer, &choice, record_size);
    add_turns(writer, &choice, record_size);
    groups.turn_period = choice.turn_period;
    groups.is_crowd = view->is_crowded;
    return groups;
}

/* Events that go on the same tick are paid for from the same budget. */
static size_t most_bytes_after(const zeno_replication *replication, size_t head_bytes, size_t event_bytes)
{
    size_t spent = ZENO_MESSAGE_OVERHEAD_BYTES + event_bytes;
    size_t most = replication->settings->snapshot_bytes > spent ? replication->settings->snapshot_bytes - spent : 0;
    size_t least = head_bytes + ENDING_BYTES + LEAST_RECORDS * zeno_record_size(replication->position_bits);
    return ZENO_MIN(event_bytes > 0 ? ZENO_MAX(most, least) : most, ZENO_MOST_MESSAGE_BYTES);
}

void zeno_snapshot_send(zeno_replication *replication, const zeno_world *world, const zeno_announced_rules *rules,
                        zeno_player_id id, int64_t number, size_t event_bytes)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    snapshot_writer writer; /* It is too large to zero for every snapshot. */
    writer.replication = replication;
    writer.id = id;
    writer.world = world;
    writer.receiver = &replication->receivers[id];
    writer.sets = &replication->receiver_sets[id];
    writer.stream = zeno_stream_writer(bytes, sizeof bytes);
    writer.entity_bytes = writer.record_bytes = 0;
    writer.sent.tick = world->tick;
    writer.sent.timeline_revision = world->timeline.revision;
    writer.sent.rules_revision = rules->revision;
    writer.sent.profile_count = 0;

    zeno_profile_changes_invalidate(&replication->profile_changes, replication->slots->limit, &writer.sets->known);

    write_head(&writer, rules);
    writer.most_bytes = most_bytes_after(replication, zeno_stream_size(&writer.stream), event_bytes);
    if (!knows_profile(&writer, id))
        add_profile(&writer, id, 0);
    if (replication->entities->revision != 0)
        add_entities(&writer, number);
    zeno_record_groups groups = add_players(&writer);
    zeno_snapshot_end_profiles(&writer.stream, groups, (uint32_t)writer.entity_bytes);
    zeno_receiver_note_sent(writer.receiver, &writer.sent, number);

    size_t size = zeno_stream_size(&writer.stream);
    memcpy(bytes + size, writer.entities, writer.entity_bytes);
    size += writer.entity_bytes;
    memcpy(bytes + size, writer.records, writer.record_bytes);
    replication->slots->counters.snapshots_sent +=
        zeno_transport_send(replication->transport, replication->slots->by_id[id].peer, ZENO_CHANNEL_UNRELIABLE, bytes,
                            size + writer.record_bytes);
}
