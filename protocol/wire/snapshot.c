#include "wire/snapshot.h"

#include <string.h>

enum {
    ENTITY_SIZE_BITS = 11
};

uint64_t zeno_body_hash(const zeno_body *body)
{
    uint64_t hash = 0;
    size_t count = zeno_body_field_count();
    for (size_t i = 0; i < count; i++)
        hash = zeno_hash_mix(hash, zeno_field_get(zeno_body_field(i), body));
    return hash;
}

static uint64_t code_field(zeno_stream *stream, zeno_field_type type, uint64_t bits)
{
    if (!zeno_code_flag(stream, bits != 0))
        return 0;
    switch (type) {
    case ZENO_FIELD_BOOL:
        return 1;
    case ZENO_FIELD_UINT32:
    case ZENO_FIELD_INT32:
        return zeno_code_number(stream, bits, UINT32_MAX);
    case ZENO_FIELD_INT64:
        return zeno_code_number(stream, bits, UINT64_MAX);
    case ZENO_FIELD_FLOAT:
        return zeno_code_bits(stream, (uint32_t)bits, 32);
    case ZENO_FIELD_DOUBLE:
        return zeno_code_word(stream, bits);
    }
    return 0;
}

void zeno_code_body(zeno_stream *stream, zeno_body *body)
{
    bool reading = zeno_stream_is_reading(stream);
    if (reading)
        memset(body, 0, sizeof *body);
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        zeno_field_set(field, body, code_field(stream, field->type, zeno_field_get(field, body)));
    }
    zeno_stream_require(stream, !reading || zeno_body_is_sound(body));
}

static zeno_time_scale code_scale(zeno_stream *stream, zeno_time_scale scale)
{
    return zeno_code_flag(stream, scale == ZENO_FULL_SPEED) ? ZENO_FULL_SPEED
                                                            : zeno_code_count(stream, scale, ZENO_FULL_SPEED);
}

static void code_timing(zeno_stream *stream, zeno_input_timing *timing, zeno_tick tick)
{
    timing->fresh = zeno_code_flag(stream, timing->fresh);
    if (!timing->fresh)
        return;
    timing->newest_tick = zeno_code_tick_from(stream, timing->newest_tick, tick);
    timing->arrival_tick = zeno_code_tick_from(stream, timing->arrival_tick, tick);
    timing->slack = zeno_code_bits(stream, timing->slack, 3);
}

/* One number holds the three counts, so that a snapshot with no threats and nobody hidden spends no bit on them. */
static void code_lists(zeno_stream *stream, zeno_snapshot_head *head)
{
    head->journal_start = zeno_code_tick_from(stream, head->journal_start, head->tick);
    const uint32_t base = ZENO_MOST_JOURNAL_ENTRIES + 1;
    const uint32_t hidden_base = base * (ZENO_MOST_THREATS + 1);
    uint32_t counts = head->entry_count + base * head->threats.count + hidden_base * head->hidden.count;
    counts = zeno_code_count(stream, counts, hidden_base * (ZENO_MOST_HIDDEN_IDS + 1) - 1);
    head->entry_count = counts % base;
    head->threats.count = counts % hidden_base / base;
    head->hidden.count = counts / hidden_base;
    for (uint32_t i = 0; i < head->entry_count; i++)
        zeno_code_journal_entry(stream, &head->entries[i], i == 0 ? head->tick : head->entries[i - 1].tick);
    for (uint32_t i = 0; i < head->threats.count; i++)
        zeno_code_threat(stream, &head->threats.arrows[i]);
    for (uint32_t i = 0; i < head->hidden.count; i++)
        head->hidden.ids[i] = (zeno_player_id)zeno_code_bits(stream, head->hidden.ids[i], 12);
}

static void code_timeline(zeno_stream *stream, zeno_timeline *timeline, zeno_tick tick)
{
    timeline->earlier_base = code_scale(stream, timeline->earlier_base);
    timeline->base = code_scale(stream, timeline->base);
    timeline->base_start = zeno_code_tick_from(stream, timeline->base_start, tick);
    timeline->casts_allowed_from = zeno_code_tick_from(stream, timeline->casts_allowed_from, tick);
    timeline->effect_count = zeno_code_count(stream, timeline->effect_count, ZENO_MOST_TIME_EFFECTS);
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        zeno_time_effect *effect = &timeline->effects[i];
        effect->start = zeno_code_tick_from(stream, effect->start, tick);
        effect->end = zeno_code_tick_from(stream, effect->end, tick);
        effect->scale = code_scale(stream, effect->scale);
        effect->caster = zeno_code_player(stream, effect->caster);
        effect->skill = (uint8_t)zeno_code_bits(stream, effect->skill, 3);
        effect->caster_exempt = zeno_code_flag(stream, effect->caster_exempt);
    }
}

void zeno_code_snapshot_head(zeno_stream *stream, zeno_snapshot_head *head, zeno_tick last_tick)
{
    head->tick_in_full = zeno_code_flag(stream, head->tick_in_full);
    head->tick =
        head->tick_in_full ? zeno_code_tick(stream, head->tick) : zeno_code_tick_near(stream, head->tick, last_tick);
    code_timing(stream, &head->timing, head->tick);
    head->presses_received = (uint8_t)zeno_code_bits(stream, head->presses_received, 8);
    zeno_code_own_record(stream, &head->own_record);
    head->own_scale = code_scale(stream, head->own_scale);
    head->server_is_strained = zeno_code_flag(stream, head->server_is_strained);

    head->has_body = zeno_code_flag(stream, head->has_body);
    if (head->has_body)
        zeno_code_body(stream, &head->body);
    else
        head->body_hash = zeno_code_word(stream, head->body_hash);
    code_lists(stream, head);

    head->has_timeline = zeno_code_flag(stream, head->has_timeline);
    if (head->has_timeline) {
        code_timeline(stream, &head->timeline, head->tick);
        head->game_time = zeno_code_game_time(stream, head->game_time);
    }
    head->has_rules = zeno_code_flag(stream, head->has_rules);
    if (head->has_rules) {
        head->rules_revision = zeno_code_count(stream, head->rules_revision, UINT32_MAX);
        head->rules_start = zeno_code_tick_from(stream, head->rules_start, head->tick);
        zeno_code_rules(stream, &head->rules);
    }
}

zeno_player_status zeno_player_status_of(const zeno_player *player, uint32_t shown_vars)
{
    zeno_player_status standing = {.health = player->health, .score = player->score, .team = player->body.team};
    memcpy(standing.fields, player->fields, sizeof standing.fields);
    standing.body.radius = player->body.radius;
    standing.body.height = player->body.height;
    standing.body.mount = player->body.character.mount;
    for (size_t i = 0; i < ZENO_STEP_MOST_SHOWN_VARS && (uint16_t)shown_vars != 0; i++, shown_vars &= shown_vars - 1)
        standing.body.vars[i] = player->body.vars[__builtin_ctz(shown_vars)];
    return standing;
}

zeno_body zeno_shown_body_expand(const zeno_shown_body *shown, uint32_t shown_vars)
{
    zeno_body body = {.character.mount = shown->mount, .radius = shown->radius, .height = shown->height};
    for (size_t i = 0; i < ZENO_STEP_MOST_SHOWN_VARS && (uint16_t)shown_vars != 0; i++, shown_vars &= shown_vars - 1)
        body.vars[__builtin_ctz(shown_vars)] = shown->vars[i];
    return body;
}

static void code_mostly_zeros(zeno_stream *stream, int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = zeno_code_flag(stream, values[i] != 0) ? zeno_code_signed(stream, values[i]) : 0;
}

static void code_standing(zeno_stream *stream, zeno_player_status *standing)
{
    standing->health = zeno_code_signed(stream, standing->health);
    standing->score = zeno_code_signed(stream, standing->score);
    standing->team = zeno_code_flag(stream, standing->team != 0) ? zeno_code_bits(stream, standing->team, 8) : 0;
    code_mostly_zeros(stream, standing->fields, ZENO_PLAYER_FIELD_COUNT);
    standing->body.radius = zeno_code_float(stream, standing->body.radius);
    standing->body.height = zeno_code_float(stream, standing->body.height);
    zeno_stream_require(stream, standing->body.radius >= 0.0f && standing->body.height >= 0.0f);
    standing->body.mount = zeno_code_flag(stream, standing->body.mount != 0)
                               ? zeno_code_count(stream, standing->body.mount, UINT32_MAX)
                               : 0;
    code_mostly_zeros(stream, standing->body.vars, ZENO_STEP_MOST_SHOWN_VARS);
}

static void code_profile(zeno_stream *stream, zeno_profile *profile)
{
    profile->id = (zeno_player_id)zeno_code_bits(stream, profile->id, 12);
    profile->has_identity = zeno_code_flag(stream, profile->has_identity);
    if (profile->has_identity) {
        profile->generation = (uint16_t)zeno_code_count(stream, profile->generation, UINT16_MAX);
        zeno_code_text(stream, profile->name, sizeof profile->name);
    }
    code_standing(stream, &profile->standing);
}

void zeno_snapshot_write_profile(zeno_stream *stream, zeno_profile *profile)
{
    zeno_code_flag(stream, true);
    code_profile(stream, profile);
}

static void code_groups(zeno_stream *stream, zeno_record_groups *groups)
{
    groups->near_count = zeno_code_count(stream, groups->near_count, ZENO_MOST_GROUP_RECORDS);
    groups->followed_count = zeno_code_count(stream, groups->followed_count, ZENO_MOST_GROUP_RECORDS);
    groups->turn_period = zeno_code_flag(stream, groups->turn_period != ZENO_FAR_TURN_PERIOD)
                              ? zeno_code_count(stream, groups->turn_period, ZENO_MOST_TURN_PERIOD)
                              : ZENO_FAR_TURN_PERIOD;
    groups->is_crowd = zeno_code_flag(stream, groups->is_crowd);
}

void zeno_snapshot_end_profiles(zeno_stream *stream, zeno_record_groups groups, uint32_t entity_bytes)
{
    zeno_code_flag(stream, false);
    code_groups(stream, &groups);
    if (zeno_code_flag(stream, entity_bytes > 0))
        zeno_code_bits(stream, entity_bytes, ENTITY_SIZE_BITS);
}

bool zeno_snapshot_read(zeno_snapshot *snapshot, const uint8_t *bytes, size_t size, zeno_tick last_tick,
                        uint32_t position_bits)
{
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_code_snapshot_head(&stream, &snapshot->head, last_tick);
    if (snapshot->head.has_body)
        snapshot->head.body_hash = zeno_body_hash(&snapshot->head.body);

    snapshot->profile_count = 0;
    while (zeno_code_flag(&stream, false)) {
        if (snapshot->profile_count == ZENO_MOST_PROFILES)
            return false;
        code_profile(&stream, &snapshot->profiles[snapshot->profile_count++]);
    }
    code_groups(&stream, &snapshot->groups);
    snapshot->entity_bytes = zeno_code_flag(&stream, false) ? zeno_code_bits(&stream, 0, ENTITY_SIZE_BITS) : 0;
    if (stream.failed || snapshot->entity_bytes > size - zeno_stream_size(&stream))
        return false;

    size_t record_bytes = size - zeno_stream_size(&stream) - snapshot->entity_bytes;
    size_t course_bytes = (size_t)snapshot->groups.followed_count * ZENO_COURSE_BYTES;
    if (course_bytes > record_bytes)
        return false;
    record_bytes -= course_bytes;
    snapshot->entities = bytes + zeno_stream_size(&stream);
    snapshot->records = snapshot->entities + snapshot->entity_bytes;
    snapshot->record_count = (uint32_t)(record_bytes / zeno_record_size(position_bits));
    return record_bytes % zeno_record_size(position_bits) == 0 &&
           snapshot->groups.near_count + snapshot->groups.followed_count <= snapshot->record_count;
}
