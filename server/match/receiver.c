#include "match/receiver.h"

#include <string.h>

size_t zeno_receiver_memory_size(zeno_receiver_sizes sizes)
{
    size_t size = sizes.snapshots * sizeof(zeno_sent_snapshot) + zeno_bit_set_words(sizes.arrows) * sizeof(uint64_t) +
                  sizes.players * sizeof(zeno_profile_stamp);
    return (size + 7) / 8 * 8;
}

void zeno_receiver_start(zeno_receiver *receiver, zeno_receiver_sets *sets, void *memory, zeno_receiver_sizes sizes,
                         uint32_t rules_revision)
{
    memset(memory, 0, zeno_receiver_memory_size(sizes));
    *sets = (zeno_receiver_sets){0};
    *receiver = (zeno_receiver){
        .needs_body = true, .rules_revision = rules_revision, .sizes = sizes, .sent = memory, .sets = sets};
    receiver->arrows = (void *)(receiver->sent + sizes.snapshots);
    receiver->profiles = (void *)(receiver->arrows + zeno_bit_set_words(sizes.arrows));
}

static zeno_sent_snapshot *place_of(const zeno_receiver *receiver, int64_t number)
{
    return &receiver->sent[(uint64_t)number % receiver->sizes.snapshots];
}

void zeno_receiver_note_sent(zeno_receiver *receiver, const zeno_sent_snapshot *sent, int64_t number)
{
    if (receiver->has_heard && sent->profile_count == 0 && sent->timeline_revision == receiver->timeline_revision &&
        sent->rules_revision == receiver->rules_revision)
        return;
    memcpy(place_of(receiver, number), sent,
           offsetof(zeno_sent_snapshot, profiles) + sent->profile_count * sizeof *sent->profiles);
    receiver->noted_tick = sent->tick;
}

static void learn_from(zeno_receiver *receiver, const zeno_sent_snapshot *sent)
{
    receiver->has_heard = true;
    receiver->timeline_revision = sent->timeline_revision;
    receiver->rules_revision = sent->rules_revision;
    for (uint32_t i = 0; i < sent->profile_count; i++)
        receiver->profiles[sent->profiles[i].id] = sent->profiles[i].stamp;
}

void zeno_receiver_acknowledge(zeno_receiver *receiver, const zeno_input_message *message, int64_t number)
{
    if (message->heard_tick <= receiver->heard_tick)
        return;
    const zeno_sent_snapshot *sent = place_of(receiver, number);
    if (message->heard_tick <= receiver->noted_tick && sent->tick == message->heard_tick)
        learn_from(receiver, sent);
    if (!receiver->has_heard)
        return;
    receiver->heard_tick = message->heard_tick;
    receiver->verified_tick = message->verified_tick;
    receiver->needs_body = message->verified_tick < message->heard_tick;
}
