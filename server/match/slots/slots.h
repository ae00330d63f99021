/* Who is in the match. A slot's index is its player's id, and it outlasts a lost connection by the grace time.
 * This folder uses no other folder of the match, and all the others read it. They keep their own state for a slot in
 * dense arrays with the same index, and what is large or seldom read in tables apart: every tick visits every slot,
 * and a page that is not in the processor's TLB costs more than the work done there. */
#ifndef ZENO_MATCH_SLOTS_H
#define ZENO_MATCH_SLOTS_H

#include "match/slots/counters.h"
#include "match/slots/tables.h"
#include "transport/transport.h"
#include "wire/play_message.h"

#define ZENO_NO_PEER UINT16_MAX

typedef struct zeno_slot {
    bool taken;
    bool is_bot;
    bool is_served;    /* its connection has the map, and gets snapshots */
    bool has_played;   /* or watched */
    bool is_leaving;   /* its player has left, and stays until the kill that they owe has been applied */
    bool is_spectator; /* then it has no player in the world */
    bool predicts;     /* its client does */
    zeno_peer peer;
    uint32_t host;
    uint32_t generation;
    zeno_nanoseconds taken_at;
    zeno_nanoseconds abandoned_at;
    zeno_nanoseconds heard_at;     /* the last time, once it is abandoned */
    zeno_nanoseconds passed_on_at; /* when a newcomer from its address was taken for its silent player */
    zeno_tick left_tick;
    zeno_viewpoint viewpoint; /* of a spectator */
    zeno_grant grant;
    char name[ZENO_NAME_CAPACITY];
    uint8_t resume_secret[ZENO_RESUME_SECRET_SIZE];
} zeno_slot;

typedef struct zeno_slots {
    zeno_slot *by_id; /* `max_players` of them, which the owner provides */
    uint16_t limit;   /* above every slot that has been taken */
    zeno_match_counters counters;
} zeno_slots;

/* Takes the first free slot. There must be one. */
zeno_player_id zeno_slots_take(zeno_slots *slots, const char *name, zeno_nanoseconds now);
void zeno_slots_free(zeno_slots *slots, zeno_player_id id);

/* NULL unless the id, which may be any number, is that of a taken slot. */
zeno_slot *zeno_slots_find(const zeno_slots *slots, uint32_t id);

#endif
