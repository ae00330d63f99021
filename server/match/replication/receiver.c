#include "match/replication/receiver.h"

#include <string.h>

static zeno_sent_snapshot *entry_at(const zeno_receiver *receiver, int64_t number)
{
    return &receiver->sent[(uint64_t)number % receiver->sent_capacity];
}

void zeno_receiver_note_sent(zeno_receiver *receiver, const zeno_sent_snapshot *sent, int64_t number)
{
    if (receiver->has_heard && sent->profile_count == 0 && sent->timeline_revision == receiver->timeline_revision &&
        sent->rules_revision == receiver->rules_revision)
        return;
    memcpy(entry_at(receiver, number), sent,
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
    const zeno_sent_snapshot *sent = entry_at(receiver, number);
    if (message->heard_tick <= receiver->noted_tick && sent->tick == message->heard_tick)
        learn_from(receiver, sent);
    if (!receiver->has_heard)
        return;
    receiver->heard_tick = message->heard_tick;
    receiver->verified_tick = message->verified_tick;
    receiver->needs_body = message->verified_tick < message->heard_tick;
}
