/* The link as graphs, corrections with their causes, and the means to make the link worse. */
#ifndef ZENO_VIEWER_UI_NETWORK_PANEL_H
#define ZENO_VIEWER_UI_NETWORK_PANEL_H

#include "viewer/ui/event_feed.h"

enum {
    ZENO_GRAPH_SAMPLES = 120
};

typedef struct zeno_network_history {
    double sampled_at_seconds;
    size_t added;
    zeno_client_statistics samples[ZENO_GRAPH_SAMPLES];
    zeno_client_game_corrections game; /* as of the newest sample */
} zeno_network_history;

typedef struct zeno_network_panel {
    bool is_shown;
    zeno_client_link link;
    zeno_network_history history;
} zeno_network_panel;

void zeno_network_sample(zeno_ui *ui, zeno_network_panel *network);
void zeno_network_act(zeno_ui *ui, zeno_network_panel *network, zeno_action action, double sign);
void zeno_draw_network(zeno_ui *ui, zeno_network_panel *network, const zeno_event_history *corrections);

#endif
