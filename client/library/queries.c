/* What the caller may read of the session, the players and time. */
#include "library/instance.h"

#include "base/float_mode.h"

#include <string.h>

static zeno_client_state state_of(const zeno_client_session *session)
{
    if (session->phase >= ZENO_PHASE_PLAYING)
        return session->phase == ZENO_PHASE_PLAYING ? ZENO_CLIENT_PLAYING : ZENO_CLIENT_ENDED;
    if (session->phase == ZENO_PHASE_DOWNLOADING ||
        (session->phase == ZENO_PHASE_LOADING && session->downloaded_bytes > 0))
        return ZENO_CLIENT_DOWNLOADING;
    return session->is_resuming ? ZENO_CLIENT_RECONNECTING : ZENO_CLIENT_CONNECTING;
}

zeno_client_status zeno_client_get_status(const zeno_client *client)
{
    const zeno_client_session *session = &client->session;
    return (zeno_client_status){
        .state = state_of(session),
        .end = session->end,
        .reason = session->reason.message,
        .server_name = session->welcome.server_name,
        .tick_rate = session->welcome.rules.tick_rate,
        .map_bytes = session->welcome.map_size,
        .map_bytes_received = session->map != NULL ? session->map->size : session->downloaded_bytes,
        .map_serial = session->map_serial,
        .may_tune = session->welcome.may_tune,
    };
}

zeno_client_statistics zeno_client_get_statistics(const zeno_client *client)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_clock *clock = &client->clock;
    zeno_client_statistics statistics = client->statistics;
    if (clock->tick_rate > 0.0) {
        double ms_per_tick = 1000.0 / clock->tick_rate;
        statistics.round_trip_ms = clock->round_trip_ticks * ms_per_tick;
        statistics.interpolation_delay_ms =
            (clock->arrival_offset - clock->view_offset + clock->snapshot_interval_ticks) * ms_per_tick;
    }
    return statistics;
}

bool zeno_client_get_arrow_kind(const zeno_client *client, uint32_t index, zeno_client_ability *ability)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_rules *rules = zeno_prediction_rules(&client->prediction);
    if (index >= rules->arrow_kind_count)
        return false;
    /* The tick that a press acts on first takes its share off the cooldown. */
    zeno_time_scale scale = client->has_played ? zeno_prediction_newest(&client->prediction)->scale : 0;
    double remaining = (double)(client->input.arrow_cooldowns[index] - scale) / ZENO_FULL_SPEED;
    *ability = (zeno_client_ability){rules->arrows[index].name, (double)rules->arrows[index].cooldown_seconds,
                                     fmax(remaining, 0.0) / rules->tick_rate};
    return true;
}

bool zeno_client_get_skill(const zeno_client *client, uint32_t index, zeno_client_ability *ability)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_rules *rules = zeno_prediction_rules(&client->prediction);
    if (index >= rules->skill_count)
        return false;
    zeno_tick ready = zeno_local_input_skill_ready(&client->input, &client->prediction, index);
    if (rules->skills[index].radius == 0.0f && client->tick_rules.timeline.casts_allowed_from > ready)
        ready = client->tick_rules.timeline.casts_allowed_from;
    double remaining = (double)(ready - (client->prediction.tick + 1));
    if (client->input.cast_tick > client->snapshot_tick)
        remaining = fmax(remaining, (double)(client->input.cast_tick - client->snapshot_tick));
    *ability = (zeno_client_ability){rules->skills[index].name, (double)rules->skills[index].cooldown_seconds,
                                     fmax(remaining, 0.0) / rules->tick_rate};
    return true;
}

float zeno_client_get_skill_radius(const zeno_client *client, uint32_t index)
{
    const zeno_rules *rules = zeno_prediction_rules(&client->prediction);
    return index < rules->skill_count ? rules->skills[index].radius : 0.0f;
}

static zeno_client_player player_of(zeno_player_id id, const zeno_profile *profile)
{
    const zeno_player_status *standing = &profile->standing;
    zeno_client_player player = {.id = id,
                                 .generation = profile->generation,
                                 .health = standing->health,
                                 .score = standing->score,
                                 .team = standing->team};
    _Static_assert(sizeof player.fields == sizeof standing->fields, "they are copied as they are");
    memcpy(player.fields, standing->fields, sizeof player.fields);
    memcpy(player.name, profile->name, sizeof player.name);
    return player;
}

bool zeno_client_get_self(const zeno_client *client, zeno_client_self *self)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played)
        return false;
    const zeno_predicted_tick *predicted = zeno_prediction_newest(&client->prediction);
    const zeno_character *character = &predicted->body.character;
    zeno_input input = zeno_input_unpack(&predicted->input);
    *self = (zeno_client_self){
        .player = player_of(client->prediction.player, &client->own_profile),
        .tick = client->prediction.tick,
        .exact_position = zeno_xyz_of(character->position),
        .server_position = zeno_xyz_of(zeno_record_position(&client->own_record)),
        .time_scale = (double)predicted->scale / ZENO_FULL_SPEED,
        .world_time_scale =
            (double)zeno_timeline_scale(&client->tick_rules.timeline, client->prediction.tick, ZENO_NO_PLAYER) /
            ZENO_FULL_SPEED,
        .running = character->running,
        .jumping = character->jumping,
        .on_steep_slope = character->on_steep_slope,
        .ground_normal = zeno_xyz_of_vector(character->ground_normal),
    };
    zeno_client_player *player = &self->player;
    player->position = zeno_xyz_of(zeno_prediction_drawn_position(&client->prediction));
    player->velocity = zeno_xyz_of_vector(character->velocity);
    player->yaw_degrees = input.yaw_degrees;
    player->pitch_degrees = input.pitch_degrees;
    player->alive = predicted->body.alive;
    player->moving = character->moving;
    player->grounded = character->grounded;
    player->out_of_control = character->control_loss > 0;
    player->drawn_tick = zeno_clock_drawn_tick(&client->clock);
    return true;
}

size_t zeno_client_get_others(const zeno_client *client, zeno_client_player *players, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played || client->view == NULL)
        return 0;
    const zeno_remotes *remotes = &client->view->remotes;
    for (size_t i = 0; i < remotes->count && i < capacity; i++) {
        const zeno_remote *remote = remotes->by_id[remotes->in_view[i]];
        zeno_pose pose = zeno_remote_pose(remotes, remote);
        zeno_client_player *player = &players[i];
        *player = player_of(remotes->in_view[i], &remote->profile);
        player->position = zeno_xyz_of(pose.position);
        player->velocity = zeno_xyz_of_vector(pose.velocity);
        player->yaw_degrees = pose.yaw_degrees;
        player->pitch_degrees = pose.pitch_degrees;
        player->alive = pose.record->alive;
        player->moving = pose.record->moving;
        player->grounded = pose.record->grounded;
        player->out_of_control = pose.record->out_of_control;
        player->drawn_tick = zeno_remote_drawn_tick(remotes, remote);
    }
    return remotes->count;
}

size_t zeno_client_get_arrows(const zeno_client *client, zeno_client_arrow *arrows, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    return client->has_played && client->view != NULL ? zeno_arrows_list(client->view, arrows, capacity) : 0;
}

bool zeno_client_poll_event(zeno_client *client, zeno_client_full_event *event)
{
    zeno_event_feed *feed = &client->events;
    if (feed->taken == feed->added || !zeno_full_event_copy(event, &feed->items[feed->taken % ZENO_CLIENT_MOST_EVENTS]))
        return false;
    feed->taken++;
    return true;
}

bool zeno_client_next_event(zeno_client *client, zeno_client_event *event)
{
    zeno_client_full_event full = {.size = sizeof full};
    if (!zeno_client_poll_event(client, &full))
        return false;
    *event = full.event;
    return true;
}

size_t zeno_client_get_effects(const zeno_client *client, zeno_client_effect *effects, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    const zeno_timeline *timeline = &client->tick_rules.timeline;
    zeno_tick tick = client->prediction.tick;
    size_t count = 0;
    for (uint32_t i = 0; client->has_played && i < timeline->effect_count; i++) {
        const zeno_time_effect *effect = &timeline->effects[i];
        if (effect->end <= tick || count++ >= capacity)
            continue;
        effects[count - 1] = (zeno_client_effect){
            .skill = effect->skill,
            .caster = zeno_public_id(effect->caster),
            .caster_exempt = effect->caster_exempt,
            .time_scale = (double)effect->scale / ZENO_FULL_SPEED,
            .seconds_until_start = fmax((double)(effect->start - tick), 0.0) / client->clock.tick_rate,
            .seconds_until_end = (double)(effect->end - tick) / client->clock.tick_rate,
        };
    }
    return count;
}
