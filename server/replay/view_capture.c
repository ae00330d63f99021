#include "replay/view_capture.h"

#include "replay/capture_units.h"

#include <string.h>

_Static_assert(ZENO_FULL_SPEED == ZENO_VIEW_ONE, "time scales are recorded as they are");
_Static_assert(ZENO_VIEW_PLAYER_FIELDS + ZENO_PLAYER_FIELD_COUNT == ZENO_VIEW_PLAYER_NUMBERS &&
                   ZENO_VIEW_MATCH_FIELDS + ZENO_MATCH_FIELD_COUNT == ZENO_VIEW_MATCH_NUMBERS,
               "more fields need a new format version");

int32_t zeno_capture_id(zeno_player_id id)
{
    return id == ZENO_NO_PLAYER ? ZENO_VIEW_NOBODY : id;
}

/* Returns the new item's numbers. */
static int32_t *add_item(zeno_view_frame *frame, zeno_view_list_type type, uint32_t id, const char *name)
{
    zeno_view_item *item = &frame->lists[type].items[frame->lists[type].count++];
    item->id = id;
    memcpy(item->name, name, strlen(name) + 1);
    return item->numbers;
}

static void capture_match(const zeno_world *world, zeno_view_frame *frame)
{
    const zeno_rules *rules = &world->rules;
    int32_t *numbers = add_item(frame, ZENO_VIEW_MATCH, 0, "");
    numbers[ZENO_VIEW_MATCH_TIME_SCALE] = (int32_t)world->scale;
    numbers[ZENO_VIEW_MATCH_RADIUS] = zeno_capture_whole((double)rules->movement.radius * ZENO_VIEW_UNITS_PER_METRE);
    numbers[ZENO_VIEW_MATCH_HEIGHT] = zeno_capture_whole((double)rules->movement.height * ZENO_VIEW_UNITS_PER_METRE);
    numbers[ZENO_VIEW_MATCH_MAX_SLOPE] = zeno_capture_angle(rules->movement.max_slope_degrees);
    numbers[ZENO_VIEW_MATCH_FULL_HEALTH] = (int32_t)rules->match.health;
    memcpy(&numbers[ZENO_VIEW_MATCH_FIELDS], world->fields, sizeof world->fields);
    for (uint32_t i = 0; i < rules->arrow_kind_count; i++)
        add_item(frame, ZENO_VIEW_ARROW_KINDS, i, rules->arrows[i].name);
    for (uint32_t i = 0; i < rules->skill_count; i++)
        add_item(frame, ZENO_VIEW_SKILLS, i, rules->skills[i].name);
}

static void capture_effect(const zeno_time_effect *effect, uint32_t id, zeno_view_frame *frame)
{
    int32_t *numbers = add_item(frame, ZENO_VIEW_EFFECTS, id, "");
    numbers[ZENO_VIEW_EFFECT_START] = zeno_capture_whole((double)(effect->start - frame->tick));
    numbers[ZENO_VIEW_EFFECT_END] = zeno_capture_whole((double)(effect->end - frame->tick));
    numbers[ZENO_VIEW_EFFECT_SKILL] = effect->skill;
    numbers[ZENO_VIEW_EFFECT_CASTER] = zeno_capture_id(effect->caster);
    numbers[ZENO_VIEW_EFFECT_CASTER_EXEMPT] = effect->caster_exempt;
    numbers[ZENO_VIEW_EFFECT_TIME_SCALE] = (int32_t)effect->scale;
}

static void capture_player(const zeno_player *player, zeno_player_id id, const zeno_view_roster *roster,
                           zeno_view_frame *frame)
{
    const zeno_character *character = &player->body.character;
    int32_t *numbers = add_item(frame, ZENO_VIEW_PLAYERS, id, roster->names[id]);
    zeno_capture_position(&numbers[ZENO_VIEW_PLAYER_POSITION], character->position);
    numbers[ZENO_VIEW_PLAYER_YAW] = zeno_capture_angle(player->input.yaw_degrees);
    numbers[ZENO_VIEW_PLAYER_PITCH] = zeno_capture_angle(player->input.pitch_degrees);
    numbers[ZENO_VIEW_PLAYER_FLAGS] = player->body.alive * ZENO_VIEW_ALIVE + character->moving * ZENO_VIEW_MOVING +
                                      character->grounded * ZENO_VIEW_GROUNDED +
                                      (character->control_loss > 0) * ZENO_VIEW_OUT_OF_CONTROL;
    numbers[ZENO_VIEW_PLAYER_HEALTH] = player->health;
    numbers[ZENO_VIEW_PLAYER_ARRIVALS] = player->arrivals;
    numbers[ZENO_VIEW_PLAYER_SCORE] = player->score;
    numbers[ZENO_VIEW_PLAYER_DEATHS] = (int32_t)player->deaths;
    numbers[ZENO_VIEW_PLAYER_GENERATION] = roster->generations[id];
    numbers[ZENO_VIEW_PLAYER_TEAM] = (uint8_t)player->body.team;
    memcpy(&numbers[ZENO_VIEW_PLAYER_FIELDS], player->fields, sizeof player->fields);
}

static void capture_arrow(const zeno_arrow *arrow, zeno_view_frame *frame)
{
    /* Ids must rise, so for the few seconds in which they wrap the newest arrows are left out. */
    const zeno_view_list *list = &frame->lists[ZENO_VIEW_ARROWS];
    if (list->count > 0 && arrow->id <= list->items[list->count - 1].id)
        return;
    int32_t *numbers = add_item(frame, ZENO_VIEW_ARROWS, arrow->id, "");
    double per_game_time = ZENO_VIEW_ONE / (double)arrow->flight_time;
    numbers[ZENO_VIEW_ARROW_PROGRESS] = zeno_capture_whole((double)arrow->flown * per_game_time);
    numbers[ZENO_VIEW_ARROW_PACE] = zeno_capture_whole(ZENO_FULL_SPEED * per_game_time);
    for (size_t point = 0; point < 3; point++)
        zeno_capture_position(&numbers[ZENO_VIEW_ARROW_CURVE + 3 * point], arrow->curve.points[point]);
    numbers[ZENO_VIEW_ARROW_OWNER] = zeno_capture_id(arrow->owner);
    numbers[ZENO_VIEW_ARROW_KIND] = arrow->kind;
}

void zeno_capture_world(const zeno_world *world, const zeno_view_roster *roster, zeno_view_frame *frame)
{
    frame->tick = world->tick;
    for (size_t type = 0; type < ZENO_VIEW_LIST_COUNT; type++)
        frame->lists[type].count = 0;
    capture_match(world, frame);
    for (uint32_t i = 0; i < world->timeline.effect_count; i++)
        if (world->timeline.effects[i].end > world->tick)
            capture_effect(&world->timeline.effects[i], i, frame);
    for (uint32_t i = 0; i < world->present_count; i++)
        capture_player(&world->players[world->present[i]], world->present[i], roster, frame);
    for (uint32_t i = 0; i < world->flying_count; i++)
        capture_arrow(&world->arrows[world->flying[i]], frame);
}

zeno_view_event zeno_capture_match_event(zeno_event_type type, zeno_tick tick, zeno_player_id player,
                                         zeno_player_id other, const zeno_view_roster *roster)
{
    zeno_view_event shown = {
        .type = type, .tick = tick, .player = zeno_capture_id(player), .other = zeno_capture_id(other)};
    bool has_names = type == ZENO_EVENT_JOIN || type == ZENO_EVENT_LEAVE || type == ZENO_EVENT_DEATH;
    if (has_names && player != ZENO_NO_PLAYER)
        memcpy(shown.name, roster->names[player], sizeof shown.name);
    if (has_names && other != ZENO_NO_PLAYER)
        memcpy(shown.other_name, roster->names[other], sizeof shown.other_name);
    return shown;
}

bool zeno_capture_event(const zeno_event *event, zeno_tick tick, const zeno_view_roster *roster, zeno_view_event *shown)
{
    if (event->type >= ZENO_RECORDED_EVENT_TYPES)
        return false;
    *shown = zeno_capture_match_event(event->type, tick, event->player, event->other, roster);
    shown->arrow = event->arrow;
    shown->kind = event->kind;
    zeno_capture_position(shown->position, event->position);
    return true;
}

bool zeno_capture_supplement(const zeno_event *event, const zeno_world *world, zeno_view_event *shown)
{
    int32_t yaw =
        event->type == ZENO_EVENT_RESPAWN ? zeno_capture_angle(world->players[event->player].input.yaw_degrees) : 0;
    bool vetoed = event->type == ZENO_EVENT_ARROW_HIT && event->refusal == ZENO_REFUSAL_VETOED;
    if (yaw == 0 && !vetoed)
        return false;
    *shown = (zeno_view_event){.type = ZENO_VIEW_EVENT_SUPPLEMENT, .tick = world->tick, .other = yaw, .kind = vetoed};
    return true;
}

void zeno_capture_details(const zeno_body *body, int32_t numbers[ZENO_ROW_NUMBERS])
{
    memcpy(&numbers[ZENO_ROW_PLAYER_VARS], body->vars, sizeof body->vars);
    numbers[ZENO_ROW_PLAYER_RADIUS] = zeno_capture_whole((double)body->radius * ZENO_VIEW_UNITS_PER_METRE);
    numbers[ZENO_ROW_PLAYER_HEIGHT] = zeno_capture_whole((double)body->height * ZENO_VIEW_UNITS_PER_METRE);
    numbers[ZENO_ROW_PLAYER_BLOCKED_ARROWS] = (int32_t)body->blocked_arrows;
    numbers[ZENO_ROW_PLAYER_BLOCKED_SKILLS] = (int32_t)body->blocked_skills;
    numbers[ZENO_ROW_PLAYER_MOUNT] = (int32_t)body->character.mount;
}

void zeno_capture_action(const zeno_event *event, int32_t numbers[ZENO_ROW_NUMBERS])
{
    numbers[ZENO_ROW_EVENT_PLAYER] = zeno_capture_id(event->player);
    zeno_capture_position(&numbers[ZENO_ROW_EVENT_POSITION], event->position);
    zeno_capture_vector(&numbers[ZENO_ROW_EVENT_DIRECTION], event->vector);
    numbers[ZENO_ROW_EVENT_ACTION] = event->kind;
}
