#include "replay/movers.h"

#include "base/float_mode.h"
#include "library/maps/maps.h"
#include "sim/collision/bounds.h"
#include "sim/world/solids.h"

#define LEAST_JUMP_METRES 0.5f

typedef struct pose {
    zeno_position position;
    double yaw_degrees;
} pose;

static bool has_flag(const int32_t *numbers, int32_t flag)
{
    return (numbers[ZENO_ROW_ENTITY_FLAGS] & flag) != 0;
}

static pose pose_on_leg(const int32_t *numbers, double game_seconds)
{
    double start = zeno_row_seconds(&numbers[ZENO_ROW_ENTITY_START]);
    double length = zeno_row_seconds(&numbers[ZENO_ROW_ENTITY_END]) - start;
    double share = length > 0.0 ? fmin(fmax((game_seconds - start) / length, 0.0), 1.0) : 0.0;
    if (has_flag(numbers, ZENO_ROW_EASED))
        share = share * share * (3.0 - 2.0 * share);
    double yaw = numbers[ZENO_ROW_ENTITY_YAW];
    return (pose){zeno_position_between(zeno_replay_position_of(&numbers[ZENO_ROW_ENTITY_POSITION]),
                                        zeno_replay_position_of(&numbers[ZENO_ROW_MOVER_GOAL]), share),
                  (yaw + (numbers[ZENO_ROW_MOVER_GOAL_YAW] - yaw) * share) / ZENO_VIEW_UNITS_PER_DEGREE};
}

/* False for another entity, and for one that jumped: it was put somewhere, or its next leg starts elsewhere. */
static bool travels(const int32_t *now, const int32_t *next)
{
    if (now[ZENO_ROW_ENTITY_GENERATION] != next[ZENO_ROW_ENTITY_GENERATION])
        return false;
    if (!has_flag(next, ZENO_ROW_HAS_PATH))
        return has_flag(now, ZENO_ROW_HAS_PATH);
    double start = zeno_row_seconds(&next[ZENO_ROW_ENTITY_START]);
    zeno_vector gap = zeno_position_offset(pose_on_leg(now, start).position, pose_on_leg(next, start).position);
    return zeno_vector_length(gap) < LEAST_JUMP_METRES;
}

static pose pose_shown(const zeno_replay *replay, uint32_t index)
{
    const int32_t *now = replay->game.rows[ZENO_ROW_FIRST_ENTITY + index].numbers;
    const int32_t *next = replay->game_after.rows[ZENO_ROW_FIRST_ENTITY + index].numbers;
    pose from = pose_on_leg(now, zeno_row_seconds(replay->game.rows[ZENO_ROW_MATCH].numbers));
    if (!zeno_replay_can_blend(replay) || !travels(now, next))
        return from;
    pose to = pose_on_leg(next, zeno_row_seconds(replay->game_after.rows[ZENO_ROW_MATCH].numbers));
    double share = zeno_replay_blend(replay);
    return (pose){zeno_position_between(from.position, to.position, share),
                  from.yaw_degrees + remainder(to.yaw_degrees - from.yaw_degrees, 360.0) * share};
}

void zeno_replay_describe_mover(const zeno_replay *replay, uint32_t index, zeno_entity_state *state)
{
    const int32_t *numbers = replay->game.rows[ZENO_ROW_FIRST_ENTITY + index].numbers;
    if (!has_flag(numbers, ZENO_ROW_SOLID))
        return;
    pose shown = pose_shown(replay, index);
    state->solid = state->predicted = true;
    state->carrier = ZENO_NO_PLAYER;
    state->shape = has_flag(numbers, ZENO_ROW_PART) ? ZENO_SHAPE_PART : ZENO_SHAPE_BOX;
    state->extent = zeno_replay_vector_of(&numbers[ZENO_ROW_ENTITY_EXTENT]);
    state->part = (uint16_t)numbers[ZENO_ROW_MOVER_PART];
    state->open_to_teams = (uint32_t)numbers[ZENO_ROW_MOVER_OPEN_TO_TEAMS];
    state->position = zeno_position_offset((zeno_position){0}, shown.position);
    state->yaw_degrees = (float)fmod(shown.yaw_degrees, 360.0);

    /* Without a path of its own, a part would follow the map's. */
    state->path.count = 1;
    state->path.keyframes[0] = (zeno_keyframe){.position = state->position, .yaw_degrees = state->yaw_degrees};
}

void zeno_replay_list_movers(zeno_replay *replay)
{
    replay->mover_count = 0;
    for (uint32_t index = 0; replay->map != NULL && ZENO_ROW_FIRST_ENTITY + index < replay->game.row_limit; index++) {
        const int32_t *numbers = replay->game.rows[ZENO_ROW_FIRST_ENTITY + index].numbers;
        if (numbers[ZENO_ROW_ENTITY_GENERATION] == 0 || !has_flag(numbers, ZENO_ROW_SOLID))
            continue;
        zeno_shown_mover *mover = &replay->movers[replay->mover_count];
        mover->state = (zeno_entity_state){.id = 1U << 16 | index};
        zeno_replay_describe_mover(replay, index, &mover->state);
        mover->range = zeno_entity_range(&mover->state, replay->map->parts);
        replay->mover_count += zeno_entity_fault(&mover->state) == NULL;
    }
}

static void search_movers(const zeno_solid_source *source, const zeno_bounds *bounds, zeno_entity_visitor *visit,
                          void *context)
{
    const zeno_replay *replay = source->entities;
    for (const zeno_shown_mover *mover = replay->movers; mover < replay->movers + replay->mover_count; mover++)
        if (zeno_bounds_meet(&mover->range, bounds))
            visit(context, &mover->state);
}

bool zeno_replay_cast_ray(const zeno_replay *replay, zeno_xyz from, zeno_xyz to, zeno_xyz *hit)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    zeno_solid_source source = {.search = search_movers,
                                .entities = replay,
                                .parts = replay->map->parts,
                                .tick_rate = replay->heading.tick_rate};
    zeno_level level = {.map = replay->map->collision, .solids = &source, .team = ZENO_NO_TEAM};
    return zeno_cast_ray_at(&level, from, to, hit);
}
