/* A listener's SCTP, and a peer who has the DTLS keys and so may send it anything. Messages and backlogs stay within
 * their limits, and a bundle is a row of whole chunks with its control chunks first. */
#include "fuzz/script.h"
#include "transport/webrtc/association.h"
#include "transport/webrtc/bundle.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STEPS = 96,
    MOST_WAITING = 16,
};

typedef enum action {
    PASS_TO_LISTENER, /* all that wait, with their chunks XORed with the payload */
    PASS_TO_PEER,
    INVENT_CHUNKS, /* the first one's TSN counts from where the association is */
    LISTENER_SENDS,
    PEER_SENDS,
    LOSE_TO_PEER,
    LOSE_TO_LISTENER,
} action;

typedef struct side {
    zeno_association association;
    size_t count;
    size_t sizes[MOST_WAITING];
    uint8_t packets[MOST_WAITING][ZENO_MOST_DATAGRAM_BYTES];
    bool has_heard;
} side;

static side listener, peer;
static zeno_bundle bundle;

static void check_bundling(const uint8_t *packet, size_t size)
{
    if (!zeno_bundle_add(&bundle, packet, size)) {
        bundle.size = 0;
        return;
    }
    size_t at = ZENO_SCTP_HEADER_BYTES;
    for (zeno_sctp_chunk chunk; zeno_sctp_next_chunk(bundle.packet, bundle.size, &at, &chunk);)
        FUZZ_REQUIRE((chunk.type == ZENO_SCTP_DATA) == (at > bundle.data_at));
    FUZZ_REQUIRE(at == bundle.size);
}

static void keep(void *owner, uint8_t *packet, size_t size)
{
    side *self = owner;
    if (self == &listener)
        check_bundling(packet, size);
    if (self->count == MOST_WAITING || size > ZENO_MOST_DATAGRAM_BYTES)
        return;
    memcpy(self->packets[self->count], packet, size);
    self->sizes[self->count++] = size;
}

static void deliver(side *to, const uint8_t *genuine, size_t genuine_size, const uint8_t *changes, size_t change_size)
{
    size_t size =
        ZENO_SCTP_HEADER_BYTES + change_size > genuine_size ? ZENO_SCTP_HEADER_BYTES + change_size : genuine_size;
    uint8_t *packet = calloc(size, 1);
    FUZZ_REQUIRE(packet != NULL);
    memcpy(packet, genuine, genuine_size);
    for (size_t i = 0; i < change_size; i++)
        packet[ZENO_SCTP_HEADER_BYTES + i] ^= changes[i];
    zeno_association_take(&to->association, packet, size);
    free(packet);
    zeno_sctp_message message;
    while (to->association.is_established &&
           zeno_sctp_read(&to->association.socket, &message) == ZENO_SCTP_READ_MESSAGE) {
        FUZZ_REQUIRE(message.channel < ZENO_CHANNEL_COUNT && message.size <= ZENO_MOST_MESSAGE_BYTES);
        to->has_heard = true;
    }
}

static void invent_chunks(const fuzz_step *step)
{
    uint8_t packet[ZENO_MOST_DATAGRAM_BYTES] = {0};
    zeno_big_endian_write(packet + 4, 4, peer.association.peer_tag);
    uint8_t *chunk = packet + ZENO_SCTP_HEADER_BYTES;
    for (size_t i = 0; i < step->size; i++)
        chunk[i] = step->bytes[i];
    uint32_t base =
        chunk[0] == ZENO_SCTP_SACK ? listener.association.backlog.oldest_tsn - 1 : listener.association.received_tsn;
    zeno_big_endian_write(chunk + 4, 4, base + zeno_big_endian_read(chunk + 4, 4));
    deliver(&listener, packet, ZENO_SCTP_HEADER_BYTES + step->size, NULL, 0);
}

static void take_step(const fuzz_step *step)
{
    side *from = step->action == PASS_TO_PEER || step->action == LISTENER_SENDS || step->action == LOSE_TO_PEER
                     ? &listener
                     : &peer;
    if (step->action == PASS_TO_LISTENER || step->action == PASS_TO_PEER) {
        for (size_t i = 0; i < from->count; i++)
            deliver(from == &peer ? &listener : &peer, from->packets[i], from->sizes[i], step->bytes,
                    from == &peer ? step->size : 0);
        from->count = 0;
    } else if (step->action == INVENT_CHUNKS) {
        invent_chunks(step);
    } else if (step->action != LISTENER_SENDS && step->action != PEER_SENDS) {
        from->count = 0;
    } else if (from->association.is_established && step->size <= ZENO_MOST_MESSAGE_BYTES) {
        zeno_association_send(&from->association, (zeno_channel)(step->actor % ZENO_CHANNEL_COUNT), step->bytes,
                              step->size);
    }
    for (zeno_channel channel = 0; channel < ZENO_CHANNEL_COUNT; channel++) {
        zeno_send_queue queue = listener.association.backlog.queues[channel];
        FUZZ_REQUIRE(queue.messages <= MOST_STEPS && queue.bytes <= queue.messages * ZENO_MOST_MESSAGE_BYTES);
    }
}

static void open_side(side *self)
{
    memset(self, 0, sizeof *self);
    self->association.output = keep;
    self->association.owner = self;
    FUZZ_REQUIRE(zeno_association_open(&self->association, self == &listener));
}

static bool run(const uint8_t *bytes, size_t size)
{
    zeno_sctp_start();
    bundle.size = 0;
    open_side(&listener);
    open_side(&peer);
    zeno_nanoseconds now = 0;
    uint32_t steps = 0;
    fuzz_script_reader reader = {.rest = bytes, .size = size};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_DATAGRAM_BYTES - ZENO_SCTP_HEADER_BYTES, &step);) {
        if (steps++ >= MOST_STEPS)
            continue;
        now += step.ticks * 50 * ZENO_MILLISECOND;
        zeno_sctp_set_time(now);
        take_step(&step);
    }
    zeno_sctp_close(&listener.association.socket);
    zeno_sctp_close(&peer.association.socket);
    zeno_sctp_stop();
    return listener.has_heard;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static const uint8_t zeros[24];
    static const uint8_t data[20] = {ZENO_SCTP_DATA, 3, 0, 20, [7] = 1, [9] = ZENO_CHANNEL_RELIABLE};
    static const uint8_t sack[20] = {ZENO_SCTP_SACK, 0, 0, 20, [9] = 1, [13] = 1, [17] = 2, [19] = 2};
    static const uint8_t forward[12] = {ZENO_SCTP_FORWARD_TSN, 0, 0, 12, [7] = 2, [9] = ZENO_CHANNEL_BULK};
    static fuzz_script script;
    script.size = 0;
    for (uint32_t i = 0; i < 6; i++)
        fuzz_script_add(&script, (fuzz_step){i % 2 == 0 ? PASS_TO_LISTENER : PASS_TO_PEER, 0, 0, zeros, 4});
    fuzz_script_add(&script, (fuzz_step){INVENT_CHUNKS, 0, 0, data, sizeof data});
    sink(script.bytes, script.size);

    for (uint32_t i = 0; i < 12; i++) {
        fuzz_script_add(&script, (fuzz_step){LISTENER_SENDS, i % 4, 0, zeros, sizeof zeros});
        fuzz_script_add(&script, (fuzz_step){PEER_SENDS, i % 4, 0, zeros, sizeof zeros});
        fuzz_script_add(&script, (fuzz_step){.action = i % 7 == 0 ? LOSE_TO_PEER : PASS_TO_PEER});
        fuzz_script_add(&script, (fuzz_step){PASS_TO_LISTENER, 0, 1, zeros, 16});
    }
    fuzz_script_add(&script, (fuzz_step){INVENT_CHUNKS, 0, 0, sack, sizeof sack});
    fuzz_script_add(&script, (fuzz_step){INVENT_CHUNKS, 0, 0, forward, sizeof forward});
    sink(script.bytes, script.size);
}

const fuzz_target FUZZ_SCTP = {run, make_seeds};
