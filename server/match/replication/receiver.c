#include "match/replication/receiver.h"

#include <string.h>

static zeno_sent_snapshot *entry_at(const zeno_receiver *receiver, int64_t number)
{
    return &receiver->sent[(uint64_t)number % receiver->sent_capacity];
}

void zeno_receiver_note_sent(zeno_receiver *receiver, const zeno_sent_snapshot *sent, int64_t number)
{
    if (receiver->has_ack && sent->profile_count == 0 && sent->timeline_revision == receiver->timeline_revision &&
        sent->rules_revision == receiver->rules_revision)
        return;
    memcpy(entry_at(receiver, number), sent,
           offsetof(zeno_sent_snapshot, profiles) + sent->profile_count * sizeof *sent->profiles);
    receiver->noted_tick = sent->tick;
}

static void learn_from(zeno_receiver *receiver, const zeno_sent_snapshot *sent)
{
    receiver->has_ack = true;
    receiver->timeline_revision = sent->timeline_revision;
    receiver->rules_revision = sent->rules_revision;
    for (uint32_t i = 0; i < sent->profile_count; i++)
        receiver->profiles[sent->profiles[i].id] = sent->profiles[i].stamp;
}

void zeno_receiver_acknowledge(zeno_receiver *receiver, const zeno_input_message *message, int64_t number)
{
    if (message->ack_tick <= receiver->ack_tick)
        return;
    const zeno_sent_snapshot *sent = entry_at(receiver, number);
    if (message->ack_tick <= receiver->noted_tick && sent->tick == message->ack_tick)
        learn_from(receiver, sent);
    if (!receiver->has_ack)
        return;
    zeno_tick advance = message->ack_tick - receiver->ack_tick;
    receiver->acked_ticks = (advance < 64 ? receiver->acked_ticks << advance : 0) | 1;
    receiver->ack_tick = message->ack_tick;
    receiver->verified_tick = message->verified_tick;
    receiver->needs_body = message->verified_tick < message->ack_tick;
}

void zeno_profile_changes_note(zeno_profile_changes *changes, zeno_player_id id)
{
    zeno_bit_set_put(changes->changed[changes->round % ZENO_PROFILE_ROUNDS].words, id, true);
}

void zeno_profile_changes_end_round(zeno_profile_changes *changes)
{
    changes->changed[++changes->round % ZENO_PROFILE_ROUNDS] = (zeno_player_set){0};
}

void zeno_profile_changes_invalidate(const zeno_profile_changes *changes, uint32_t id_limit, zeno_known_profiles *known)
{
    if (known->next_round + ZENO_PROFILE_ROUNDS <= changes->round)
        *known = (zeno_known_profiles){.next_round = changes->round + 1};
    for (; known->next_round <= changes->round; known->next_round++) {
        const zeno_player_set *changed = &changes->changed[known->next_round % ZENO_PROFILE_ROUNDS];
        for (uint32_t word = 0; word < zeno_bit_set_words(id_limit); word++)
            known->players.words[word] &= ~changed->words[word];
    }
}
