#include "match/receiver.h"

#include <string.h>

static size_t arrow_words(zeno_receiver_sizes sizes)
{
    return (sizes.arrows + 63) / 64;
}

size_t zeno_receiver_memory_size(zeno_receiver_sizes sizes)
{
    size_t size = sizes.snapshots * sizeof(zeno_sent_snapshot) + arrow_words(sizes) * sizeof(uint64_t) +
                  sizes.players * sizeof(zeno_profile_stamp);
    return (size + 7) / 8 * 8;
}

void zeno_receiver_start(zeno_receiver *receiver, void *memory, zeno_receiver_sizes sizes, uint32_t rules_revision)
{
    memset(memory, 0, zeno_receiver_memory_size(sizes));
    *receiver = (zeno_receiver){.needs_body = true, .rules_revision = rules_revision, .sizes = sizes, .sent = memory};
    receiver->arrows = (void *)(receiver->sent + sizes.snapshots);
    receiver->profiles = (void *)(receiver->arrows + arrow_words(sizes));
}

void zeno_receiver_acknowledge(zeno_receiver *receiver, const zeno_input_message *message, int64_t number)
{
    const zeno_sent_snapshot *sent = zeno_receiver_sent(receiver, number);
    if (message->heard_tick <= receiver->heard_tick || sent->tick != message->heard_tick)
        return;
    receiver->has_heard = true;
    receiver->heard_tick = message->heard_tick;
    receiver->verified_tick = message->verified_tick;
    receiver->needs_body = message->verified_tick < message->heard_tick;
    receiver->timeline_revision = sent->timeline_revision;
    receiver->rules_revision = sent->rules_revision;
    for (uint32_t i = 0; i < sent->profile_count; i++)
        receiver->profiles[sent->profiles[i].id] = sent->profiles[i].stamp;
}
