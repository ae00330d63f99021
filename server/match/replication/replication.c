#include "match/replication/replication.h"

#include "base/min_max.h"
#include "base/prefetch.h"

#include <string.h>

/* Of the view distance. No receiver looks far enough to meet a cell twice. */
#define ENTITY_CELL_FACTOR 0.7f
#define LEAST_ENTITY_CELL_SIZE 16.0f

/* So threats take about a third of a snapshot at most. */
#define BUDGET_BYTES_PER_THREAT 200

void zeno_replication_open(zeno_replication *replication, const zeno_inputs *inputs, zeno_transport *transport,
                           uint32_t arrow_capacity, zeno_tables *tables)
{
    const zeno_settings *settings = replication->settings = inputs->settings;
    replication->transport = transport;
    replication->slots = inputs->slots;
    replication->inputs = inputs->by_id;
    uint32_t players = settings->max_players;
    replication->position_bits = zeno_position_bits_for(settings->view_distance * ZENO_LEAVE_FACTOR);
    replication->interest.view_distance = settings->view_distance;
    replication->interest.snapshot_rate = settings->snapshot_rate;
    replication->interest.snapshot_bytes = settings->snapshot_bytes;
    replication->interest.record_bytes = (uint32_t)zeno_record_size(replication->position_bits);
    replication->sent_capacity = settings->snapshot_rate * 3 / 2 + 4;
    size_t bytes = replication->sent_capacity * sizeof(zeno_sent_snapshot) +
                   zeno_bit_set_words(arrow_capacity) * sizeof(uint64_t) + players * sizeof(zeno_profile_stamp);
    replication->table_bytes = (bytes + 7) / 8 * 8;

    replication->receivers = zeno_tables_take(tables, players, sizeof *replication->receivers);
    replication->receiver_sets = zeno_tables_take(tables, players, sizeof *replication->receiver_sets);
    replication->receiver_tables = zeno_tables_take(tables, players, replication->table_bytes);
    replication->players = zeno_tables_take(tables, players, sizeof *replication->players);
    replication->arrow_positions = zeno_tables_take(tables, arrow_capacity, sizeof *replication->arrow_positions);
    replication->threats.most_threats =
        ZENO_MAX(1, ZENO_MIN(settings->snapshot_bytes / BUDGET_BYTES_PER_THREAT, ZENO_MOST_THREATS));
    replication->threats.players = zeno_tables_take(tables, players, sizeof *replication->threats.players);
    zeno_event_log_open(&replication->events, players, arrow_capacity, tables);
    replication->actions.player_capacity = players;
    replication->actions.items = zeno_tables_take(tables, players, ZENO_ACTION_LOG_TICKS * sizeof(zeno_logged_actions));
    replication->own_texts = zeno_tables_take(tables, players, sizeof *replication->own_texts);
    replication->entity_view_bytes = sizeof(zeno_entity_view) + replication->sent_capacity * sizeof(zeno_sent_entities);
    replication->entity_views = zeno_tables_take(tables, players, replication->entity_view_bytes);
    replication->hiding = zeno_hiding_open(inputs, tables);
    replication->entities = zeno_tables_take(tables, 1, sizeof *replication->entities);
    if (replication->entities != NULL)
        replication->entities->cell_size = fmaxf(ENTITY_CELL_FACTOR * settings->view_distance, LEAST_ENTITY_CELL_SIZE);
}

void zeno_replication_end_world(zeno_replication *replication)
{
    zeno_entity_grid_clear(replication->entities);
    if (replication->hiding != NULL)
        zeno_hiding_end_world(replication->hiding);
    zeno_texts_set_status(replication, ZENO_NO_PLAYER, "");
    for (zeno_player_id id = 0; id < replication->slots->limit; id++)
        zeno_texts_set_status(replication, id, "");
}

void zeno_replication_start(zeno_replication *replication, zeno_player_id id, uint32_t rules_revision)
{
    zeno_receiver *receiver = &replication->receivers[id];
    *receiver = (zeno_receiver){
        .needs_body = true,
        .needs_cooldowns = true,
        .rules_revision = rules_revision,
        .last_event = replication->events.count,
        .sent_capacity = replication->sent_capacity,
        .sent = memset(replication->receiver_tables + id * replication->table_bytes, 0, replication->table_bytes),
    };
    receiver->arrows = (void *)(receiver->sent + receiver->sent_capacity);
    receiver->profiles = (void *)(receiver->arrows + zeno_bit_set_words(replication->events.arrow_capacity));
    replication->receiver_sets[id] = (zeno_receiver_sets){0};
    if (replication->hiding != NULL)
        zeno_hiding_start(replication->hiding, id);
}

void zeno_replication_announce(zeno_replication *replication, const zeno_world *world, zeno_event_type type,
                               zeno_player_id id)
{
    uint16_t *identity = &replication->players[id].identity;
    if (type == ZENO_EVENT_JOIN) {
        *identity = *identity == UINT16_MAX ? 1 : *identity + 1;
        zeno_profile_changes_note(&replication->profile_changes, id);
    }
    zeno_logged_event item = {
        .origin = zeno_position_offset((zeno_position){0}, world->players[id].body.character.position),
        .event = {.type = type, .tick = world->tick, .player = id, .other = ZENO_NO_PLAYER, .generation = *identity},
    };
    memcpy(item.event.name, replication->slots->by_id[id].name, sizeof item.event.name);
    zeno_event_log_add(&replication->events, item);
}

static void encode_players(zeno_replication *replication, const zeno_world *world)
{
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        const zeno_player *player = &world->players[id];
        zeno_encoded_player *encoded = &replication->players[id];
        zeno_record record = zeno_record_of(id, player);
        zeno_record_write(&record, replication->position_bits, encoded->record);
        zeno_profiles_update(replication, world, id);
    }
}

/* Returns false if the client's queue overflowed. A spectator is in the interest's table only while they are served, so
 * that nobody else finds them. */
static bool serve(zeno_replication *replication, const zeno_world *world, const zeno_announced_rules *rules,
                  zeno_player_id id, int64_t number)
{
    zeno_slot *slot = &replication->slots->by_id[id];
    zeno_grid_entry *entries = replication->interest.entries;
    zeno_grid_entry before = entries[id];
    if (slot->is_spectator) {
        if (zeno_world_player(world, slot->viewpoint.followed) != NULL)
            slot->viewpoint.position = entries[slot->viewpoint.followed].position;
        entries[id].position = slot->viewpoint.position;
    }
    if (replication->hiding != NULL)
        zeno_hiding_prepare(replication->hiding, id, replication->receivers[id].ack_tick,
                            &replication->receiver_sets[id].view);
    size_t event_bytes = 0;
    bool fits = zeno_events_send(replication, world, id, number, &event_bytes);
    if (fits)
        zeno_snapshot_send(replication, world, rules, id, number, event_bytes);
    entries[id] = before;
    return fits;
}

/* Returns the first client from this id on who is due a snapshot, or the slot limit. */
static zeno_player_id next_due(const zeno_replication *replication, const zeno_world *world, uint32_t id,
                               int64_t *number)
{
    uint32_t rate = replication->settings->snapshot_rate;
    uint32_t stride = replication->interest.shedding.skipped_snapshots + 1;
    for (; id < replication->slots->limit; id++) {
        *number = zeno_snapshot_number(world->tick, (zeno_player_id)id, rate, world->rules.tick_rate);
        if (*number != zeno_snapshot_number(world->tick - 1, (zeno_player_id)id, rate, world->rules.tick_rate) &&
            replication->slots->by_id[id].is_served && (stride == 1 || *number % stride == 0))
            break;
    }
    return (zeno_player_id)id;
}

static void prefetch_receiver(const zeno_replication *replication, const zeno_world *world, zeno_player_id id)
{
    const zeno_receiver_sets *sets = &replication->receiver_sets[id];
    zeno_prefetch(&sets->view, offsetof(zeno_view, in_view) + replication->slots->limit / 8);
    zeno_prefetch(&sets->view.following, offsetof(zeno_following, up_to_date) + replication->slots->limit / 8);
    zeno_prefetch(&sets->known, offsetof(zeno_known_profiles, players) + replication->slots->limit / 8);
    zeno_prefetch(&replication->receivers[id], sizeof *replication->receivers);
    zeno_prefetch(&replication->inputs[id], sizeof *replication->inputs);
    zeno_prefetch(&world->players[id].body, sizeof(zeno_body));
    if (world->flying_count > 0)
        zeno_prefetch(replication->receivers[id].arrows, world->arrow_capacity / 8);
}

static void find_threats(zeno_replication *replication, const zeno_world *world, const zeno_mode_runner *runner)
{
    int64_t number = 0;
    for (zeno_player_id id = next_due(replication, world, 0, &number); id < replication->slots->limit;
         id = next_due(replication, world, id + 1U, &number))
        if (replication->slots->by_id[id].predicts && replication->receivers[id].has_ack)
            zeno_threats_watch(&replication->threats, world, id, replication->receivers[id].ack_tick);
    zeno_threats_search(&replication->threats, &replication->interest, runner);
}

uint32_t zeno_replication_send(zeno_replication *replication, const zeno_world *world, const zeno_mode_runner *runner,
                               const zeno_announced_rules *rules, zeno_peer overflowed[ZENO_MOST_PLAYER_IDS])
{
    const zeno_slots *slots = replication->slots;
    zeno_event_log_add_tick(&replication->events, world, slots);
    if (world->step != NULL)
        zeno_action_log_add_tick(&replication->actions, world);
    if (slots->counters.players == replication->settings->bots)
        return 0;
    encode_players(replication, world);
    for (uint32_t i = 0; i < world->flying_count; i++)
        replication->arrow_positions[i] =
            zeno_position_offset((zeno_position){0}, world->arrows[world->flying[i]].position);
    zeno_interest_update(&replication->interest, world);
    zeno_entity_grid_update(replication->entities, world);
    if (replication->hiding != NULL)
        zeno_hiding_update(replication->hiding, &replication->interest);
    if (world->flying_count > 0 && zeno_mode_runner_declares_hits(runner))
        find_threats(replication, world, runner);

    uint32_t overflow_count = 0;
    int64_t next_number = 0;
    for (zeno_player_id next = next_due(replication, world, 0, &next_number); next < slots->limit;) {
        zeno_player_id id = next;
        int64_t number = next_number;
        next = next_due(replication, world, id + 1U, &next_number);
        if (next < slots->limit)
            prefetch_receiver(replication, world, next);
        if (!serve(replication, world, rules, id, number))
            overflowed[overflow_count++] = slots->by_id[id].peer;
    }
    zeno_profile_changes_end_round(&replication->profile_changes);
    return overflow_count;
}
