#include "bench/server/chart.h"

#include "program/output_file.h"

enum {
    WIDTH = 720,
    HEIGHT = 380,
    LEFT = 60,
    RIGHT = 610,
    TOP = 50,
    BOTTOM = 325,
    PLAYERS_STEP = 500,
    PERCENT_STEP = 25,
};

typedef struct canvas {
    FILE *stream;
    uint32_t most_players;
} canvas;

static double x_of(const canvas *chart, uint32_t players)
{
    return LEFT + (double)(RIGHT - LEFT) * players / chart->most_players;
}

static double y_of(double percent)
{
    return BOTTOM - (BOTTOM - TOP) * percent / 100.0;
}

static void draw_text(const canvas *chart, double x, double y, const char *attributes, const char *text)
{
    fprintf(chart->stream, "<text x='%.0f' y='%.0f' %s>%s</text>\n", x, y, attributes, text);
}

static void draw_axes(const canvas *chart)
{
    char label[16];
    for (int percent = 0; percent <= 100; percent += PERCENT_STEP) {
        fprintf(chart->stream, "<path d='M%d %.0fH%d' stroke='#d8dee4'/>\n", LEFT, y_of(percent), RIGHT);
        snprintf(label, sizeof label, "%d%%", percent);
        draw_text(chart, LEFT - 8, y_of(percent) + 4, "text-anchor='end'", label);
    }
    for (uint32_t players = 0; players <= chart->most_players; players += PLAYERS_STEP) {
        snprintf(label, sizeof label, "%u", players);
        draw_text(chart, x_of(chart, players), BOTTOM + 20, "text-anchor='middle'", label);
    }
    draw_text(chart, (LEFT + RIGHT) / 2.0, BOTTOM + 42, "text-anchor='middle'", "Roaming players, at 60 Hz");
    draw_text(chart, LEFT, TOP - 22, "font-size='16' font-weight='bold'", "Share of one core");
}

static void draw_line(const canvas *chart, const chart_point *points, size_t count, bool of_floor)
{
    const char *colour = of_floor ? "#6e7781" : "#0969da";
    double x = x_of(chart, 0);
    double y = y_of(0);
    for (size_t i = 0; i < count; i++) {
        fprintf(chart->stream, "<path d='M%.1f %.1f", x, y);
        x = x_of(chart, points[i].players);
        y = y_of(of_floor ? points[i].floor_percent : points[i].server_percent);
        fprintf(chart->stream, "L%.1f %.1f' stroke='%s' stroke-width='2'/>", x, y, colour);
        fprintf(chart->stream, "<circle cx='%.1f' cy='%.1f' r='4' fill='%s'/>\n", x, y, colour);
    }
    char attributes[32];
    snprintf(attributes, sizeof attributes, "fill='%s'", colour);
    draw_text(chart, x + 10, y + 4, attributes, of_floor ? "Bare sockets" : "Zeno");
}

bool chart_write(const char *path, const chart_point *points, size_t count, zeno_error *error)
{
    zeno_output output;
    if (!zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error))
        return false;
    canvas chart = {output.stream, (points[count - 1].players + PLAYERS_STEP - 1) / PLAYERS_STEP * PLAYERS_STEP};
    fprintf(chart.stream,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13' "
            "fill='#24292f'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, HEIGHT);
    draw_axes(&chart);
    draw_line(&chart, points, count, true);
    draw_line(&chart, points, count, false);
    fputs("</svg>\n", chart.stream);
    return zeno_output_close(&output, error);
}
