#include "sim/world/entity.h"

#include "sim/angle.h"
#include "sim/world/vec3.h"

#include <string.h>

/* False for a NaN. */
static bool is_within(zeno_vector vector, float least, float most)
{
    return vector.x >= least && vector.x <= most && vector.y >= least && vector.y <= most && vector.z >= least &&
           vector.z <= most;
}

const char *zeno_entity_fault(const zeno_entity_state *state)
{
    bool is_carried = state->carrier != ZENO_NO_PLAYER;
    if (state->shape > ZENO_SHAPE_BOX)
        return "shape";
    if (!is_within(state->extent, 0.0f, ZENO_MOST_ENTITY_EXTENT))
        return "extent";
    if (!is_within(state->position, -ZENO_MOST_ENTITY_COORDINATE, ZENO_MOST_ENTITY_COORDINATE))
        return is_carried ? "offset" : "position";
    if (!(fabsf(state->yaw_degrees) <= 360.0f))
        return "yaw";
    if (!is_within(state->vector, -ZENO_MOST_SPEED, ZENO_MOST_SPEED))
        return "vector";
    if (is_carried && (state->predicted || state->carrier >= ZENO_MOST_PLAYER_IDS))
        return "carrier";
    return state->color > 0xFFFFFF ? "color" : NULL;
}

static double beyond(double offset, double reach)
{
    return fabs(offset) > reach ? fabs(offset) - reach : 0.0;
}

double zeno_entity_gap(const zeno_entity_state *state, zeno_capsule_shape capsule)
{
    bool is_box = state->shape == ZENO_SHAPE_BOX;
    zeno_vector half = is_box ? zeno_vector_scale(state->extent, 0.5f) : (zeno_vector){0};
    zeno_position middle = {capsule.feet.x - (double)state->position.x,
                            capsule.feet.y + 0.5 * (double)capsule.height - (double)state->position.y,
                            capsule.feet.z - (double)state->position.z};
    if (is_box)
        middle = zeno_turned_by_yaw(middle, -state->yaw_degrees);
    double x = beyond(middle.x, (double)half.x);
    double y = beyond(middle.y, (double)half.y + 0.5 * (double)capsule.height - (double)capsule.radius);
    double z = beyond(middle.z, (double)half.z);
    return sqrt(x * x + y * y + z * z) - (double)capsule.radius - (is_box ? 0.0 : 0.5 * (double)state->extent.x);
}

bool zeno_touch_equal(const zeno_touch *a, const zeno_touch *b)
{
    /* The struct has no padding, and equal bits are what matters. */
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(a, b, sizeof *a) == 0;
}

uint64_t zeno_touches_hash(const zeno_touches *touches)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < touches->count; i++) {
        uint64_t words[sizeof(zeno_touch) / sizeof(uint64_t)];
        memcpy(words, &touches->items[i], sizeof words);
        for (size_t word = 0; word < sizeof words / sizeof *words; word++)
            hash = zeno_hash_mix(hash, words[word]);
    }
    return hash;
}

void zeno_touches_add(zeno_touches *touches, const zeno_touch *touch)
{
    uint32_t place = touches->count;
    if (touches->count < ZENO_STEP_MOST_TOUCHES)
        touches->count++;
    for (; place > 0 && touches->items[place - 1].id > touch->id; place--)
        if (place < ZENO_STEP_MOST_TOUCHES)
            touches->items[place] = touches->items[place - 1];
    if (place < ZENO_STEP_MOST_TOUCHES)
        touches->items[place] = *touch;
}

void zeno_touches_test(zeno_touches *touches, const zeno_entity_state *state, zeno_capsule_shape capsule)
{
    double reach = (double)(state->extent.x + state->extent.z + 2.0f * capsule.radius);
    if (!state->predicted || !zeno_entity_is_tangible(state) ||
        fabs(capsule.feet.x - (double)state->position.x) > reach ||
        fabs(capsule.feet.z - (double)state->position.z) > reach || zeno_entity_gap(state, capsule) > 0.0)
        return;
    zeno_touch touch = {state->id, state->kind, state->position, state->vector, {0}};
    memcpy(touch.fields, state->fields, sizeof touch.fields);
    zeno_touches_add(touches, &touch);
}

zeno_entity zeno_entity_of_state(const zeno_entity_state *state, zeno_position carrier_feet, float carrier_yaw_degrees)
{
    zeno_entity entity = {
        .size = sizeof entity,
        .id = state->id,
        .kind = state->kind,
        .shape = (zeno_entity_shape)state->shape,
        .extent = zeno_vec3_of_vector(state->extent),
        .position = zeno_vec3_of_vector(state->position),
        .yaw_degrees = (double)state->yaw_degrees,
        .carrier = ZENO_NO_CARRIER,
        .vector = zeno_vec3_of_vector(state->vector),
        .predicted = state->predicted,
        .seen_by_all = state->seen_by_all,
        .disabled = state->disabled,
        .marker = state->marker == ZENO_STATE_NO_MARKER ? ZENO_NO_MARKER : state->marker,
        .color = state->color,
    };
    memcpy(entity.fields, state->fields, sizeof entity.fields);
    memcpy(entity.name, state->name, sizeof entity.name);
    memcpy(entity.label, state->label, sizeof entity.label);
    if (state->carrier != ZENO_NO_PLAYER) {
        zeno_position arm = zeno_turned_by_yaw(zeno_position_of_vec3(entity.position), carrier_yaw_degrees);
        entity.carrier = state->carrier;
        entity.offset = entity.position;
        entity.position = (zeno_vec3){carrier_feet.x + arm.x, carrier_feet.y + arm.y, carrier_feet.z + arm.z};
        entity.yaw_degrees = (double)carrier_yaw_degrees;
    }
    return entity;
}
