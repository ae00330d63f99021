/* What events leave on the screen for a while: hit flashes, the feed and the marks of corrections. */
#ifndef ZENO_VIEWER_UI_EVENT_FEED_H
#define ZENO_VIEWER_UI_EVENT_FEED_H

#include "viewer/ui/ui.h"

enum {
    ZENO_EVENT_HISTORY_LENGTH = 64
};

/* An event that is still on show. */
typedef struct zeno_timed_event {
    zeno_client_event event;
    double at_seconds;
} zeno_timed_event;

/* The latest of one sort of event. */
typedef struct zeno_event_history {
    size_t added;
    zeno_timed_event items[ZENO_EVENT_HISTORY_LENGTH];
} zeno_event_history;

typedef struct zeno_shown_events {
    zeno_event_history hits, lines, corrections;
} zeno_shown_events;

void zeno_shown_events_add(zeno_ui *ui, zeno_shown_events *events, const zeno_client_full_event *full);

/* NULL past the oldest that is younger than `seconds`. `age` is its share of them. */
const zeno_timed_event *zeno_recent_event(const zeno_ui *ui, const zeno_event_history *history, size_t back,
                                          double seconds, float *age);

float zeno_hit_flash(const zeno_ui *ui, const zeno_shown_events *events, uint32_t player);
void zeno_draw_hits(zeno_ui *ui, zeno_shown_events *events);
void zeno_draw_feed(zeno_ui *ui, const zeno_shown_events *events, float right);

#endif
