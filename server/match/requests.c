/* What a playing client may ask for, other than by its inputs. */
#include "match/state.h"

#include "base/allowance.h"
#include "rules/rule_table.h"

#include <string.h>

enum {
    /* Above what the client library allows itself, with room for what a stall holds back and then delivers at once. */
    REQUESTS_PER_SECOND = 50,
    MOST_REQUESTS_AT_ONCE = 250,
};

static bool tune(zeno_match *match, const zeno_tuning *tuning)
{
    zeno_error error;
    if (strcmp(tuning->key, ZENO_TIME_SCALE_KEY) == 0)
        return zeno_match_set_time_scale(match, tuning->value, &error);
    const zeno_option *rule = zeno_rule_find(tuning->key);
    if (rule == NULL || !zeno_option_allows(rule, tuning->value))
        return false;
    zeno_rules rules = match->settings.rules;
    zeno_option_set(rule, &rules, tuning->value);
    return zeno_match_change_rules(match, &rules, &error);
}

static bool grant(zeno_match *match, zeno_peer peer, const zeno_play_message *message)
{
    zeno_player_id id = match->connections[peer].player;
    zeno_seat *seat = &match->seats[id];
    switch (message->type) {
    case ZENO_MESSAGE_GAME:
        if (!seat->is_spectator)
            zeno_referee_hear(match->referee, id, message->game.bytes, message->game.size);
        return !seat->is_spectator;
    case ZENO_MESSAGE_TUNING:
        return seat->pass.may_tune && tune(match, &message->tuning);
    case ZENO_MESSAGE_VIEWPOINT:
        seat->viewpoint = message->viewpoint;
        return seat->is_spectator;
    default:
        zeno_bulletins_send_scores(match, peer);
        return true;
    }
}

bool zeno_requests_take(zeno_match *match, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_connection *connection = &match->connections[peer];
    zeno_play_message message;
    if (!zeno_play_message_read(&message, bytes, size) || message.type > ZENO_MESSAGE_SCORES_REQUEST)
        return false;
    if (connection->state != ZENO_CONNECTION_PLAYING)
        return true; /* It was overtaken by a change of map. */
    if (!zeno_allowance_spend(&connection->requests_paid_until, match->now, REQUESTS_PER_SECOND,
                              MOST_REQUESTS_AT_ONCE) ||
        !grant(match, peer, &message))
        match->counters.messages_refused++;
    return true;
}
