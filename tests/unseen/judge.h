/* Plays a recorded match of roaming clients, notes whom each has in its list, and then judges those lists by exact rays
 * against the recording. It shares no code with the server's own test of visibility but the ray cast. */
#ifndef ZENO_TESTS_UNSEEN_JUDGE_H
#define ZENO_TESTS_UNSEEN_JUDGE_H

#include "rig/rig.h"

enum {
    JUDGE_MOST_PLAYERS = 32
};

typedef struct judged_match {
    rig_options options; /* the judge takes the map */
    zeno_link_conditions link;
    uint32_t players;
    double seconds;
    double camera_distance; /* that the judge looks from */
} judged_match;

/* Each counts pairs of a client and an enemy within the view distance, on every fifth tick of the client's. */
typedef struct verdict {
    uint64_t pairs;
    uint64_t late;     /* not listed, though in sight of the eye or a camera */
    uint64_t withheld; /* not listed, and rightly so */
    uint64_t hidden;   /* out of hearing, and of the sight of the eye and every camera */
    uint64_t out_of_eyes_sight;
} verdict;

/* The clients join, start to roam, and play for a second. */
void judge_add_players(rig *rig, uint32_t count, zeno_link_conditions link);

/* Aborts if it cannot record. */
verdict judge_match(const judged_match *match);

#endif
