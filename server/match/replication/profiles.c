/* What each audience may know of a player. A profile has a version for each audience, so one outside a field's audience
 * cannot even tell when it changes. */
#include "match/replication/replication.h"

#include <string.h>

static zeno_player_status status_for(const zeno_encoded_player *encoded, zeno_audience audience)
{
    zeno_player_status status = encoded->standing;
    for (size_t i = 0; i < ZENO_PLAYER_FIELD_COUNT; i++)
        status.fields[i] = encoded->audiences[i] <= audience ? status.fields[i] : 0;
    return status;
}

/* Whether the bits are the same. The struct has no padding. */
static bool is_same_status(const zeno_player_status *a, const zeno_player_status *b)
{
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
    return memcmp(a, b, sizeof *a) == 0;
}

/* Whatever the receiver holds of others, or is about to acknowledge, may have been meant for its old team. */
static void forget_profiles(zeno_replication *replication, zeno_player_id id)
{
    zeno_receiver *receiver = &replication->receivers[id];
    for (uint32_t other = 0; other < replication->slots->limit; other++)
        receiver->profiles[other].version = (uint16_t)(replication->players[other].changes + INT16_MAX);
    for (uint32_t i = 0; i < receiver->sent_capacity; i++)
        receiver->sent[i].profile_count = 0;
    replication->receiver_sets[id].known.players = (zeno_player_set){0};
}

void zeno_profiles_update(zeno_replication *replication, const zeno_world *world, zeno_player_id id)
{
    const zeno_player *player = &world->players[id];
    zeno_encoded_player *encoded = &replication->players[id];
    zeno_player_status standing = zeno_player_status_of(player, world->step != NULL ? world->step->shown_vars : 0);
    if (is_same_status(&encoded->standing, &standing) &&
        memcmp(encoded->audiences, player->audiences, sizeof player->audiences) == 0)
        return;

    zeno_encoded_player before = *encoded;
    encoded->standing = standing;
    memcpy(encoded->audiences, player->audiences, sizeof player->audiences);
    encoded->changes++;
    if (standing.body.mount != before.standing.body.mount)
        encoded->mount_version = encoded->changes;
    for (zeno_audience audience = ZENO_AUDIENCE_ALL; audience <= ZENO_AUDIENCE_SELF; audience++) {
        zeno_player_status old = status_for(&before, audience);
        zeno_player_status new = status_for(encoded, audience);
        if (!is_same_status(&old, &new))
            encoded->versions[audience] = encoded->changes;
    }
    zeno_profile_changes_note(&replication->profile_changes, id);
    replication->interest.courses.tracked[id].has_new_profile |=
        encoded->versions[ZENO_AUDIENCE_ALL] == encoded->changes;
    replication->has_team_fields |= memchr(player->audiences, ZENO_AUDIENCE_TEAM, sizeof player->audiences) != NULL;
    if (standing.team != before.standing.team && replication->has_team_fields &&
        replication->slots->by_id[id].is_served)
        forget_profiles(replication, id);
}

/* The narrowest audience of the player's that holds the receiver. */
static zeno_audience audience_of(const zeno_replication *replication, zeno_player_id receiver, zeno_player_id id)
{
    uint32_t team = replication->players[id].standing.team;
    if (replication->slots->by_id[receiver].is_spectator)
        return ZENO_AUDIENCE_ALL;
    if (receiver == id)
        return ZENO_AUDIENCE_SELF;
    return team != 0 && team == replication->players[receiver].standing.team ? ZENO_AUDIENCE_TEAM : ZENO_AUDIENCE_ALL;
}

zeno_profile_stamp zeno_profiles_stamp(const zeno_replication *replication, zeno_player_id receiver, zeno_player_id id)
{
    const zeno_encoded_player *encoded = &replication->players[id];
    return (zeno_profile_stamp){encoded->identity, encoded->versions[audience_of(replication, receiver, id)]};
}

zeno_player_status zeno_profiles_status(const zeno_replication *replication, zeno_player_id receiver, zeno_player_id id)
{
    return status_for(&replication->players[id], audience_of(replication, receiver, id));
}
