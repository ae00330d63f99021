/* What the game sends: controls, presses, messages to the game mode and the viewpoint; and the replies to them. */
#include "library/instance.h"

#include "base/float_mode.h"
#include "base/rate_limit.h"
#include "base/sized.h"
#include "base/text.h"

#include <string.h>

#define SCORES_INTERVAL (500 * ZENO_MILLISECOND)
#define MOST_TARGET_METRES 1e8
#define MOST_VIEWPOINT_METRES 5e4
#define MESSAGES_PER_SECOND 20
#define MOST_MESSAGES_AT_ONCE 40

_Static_assert(ZENO_CLIENT_MOST_MESSAGE_BYTES == ZENO_MOST_GAME_MESSAGE_BYTES &&
                   ZENO_CLIENT_MATCH_FIELDS == ZENO_MATCH_FIELD_COUNT &&
                   ZENO_CLIENT_MOST_SCORES == ZENO_MOST_SCORE_ROWS &&
                   ZENO_CLIENT_MOST_TEXT_BYTES + 1 == ZENO_TEXT_CAPACITY,
               "the public limits are the wire's");

void zeno_client_set_controls(zeno_client *client, const zeno_client_controls *controls)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    zeno_packed_input packed = zeno_input_pack(&(zeno_input){
        .move = {.x = controls->move_x, .z = controls->move_z, .run = controls->run},
        .yaw_degrees = controls->yaw_degrees,
        .pitch_degrees = controls->pitch_degrees,
    });
    client->input.spare_buttons = controls->buttons & 0xF;
    zeno_local_input_set_controls(&client->input, packed);
}

void zeno_client_set_buttons(zeno_client *client, uint32_t held)
{
    client->input.buttons = (uint16_t)held;
    zeno_local_input_set_controls(&client->input, client->input.controls);
}

bool zeno_client_next_game_event(zeno_client *client, zeno_game_event *event)
{
    zeno_event_feed *feed = &client->events;
    if (feed->game_events_taken == feed->game_events_added ||
        !zeno_sized_copy(event, &feed->game_events[feed->game_events_taken % ZENO_CLIENT_MOST_EVENTS], sizeof *event))
        return false;
    feed->game_events_taken++;
    return true;
}

void zeno_client_get_game_corrections(const zeno_client *client, zeno_client_game_corrections *corrections)
{
    zeno_client_game_corrections counts = client->game_corrections;
    counts.foreseen_hits = client->prediction.knockbacks.foreseen_count;
    counts.false_hits = client->prediction.knockbacks.false_count;
    zeno_sized_copy(corrections, &counts, sizeof *corrections);
}

void zeno_client_jump(zeno_client *client)
{
    zeno_local_input_press(&client->input, (zeno_press){.type = ZENO_PRESS_JUMP});
}

void zeno_client_cast(zeno_client *client, uint32_t skill)
{
    zeno_local_input_press(&client->input, (zeno_press){.type = ZENO_PRESS_CAST,
                                                        .kind = (uint8_t)(skill < UINT8_MAX ? skill : UINT8_MAX)});
}

void zeno_client_fire(zeno_client *client, uint32_t arrow_kind, zeno_xyz target, uint32_t target_player)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    bool is_valid = zeno_xyz_is_within(target, MOST_TARGET_METRES);
    zeno_position point = is_valid ? zeno_position_of(target) : (zeno_position){0};
    zeno_press press = {
        .type = ZENO_PRESS_FIRE,
        .kind = (uint8_t)(is_valid && arrow_kind < UINT8_MAX ? arrow_kind : UINT8_MAX),
        .target = zeno_position_offset((zeno_position){0}, point),
        .target_player = zeno_player_id_of(target_player),
    };
    if (client->has_played && client->view != NULL) {
        zeno_position from = zeno_prediction_newest(&client->prediction)->body.character.position;
        press.rewind = zeno_remotes_rewind(&client->view->remotes, from, point, target_player);
    }
    zeno_local_input_press(&client->input, press);
}

static bool take_allowance(zeno_client *client)
{
    return client->session.phase == ZENO_PHASE_PLAYING &&
           zeno_rate_limit_take(&client->outbox.messages_paid_until, client->session.now, MESSAGES_PER_SECOND,
                                MOST_MESSAGES_AT_ONCE);
}

bool zeno_client_may_say(const zeno_client *client)
{
    return client->session.phase == ZENO_PHASE_PLAYING && client->session.welcome.takes_chat;
}

bool zeno_client_say(zeno_client *client, const char *text)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (text == NULL || strnlen(text, ZENO_TEXT_CAPACITY) == ZENO_TEXT_CAPACITY || !zeno_client_may_say(client))
        return false;
    zeno_play_message message = {.type = ZENO_MESSAGE_SAY};
    zeno_text_copy_plain(message.said, sizeof message.said, text);
    return message.said[0] != '\0' && take_allowance(client) &&
           zeno_session_send_play_message(&client->session, &message);
}

bool zeno_client_send_message(zeno_client *client, const void *bytes, size_t size)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (size > ZENO_MOST_GAME_MESSAGE_BYTES || !client->session.welcome.takes_messages || !take_allowance(client))
        return false;
    zeno_play_message message = {.type = ZENO_MESSAGE_GAME, .game.size = (uint32_t)size};
    if (size > 0)
        memcpy(message.game.bytes, bytes, size);
    return zeno_session_send_play_message(&client->session, &message);
}

void zeno_client_set_viewpoint(zeno_client *client, zeno_xyz position, uint32_t followed_player)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->options.spectate || !zeno_xyz_is_within(position, MOST_VIEWPOINT_METRES))
        return;
    client->outbox.has_viewpoint = true;
    client->outbox.viewpoint = (zeno_viewpoint){
        .position = zeno_position_offset((zeno_position){0}, zeno_position_of(position)),
        .followed = zeno_player_id_of(followed_player),
    };
}

bool zeno_client_next_message(zeno_client *client, zeno_client_message *message)
{
    zeno_inbox *inbox = &client->inbox;
    if (inbox->taken == inbox->added)
        return false;
    const zeno_game_message *next = &inbox->messages[inbox->taken++ % inbox->capacity];
    message->size = next->size;
    memcpy(message->bytes, next->bytes, sizeof message->bytes);
    return true;
}

uint64_t zeno_client_count_lost_messages(const zeno_client *client)
{
    return client->inbox.lost;
}

int32_t zeno_client_get_match_field(const zeno_client *client, uint32_t index)
{
    return index < ZENO_MATCH_FIELD_COUNT ? client->inbox.match_fields[index] : 0;
}

void zeno_client_get_scores(zeno_client *client, zeno_client_scores *scores)
{
    if (client->session.now - client->outbox.scores_requested_at >= SCORES_INTERVAL &&
        zeno_session_send_play_message(&client->session, &(zeno_play_message){.type = ZENO_MESSAGE_SCORES_REQUEST}))
        client->outbox.scores_requested_at = client->session.now;

    const zeno_scores *latest = &client->inbox.scores;
    *scores = (zeno_client_scores){.player_count = latest->player_count, .count = latest->count};
    for (uint32_t i = 0; i < latest->count; i++) {
        const zeno_score_row *row = &latest->rows[i];
        scores->rows[i] = (zeno_client_score){
            .id = zeno_public_id(row->id), .score = row->score, .deaths = row->deaths, .team = row->team};
        memcpy(scores->rows[i].name, row->name, sizeof row->name);
    }
}
