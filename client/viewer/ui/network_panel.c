#include "viewer/ui/network_panel.h"

#include "program/clocks.h"

#include <inttypes.h>
#include <string.h>

#define SAMPLE_SECONDS 0.25
#define MARK_SECONDS 6.0
#define GRAPH_HEIGHT 30.0f
#define LATENCY_KEY_STEP_MS 25.0
#define LOSS_KEY_STEP_PERCENT 1.0

enum {
    RATE_SAMPLES = 4, /* a rate is taken over this many */
    GRAPH_POINTS = ZENO_GRAPH_SAMPLES - RATE_SAMPLES,
    MOST_MARKS = 12,
};

typedef double measure(const zeno_client_statistics *now, const zeno_client_statistics *before);

static double round_trip(const zeno_client_statistics *now, const zeno_client_statistics *before)
{
    (void)before;
    return now->round_trip_ms;
}

static double loss(const zeno_client_statistics *now, const zeno_client_statistics *before)
{
    double lost = (double)(now->snapshots_lost - before->snapshots_lost);
    return 100.0 * lost / fmax(lost + (double)(now->snapshots - before->snapshots), 1.0);
}

static double received(const zeno_client_statistics *now, const zeno_client_statistics *before)
{
    return (double)(now->bytes_received - before->bytes_received) / 1e3 /
           fmax(now->seconds_playing - before->seconds_playing, SAMPLE_SECONDS);
}

static double sent(const zeno_client_statistics *now, const zeno_client_statistics *before)
{
    return (double)(now->bytes_sent - before->bytes_sent) / 1e3 /
           fmax(now->seconds_playing - before->seconds_playing, SAMPLE_SECONDS);
}

static double buffer_depth(const zeno_client_statistics *now, const zeno_client_statistics *before)
{
    (void)before;
    return now->input_buffer_ticks;
}

typedef struct graph {
    const char *label, *unit;
    measure *read;
    double least_top; /* the scale doubles from here as needed */
    zeno_color color;
} graph;

static const graph GRAPHS[] = {
    {"Round trip", "ms", round_trip, 50.0, ZENO_ICE},         {"Snapshots lost", "%", loss, 10.0, ZENO_RED},
    {"Received", "kB/s", received, 4.0, ZENO_GREEN},          {"Sent", "kB/s", sent, 4.0, ZENO_BLUE},
    {"Input buffer", "ticks", buffer_depth, 4.0, ZENO_AMBER},
};

static const zeno_slider LATENCY = {"Added latency", " ms", 0.0, 500.0, 5.0, 0, ZENO_BLUE};
static const zeno_slider JITTER = {"Added jitter", " ms", 0.0, 100.0, 1.0, 0, ZENO_BLUE};
static const zeno_slider LOSS = {"Added loss", " %", 0.0, 50.0, 0.5, 1, ZENO_BLUE};

void zeno_network_sample(zeno_ui *ui, zeno_network_panel *network)
{
    zeno_network_history *history = &network->history;
    double now = zeno_seconds_of(zeno_clock_now());
    if (!ui->scene.is_ready || now - history->sampled_at_seconds < SAMPLE_SECONDS)
        return;
    history->sampled_at_seconds = now;
    history->samples[history->added++ % ZENO_GRAPH_SAMPLES] = zeno_client_get_statistics(ui->client);
    history->game.size = sizeof history->game;
    zeno_client_get_game_corrections(ui->client, &history->game);
}

/* Past the oldest sample, it is the oldest. */
static const zeno_client_statistics *sample_back(const zeno_network_history *history, size_t back)
{
    return &history->samples[back < history->added ? (history->added - 1 - back) % ZENO_GRAPH_SAMPLES : 0];
}

void zeno_network_act(zeno_ui *ui, zeno_network_panel *network, zeno_action action, double sign)
{
    zeno_client_link *link = &network->link;
    if (action == ZENO_ACTION_NETWORK) {
        network->is_shown = !network->is_shown;
        return;
    }
    if (action == ZENO_ACTION_LATENCY)
        link->latency_ms = zeno_slider_snap(&LATENCY, link->latency_ms + sign * LATENCY_KEY_STEP_MS);
    else
        link->loss_percent = zeno_slider_snap(&LOSS, link->loss_percent + sign * LOSS_KEY_STEP_PERCENT);
    zeno_client_set_link(ui->client, link);
    zeno_ui_notify(ui, "added latency %.0f ms, added loss %.1f %%", link->latency_ms, link->loss_percent);
}

static float x_of_sample(const zeno_panel *panel, size_t back)
{
    return panel->x + panel->width * (1.0f - (float)back / (GRAPH_POINTS - 1));
}

static void draw_graph(zeno_panel *panel, const zeno_network_history *history, const graph *shown)
{
    size_t count = SDL_min(history->added, GRAPH_POINTS);
    double values[GRAPH_POINTS] = {0};
    double top = shown->least_top;
    for (size_t i = 0; i < count; i++) {
        values[i] = shown->read(sample_back(history, i), sample_back(history, i + RATE_SAMPLES));
        top = fmax(top, shown->least_top * exp2(ceil(log2(fmax(values[i] / shown->least_top, 1.0)))));
    }
    zeno_panel_value(panel, shown->label, "%.1f %s", values[0], shown->unit);
    zeno_canvas *canvas = panel->canvas;
    zeno_canvas_fill(canvas, (zeno_area){panel->x, panel->y, panel->width, GRAPH_HEIGHT},
                     zeno_color_faded(ZENO_SLATE, 0.45f));
    float bottom = panel->y + GRAPH_HEIGHT;
    vec2s later = {0};
    for (size_t i = 0; i < count; i++) {
        vec2s point = {{x_of_sample(panel, i), bottom - GRAPH_HEIGHT * (float)fmax(values[i] / top, 0.0)}};
        if (i > 0) {
            zeno_canvas_fill(canvas, (zeno_area){point.x, point.y, later.x - point.x, bottom - point.y},
                             zeno_color_faded(shown->color, 0.2f));
            zeno_canvas_line(canvas, point, later, 1.5f, shown->color);
        }
        later = point;
    }
    zeno_canvas_text(canvas, panel->x + 3.0f, panel->y + 7.0f, (zeno_pen){.size = 10.0f, .color = ZENO_GREY}, "%g",
                     top);
    panel->y += GRAPH_HEIGHT + 3.0f;
}

static void name_cause(char *text, size_t capacity, zeno_correction_cause cause)
{
    (void)snprintf(text, capacity, "%s", zeno_correction_cause_name(cause));
    for (char *gap = text; (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
}

static void show_count(zeno_panel *panel, size_t place, const char *name, zeno_correction_cause cause, uint64_t count)
{
    char label[48];
    (void)snprintf(label, sizeof label, "%s  %" PRIu64, name, count);
    zeno_panel_lamp(panel, place, label, zeno_cause_color(cause), count > 0);
}

static void list_corrections(zeno_panel *panel, const zeno_network_history *history)
{
    zeno_panel_heading(panel, "Corrections");
    zeno_area strip = {panel->x, panel->y, panel->width, 10.0f};
    zeno_canvas_fill(panel->canvas, strip, zeno_color_faded(ZENO_SLATE, 0.45f));
    panel->y += 14.0f;
    for (zeno_correction_cause cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++) {
        for (size_t i = 0; i < GRAPH_POINTS; i++) {
            if (sample_back(history, i)->corrections[cause] != sample_back(history, i + 1)->corrections[cause])
                zeno_canvas_fill(panel->canvas, (zeno_area){x_of_sample(panel, i) - 1.0f, strip.y, 2.0f, strip.height},
                                 zeno_cause_color(cause));
        }
        char name[24];
        name_cause(name, sizeof name, cause);
        show_count(panel, cause, name, cause, sample_back(history, 0)->corrections[cause]);
    }
    show_count(panel, ZENO_CORRECTION_CAUSE_COUNT, "entity", ZENO_CORRECTION_CONTACT, history->game.entity);
    show_count(panel, ZENO_CORRECTION_CAUSE_COUNT + 1, "var", ZENO_CORRECTION_RULES, history->game.var);
}

/* Each mark stands where the player had been predicted to be. */
static void mark_corrections(zeno_ui *ui, const zeno_event_history *corrections)
{
    const zeno_timed_event *entry;
    float age;
    for (size_t i = 0; i < MOST_MARKS && (entry = zeno_recent_event(ui, corrections, i, MARK_SECONDS, &age)); i++) {
        zeno_color color = zeno_color_faded(zeno_cause_color(entry->event.kind), fminf(4.0f * (1.0f - age), 1.0f));
        vec3s foot = zeno_point_of(entry->event.position);
        vec3s top = zeno_above(foot, 0.5f + 0.2f * (float)((corrections->added - i) % 4));
        zeno_draw_ring(&ui->draw_list.overlay, zeno_disc_around(foot, zeno_point(0, 1, 0), 0.12f), 2.0f, color);
        zeno_draw_line(&ui->draw_list.overlay, foot, top, 1.5f, color);
        char name[24];
        vec2s place;
        name_cause(name, sizeof name, entry->event.kind);
        zeno_pen pen = {12.0f, color, ZENO_CENTRE, .bold = true, .outlined = true};
        if (zeno_ui_project(ui, top, &place))
            zeno_canvas_text(&ui->canvas, place.x, place.y - 9.0f, pen, "%s", name);
    }
}

static void draw_ghost(zeno_ui *ui)
{
    const zeno_scene *scene = &ui->scene;
    zeno_client_self self;
    const zeno_client_player *own = zeno_scene_find(scene, scene->own_id);
    if (own == NULL || !own->alive || !zeno_client_get_self(ui->client, &self))
        return;
    zeno_drawn_capsule capsule = zeno_scene_capsule(scene, own);
    vec3s feet = zeno_point_of(self.server_position);
    vec3s top = zeno_above(feet, capsule.height);
    if (glms_vec3_distance(top, ui->camera.eye) < 4.0f * capsule.radius)
        return;
    zeno_draw_wire_capsule(&ui->draw_list.overlay, feet, capsule.radius, capsule.height, ZENO_WHITE);
    vec2s place;
    zeno_pen pen = {12.0f, ZENO_WHITE, ZENO_CENTRE, .outlined = true};
    if (zeno_ui_project(ui, top, &place))
        zeno_canvas_text(&ui->canvas, place.x, place.y - 11.0f, pen, "server");
}

void zeno_draw_network(zeno_ui *ui, zeno_network_panel *network, const zeno_event_history *corrections)
{
    draw_ghost(ui);
    mark_corrections(ui, corrections);

    zeno_area frame = {ui->canvas.width - ZENO_MARGIN - ZENO_PANEL_WIDTH, ZENO_MARGIN, ZENO_PANEL_WIDTH, 0.0f};
    zeno_panel panel = zeno_panel_begin(&ui->canvas, &ui->cursor, frame, "Network", "F3");
    for (size_t i = 0; i < SDL_arraysize(GRAPHS); i++)
        draw_graph(&panel, &network->history, &GRAPHS[i]);
    zeno_panel_value(&panel, "Interpolation delay", "%.0f ms",
                     sample_back(&network->history, 0)->interpolation_delay_ms);
    zeno_panel_value(&panel, "Foreseen hits", "%" PRIu64 ", %" PRIu64 " false", network->history.game.foreseen_hits,
                     network->history.game.false_hits);
    list_corrections(&panel, &network->history);

    zeno_client_link *link = &network->link;
    zeno_panel_heading(&panel, "A worse link");
    bool has_changed = zeno_panel_slider(&panel, &LATENCY, &link->latency_ms);
    has_changed |= zeno_panel_slider(&panel, &JITTER, &link->jitter_ms);
    has_changed |= zeno_panel_slider(&panel, &LOSS, &link->loss_percent);
    if (has_changed)
        zeno_client_set_link(ui->client, link);
    zeno_panel_end(&panel);
}
