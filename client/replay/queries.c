/* What there is to draw at the moment shown, from the frames on either side of it. */
#include "replay/playback.h"

#include "base/float_mode.h"
#include "library/output/output.h"
#include "sim/world/arrow_curve.h"
#include "wire/play_message.h"

#include <string.h>

static const zeno_view_list *list_of(const zeno_replay *replay, zeno_view_list_type type)
{
    return &replay->before.frame.lists[type];
}

static const int32_t *match_numbers(const zeno_replay *replay)
{
    return list_of(replay, ZENO_VIEW_MATCH)->items[0].numbers;
}

/* The item as it is in the next frame, or itself if it is not there. */
static const zeno_view_item *successor(const zeno_replay *replay, zeno_view_list_type type, const zeno_view_item *item)
{
    if (!zeno_replay_can_blend(replay))
        return item;
    const zeno_view_item *next = zeno_view_find(&replay->after.frame.lists[type], item->id);
    return next != NULL ? next : item;
}

static float degrees_between(int32_t from, int32_t to, double fraction)
{
    double turn = remainder((double)to - from, 360.0 * ZENO_VIEW_UNITS_PER_DEGREE);
    return (float)((from + turn * fraction) / ZENO_VIEW_UNITS_PER_DEGREE);
}

zeno_replay_status zeno_replay_get_status(const zeno_replay *replay)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const int32_t *numbers = match_numbers(replay);
    double first_tick = (double)replay->chunks[0].span.first;
    double tick_rate = replay->heading.tick_rate;
    return (zeno_replay_status){
        .length_seconds = ((double)replay->chunks[replay->chunk_count - 1].span.last - first_tick) / tick_rate,
        .seconds = (replay->tick - first_tick) / tick_rate,
        .tick = replay->tick,
        .tick_rate = replay->heading.tick_rate,
        .started_unix_seconds = replay->heading.started_unix_seconds,
        .server_name = replay->heading.server_name,
        .problem = replay->problem.message,
        .map_serial = replay->map_serial,
        .capsule_radius = (float)numbers[ZENO_VIEW_MATCH_RADIUS] / ZENO_VIEW_UNITS_PER_METRE,
        .capsule_height = (float)numbers[ZENO_VIEW_MATCH_HEIGHT] / ZENO_VIEW_UNITS_PER_METRE,
        .max_slope_degrees = (float)numbers[ZENO_VIEW_MATCH_MAX_SLOPE] / ZENO_VIEW_UNITS_PER_DEGREE,
        .full_health = numbers[ZENO_VIEW_MATCH_FULL_HEALTH],
        .time_scale = (double)numbers[ZENO_VIEW_MATCH_TIME_SCALE] / ZENO_VIEW_ONE,
    };
}

static zeno_client_map triangles_of(const zeno_triangle_mesh *mesh)
{
    return (zeno_client_map){(const float *)mesh->vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count};
}

zeno_client_map zeno_replay_get_map(const zeno_replay *replay)
{
    return triangles_of(&replay->map->mesh);
}

bool zeno_replay_get_part(const zeno_replay *replay, uint32_t index, zeno_client_map *mesh)
{
    if (index >= replay->map->parts.count)
        return false;
    *mesh = triangles_of(&replay->map->parts.items[index].mesh);
    return true;
}

static zeno_client_player player_of(const zeno_replay *replay, const zeno_view_item *item)
{
    const int32_t *now = item->numbers;
    const int32_t *next = successor(replay, ZENO_VIEW_PLAYERS, item)->numbers;
    if (next[ZENO_VIEW_PLAYER_ARRIVALS] != now[ZENO_VIEW_PLAYER_ARRIVALS] ||
        next[ZENO_VIEW_PLAYER_GENERATION] != now[ZENO_VIEW_PLAYER_GENERATION])
        next = now;
    zeno_position from = zeno_replay_position_of(&now[ZENO_VIEW_PLAYER_POSITION]);
    zeno_position to = zeno_replay_position_of(&next[ZENO_VIEW_PLAYER_POSITION]);
    float frames_per_second = (float)(replay->heading.tick_rate / zeno_replay_ticks_between_frames(replay));
    int32_t flags = now[ZENO_VIEW_PLAYER_FLAGS];
    zeno_client_player player = {
        .id = item->id,
        .generation = (uint32_t)now[ZENO_VIEW_PLAYER_GENERATION],
        .position = zeno_xyz_of(zeno_position_between(from, to, zeno_replay_blend(replay))),
        .velocity = zeno_xyz_of_vector(zeno_vector_scale(zeno_position_offset(from, to), frames_per_second)),
        .drawn_tick = replay->tick,
        .yaw_degrees =
            degrees_between(now[ZENO_VIEW_PLAYER_YAW], next[ZENO_VIEW_PLAYER_YAW], zeno_replay_blend(replay)),
        .pitch_degrees =
            degrees_between(now[ZENO_VIEW_PLAYER_PITCH], next[ZENO_VIEW_PLAYER_PITCH], zeno_replay_blend(replay)),
        .health = now[ZENO_VIEW_PLAYER_HEALTH],
        .score = now[ZENO_VIEW_PLAYER_SCORE],
        .team = (uint32_t)now[ZENO_VIEW_PLAYER_TEAM],
        .alive = (flags & ZENO_VIEW_ALIVE) != 0,
        .moving = (flags & ZENO_VIEW_MOVING) != 0,
        .grounded = (flags & ZENO_VIEW_GROUNDED) != 0,
        .out_of_control = (flags & ZENO_VIEW_OUT_OF_CONTROL) != 0,
    };
    memcpy(player.name, item->name, sizeof player.name);
    memcpy(player.fields, &now[ZENO_VIEW_PLAYER_FIELDS], sizeof player.fields);
    return player;
}

size_t zeno_replay_get_players(const zeno_replay *replay, zeno_client_player *players, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_view_list *list = list_of(replay, ZENO_VIEW_PLAYERS);
    for (size_t i = 0; i < list->count && i < capacity; i++)
        players[i] = player_of(replay, &list->items[i]);
    return list->count;
}

bool zeno_replay_get_player(const zeno_replay *replay, uint32_t id, zeno_client_player *player)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_view_item *item = zeno_view_find(list_of(replay, ZENO_VIEW_PLAYERS), id);
    if (item != NULL)
        *player = player_of(replay, item);
    return item != NULL;
}

/* An arrow that ends before the next frame flies on at its pace. */
static zeno_client_arrow arrow_of(const zeno_replay *replay, const zeno_view_item *item)
{
    const int32_t *now = item->numbers;
    const int32_t *next = successor(replay, ZENO_VIEW_ARROWS, item)->numbers;
    double scale = (double)match_numbers(replay)[ZENO_VIEW_MATCH_TIME_SCALE] / ZENO_VIEW_ONE;
    double gained = next != now ? ((double)next[ZENO_VIEW_ARROW_PROGRESS] - now[ZENO_VIEW_ARROW_PROGRESS]) *
                                      zeno_replay_blend(replay)
                                : now[ZENO_VIEW_ARROW_PACE] * scale * zeno_replay_ticks_since_frame(replay);
    zeno_client_arrow arrow = {
        .id = item->id,
        .owner = zeno_replay_id_of(now[ZENO_VIEW_ARROW_OWNER]),
        .kind = (uint32_t)now[ZENO_VIEW_ARROW_KIND],
        .t = fmin(fmax((now[ZENO_VIEW_ARROW_PROGRESS] + gained) / ZENO_VIEW_ONE, 0.0), 1.0),
        .drawn_tick = replay->tick,
        .confirmed = true,
    };
    zeno_arrow_curve curve;
    for (size_t point = 0; point < 3; point++) {
        size_t at = ZENO_VIEW_ARROW_CURVE + 3 * point;
        curve.points[point] = zeno_position_between(zeno_replay_position_of(&now[at]),
                                                    zeno_replay_position_of(&next[at]), zeno_replay_blend(replay));
        arrow.curve[point] = zeno_xyz_of(curve.points[point]);
    }
    arrow.position = zeno_xyz_of(zeno_arrow_curve_point(&curve, arrow.t));
    arrow.direction = zeno_xyz_of_vector(zeno_arrow_curve_direction(&curve, arrow.t));
    return arrow;
}

size_t zeno_replay_get_arrows(const zeno_replay *replay, zeno_client_arrow *arrows, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_view_list *list = list_of(replay, ZENO_VIEW_ARROWS);
    for (size_t i = 0; i < list->count && i < capacity; i++)
        arrows[i] = arrow_of(replay, &list->items[i]);
    return list->count;
}

size_t zeno_replay_get_effects(const zeno_replay *replay, zeno_client_effect *effects, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_view_list *list = list_of(replay, ZENO_VIEW_EFFECTS);
    double passed = zeno_replay_ticks_since_frame(replay);
    for (size_t i = 0; i < list->count && i < capacity; i++) {
        const int32_t *numbers = list->items[i].numbers;
        effects[i] = (zeno_client_effect){
            .skill = (uint32_t)numbers[ZENO_VIEW_EFFECT_SKILL],
            .caster = zeno_replay_id_of(numbers[ZENO_VIEW_EFFECT_CASTER]),
            .caster_exempt = numbers[ZENO_VIEW_EFFECT_CASTER_EXEMPT] != 0,
            .time_scale = (double)numbers[ZENO_VIEW_EFFECT_TIME_SCALE] / ZENO_VIEW_ONE,
            .seconds_until_start = fmax(numbers[ZENO_VIEW_EFFECT_START] - passed, 0.0) / replay->heading.tick_rate,
            .seconds_until_end = fmax(numbers[ZENO_VIEW_EFFECT_END] - passed, 0.0) / replay->heading.tick_rate,
        };
    }
    return list->count;
}

void zeno_replay_get_scores(const zeno_replay *replay, zeno_client_scores *scores)
{
    const zeno_view_list *list = list_of(replay, ZENO_VIEW_PLAYERS);
    zeno_scores best = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        zeno_score_row *row = zeno_scores_insert(&best, list->items[i].numbers[ZENO_VIEW_PLAYER_SCORE]);
        if (row != NULL)
            row->id = (zeno_player_id)i;
    }
    *scores = (zeno_client_scores){.player_count = list->count, .count = best.count};
    for (uint32_t rank = 0; rank < best.count; rank++) {
        const zeno_view_item *item = &list->items[best.rows[rank].id];
        scores->rows[rank] = (zeno_client_score){.id = item->id,
                                                 .score = best.rows[rank].score,
                                                 .deaths = (uint32_t)item->numbers[ZENO_VIEW_PLAYER_DEATHS],
                                                 .team = (uint32_t)item->numbers[ZENO_VIEW_PLAYER_TEAM]};
        memcpy(scores->rows[rank].name, item->name, sizeof item->name);
    }
}

int32_t zeno_replay_get_match_field(const zeno_replay *replay, uint32_t index)
{
    return index < ZENO_CLIENT_MATCH_FIELDS ? match_numbers(replay)[ZENO_VIEW_MATCH_FIELDS + index] : 0;
}

static const char *name_in(const zeno_replay *replay, zeno_view_list_type type, uint32_t index)
{
    return index < list_of(replay, type)->count ? list_of(replay, type)->items[index].name : NULL;
}

const char *zeno_replay_get_arrow_kind_name(const zeno_replay *replay, uint32_t index)
{
    return name_in(replay, ZENO_VIEW_ARROW_KINDS, index);
}

const char *zeno_replay_get_skill_name(const zeno_replay *replay, uint32_t index)
{
    return name_in(replay, ZENO_VIEW_SKILLS, index);
}
