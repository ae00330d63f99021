/* The arrows that a client knows, each a curve and a launch time from which it works out the rest. The local player's
 * own appear at once and fly on the input clock to their end; when the server confirms one, only its curve is mended,
 * and the difference fades. Everybody else's fly on the view clock, in step with the players who are near. */
#include "library/state.h"

#define NO_SERVER_ID UINT32_MAX
#define UNANSWERED_SECONDS 2.0
#define BEND_SECONDS 0.25

static double moment_of(const zeno_client *client, const zeno_known_arrow *arrow)
{
    const zeno_clock *clock = &client->clock;
    return arrow->is_predicted ? zeno_clock_drawn_tick(clock)
                               : zeno_clock_view_tick(clock) - clock->snapshot_interval_ticks;
}

static double t_at(const zeno_known_arrow *arrow, double game_ticks)
{
    return (game_ticks - arrow->launch_game_ticks) / arrow->flight_ticks;
}

static zeno_known_arrow *add_arrow(zeno_known_arrows *arrows, uint32_t server_id)
{
    if (arrows->count == ZENO_MOST_KNOWN_ARROWS)
        return NULL;
    arrows->server_ids[arrows->count] = server_id;
    zeno_known_arrow *arrow = &arrows->items[arrows->count++];
    *arrow = (zeno_known_arrow){.id = arrows->next_id++, .stop_t = 1.0, .end_tick = INT64_MAX};
    return arrow;
}

static void remove_arrow(zeno_known_arrows *arrows, const zeno_known_arrow *arrow)
{
    size_t index = (size_t)(arrow - arrows->items);
    arrows->count--;
    arrows->items[index] = arrows->items[arrows->count];
    arrows->server_ids[index] = arrows->server_ids[arrows->count];
}

static zeno_known_arrow *find_confirmed(zeno_known_arrows *arrows, uint32_t server_id)
{
    for (uint32_t i = 0; i < arrows->count; i++) {
        if (arrows->server_ids[i] == server_id && arrows->items[i].confirmed)
            return &arrows->items[i];
    }
    return NULL;
}

static zeno_known_arrow *find_unconfirmed(zeno_known_arrows *arrows, uint16_t tag)
{
    for (uint32_t i = 0; i < arrows->count; i++) {
        if (!arrows->items[i].confirmed && arrows->items[i].tag == tag)
            return &arrows->items[i];
    }
    return NULL;
}

static void announce(zeno_client *client, zeno_client_event_type type, zeno_tick tick, zeno_player_id player,
                     const zeno_known_arrow *arrow, zeno_position position)
{
    zeno_player_id other = type == ZENO_CLIENT_EVENT_ARROW_FIRED ? ZENO_NO_PLAYER : arrow->owner;
    zeno_client_event *event = zeno_events_add(client, type, tick, player, other);
    event->arrow = arrow->id;
    event->kind = arrow->kind;
    event->position = zeno_xyz_of(position);
}

/* Returns false if the target cannot be seen. */
static bool find_chest(const zeno_client *client, zeno_player_id id, zeno_position *chest, bool *alive)
{
    const zeno_remote *remote = zeno_remotes_find(client->remotes, id);
    zeno_position feet;
    if (id == client->prediction.player) {
        feet = zeno_own_drawn_position(client);
        *alive = zeno_client_moment(client)->body.alive;
    } else if (remote != NULL) {
        zeno_pose pose = zeno_remote_pose(client->remotes, remote);
        feet = pose.position;
        *alive = pose.record->alive;
    } else {
        return false;
    }
    *chest = zeno_chest_of(feet, &zeno_client_rules(client)->movement);
    return true;
}

void zeno_arrows_predict(zeno_client *client, const zeno_press *press, uint16_t tag)
{
    const zeno_rules *rules = zeno_client_rules(client);
    const zeno_arrow_rules *kind = &rules->arrows[press->kind];
    zeno_position from = zeno_chest_of(zeno_client_moment(client)->body.character.position, &rules->movement);
    zeno_position to = zeno_arrow_reach(kind, from, zeno_position_moved((zeno_position){0}, press->target));
    bool alive = false;
    if (kind->homing && !(find_chest(client, press->target_player, &to, &alive) && alive))
        return; /* Only the server can tell whether this shot flies. */
    zeno_known_arrow *arrow = add_arrow(client->arrows, NO_SERVER_ID);
    if (arrow == NULL)
        return;
    arrow->tag = tag;
    arrow->kind = press->kind;
    arrow->is_predicted = true;
    arrow->owner = client->prediction.player;
    arrow->target = kind->homing ? press->target_player : ZENO_NO_PLAYER;
    arrow->arc = kind->arc;
    arrow->curve = zeno_arrow_curve_make(from, to, kind->arc);
    arrow->launch_game_ticks = zeno_schedule_game_ticks(&client->schedule, (double)press->tick - 1.0);
    arrow->flight_ticks = (double)zeno_arrow_flight_time(kind, from, to, rules->tick_rate) / ZENO_FULL_SPEED;
    arrow->fired_tick = press->tick;
    announce(client, ZENO_CLIENT_EVENT_ARROW_FIRED, press->tick, arrow->owner, arrow, from);
}

static zeno_arrow_curve drawn_curve(const zeno_client *client, const zeno_known_arrow *arrow)
{
    double age_seconds = (client->clock.local_ticks - arrow->bent_at) / client->clock.tick_rate;
    float remaining = (float)fmax(0.0, fmin(1.0, 1.0 - age_seconds / BEND_SECONDS));
    zeno_arrow_curve curve;
    for (size_t i = 0; i < 3; i++)
        curve.points[i] = zeno_position_moved(arrow->curve.points[i], zeno_vector_scale(arrow->offsets[i], remaining));
    return curve;
}

static void bend(const zeno_client *client, zeno_known_arrow *arrow, zeno_position from, zeno_position to)
{
    zeno_arrow_curve drawn = drawn_curve(client, arrow);
    arrow->curve = zeno_arrow_curve_make(from, to, arrow->arc);
    arrow->bent_at = client->clock.local_ticks;
    for (size_t i = 0; i < 3; i++)
        arrow->offsets[i] = zeno_position_offset(arrow->curve.points[i], drawn.points[i]);
}

static void hear_arrow(zeno_client *client, const zeno_wire_event *notice)
{
    zeno_position from = zeno_position_moved((zeno_position){0}, notice->curve_start);
    zeno_position to = zeno_position_moved((zeno_position){0}, notice->position);
    zeno_known_arrow *arrow =
        notice->player == client->prediction.player ? find_unconfirmed(client->arrows, notice->tag) : NULL;
    if (arrow != NULL) {
        client->arrows->server_ids[arrow - client->arrows->items] = notice->arrow;
        arrow->confirmed = true;
        bend(client, arrow, from, arrow->target != ZENO_NO_PLAYER ? arrow->curve.points[2] : to);
        return;
    }
    arrow = add_arrow(client->arrows, notice->arrow);
    if (arrow == NULL)
        return;
    arrow->kind = notice->kind;
    arrow->confirmed = true;
    arrow->owner = notice->player;
    arrow->target = notice->other;
    arrow->arc = zeno_schedule_edition(&client->schedule, notice->tick + 1)->rules.arrows[notice->kind].arc;
    arrow->curve = zeno_arrow_curve_make(from, to, arrow->arc);
    arrow->launch_game_ticks =
        zeno_schedule_game_ticks(&client->schedule, (double)notice->tick) - (double)notice->flown / ZENO_FULL_SPEED;
    arrow->flight_ticks = (double)notice->flight_time / ZENO_FULL_SPEED;
    arrow->fired_tick = notice->flown == 0 ? notice->tick + 1 : 0;
    if (notice->flown == 0)
        announce(client, ZENO_CLIENT_EVENT_ARROW_FIRED, arrow->fired_tick, arrow->owner, arrow, from);
}

static void hear_end(zeno_client *client, const zeno_wire_event *notice)
{
    bool is_hit = notice->type == ZENO_EVENT_ARROW_HIT;
    zeno_known_arrow *arrow = find_confirmed(client->arrows, notice->arrow);
    if (arrow == NULL && !is_hit)
        return;
    zeno_known_arrow unseen = {.id = UINT32_MAX, .owner = notice->other, .kind = notice->kind};
    if (arrow == NULL)
        arrow = &unseen;
    arrow->end_tick = notice->tick;
    announce(client, is_hit ? ZENO_CLIENT_EVENT_ARROW_HIT : ZENO_CLIENT_EVENT_ARROW_EXPIRED, notice->tick,
             notice->player, arrow,
             is_hit ? zeno_position_moved((zeno_position){0}, notice->position) : arrow->curve.points[2]);
}

static void hear_refusal(zeno_client *client, const zeno_wire_event *notice)
{
    zeno_client_event *event = zeno_events_add(client, ZENO_CLIENT_EVENT_SHOT_REFUSED, notice->tick,
                                               client->prediction.player, ZENO_NO_PLAYER);
    event->kind = notice->kind;
    if (notice->refusal != ZENO_REFUSAL_COOLDOWN)
        client->intentions.arrow_cooldowns[notice->kind] = 0;
    const zeno_known_arrow *arrow = find_unconfirmed(client->arrows, notice->tag);
    if (arrow != NULL) {
        event->arrow = arrow->id;
        remove_arrow(client->arrows, arrow);
    }
}

void zeno_arrows_hear(zeno_client *client, const zeno_wire_event *notice)
{
    if (notice->type == ZENO_EVENT_ARROW_FIRED) {
        hear_arrow(client, notice);
    } else if (notice->type == ZENO_EVENT_SHOT_REFUSED) {
        hear_refusal(client, notice);
    } else if (notice->type == ZENO_EVENT_ARROW_STEERED) {
        zeno_known_arrow *arrow = find_confirmed(client->arrows, notice->arrow);
        if (arrow != NULL && zeno_remotes_find(client->remotes, arrow->target) == NULL)
            bend(client, arrow, arrow->curve.points[0], zeno_position_moved((zeno_position){0}, notice->position));
    } else {
        hear_end(client, notice);
    }
}

static void steer(const zeno_client *client, zeno_known_arrow *arrow)
{
    zeno_position chest;
    bool alive = true;
    if (find_chest(client, arrow->target, &chest, &alive) && alive)
        arrow->curve = zeno_arrow_curve_make(arrow->curve.points[0], chest, arrow->arc);
    if (!alive)
        arrow->target = ZENO_NO_PLAYER;
}

/* The server's word of a hit comes a round trip too late for an arrow on the input clock. */
static void stop_at_map(const zeno_client *client, zeno_known_arrow *arrow, double from_t, double to_t)
{
    zeno_position from = zeno_arrow_curve_point(&arrow->curve, from_t);
    zeno_vector motion = zeno_position_offset(from, zeno_arrow_curve_point(&arrow->curve, to_t));
    zeno_collision_hit hit;
    if (zeno_collision_cast(client->session.map->collision, from, motion,
                            zeno_client_rules(client)->arrows[arrow->kind].radius, &hit))
        arrow->stop_t = from_t + (to_t - from_t) * (double)hit.fraction;
}

void zeno_arrows_advance(zeno_client *client)
{
    const zeno_clock *clock = &client->clock;
    double viewed = zeno_clock_view_tick(clock) - clock->snapshot_interval_ticks;
    double viewed_game_ticks = zeno_schedule_game_ticks(&client->schedule, viewed);
    double own_game_ticks = zeno_schedule_game_ticks(&client->schedule, (double)client->prediction.tick);
    double patience = UNANSWERED_SECONDS * clock->tick_rate;
    for (uint32_t i = client->arrows->count; i-- > 0;) {
        zeno_known_arrow *arrow = &client->arrows->items[i];
        bool is_forgotten = arrow->confirmed
                                ? viewed_game_ticks > arrow->launch_game_ticks + arrow->flight_ticks + patience
                                : (double)(client->heard_tick - arrow->fired_tick) > patience;
        if (is_forgotten || moment_of(client, arrow) >= (double)arrow->end_tick) {
            remove_arrow(client->arrows, arrow);
            continue;
        }
        double t = fmin(t_at(arrow, arrow->is_predicted ? own_game_ticks : viewed_game_ticks), arrow->stop_t);
        if (t <= arrow->last_t)
            continue;
        if (arrow->target != ZENO_NO_PLAYER)
            steer(client, arrow);
        if (arrow->is_predicted)
            stop_at_map(client, arrow, arrow->last_t, t);
        arrow->last_t = t;
    }
}

size_t zeno_client_get_arrows(const zeno_client *client, zeno_client_arrow *arrows, size_t capacity)
{
    size_t count = 0;
    for (uint32_t i = 0; client->has_played && client->arrows != NULL && i < client->arrows->count; i++) {
        const zeno_known_arrow *arrow = &client->arrows->items[i];
        double moment = moment_of(client, arrow);
        double t = fmax(t_at(arrow, zeno_schedule_game_ticks(&client->schedule, moment)), 0.0);
        if (moment < (double)arrow->fired_tick - 1.0 || moment >= (double)arrow->end_tick || t > arrow->stop_t ||
            count++ >= capacity)
            continue;
        zeno_arrow_curve curve = drawn_curve(client, arrow);
        arrows[count - 1] = (zeno_client_arrow){
            .id = arrow->id,
            .owner = zeno_public_id(arrow->owner),
            .kind = arrow->kind,
            .position = zeno_xyz_of(zeno_arrow_curve_point(&curve, t)),
            .direction = zeno_xyz_of_vector(zeno_arrow_curve_direction(&curve, t)),
            .t = t,
            .drawn_tick = moment,
            .curve = {zeno_xyz_of(curve.points[0]), zeno_xyz_of(curve.points[1]), zeno_xyz_of(curve.points[2])},
            .confirmed = arrow->confirmed,
        };
    }
    return count;
}
