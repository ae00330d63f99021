/* What clients are told of the match as a whole, wherever they stand: its fields, its scores and its mode's messages.
 */
#include "match/state.h"

#include <string.h>

#define SCORES_INTERVAL (250 * ZENO_MILLISECOND)

enum {
    FIELD_UPDATES_PER_SECOND = 10,
};

typedef struct bulletin {
    size_t size;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
} bulletin;

static void write_bulletin(bulletin *out, const zeno_play_message *message)
{
    out->size = zeno_play_message_write(message, out->bytes, sizeof out->bytes);
}

static bool post(zeno_match *match, zeno_peer peer, const bulletin *out)
{
    return zeno_transport_send(match->options.transport, peer, ZENO_CHANNEL_RELIABLE, out->bytes, out->size);
}

/* Only the latest values matter, so a slow receiver skips some and queues none. */
void zeno_bulletins_send_fields(zeno_match *match)
{
    zeno_bulletins *bulletins = &match->bulletins;
    const zeno_world *world = match->world;
    if (memcmp(bulletins->fields, world->fields, sizeof world->fields) != 0) {
        memcpy(bulletins->fields, world->fields, sizeof world->fields);
        bulletins->fields_revision++;
    }
    if (bulletins->fields_revision == 0)
        return;

    zeno_play_message message = {.type = ZENO_MESSAGE_MATCH_FIELDS};
    memcpy(message.match_fields, world->fields, sizeof world->fields);
    bulletin out;
    write_bulletin(&out, &message);
    uint32_t period = world->rules.tick_rate / FIELD_UPDATES_PER_SECOND;
    for (uint32_t id = (uint32_t)(world->tick % period); id < match->seat_limit; id += period) {
        zeno_seat *seat = &match->seats[id];
        if (seat->is_served && seat->fields_revision != bulletins->fields_revision &&
            !zeno_connection_is_slow(match, seat->peer) && post(match, seat->peer, &out))
            seat->fields_revision = bulletins->fields_revision;
    }
}

static void rank_players(const zeno_match *match, zeno_scores *scores)
{
    const zeno_world *world = match->world;
    *scores = (zeno_scores){.player_count = world->present_count};
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        const zeno_player *player = &world->players[id];
        if (scores->count == ZENO_MOST_SCORE_ROWS && player->score <= scores->rows[scores->count - 1].score)
            continue;
        uint32_t place = scores->count < ZENO_MOST_SCORE_ROWS ? scores->count++ : scores->count - 1;
        for (; place > 0 && scores->rows[place - 1].score < player->score; place--)
            scores->rows[place] = scores->rows[place - 1];
        zeno_score_row *row = &scores->rows[place];
        *row = (zeno_score_row){.id = id, .score = player->score, .deaths = player->deaths, .team = player->team};
        memcpy(row->name, match->seats[id].name, sizeof row->name);
    }
}

void zeno_bulletins_send_scores(zeno_match *match, zeno_peer peer)
{
    zeno_bulletins *bulletins = &match->bulletins;
    zeno_connection *connection = &match->connections[peer];
    if (match->now - connection->scores_sent_at < SCORES_INTERVAL || zeno_connection_is_slow(match, peer))
        return;
    if (match->now - bulletins->scores_ranked_at >= SCORES_INTERVAL) {
        rank_players(match, &bulletins->scores);
        bulletins->scores_ranked_at = match->now;
    }
    bulletin out;
    write_bulletin(&out, &(zeno_play_message){.type = ZENO_MESSAGE_SCORES, .scores = bulletins->scores});
    if (post(match, peer, &out))
        connection->scores_sent_at = match->now;
}

bool zeno_bulletins_send_game_message(zeno_match *match, zeno_player_id id, const void *bytes, size_t size)
{
    if (size > ZENO_MOST_GAME_MESSAGE_BYTES)
        return false;
    zeno_play_message message = {.type = ZENO_MESSAGE_GAME, .game.size = (uint32_t)size};
    if (size > 0)
        memcpy(message.game.bytes, bytes, size);
    bulletin out;
    write_bulletin(&out, &message);
    if (id != ZENO_NO_PLAYER)
        return id < match->seat_limit && match->seats[id].is_served && post(match, match->seats[id].peer, &out);

    bool reached_all = true;
    for (const zeno_seat *seat = match->seats; seat < match->seats + match->seat_limit; seat++)
        reached_all &= !seat->is_served || post(match, seat->peer, &out);
    return reached_all;
}
