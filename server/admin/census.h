/* Who holds a match's places, in numbers. */
#ifndef ZENO_ADMIN_CENSUS_H
#define ZENO_ADMIN_CENSUS_H

#include "match/match.h"

typedef enum zeno_attendance {
    ZENO_ATTENDANCE_PLAYING,
    ZENO_ATTENDANCE_LOADING, /* the map */
    ZENO_ATTENDANCE_WATCHING,
    ZENO_ATTENDANCE_AWAY, /* their connection was lost, and they may still resume */
    ZENO_ATTENDANCE_BOT,  /* one of the server's own */
    ZENO_ATTENDANCE_COUNT,
} zeno_attendance;

typedef struct zeno_census {
    uint32_t counts[ZENO_ATTENDANCE_COUNT];
} zeno_census;

extern const char *const ZENO_ATTENDANCE_NAMES[ZENO_ATTENDANCE_COUNT];

zeno_attendance zeno_attendance_of(const zeno_slot_info *occupant);
zeno_census zeno_census_take(const zeno_match *match);

/* All but the server's own bots. Unlike a census, this costs nothing. */
uint32_t zeno_census_clients(const zeno_match *match);

#endif
