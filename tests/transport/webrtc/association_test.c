/* What a peer who has the keys can make a listener's SCTP hold. */
#include "transport/webrtc/association.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    MOST_PACKETS = 16,
    LAST = 1,
    FIRST = 2,
    UNORDERED = 4,
};

typedef struct side {
    zeno_association association;
    size_t count;
    size_t sizes[MOST_PACKETS];
    uint8_t packets[MOST_PACKETS][ZENO_MOST_DATAGRAM_BYTES];
} side;

static side listener, peer;
static uint32_t first_tsn;
static uint16_t message_number;

static void keep(void *owner, uint8_t *packet, size_t size)
{
    side *self = owner;
    if (self->count == MOST_PACKETS)
        return;
    memcpy(self->packets[self->count], packet, size);
    self->sizes[self->count++] = size;
}

static void pass(side *from, side *to)
{
    for (size_t index = 0; index < from->count; index++)
        zeno_association_take(&to->association, from->packets[index], from->sizes[index]);
    from->count = 0;
}

static void associate(void)
{
    zeno_sctp_start();
    listener.association = (zeno_association){.output = keep, .owner = &listener};
    peer.association = (zeno_association){.output = keep, .owner = &peer};
    cr_assert(zeno_association_open(&listener.association, true) && zeno_association_open(&peer.association, false));
    for (int round = 0; round < 3; round++) {
        pass(&peer, &listener);
        pass(&listener, &peer);
    }
    cr_assert(listener.association.is_established);
    first_tsn = listener.association.received_tsn + 1;
}

static void part(void)
{
    zeno_sctp_close(&listener.association.socket);
    zeno_sctp_close(&peer.association.socket);
    zeno_sctp_stop();
}

TestSuite(webrtc_association, .init = associate, .fini = part);

static zeno_association_result send_data(uint32_t offset, uint16_t stream, uint8_t flags, size_t size)
{
    uint8_t packet[ZENO_MOST_DATAGRAM_BYTES] = {0};
    uint8_t *chunk = packet + ZENO_SCTP_HEADER_BYTES;
    zeno_big_endian_write(packet + 4, 4, peer.association.peer_tag);
    chunk[1] = flags;
    zeno_big_endian_write(chunk + 2, 2, ZENO_SCTP_DATA_HEADER_BYTES + size);
    zeno_big_endian_write(chunk + 4, 4, first_tsn + offset);
    zeno_big_endian_write(chunk + 8, 2, stream);
    zeno_big_endian_write(chunk + 10, 2, message_number);
    return zeno_association_take(&listener.association, packet,
                                 ZENO_SCTP_HEADER_BYTES + ZENO_SCTP_DATA_HEADER_BYTES + size);
}

static zeno_sctp_message message;

static zeno_sctp_reading read_next(void)
{
    return zeno_sctp_read(&listener.association.socket, &message);
}

Test(webrtc_association, fragments_make_a_message_up_to_the_largest_size)
{
    send_data(0, ZENO_CHANNEL_RELIABLE, FIRST, 600);
    cr_assert_eq(read_next(), ZENO_SCTP_READ_NOTHING);
    send_data(1, ZENO_CHANNEL_RELIABLE, LAST, 560);
    cr_assert(read_next() == ZENO_SCTP_READ_MESSAGE && message.size == ZENO_MOST_MESSAGE_BYTES);
    send_data(2, ZENO_CHANNEL_BULK, FIRST, 600);
    send_data(3, ZENO_CHANNEL_BULK, LAST, 564);
    cr_assert_eq(read_next(), ZENO_SCTP_READ_OVERSIZED);
}

Test(webrtc_association, a_message_that_never_ends_is_oversized_before_it_fills_the_buffer)
{
    uint32_t count = 0;
    for (; count < 128 && read_next() == ZENO_SCTP_READ_NOTHING; count++)
        send_data(count, ZENO_CHANNEL_RELIABLE, count == 0 ? FIRST : 0, 1000);
    cr_assert(count > 1 && count < 128);
}

Test(webrtc_association, unknown_streams_and_what_is_far_ahead_are_refused)
{
    cr_assert_eq(send_data(0, ZENO_CHANNEL_COUNT, FIRST | LAST, 8), ZENO_ASSOCIATION_MALFORMED);
    cr_assert_eq(send_data(512, ZENO_CHANNEL_RELIABLE, FIRST, 8), ZENO_ASSOCIATION_TOO_FAR_AHEAD);
    cr_assert_eq(send_data(511, ZENO_CHANNEL_RELIABLE, FIRST, 8), ZENO_ASSOCIATION_TAKEN);
    send_data(600, ZENO_CHANNEL_UNRELIABLE, FIRST | LAST | UNORDERED, 8);
    cr_assert_eq(read_next(), ZENO_SCTP_READ_MESSAGE);
}

Test(webrtc_association, a_peer_that_never_acknowledges_is_sent_a_bounded_amount)
{
    static const uint8_t bytes[1024];
    static const uint32_t most_kibibytes[ZENO_CHANNEL_COUNT] = {512, 128, 512};
    for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++) {
        uint32_t count = 0;
        while (count < 4096 && zeno_association_send(&listener.association, channel, bytes, sizeof bytes))
            count++;
        cr_assert_eq(count, most_kibibytes[channel]);
    }
}

/* Returns how many chunks the listener then acknowledges as a whole run. */
static uint32_t send_input(uint32_t offset, uint16_t number)
{
    message_number = number;
    send_data(offset, ZENO_CHANNEL_UNRELIABLE, FIRST | LAST, 8);
    cr_assert(read_next() == ZENO_SCTP_READ_MESSAGE && message.size == 8);
    cr_assert_eq(read_next(), ZENO_SCTP_READ_NOTHING);
    zeno_association_send(&listener.association, ZENO_CHANNEL_UNRELIABLE, message.bytes, 1);
    return listener.association.received_tsn + 1 - first_tsn;
}

Test(webrtc_association, lost_numbered_inputs_are_acknowledged_unless_something_else_is_missing_too)
{
    cr_assert_eq(send_input(0, 0), 1);
    cr_assert_eq(send_input(3, 3), 4);
    cr_assert_eq(send_input(6, 5), 4);
}
