#include "sim/world/entity.h"

#include "sim/angle.h"
#include "sim/collision/bounds.h"
#include "sim/world/vec3.h"

#include <string.h>

/* False for a NaN. */
static bool is_within(zeno_vector vector, float least, float most)
{
    return vector.x >= least && vector.x <= most && vector.y >= least && vector.y <= most && vector.z >= least &&
           vector.z <= most;
}

static bool own_path_is_sound(const zeno_own_path *own)
{
    if (own->count > ZENO_MOST_PATH_POINTS + 1 || own->start < 0)
        return false;
    for (uint32_t i = 0; i < own->count; i++)
        if (zeno_path_fault((zeno_path){own->keyframes, own->count, own->repeat}, i) != NULL)
            return false;
    return true;
}

const char *zeno_entity_fault(const zeno_entity_state *state)
{
    bool is_carried = state->carrier != ZENO_NO_PLAYER;
    if (state->shape > ZENO_SHAPE_PART || (state->shape == ZENO_SHAPE_PART && !state->solid) ||
        (state->shape == ZENO_SHAPE_SPHERE ? state->solid : state->bubble))
        return "shape";
    if ((state->solid || state->bubble) && !state->predicted)
        return "predicted";
    if (state->bubble && (state->effect.scale > ZENO_FULL_SPEED || state->effect.start < 0 || state->effect.end < 0))
        return "time_scale";
    if (!own_path_is_sound(&state->path))
        return "path";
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

static const zeno_part *part_of(const zeno_entity_state *state, zeno_parts parts)
{
    return state->shape == ZENO_SHAPE_PART && state->part < parts.count ? &parts.items[state->part] : NULL;
}

zeno_path zeno_entity_path(const zeno_entity_state *state, zeno_parts parts)
{
    const zeno_part *part = part_of(state, parts);
    if (part != NULL && state->path.count == 0)
        return part->path;
    return (zeno_path){state->path.keyframes, state->solid ? state->path.count : 0, state->path.repeat};
}

zeno_bounds zeno_entity_own_bounds(const zeno_entity_state *state, zeno_parts parts)
{
    const zeno_part *part = part_of(state, parts);
    zeno_vector half = zeno_vector_scale(state->extent, state->shape == ZENO_SHAPE_BOX ? 0.5f : 0.0f);
    zeno_bounds bounds = {zeno_vector_scale(half, -1.0f), half};
    if (part != NULL)
        zeno_collision_bounds(part->collision, &bounds.least, &bounds.most);
    return bounds;
}

zeno_bounds zeno_entity_range(const zeno_entity_state *state, zeno_parts parts)
{
    const float rounding = 0.05f;
    zeno_bounds own = zeno_bounds_grown(zeno_bounds_at_any_yaw(zeno_entity_own_bounds(state, parts)), rounding);
    zeno_path path = zeno_entity_path(state, parts);
    zeno_bounds range = path.count == 0 ? zeno_bounds_moved(own, state->position) : ZENO_EMPTY_BOUNDS;
    for (uint32_t i = 0; i < path.count; i++)
        range = zeno_bounds_join(range, zeno_bounds_moved(own, path.keyframes[i].position));
    return range;
}

zeno_placement zeno_entity_placement(const zeno_entity_state *state, const zeno_moment *moment)
{
    zeno_path path = zeno_entity_path(state, moment->parts);
    if (path.count == 0)
        return zeno_placement_make(zeno_position_moved((zeno_position){0}, state->position),
                                   (double)state->yaw_degrees);
    return zeno_path_placement(path,
                               zeno_game_seconds(moment->game_time - (double)state->path.start, moment->tick_rate));
}

static void describe_solid(zeno_entity *entity, const zeno_entity_state *state, const zeno_moment *moment)
{
    zeno_placement placement = zeno_entity_placement(state, moment);
    zeno_bounds own = zeno_entity_own_bounds(state, moment->parts);
    entity->solid = true;
    entity->part = state->part;
    entity->open_to_teams = state->open_to_teams;
    entity->has_path = zeno_entity_path(state, moment->parts).count > 0;
    entity->extent = zeno_vec3_of_vector(zeno_vector_subtract(own.most, own.least));
    entity->position = zeno_vec3_of_position(placement.position);
    entity->yaw_degrees = fmod(placement.yaw_degrees, 360.0);
}

static void describe_bubble(zeno_entity *entity, const zeno_time_effect *effect, const zeno_moment *moment)
{
    entity->bubble = true;
    entity->time_scale = (double)effect->scale / ZENO_FULL_SPEED;
    entity->caster = effect->caster != ZENO_NO_PLAYER ? effect->caster : ZENO_NO_CASTER;
    entity->caster_exempt = effect->caster_exempt;
    entity->seconds_until_start = fmax((double)effect->start - 1.0 - moment->tick, 0.0) / moment->tick_rate;
    entity->seconds_until_end = effect->end == ZENO_NEVER
                                    ? ZENO_FOR_EVER
                                    : fmax((double)effect->end - 1.0 - moment->tick, 0.0) / moment->tick_rate;
}

zeno_entity zeno_entity_of_state(const zeno_entity_state *state, const zeno_moment *moment, zeno_position carrier_feet,
                                 float carrier_yaw_degrees)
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
        .caster = ZENO_NO_CASTER,
        .seconds_until_end = ZENO_FOR_EVER,
    };
    memcpy(entity.fields, state->fields, sizeof entity.fields);
    memcpy(entity.name, state->name, sizeof entity.name);
    memcpy(entity.label, state->label, sizeof entity.label);
    if (state->solid)
        describe_solid(&entity, state, moment);
    if (state->bubble)
        describe_bubble(&entity, &state->effect, moment);
    if (state->carrier != ZENO_NO_PLAYER) {
        zeno_position arm = zeno_turned_by_yaw(zeno_position_of_vec3(entity.position), carrier_yaw_degrees);
        entity.carrier = state->carrier;
        entity.offset = entity.position;
        entity.position = (zeno_vec3){carrier_feet.x + arm.x, carrier_feet.y + arm.y, carrier_feet.z + arm.z};
        entity.yaw_degrees = (double)carrier_yaw_degrees;
    }
    return entity;
}
