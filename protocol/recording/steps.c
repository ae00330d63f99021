#include "recording/steps.h"

#include "wire/entity_record.h"

#include <string.h>

/* A struct's member, coded to the bit. */
typedef struct member {
    size_t offset;
    size_t size;
    bool is_flag;
    /* A float that is a whole number of `span / steps`, as a client's inputs are, is coded as that number. */
    float span, steps;
} member;

enum {
    GRID_BITS = 13,
    GRID_REACH = 1 << (GRID_BITS - 1),
};

#define MEMBER(type, name)                                           \
    .offset = offsetof(type, name), .size = sizeof((type *)0)->name, \
    .is_flag = _Generic(((type *)0)->name, bool                      \
                        : true, default                              \
                        : false)
#define INPUT(name) MEMBER(zeno_input, name)
#define COMMAND(name) MEMBER(zeno_command, name)
#define ENTITY(name) MEMBER(zeno_entity_state, name)
#define COUNT(table) (sizeof(table) / sizeof(member))

/* Those that change most often come first, which keeps the mask of changes short. */
static const member INPUT_MEMBERS[] = {
    {INPUT(yaw_degrees), .span = 360, .steps = 4096},
    {INPUT(pitch_degrees), .span = 90, .steps = 511},
    {INPUT(move.x), .span = 1, .steps = 511},
    {INPUT(move.z), .span = 1, .steps = 511},
    {INPUT(move.run)},
    {INPUT(move.jump)},
    {INPUT(buttons)},
    {INPUT(pressed)},
    {INPUT(fire)},
    {INPUT(shot.kind)},
    {INPUT(shot.target.x)},
    {INPUT(shot.target.y)},
    {INPUT(shot.target.z)},
    {INPUT(shot.target_player)},
    {INPUT(shot.rewind)},
    {INPUT(shot.tag)},
    {INPUT(shot.vetoed)},
    {INPUT(cast)},
    {INPUT(skill)},
    {INPUT(cast_vetoed)},
};

static const member COMMAND_MEMBERS[] = {
    {COMMAND(player)},     {COMMAND(source)},     {COMMAND(vector.x)},   {COMMAND(vector.z)},
    {COMMAND(type)},       {COMMAND(number)},     {COMMAND(amount)},     {COMMAND(vector.y)},
    {COMMAND(position.x)}, {COMMAND(position.y)}, {COMMAND(position.z)}, {COMMAND(index)},
};

static const member ENTITY_MEMBERS[] = {
    {ENTITY(position.x)}, {ENTITY(position.z)},  {ENTITY(position.y)}, {ENTITY(disabled)},  {ENTITY(yaw_degrees)},
    {ENTITY(fields[0])},  {ENTITY(fields[1])},   {ENTITY(fields[2])},  {ENTITY(fields[3])}, {ENTITY(carrier)},
    {ENTITY(id)},         {ENTITY(color)},       {ENTITY(vector.x)},   {ENTITY(vector.y)},  {ENTITY(vector.z)},
    {ENTITY(extent.x)},   {ENTITY(extent.y)},    {ENTITY(extent.z)},   {ENTITY(kind)},      {ENTITY(shape)},
    {ENTITY(predicted)},  {ENTITY(seen_by_all)}, {ENTITY(marker)},
};

/* With a constant size each copy is one load. */
static uint64_t bits_of(const member *row, const void *object)
{
    const uint8_t *place = (const uint8_t *)object + row->offset;
    uint64_t bits = 0;
    if (row->size == sizeof(uint64_t))
        memcpy(&bits, place, sizeof(uint64_t));
    else if (row->size == sizeof(uint32_t))
        memcpy(&bits, place, sizeof(uint32_t));
    else if (row->size == sizeof(uint16_t))
        memcpy(&bits, place, sizeof(uint16_t));
    else
        bits = *place;
    return bits;
}

static uint64_t code_exactly(zeno_stream *stream, uint64_t bits, size_t size)
{
    if (!zeno_code_flag(stream, bits != 0))
        return 0;
    return size == sizeof bits ? zeno_code_word(stream, bits)
                               : zeno_code_bits(stream, (uint32_t)bits, 8 * (uint32_t)size);
}

static uint64_t grid_point_bits(const member *row, uint32_t point)
{
    float value = (float)((int32_t)point - GRID_REACH) * row->span / row->steps;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint64_t code_on_grid(zeno_stream *stream, const member *row, uint64_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    float place = value * row->steps / row->span + (GRID_REACH + 0.5f);
    uint32_t point = place >= 0.0f && place < 2 * GRID_REACH ? (uint32_t)place : 0;
    if (zeno_code_flag(stream, grid_point_bits(row, point) == bits))
        return grid_point_bits(row, zeno_code_bits(stream, point, GRID_BITS));
    return zeno_code_bits(stream, (uint32_t)bits, 32);
}

static void code_changes(zeno_stream *stream, const member *rows, size_t count, void *latest, const void *next)
{
    uint64_t changed = 0;
    for (size_t i = 0; next != NULL && i < count; i++)
        changed |= (uint64_t)(bits_of(&rows[i], latest) != bits_of(&rows[i], next)) << i;
    changed = zeno_code_number(stream, changed, (UINT64_C(1) << count) - 1);

    for (const member *row = rows; changed != 0; row++, changed >>= 1) {
        if ((changed & 1) == 0)
            continue;
        uint64_t bits = next != NULL ? bits_of(row, next) : 0;
        if (row->is_flag)
            bits = bits_of(row, latest) == 0;
        else
            bits = row->steps > 0.0f ? code_on_grid(stream, row, bits) : code_exactly(stream, bits, row->size);
        memcpy((uint8_t *)latest + row->offset, &bits, row->size);
    }
}

/* Far beyond what a client or a bot can give. Every comparison is false for a NaN. */
static bool input_is_sound(const zeno_input *input)
{
    zeno_position target = input->shot.target;
    return fabsf(input->move.x) + fabsf(input->move.z) + fabsf(input->yaw_degrees) + fabsf(input->pitch_degrees) <=
               1e6f &&
           fabs(target.x) + fabs(target.y) + fabs(target.z) <= 1e15;
}

void zeno_code_recorded_input(zeno_stream *stream, zeno_input *latest, const zeno_input *next)
{
    code_changes(stream, INPUT_MEMBERS, COUNT(INPUT_MEMBERS), latest, next);
    zeno_stream_require(stream, next != NULL || input_is_sound(latest));
}

void zeno_code_recorded_command(zeno_stream *stream, zeno_command *latest, const zeno_command *next)
{
    code_changes(stream, COMMAND_MEMBERS, COUNT(COMMAND_MEMBERS), latest, next);
    zeno_stream_require(stream, next != NULL || zeno_command_is_sound(latest));
}

static void code_text_change(zeno_stream *stream, char *latest, const char *next)
{
    if (!zeno_code_flag(stream, next != NULL && strcmp(latest, next) != 0))
        return;
    memset(latest, 0, ZENO_ENTITY_TEXT_CAPACITY);
    if (next != NULL)
        memcpy(latest, next, ZENO_ENTITY_TEXT_CAPACITY);
    zeno_code_text(stream, latest, ZENO_ENTITY_TEXT_CAPACITY);
}

static void code_entity_state(zeno_stream *stream, zeno_entity_state *latest, zeno_entity_state *state, uint32_t index)
{
    bool reading = zeno_stream_is_reading(stream);
    code_changes(stream, ENTITY_MEMBERS, COUNT(ENTITY_MEMBERS), latest, reading ? NULL : state);
    code_text_change(stream, latest->name, reading ? NULL : state->name);
    code_text_change(stream, latest->label, reading ? NULL : state->label);
    if (!reading)
        *latest = *state;
    zeno_code_solid_or_bubble(stream, latest);
    zeno_stream_require(stream,
                        !reading || (zeno_entity_index(latest->id) == index && zeno_entity_fault(latest) == NULL));
    *state = *latest;
}

void zeno_code_recorded_entity(zeno_stream *stream, zeno_entity_state latest[ZENO_MOST_ENTITIES],
                               zeno_entity_slot *slot)
{
    uint32_t index = zeno_code_count(stream, zeno_entity_index(slot->state.id), ZENO_MOST_ENTITIES - 1);
    slot->present = zeno_code_flag(stream, slot->present);
    if (slot->present)
        code_entity_state(stream, &latest[index], &slot->state, index);
    else
        slot->state.id = zeno_code_count(stream, slot->state.id >> 16, UINT16_MAX) << 16 | index;

    bool is_scheduled = slot->present && zeno_code_flag(stream, slot->next_tick != ZENO_NEVER);
    slot->next_tick = is_scheduled ? zeno_code_tick(stream, slot->next_tick) : ZENO_NEVER;
    if (is_scheduled)
        code_entity_state(stream, &latest[index], &slot->next, index);
}

uint32_t zeno_recorded_entity_checksum(const zeno_entity_slot *slot)
{
    if (!slot->present)
        return 0;
    uint64_t hash = (uint64_t)slot->next_tick + zeno_solid_hash(&slot->state);
    for (const member *row = ENTITY_MEMBERS; row < ENTITY_MEMBERS + COUNT(ENTITY_MEMBERS); row++) {
        hash = zeno_hash_mix(hash, bits_of(row, &slot->state));
        if (slot->next_tick != ZENO_NEVER)
            hash = zeno_hash_mix(hash, bits_of(row, &slot->next));
    }
    return (uint32_t)(hash ^ hash >> 32);
}

zeno_step_track_entry zeno_code_step_entry(zeno_stream *stream, zeno_step_track_entry entry)
{
    return (zeno_step_track_entry)zeno_code_count(stream, entry, ZENO_STEP_ENTRY_COUNT - 1);
}

void zeno_code_world_outline(zeno_stream *stream, zeno_world_outline *outline)
{
    outline->start_tick = zeno_code_tick(stream, outline->start_tick);
    outline->player_capacity = zeno_code_count(stream, outline->player_capacity, ZENO_MOST_PLAYER_IDS);
    outline->arrow_capacity = zeno_code_count(stream, outline->arrow_capacity, UINT16_MAX);
    zeno_code_text(stream, outline->step.name, sizeof outline->step.name);
    zeno_code_text(stream, outline->step.source_hash, sizeof outline->step.source_hash);
    zeno_code_rules(stream, &outline->rules);
}
