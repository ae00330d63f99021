/* A client, and a broken server that may send it anything: welcomes, maps, snapshots, events and the rest. Whatever
 * comes, all that the client gives a game to draw is finite and all its text is plain. The first byte sets options. */
#include "fuzz/fixture.h"
#include "fuzz/puppet.h"
#include "rules/rule_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SPECTATES = 1,
    SKIPS_PREDICTION = 2,
    LACKS_STEP = 4,
    MOST_LOOKED_AT = 16,
};

static void require_finite(zeno_xyz point)
{
    FUZZ_REQUIRE(isfinite(point.x) && isfinite(point.y) && isfinite(point.z));
}

static void look_at_player(const zeno_client *client, const zeno_client_player *player)
{
    zeno_client_player_details details = {.size = sizeof details};
    if (zeno_client_get_details(client, player->id, &details))
        FUZZ_REQUIRE(isfinite(details.height) && details.radius > 0.0f && details.height >= 2.0f * details.radius);
    require_finite(player->position);
    require_finite(player->velocity);
    fuzz_require_plain(player->name);
}

static void look_at_world(const zeno_client *client)
{
    zeno_client_self self;
    if (zeno_client_get_self(client, &self))
        look_at_player(client, &self.player);
    zeno_client_player others[MOST_LOOKED_AT];
    size_t count = zeno_client_get_others(client, others, MOST_LOOKED_AT);
    for (size_t i = 0; i < count && i < MOST_LOOKED_AT; i++)
        look_at_player(client, &others[i]);
    zeno_client_arrow *arrows = calloc(MOST_LOOKED_AT, sizeof *arrows);
    FUZZ_REQUIRE(arrows != NULL);
    count = zeno_client_get_arrows(client, arrows, MOST_LOOKED_AT);
    for (size_t i = 0; i < count && i < MOST_LOOKED_AT; i++)
        require_finite(arrows[i].position);
    free(arrows);

    zeno_client_effect effects[MOST_LOOKED_AT];
    zeno_client_ability ability;
    zeno_client_footing footing;
    zeno_client_get_effects(client, effects, MOST_LOOKED_AT);
    zeno_client_get_footing(client, &footing);
    if (zeno_client_get_arrow_kind(client, 0, &ability))
        fuzz_require_plain(ability.name);
    if (zeno_client_get_skill(client, 0, &ability))
        fuzz_require_plain(ability.name);
}

static void look_at_game(zeno_client *client)
{
    zeno_entity entities[MOST_LOOKED_AT] = {{.size = sizeof *entities}};
    size_t count = zeno_client_get_entities(client, entities, MOST_LOOKED_AT);
    for (const zeno_entity *entity = entities; entity < entities + count && entity < entities + MOST_LOOKED_AT;
         entity++) {
        require_finite((zeno_xyz){entity->position.x, entity->position.y, entity->position.z});
        require_finite((zeno_xyz){entity->extent.x, entity->vector.x, entity->yaw_degrees});
        fuzz_require_plain(entity->name);
        fuzz_require_plain(entity->label);
        zeno_client_marker marker = {.size = sizeof marker};
        if (zeno_client_get_marker(client, entity->marker, &marker))
            fuzz_require_plain(marker.name);
    }
    for (zeno_game_event event = {.size = sizeof event}; zeno_client_next_game_event(client, &event);) {
        require_finite(event.position);
        require_finite(event.direction);
        FUZZ_REQUIRE(event.action < ZENO_STEP_ACTIONS);
        fuzz_require_plain(event.name);
        fuzz_require_plain(event.text);
    }
    fuzz_require_plain(zeno_client_get_match_text(client));
    fuzz_require_plain(zeno_client_get_own_text(client));
}

static void read_news(zeno_client *client)
{
    for (zeno_client_event event; zeno_client_next_event(client, &event);) {
        require_finite(event.position);
        fuzz_require_plain(event.name);
        fuzz_require_plain(event.other_name);
    }
    for (zeno_client_message message; zeno_client_next_message(client, &message);)
        FUZZ_REQUIRE(message.size <= sizeof message.bytes);
    zeno_client_scores scores;
    zeno_client_get_scores(client, &scores);
    zeno_client_get_statistics(client);
    zeno_client_status status = zeno_client_get_status(client);
    fuzz_require_plain(status.reason);
    fuzz_require_plain(status.server_name);
}

static void play_frame(zeno_client *client, zeno_nanoseconds now, uint32_t turn)
{
    fuzz_fixture_act(client, turn);
    zeno_client_update_at(client, now);
    look_at_world(client);
    look_at_game(client);
    read_news(client);
}

static bool run(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return false;
    zeno_client_options options = zeno_client_default_options();
    options.spectate = bytes[0] & SPECTATES;
    options.predict = !(bytes[0] & SKIPS_PREDICTION);
    zeno_transport *server = puppet_create(1, false, NULL);
    zeno_nanoseconds now = FUZZ_START_TIME;
    zeno_client *client = zeno_client_create(&options, bytes[0] & LACKS_STEP ? NULL : &FUZZ_STEP, server, now);
    FUZZ_REQUIRE(client != NULL);

    uint32_t turn = 0;
    fuzz_script_reader reader = {.rest = bytes + 1, .size = size - 1};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_MESSAGE_BYTES, &step);) {
        for (uint32_t i = 0; i < step.ticks && turn < FUZZ_MOST_TICKS; i++)
            play_frame(client, now += FUZZ_TICK, ++turn);
        if (step.action < FUZZ_ACTION_HANG_UP)
            puppet_say(server, 0, (zeno_channel)step.action, step.bytes, step.size);
        else if (step.action == FUZZ_ACTION_HANG_UP)
            puppet_hang_up(server, 0, (zeno_link_end)step.actor);
        else if (step.action == FUZZ_ACTION_LONG_WAIT)
            now += 3 * ZENO_SECOND;
    }
    play_frame(client, now + FUZZ_TICK, turn + 1);
    bool got_in = zeno_client_get_status(client).state == ZENO_CLIENT_PLAYING;
    zeno_client_free(client);
    return got_in;
}

static void add_every_notice(fuzz_script *script, zeno_tick tick)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_events_start(&stream, tick);
    for (zeno_event_type type = 0; type < ZENO_EVENT_TYPE_COUNT; type++) {
        if (!zeno_event_is_sent(type))
            continue;
        zeno_wire_event event = {type,
                                 tick,
                                 .other = 9,
                                 .generation = 1,
                                 .arrow = 77,
                                 .position = {1, 2, 3},
                                 .curve_start = {3, 2, 1},
                                 .flight_time = 9 * ZENO_FULL_SPEED,
                                 .name = "a"};
        zeno_code_flag(&stream, true);
        zeno_code_event(&stream, &event, tick);
    }
    zeno_code_flag(&stream, false);
    fuzz_script_add(script, (fuzz_step){ZENO_CHANNEL_RELIABLE, 0, 1, bytes, zeno_stream_size(&stream)});
}

static void add_mode_messages(fuzz_script *script)
{
    static const zeno_play_message messages[] = {
        {ZENO_MESSAGE_GAME, .game = {2, "hi"}},
        {ZENO_MESSAGE_MATCH_FIELDS, .match_fields = {1, -2}},
        {ZENO_MESSAGE_CHAT, .chat = {FUZZ_START_TICK, 1, "a", "b"}},
        {ZENO_MESSAGE_STATUS, .status = {true, "c"}},
        {ZENO_MESSAGE_COOLDOWNS, .cooldowns = {FUZZ_START_TICK, {90 * ZENO_FULL_SPEED}, {90}}}};
    for (size_t i = 0; i < sizeof messages / sizeof messages[0]; i++) {
        uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
        size_t size = zeno_play_message_write(&messages[i], bytes, sizeof bytes);
        fuzz_script_add(script, (fuzz_step){ZENO_CHANNEL_RELIABLE, 0, 0, bytes, size});
    }
}

static size_t write_fullest_entities(uint8_t *bytes, size_t capacity, zeno_tick tick)
{
    const zeno_vector ones = {1, 1, 1};
    zeno_entity_state state = {1 << 16 | 9,
                               1,
                               ZENO_SHAPE_BOX,
                               .seen_by_all = true,
                               .carrier = 1,
                               .position = ones,
                               .extent = ones,
                               .vector = ones,
                               .fields = {1, 1, 1, 1},
                               .name = "a",
                               .label = "b"};
    zeno_entity_record record = {.place = {ones, 1}, .slot = {true, tick, tick + 3, .state = state, .next = state}};
    record.slot.next.carrier = ZENO_NO_PLAYER;
    record.slot.next.predicted = true;
    zeno_stream stream = zeno_stream_writer(bytes, capacity);
    const zeno_entity_form forms[] = {ZENO_ENTITY_WHOLE, ZENO_ENTITY_GONE, ZENO_ENTITY_WHOLE, ZENO_ENTITY_MOVED};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++, record.slot.since++) {
        record.form = forms[i];
        zeno_code_entity_record(&stream, &record);
    }
    FUZZ_REQUIRE(!stream.failed);
    return zeno_stream_size(&stream);
}

/* Both lie over the origin, where the snapshot puts the player. */
static size_t write_mover_and_bubble(uint8_t *bytes, size_t capacity, zeno_tick tick)
{
    zeno_entity_state mover = {1 << 16 | 10,      .shape = ZENO_SHAPE_BOX,   .predicted = true,
                               .solid = true,     .carrier = ZENO_NO_PLAYER, .extent = {4, 1, 4},
                               .open_to_teams = 4};
    mover.path = (zeno_own_path){
        1,
        2,
        true,
        {{.position = {1, -0.4f, 1}}, {.seconds = 2, .position = {2, -0.2f, 2}, .yaw_degrees = 90, .ease = true}}};
    zeno_entity_state bubble = {1 << 16 | 11,   .shape = ZENO_SHAPE_SPHERE, .predicted = true,
                                .bubble = true, .carrier = ZENO_NO_PLAYER,  .extent = {9, 9, 9}};
    bubble.effect =
        (zeno_time_effect){.start = tick + 8, .end = tick + 20, .scale = 1000, .caster = 1, .caster_exempt = true};
    zeno_stream stream = zeno_stream_writer(bytes, capacity);
    for (int i = 0; i < 2; i++)
        zeno_code_entity_record(&stream, &(zeno_entity_record){.form = ZENO_ENTITY_WHOLE,
                                                               .place = {{1, 0, 1}, 1},
                                                               .slot = {true, tick, .state = i == 0 ? mover : bubble}});
    FUZZ_REQUIRE(!stream.failed);
    return zeno_stream_size(&stream);
}

/* A rewound arrow that ends near the origin, and a homing one that is off its curve and about to hit. */
static zeno_threats fullest_threats(void)
{
    zeno_arrow arrow = {.id = 5,
                        .kind = 1,
                        .owner = 9,
                        .target = ZENO_NO_PLAYER,
                        .arc = 0.1f,
                        .rewind = 700,
                        .curve = zeno_arrow_curve_make((zeno_position){4, 2, 4}, (zeno_position){0.5, 1.5, 0.5}, 0.1f),
                        .flown = ZENO_FULL_SPEED,
                        .flight_time = 3 * ZENO_FULL_SPEED};
    arrow.position = zeno_arrow_curve_point(&arrow.curve, 1.0 / 3.0);
    zeno_threats threats = {2, {arrow, arrow}};
    threats.arrows[1].id++;
    threats.arrows[1].target = 0;
    threats.arrows[1].rewind = 0;
    threats.arrows[1].was_slowed = true;
    threats.arrows[1].position.y += 0.1;
    return threats;
}

static void add_snapshot(fuzz_script *script, zeno_snapshot_head *head,
                         size_t (*write_entities)(uint8_t *bytes, size_t capacity, zeno_tick tick))
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_snapshot_head(&stream, head, 0);
    zeno_snapshot_write_profile(
        &stream, &(zeno_profile){.id = 1, .standing = {1, 1, 1, {1, 1, 1, 1}, {1, 3, 1 << 16, {1, 1, 1, 1}}}});
    uint8_t entities[ZENO_MOST_MESSAGE_BYTES];
    size_t entity_bytes = write_entities(entities, sizeof entities, head->tick);
    zeno_snapshot_end_profiles(&stream, (zeno_record_groups){0}, (uint32_t)entity_bytes);
    stream.position_bits = zeno_stream_size(&stream) * 8;
    zeno_code_bytes(&stream, entities, entity_bytes);
    FUZZ_REQUIRE(!stream.failed);
    fuzz_script_add(script, (fuzz_step){ZENO_CHANNEL_UNRELIABLE, 0, 1, bytes, zeno_stream_size(&stream)});
    fuzz_script_add(script, (fuzz_step){.action = FUZZ_ACTION_HOST, .ticks = FUZZ_MOST_STEP_TICKS});
}

static void add_threatening_snapshot(fuzz_script *script, zeno_tick tick)
{
    static zeno_snapshot_head head;
    head =
        (zeno_snapshot_head){.tick = tick,
                             .tick_in_full = true,
                             .has_body = true,
                             .journal_start = tick - 20,
                             .body = {.character = {.position = {0.5, 0.5, 0.5}, .mount = 1 << 16 | 10}, .alive = true},
                             .own_scale = ZENO_FULL_SPEED,
                             .threats = fullest_threats()};
    head.entries[head.entry_count++] =
        (zeno_journal_entry){tick - 1, ZENO_JOURNAL_SOLIDS, 1, .solids = {.hash = 1, .scale = 1000, .time = 1}};
    head.has_timeline = true; /* which ends any freeze */
    head.timeline = (zeno_timeline){.earlier_base = ZENO_FULL_SPEED, .base = ZENO_FULL_SPEED};
    add_snapshot(script, &head, write_mover_and_bubble);
}

/* A field that is zero takes one bit, and then mutations cannot reach its value. Here none is. */
static void add_fullest_snapshot(fuzz_script *script, zeno_tick tick)
{
    static zeno_snapshot_head head;
    head = (zeno_snapshot_head){.tick = tick, .tick_in_full = true, .has_body = true, .journal_start = tick - 20};
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        uint64_t half = field->type == ZENO_FIELD_FLOAT ? 0x3F000000 : 0x3FE0000000000000;
        zeno_field_set(field, &head.body,
                       field->type == ZENO_FIELD_FLOAT || field->type == ZENO_FIELD_DOUBLE ? half : 1);
    }
    for (zeno_command_type type = 0; zeno_command_changes_body(type); type++)
        head.entries[head.entry_count++] = (zeno_journal_entry){
            .tick = tick, .type = ZENO_JOURNAL_COMMAND, .command = {type, .amount = 0.5f, .vector = {1, 1, 1}}};
    head.entries[head.entry_count++] = (zeno_journal_entry){tick, ZENO_JOURNAL_PRESSED, .pressed = 0x8001};
    head.entries[head.entry_count++] = (zeno_journal_entry){tick, ZENO_JOURNAL_STAND_IN, 1, .input = {{1, 1}, 1, 1, 1}};
    head.entries[head.entry_count++] =
        (zeno_journal_entry){tick, ZENO_JOURNAL_TOUCH, 1, .touch = {1 << 16, 1, {1, 1, 1}, {1, 1, 1}, {1, 1, 1, 1}}};
    head.has_timeline = true;
    head.timeline = (zeno_timeline){.earlier_base = ZENO_FULL_SPEED, .base = ZENO_FULL_SPEED / 2, .effect_count = 1};
    head.timeline.effects[0] = (zeno_time_effect){.start = tick + 2, .end = tick + 5, .scale = 1000};
    head.has_rules = true;
    head.rules_revision = 7;
    head.rules_start = tick;
    head.rules = zeno_settings_default().rules;
    head.rules.tick_rate = ZENO_SECOND / FUZZ_TICK;
    const zeno_option_table *movement = &ZENO_RULE_SECTIONS[0];
    for (const zeno_option *row = movement->rows; row < movement->rows + movement->count; row++) {
        float lower = nextafterf(zeno_option_get(row, &head.rules), 0.0f);
        if (zeno_option_allows(row, lower))
            zeno_option_set(row, &head.rules, lower);
    }

    add_snapshot(script, &head, write_fullest_entities);
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static fuzz_script from_client;
    static fuzz_script from_server;
    static uint8_t seed[1 + FUZZ_MOST_SCRIPT_BYTES];
    for (fuzz_role role = 0; role < FUZZ_ROLE_COUNT; role++) {
        fuzz_fixture_record(role, &from_client, &from_server);
        seed[0] = role == FUZZ_ROLE_SPECTATOR ? SPECTATES | LACKS_STEP : 0;
        memcpy(seed + 1, from_server.bytes, from_server.size);
        sink(seed, 1 + from_server.size);
    }
    seed[0] = SKIPS_PREDICTION;
    sink(seed, 1 + from_server.size);

    fuzz_fixture_record(FUZZ_ROLE_FIGHTER, &from_client, &from_server);
    add_mode_messages(&from_server);
    add_every_notice(&from_server, FUZZ_START_TICK + FUZZ_RECORDED_TICKS);
    add_threatening_snapshot(&from_server, FUZZ_START_TICK + FUZZ_RECORDED_TICKS + 2);
    add_fullest_snapshot(&from_server, FUZZ_START_TICK + FUZZ_RECORDED_TICKS + 2 + FUZZ_MOST_STEP_TICKS);
    FUZZ_REQUIRE(from_server.size + ZENO_MOST_MESSAGE_BYTES < sizeof from_server.bytes); /* Nothing was left out. */
    seed[0] = 0;
    memcpy(seed + 1, from_server.bytes, from_server.size);
    sink(seed, 1 + from_server.size);
}

const fuzz_target FUZZ_SNAPSHOT = {run, make_seeds};
