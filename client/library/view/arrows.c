/* The arrows that a client knows, each a curve and a launch time from which it works out the rest. The local player's
 * own appear at once and fly on the input clock to their end; when the server confirms one, only its curve is
 * corrected, and the difference fades. Everybody else's fly on the view clock, in step with the players who are near.
 */
#include "library/view/view.h"

#define UNANSWERED_SECONDS 2.0
#define BEND_SECONDS 0.25

static double drawn_tick_of(const zeno_clock *clock, bool is_predicted)
{
    return is_predicted ? zeno_clock_drawn_tick(clock) : zeno_clock_view_tick(clock) - clock->snapshot_interval_ticks;
}

static zeno_tracked_arrow *add_arrow(zeno_tracked_arrows *arrows, uint32_t key)
{
    if (arrows->count == ZENO_MOST_TRACKED_ARROWS)
        return NULL;
    arrows->keys[arrows->count] = key;
    zeno_tracked_arrow *arrow = &arrows->items[arrows->count++];
    *arrow = (zeno_tracked_arrow){.id = arrows->next_id++, .stop_t = 1.0, .end_tick = INT64_MAX};
    return arrow;
}

static void remove_arrow(zeno_tracked_arrows *arrows, const zeno_tracked_arrow *arrow)
{
    size_t index = (size_t)(arrow - arrows->items);
    arrows->count--;
    arrows->items[index] = arrows->items[arrows->count];
    arrows->keys[index] = arrows->keys[arrows->count];
}

static zeno_tracked_arrow *find_arrow(zeno_tracked_arrows *arrows, bool confirmed, uint32_t key)
{
    for (uint32_t i = 0; i < arrows->count; i++) {
        if (arrows->keys[i] == key && arrows->items[i].confirmed == confirmed)
            return &arrows->items[i];
    }
    return NULL;
}

static void add_event(zeno_client_view *view, zeno_event_type type, zeno_tick tick, zeno_player_id player,
                      const zeno_tracked_arrow *arrow, zeno_position position)
{
    zeno_client_event *event =
        zeno_event_feed_add(view->prediction->events, zeno_public_event_type(type), tick, player);
    event->other = type == ZENO_EVENT_ARROW_FIRED ? ZENO_CLIENT_NOBODY : zeno_public_id(arrow->owner);
    event->arrow = arrow->id;
    event->kind = zeno_public_kind(arrow->kind);
    event->position = zeno_xyz_of(position);
}

/* Returns false if the target cannot be seen. */
static bool find_chest(const zeno_client_view *view, zeno_player_id id, zeno_position *chest, bool *alive)
{
    const zeno_remote *remote = zeno_remotes_find(&view->remotes, id);
    zeno_position feet;
    zeno_body body;
    if (id == view->prediction->player) {
        feet = zeno_prediction_drawn_position(view->prediction);
        body = zeno_prediction_newest(view->prediction)->body;
        *alive = body.alive;
    } else if (remote != NULL) {
        zeno_pose pose = zeno_remote_pose(&view->remotes, remote);
        feet = pose.position;
        body = zeno_shown_body_expand(pose.body, 0);
        *alive = pose.record->alive;
    } else {
        return false;
    }
    *chest = zeno_chest_of(feet, zeno_body_capsule(&body, &zeno_prediction_rules(view->prediction)->movement).height);
    return true;
}

void zeno_arrows_predict(zeno_client_view *view, const zeno_press *press, uint16_t tag)
{
    const zeno_rules *rules = zeno_prediction_rules(view->prediction);
    const zeno_arrow_rules *kind = &rules->arrows[press->kind];
    zeno_position from = zeno_body_chest(&zeno_prediction_newest(view->prediction)->body, &rules->movement);
    zeno_position to = zeno_arrow_reach(kind, from, zeno_position_moved((zeno_position){0}, press->target));
    bool alive = false;
    if (kind->homing && !(find_chest(view, press->target_player, &to, &alive) && alive))
        return; /* Only the server can tell whether this shot flies. */
    zeno_tracked_arrow *arrow = add_arrow(&view->arrows, tag);
    if (arrow == NULL)
        return;
    arrow->kind = press->kind;
    arrow->is_predicted = true;
    arrow->owner = view->prediction->player;
    arrow->target = kind->homing ? press->target_player : ZENO_NO_PLAYER;
    arrow->arc = kind->arc;
    arrow->curve = zeno_arrow_curve_make(from, to, kind->arc);
    arrow->launch_game_ticks = zeno_tick_rules_game_ticks(view->remotes.tick_rules, (double)press->tick - 1.0);
    arrow->flight_ticks = (double)zeno_arrow_flight_time(kind, from, to, rules->tick_rate) / ZENO_FULL_SPEED;
    arrow->settled_tick = press->tick - 1;
    arrow->fired_tick = press->tick;
    add_event(view, ZENO_EVENT_ARROW_FIRED, press->tick, arrow->owner, arrow, from);
}

static zeno_arrow_curve drawn_curve(const zeno_client_view *view, const zeno_tracked_arrow *arrow)
{
    double age_seconds = (view->remotes.clock->local_ticks - arrow->bent_at) / view->remotes.clock->tick_rate;
    float remaining = (float)fmax(0.0, fmin(1.0, 1.0 - age_seconds / BEND_SECONDS));
    zeno_arrow_curve curve;
    for (size_t i = 0; i < 3; i++)
        curve.points[i] = zeno_position_moved(arrow->curve.points[i], zeno_vector_scale(arrow->offsets[i], remaining));
    return curve;
}

static void bend(const zeno_client_view *view, zeno_tracked_arrow *arrow, zeno_position from, zeno_position to)
{
    zeno_arrow_curve drawn = drawn_curve(view, arrow);
    arrow->curve = zeno_arrow_curve_make(from, to, arrow->arc);
    arrow->bent_at = view->remotes.clock->local_ticks;
    for (size_t i = 0; i < 3; i++)
        arrow->offsets[i] = zeno_position_offset(arrow->curve.points[i], drawn.points[i]);
}

static void receive_arrow(zeno_client_view *view, const zeno_wire_event *event, uint8_t kind)
{
    zeno_position from = zeno_position_moved((zeno_position){0}, event->curve_start);
    zeno_position to = zeno_position_moved((zeno_position){0}, event->position);
    zeno_tracked_arrow *arrow =
        event->player == view->prediction->player ? find_arrow(&view->arrows, false, event->tag) : NULL;
    if (arrow != NULL) {
        view->arrows.keys[arrow - view->arrows.items] = event->arrow;
        arrow->confirmed = true;
        bend(view, arrow, from, arrow->target != ZENO_NO_PLAYER ? arrow->curve.points[2] : to);
        return;
    }
    arrow = kind != ZENO_NO_KIND ? add_arrow(&view->arrows, event->arrow) : NULL;
    if (arrow == NULL)
        return;
    arrow->kind = kind;
    arrow->confirmed = true;
    arrow->owner = event->player;
    arrow->target = event->other;
    arrow->arc = zeno_tick_rules_at(view->remotes.tick_rules, event->tick + 1)->rules.arrows[event->kind].arc;
    arrow->curve = zeno_arrow_curve_make(from, to, arrow->arc);
    arrow->launch_game_ticks = zeno_tick_rules_game_ticks(view->remotes.tick_rules, (double)event->tick) -
                               (double)event->flown / ZENO_FULL_SPEED;
    arrow->flight_ticks = (double)event->flight_time / ZENO_FULL_SPEED;
    arrow->settled_tick = event->tick;
    arrow->fired_tick = event->flown == 0 ? event->tick + 1 : 0;
    if (event->flown == 0)
        add_event(view, ZENO_EVENT_ARROW_FIRED, arrow->fired_tick, arrow->owner, arrow, from);
}

static void receive_end(zeno_client_view *view, const zeno_wire_event *event, uint8_t kind)
{
    bool is_hit = event->type == ZENO_EVENT_ARROW_HIT;
    zeno_tracked_arrow *arrow = find_arrow(&view->arrows, true, event->arrow);
    if (arrow == NULL && !is_hit)
        return;
    zeno_tracked_arrow unseen = {.id = UINT32_MAX, .owner = event->other, .kind = kind};
    if (arrow == NULL)
        arrow = &unseen;
    arrow->end_tick = event->tick;
    add_event(view, event->type, event->tick, event->player, arrow,
              is_hit ? zeno_position_moved((zeno_position){0}, event->position) : arrow->curve.points[2]);
    zeno_event_feed_newest(view->prediction->events)->vetoed = event->refusal == ZENO_REFUSAL_VETOED;
}

static void receive_refusal(zeno_client_view *view, const zeno_wire_event *event, uint8_t kind)
{
    zeno_client_event *refusal = zeno_event_feed_add(view->prediction->events, ZENO_CLIENT_EVENT_SHOT_REFUSED,
                                                     event->tick, view->prediction->player);
    refusal->kind = zeno_public_kind(kind);
    const zeno_tracked_arrow *arrow = find_arrow(&view->arrows, false, event->tag);
    if (arrow != NULL) {
        refusal->arrow = arrow->id;
        remove_arrow(&view->arrows, arrow);
    }
}

bool zeno_arrows_receive(zeno_client_view *view, const zeno_wire_event *event, uint8_t kind)
{
    if (event->type == ZENO_EVENT_ARROW_FIRED) {
        receive_arrow(view, event, kind);
    } else if (event->type == ZENO_EVENT_SHOT_REFUSED) {
        receive_refusal(view, event, kind);
    } else if (event->type == ZENO_EVENT_ARROW_STEERED) {
        zeno_tracked_arrow *arrow = find_arrow(&view->arrows, true, event->arrow);
        if (arrow != NULL && zeno_remotes_find(&view->remotes, arrow->target) == NULL)
            bend(view, arrow, arrow->curve.points[0], zeno_position_moved((zeno_position){0}, event->position));
    } else if (event->type == ZENO_EVENT_ARROW_HIT || event->type == ZENO_EVENT_ARROW_EXPIRED) {
        receive_end(view, event, kind);
    } else {
        return false;
    }
    return true;
}

void zeno_arrows_renumber(zeno_client_view *view, const zeno_kind_map *map)
{
    for (uint32_t i = view->arrows.count; i-- > 0;) {
        zeno_tracked_arrow *arrow = &view->arrows.items[i];
        arrow->kind = map->arrows[arrow->kind];
        if (arrow->kind != ZENO_NO_KIND)
            continue;
        if (arrow->end_tick == INT64_MAX)
            add_event(view, ZENO_EVENT_ARROW_EXPIRED, view->prediction->tick, ZENO_NO_PLAYER, arrow,
                      zeno_arrow_curve_point(&arrow->curve, arrow->last_t));
        remove_arrow(&view->arrows, arrow);
    }
}

/* As on the server, an arrow that a bubble has slowed makes up the way to its target over the rest of its flight. */
static void steer(const zeno_client_view *view, zeno_tracked_arrow *arrow, double t)
{
    zeno_position chest;
    bool alive = true;
    if (find_chest(view, arrow->target, &chest, &alive) && alive) {
        if (arrow->was_slowed)
            chest = zeno_position_between(arrow->curve.points[2], chest, (t - arrow->last_t) / (1.0 - arrow->last_t));
        arrow->curve = zeno_arrow_curve_make(arrow->curve.points[0], chest, arrow->arc);
    }
    if (!alive)
        arrow->target = ZENO_NO_PLAYER;
}

/* The server's report of a hit comes a round trip too late for an arrow on the input clock. */
static void stop_at_level(const zeno_prediction *prediction, zeno_tracked_arrow *arrow, double t)
{
    zeno_solid_source source;
    zeno_level level = zeno_prediction_level(prediction, &source);
    level.ticks_before[0] = 1.0;
    zeno_cast_along_curve(&level, &arrow->curve, zeno_prediction_rules(prediction)->arrows[arrow->kind].radius,
                          arrow->last_t, t, &arrow->stop_t);
}

void zeno_arrows_advance(zeno_client_view *view, zeno_tick snapshot_tick)
{
    const zeno_clock *clock = view->remotes.clock;
    double viewed_tick = drawn_tick_of(clock, false);
    zeno_tick settled_tick = (zeno_tick)floor(viewed_tick);
    double own_tick = (double)view->prediction->tick;
    double viewed_game_ticks = zeno_tick_rules_game_ticks(view->remotes.tick_rules, viewed_tick);
    double own_game_ticks = zeno_tick_rules_game_ticks(view->remotes.tick_rules, own_tick);
    double timeout = UNANSWERED_SECONDS * clock->tick_rate;
    for (uint32_t i = view->arrows.count; i-- > 0;) {
        zeno_tracked_arrow *arrow = &view->arrows.items[i];
        zeno_arrow_settle(view, arrow, settled_tick);
        bool is_forgotten = arrow->confirmed
                                ? viewed_game_ticks > arrow->launch_game_ticks + arrow->flight_ticks + timeout
                                : (double)(snapshot_tick - arrow->fired_tick) > timeout;
        if (is_forgotten || drawn_tick_of(clock, arrow->is_predicted) >= (double)arrow->end_tick) {
            remove_arrow(&view->arrows, arrow);
            continue;
        }
        double t = fmin(arrow->is_predicted ? zeno_arrow_t(view, arrow, own_tick, own_game_ticks)
                                            : zeno_arrow_t(view, arrow, viewed_tick, viewed_game_ticks),
                        arrow->stop_t);
        if (t <= arrow->last_t)
            continue;
        if (arrow->target != ZENO_NO_PLAYER)
            steer(view, arrow, t);
        if (arrow->is_predicted)
            stop_at_level(view->prediction, arrow, t);
        arrow->last_t = t;
    }
}

size_t zeno_arrows_list(const zeno_client_view *view, zeno_client_arrow *arrows, size_t capacity)
{
    size_t count = 0;
    for (uint32_t i = 0; i < view->arrows.count; i++) {
        const zeno_tracked_arrow *arrow = &view->arrows.items[i];
        double drawn_tick = drawn_tick_of(view->remotes.clock, arrow->is_predicted);
        double game_ticks = zeno_tick_rules_game_ticks(view->remotes.tick_rules, drawn_tick);
        double t = fmax(zeno_arrow_t(view, arrow, drawn_tick, game_ticks), 0.0);
        if (drawn_tick < (double)arrow->fired_tick - 1.0 || drawn_tick >= (double)arrow->end_tick ||
            t > arrow->stop_t || count++ >= capacity)
            continue;
        zeno_arrow_curve curve = drawn_curve(view, arrow);
        arrows[count - 1] = (zeno_client_arrow){
            .id = arrow->id,
            .owner = zeno_public_id(arrow->owner),
            .kind = arrow->kind,
            .position = zeno_xyz_of(zeno_arrow_curve_point(&curve, t)),
            .direction = zeno_xyz_of_vector(zeno_arrow_curve_direction(&curve, t)),
            .t = t,
            .drawn_tick = drawn_tick,
            .curve = {zeno_xyz_of(curve.points[0]), zeno_xyz_of(curve.points[1]), zeno_xyz_of(curve.points[2])},
            .confirmed = arrow->confirmed,
        };
    }
    return count;
}
