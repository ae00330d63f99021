/* What a playing client may ask for, other than by its inputs. */
#include "match/connections/connections.h"

#include "base/rate_limit.h"
#include "rules/rule_table.h"

#include <string.h>

enum {
    /* Above what the client library allows itself, with room for what a stall holds back and then delivers at once. */
    REQUESTS_PER_SECOND = 50,
    MOST_REQUESTS_AT_ONCE = 250,
};

static bool tune(zeno_connections *connections, const zeno_tuning *tuning)
{
    zeno_error error;
    if (strcmp(tuning->key, ZENO_TIME_SCALE_KEY) == 0)
        return zeno_simulation_set_time_scale(connections->simulation, tuning->value, &error);
    zeno_rules rules = connections->settings->rules;
    zeno_option rule;
    if (!zeno_rule_find(&rules, tuning->key, &rule) || !zeno_option_allows(&rule, tuning->value))
        return false;
    zeno_option_set(&rule, &rules, tuning->value);
    return zeno_simulation_change_rules(connections->simulation, &rules, &error);
}

/* A client asks for scores and repeats its viewpoint with nobody at the controls. */
static bool is_activity(const zeno_play_message *message, const zeno_slot *slot)
{
    if (message->type != ZENO_MESSAGE_VIEWPOINT)
        return message->type != ZENO_MESSAGE_SCORES_REQUEST;
    const zeno_viewpoint *view = &message->viewpoint;
    zeno_vector before = slot->viewpoint.position;
    bool has_moved = view->position.x != before.x || view->position.y != before.y || view->position.z != before.z;
    return view->followed != slot->viewpoint.followed || (view->followed == ZENO_NO_PLAYER && has_moved);
}

static bool carry_out(zeno_connections *connections, zeno_peer peer, const zeno_play_message *message)
{
    zeno_player_id id = connections->by_peer[peer].player;
    zeno_slot *slot = &connections->slots->by_id[id];
    if (is_activity(message, slot))
        connections->inputs->by_id[id].active_tick = connections->simulation->world->tick;
    switch (message->type) {
    case ZENO_MESSAGE_GAME:
        return zeno_mode_runner_receive(connections->simulation->runner,
                                        &(zeno_game_sender){id, slot->name, slot->is_spectator}, message->game.bytes,
                                        message->game.size);
    case ZENO_MESSAGE_SAY:
        return zeno_mode_runner_chat(connections->simulation->runner,
                                     &(zeno_game_sender){id, slot->name, slot->is_spectator}, message->said);
    case ZENO_MESSAGE_TUNING:
        return slot->grant.may_tune && tune(connections, &message->tuning);
    case ZENO_MESSAGE_VIEWPOINT:
        slot->viewpoint = message->viewpoint;
        return slot->is_spectator;
    default:
        zeno_match_state_send_scores(connections->replication, connections->simulation->world, peer, connections->now,
                                     &connections->by_peer[peer].scores_sent_at);
        return true;
    }
}

bool zeno_requests_take(zeno_connections *connections, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_connection *connection = &connections->by_peer[peer];
    zeno_play_message message;
    if (!zeno_play_message_read(&message, bytes, size) ||
        (message.type > ZENO_MESSAGE_SCORES_REQUEST && message.type != ZENO_MESSAGE_SAY))
        return false;
    if (connection->state != ZENO_CONNECTION_PLAYING)
        return true; /* It was overtaken by a change of map. */
    if (!zeno_rate_limit_take(&connection->requests_paid_until, connections->now, REQUESTS_PER_SECOND,
                              MOST_REQUESTS_AT_ONCE) ||
        !carry_out(connections, peer, &message))
        connections->slots->counters.messages_refused++;
    return true;
}
