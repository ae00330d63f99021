/* Picks one receiver's notices from the news. What concerns the receiver itself, or ends an arrow that it knows, is
 * always sent. The rest shares an allowance, which a receiver that is slow to acknowledge does not get. */
#include "match/state.h"

enum {
    ARROWS_GLANCED_AT = 48,
    STEERING_PERIOD = 7, /* snapshots */
    MOST_DISTANT_NOTICES = 3,
    CHOKED_MESSAGES = 32,
};

typedef struct notice_letter {
    zeno_match *match;
    zeno_player_id id;
    zeno_receiver *receiver;
    zeno_stream stream;
    size_t allowance_bytes;
    size_t sent_bytes;
    uint32_t distant_notices;
    bool overflowed;
} notice_letter;

static void post(notice_letter *letter)
{
    if (letter->stream.position_bits == 0)
        return;
    zeno_code_flag(&letter->stream, false);
    size_t size = zeno_stream_size(&letter->stream);
    letter->overflowed |= !zeno_transport_send(letter->match->options.transport, letter->match->seats[letter->id].peer,
                                               ZENO_CHANNEL_RELIABLE, letter->stream.target, size);
    letter->sent_bytes += size + ZENO_MESSAGE_OVERHEAD_BYTES;
    letter->stream.position_bits = 0;
}

static void add(notice_letter *letter, zeno_wire_event notice)
{
    zeno_tick tick = letter->match->world->tick;
    if (zeno_stream_size(&letter->stream) + ZENO_MOST_EVENT_BYTES >= letter->stream.capacity_bytes)
        post(letter);
    if (letter->stream.position_bits == 0)
        zeno_code_events_start(&letter->stream, tick);
    if (notice.player != letter->id)
        notice.tag = 0;
    zeno_code_flag(&letter->stream, true);
    zeno_code_event(&letter->stream, &notice, tick);
}

static bool has_allowance(const notice_letter *letter)
{
    return letter->sent_bytes + zeno_stream_size(&letter->stream) < letter->allowance_bytes;
}

static bool sees(const notice_letter *letter, zeno_vector place)
{
    const zeno_interest *interest = letter->match->interest;
    return zeno_distance_squared(place, interest->spots[letter->id].position) <=
           interest->view_distance * interest->view_distance;
}

static bool is_wanted(notice_letter *letter, const zeno_news_item *item)
{
    const zeno_wire_event *notice = &item->notice;
    bool is_own = notice->player == letter->id || notice->other == letter->id;
    bool wanted = false;
    switch (notice->type) {
    case ZENO_EVENT_ARROW_FIRED:
        wanted = is_own || (has_allowance(letter) && (sees(letter, item->place) || sees(letter, notice->position)));
        zeno_bit_set_put(letter->receiver->arrows, item->arrow_slot, wanted);
        return wanted;
    case ZENO_EVENT_ARROW_HIT:
    case ZENO_EVENT_ARROW_EXPIRED:
        wanted = is_own || zeno_bit_set_has(letter->receiver->arrows, item->arrow_slot);
        zeno_bit_set_put(letter->receiver->arrows, item->arrow_slot, false);
        return wanted;
    case ZENO_EVENT_JOIN:
    case ZENO_EVENT_LEAVE:
    case ZENO_EVENT_DEATH:
        return is_own || (has_allowance(letter) &&
                          (sees(letter, item->place) || letter->distant_notices++ < MOST_DISTANT_NOTICES));
    case ZENO_EVENT_RESPAWN:
        return is_own || (has_allowance(letter) && sees(letter, item->place));
    default:
        return notice->player == letter->id;
    }
}

static void add_news(notice_letter *letter)
{
    zeno_news *news = &letter->match->news;
    uint32_t count = zeno_news_pick(news, letter->receiver->last_news, letter->id, letter->receiver->arrows);
    for (uint32_t i = 0; i < count; i++) {
        const zeno_news_item *item = zeno_news_at(news, news->picks[i]);
        if (is_wanted(letter, item))
            add(letter, item->notice);
    }
    letter->receiver->last_news = news->count;
}

/* Finds arrows that were fired out of view or before the receiver joined, and homing ones that it cannot steer. */
static void glance_at_arrows(notice_letter *letter, int64_t snapshot_number)
{
    const zeno_world *world = letter->match->world;
    zeno_receiver *receiver = letter->receiver;
    for (uint32_t i = 0; i < ARROWS_GLANCED_AT && i < world->flying_count && has_allowance(letter); i++) {
        receiver->next_arrow = receiver->next_arrow + 1 < world->flying_count ? receiver->next_arrow + 1 : 0;
        if (!sees(letter, letter->match->arrow_places[receiver->next_arrow]))
            continue;
        uint32_t slot = world->flying[receiver->next_arrow];
        const zeno_arrow *arrow = &world->arrows[slot];
        if (!zeno_bit_set_has(letter->receiver->arrows, slot)) {
            add(letter, zeno_notice_of_arrow(arrow, world->tick));
            zeno_bit_set_put(letter->receiver->arrows, slot, true);
        } else if (arrow->target != ZENO_NO_PLAYER &&
                   !sees(letter, letter->match->interest->spots[arrow->target].position) &&
                   (world->flying_count > ARROWS_GLANCED_AT * STEERING_PERIOD ||
                    snapshot_number % STEERING_PERIOD == 0)) {
            zeno_wire_event notice = zeno_notice_of_arrow(arrow, world->tick);
            notice.type = ZENO_EVENT_ARROW_STEERED;
            add(letter, notice);
        }
    }
}

/* A queued message takes far more memory than the few bytes in it. So the news for a receiver that has stopped
 * acknowledging waits in the ring, and goes once a second, or sooner if the ring would lose it. */
static bool must_wait(const zeno_match *match, const zeno_seat *seat)
{
    return zeno_transport_backlog_messages(match->options.transport, seat->peer, ZENO_CHANNEL_RELIABLE) >=
               CHOKED_MESSAGES &&
           match->world->tick - seat->receiver.news_tick < match->world->rules.tick_rate &&
           match->news.count - seat->receiver.last_news < match->news.capacity / 4;
}

size_t zeno_notices_send(zeno_match *match, zeno_player_id id, int64_t snapshot_number)
{
    zeno_seat *seat = &match->seats[id];
    if ((seat->receiver.last_news == match->news.count && match->world->flying_count == 0) || must_wait(match, seat))
        return 0;
    seat->receiver.news_tick = match->world->tick;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    notice_letter letter = {
        .match = match,
        .id = id,
        .receiver = &seat->receiver,
        .stream = zeno_stream_writer(bytes, sizeof bytes),
        .allowance_bytes = zeno_connection_is_slow(match, seat->peer) ? 0 : match->settings.snapshot_bytes / 4,
    };
    add_news(&letter);
    glance_at_arrows(&letter, snapshot_number);
    post(&letter);
    if (letter.overflowed) {
        /* The client has missed something for good. It may resume, and then starts from what is true by then. */
        zeno_peer peer = seat->peer;
        zeno_connection_forget(match, peer);
        zeno_transport_close(match->options.transport, peer);
    }
    return letter.sent_bytes;
}
