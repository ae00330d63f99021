#include "viewer/ui/widgets.h"

#include <stdarg.h>
#include <stdio.h>

#define CORNER_RADIUS 8.0f

static bool holds(zeno_area area, vec2s point)
{
    return point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y && point.y <= area.y + area.height;
}

static bool is_pressed_in(const zeno_cursor *cursor, zeno_area area)
{
    return cursor->was_pressed && holds(area, cursor->pressed_at);
}

zeno_panel zeno_panel_begin(zeno_canvas *canvas, zeno_cursor *cursor, zeno_area frame, const char *title,
                            const char *note)
{
    zeno_panel panel = {
        canvas,
        cursor,
        frame,
        frame.x + ZENO_MARGIN,
        frame.y + 8.0f,
        frame.width - 2.0f * ZENO_MARGIN,
        canvas->batch.count,
    };
    zeno_canvas_round(canvas, frame, CORNER_RADIUS, ZENO_PANEL);
    zeno_pen pen = {.size = 12.0f, .color = ZENO_GREY, .alignment = ZENO_RIGHT};
    float note_width = zeno_canvas_text(canvas, panel.x + panel.width, panel.y + 13.0f, pen, "%s", note);
    pen = (zeno_pen){.size = 15.0f, .color = ZENO_WHITE, .bold = true, .most_width = panel.width - note_width - 8.0f};
    zeno_canvas_text(canvas, panel.x, panel.y + 13.0f, pen, "%s", title);
    panel.y += 30.0f;
    return panel;
}

void zeno_panel_end(zeno_panel *panel)
{
    zeno_batch *batch = &panel->canvas->batch;
    size_t count = batch->count;
    panel->frame.height = panel->y + 10.0f - panel->frame.y;
    batch->count = panel->first_vertex;
    zeno_canvas_round(panel->canvas, panel->frame, CORNER_RADIUS, ZENO_PANEL);
    batch->count = count;
    if (is_pressed_in(panel->cursor, panel->frame))
        panel->cursor->was_pressed = false;
}

void zeno_panel_heading(zeno_panel *panel, const char *text)
{
    zeno_pen pen = {.size = 12.0f, .color = ZENO_ICE, .bold = true};
    float taken = zeno_canvas_text(panel->canvas, panel->x, panel->y + 14.0f, pen, "%s", text) + 8.0f;
    zeno_canvas_fill(panel->canvas, (zeno_area){panel->x + taken, panel->y + 14.0f, panel->width - taken, 1.0f},
                     ZENO_SLATE);
    panel->y += 25.0f;
}

void zeno_panel_value(zeno_panel *panel, const char *label, const char *format, ...)
{
    char value[128];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    float middle = panel->y + 0.5f * ZENO_ROW_HEIGHT;
    zeno_pen pen = {.size = ZENO_BODY_TEXT, .color = ZENO_GREY};
    zeno_canvas_text(panel->canvas, panel->x, middle, pen, "%s", label);
    pen = (zeno_pen){.size = ZENO_BODY_TEXT, .color = ZENO_WHITE, .alignment = ZENO_RIGHT};
    zeno_canvas_text(panel->canvas, panel->x + panel->width, middle, pen, "%s", value);
    panel->y += ZENO_ROW_HEIGHT;
}

void zeno_panel_lamp(zeno_panel *panel, size_t index, const char *label, zeno_color color, bool is_lit)
{
    float x = panel->x + (index % 2 == 0 ? 0.0f : 0.5f * panel->width);
    float middle = panel->y + 0.5f * ZENO_ROW_HEIGHT;
    zeno_canvas_round(panel->canvas, (zeno_area){x, middle - 4.0f, 9.0f, 9.0f}, 4.5f, is_lit ? color : ZENO_SLATE);
    zeno_pen pen = {.size = ZENO_BODY_TEXT, .color = is_lit ? ZENO_WHITE : ZENO_GREY};
    zeno_canvas_text(panel->canvas, x + 15.0f, middle, pen, "%s", label);
    if (index % 2 == 1)
        panel->y += ZENO_ROW_HEIGHT;
}

bool zeno_panel_track(zeno_panel *panel, zeno_color color, double *share)
{
    const zeno_cursor *cursor = panel->cursor;
    zeno_area reach = {panel->x - 7.0f, panel->y - 6.0f, panel->width + 14.0f, 24.0f};
    bool is_dragged = (cursor->is_down || cursor->was_pressed) && holds(reach, cursor->pressed_at);
    if (is_dragged)
        *share = (double)glm_clamp_zo((cursor->place.x - panel->x) / panel->width);
    float knob = panel->x + panel->width * glm_clamp_zo((float)*share);
    zeno_canvas_bar(panel->canvas, (zeno_area){panel->x, panel->y + 4.0f, panel->width, 4.0f}, (float)*share, color);
    zeno_canvas_round(panel->canvas, (zeno_area){knob - 6.0f, panel->y, 12.0f, 12.0f}, 6.0f, ZENO_WHITE);
    panel->y += 16.0f;
    return is_dragged;
}

float zeno_draw_key(zeno_canvas *canvas, float x, float y, zeno_alignment alignment, zeno_color face, const char *name)
{
    zeno_pen pen = {12.0f, ZENO_WHITE, ZENO_CENTRE, .bold = true};
    float width = fmaxf(zeno_canvas_measure(canvas, pen, name) + 10.0f, 20.0f);
    x -= 0.5f * width * (float)alignment;
    zeno_canvas_round(canvas, (zeno_area){x, y - 10.0f, width, 20.0f}, 4.0f, face);
    zeno_canvas_text(canvas, x + 0.5f * width, y, pen, "%s", name);
    return width + 4.0f;
}

double zeno_slider_snap(const zeno_slider *slider, double value)
{
    return fmin(fmax(slider->step * round(value / slider->step), slider->least), slider->most);
}

bool zeno_panel_slider(zeno_panel *panel, const zeno_slider *slider, double *value)
{
    zeno_panel_value(panel, slider->label, "%.*f%s", slider->decimals, *value, slider->unit);
    double share = slider->most > slider->least ? (*value - slider->least) / (slider->most - slider->least) : 0.0;
    if (!zeno_panel_track(panel, slider->color, &share))
        return false;
    *value = zeno_slider_snap(slider, slider->least + share * (slider->most - slider->least));
    return true;
}

bool zeno_panel_button(zeno_panel *panel, const char *label)
{
    zeno_area area = {panel->x, panel->y + 6.0f, panel->width, 28.0f};
    zeno_color face = holds(area, panel->cursor->place) ? zeno_color_mixed(ZENO_SLATE, ZENO_BLUE, 0.4f) : ZENO_SLATE;
    zeno_canvas_round(panel->canvas, area, 6.0f, face);
    zeno_pen pen = {.size = ZENO_BODY_TEXT, .color = ZENO_WHITE, .alignment = ZENO_CENTRE};
    zeno_canvas_text(panel->canvas, area.x + 0.5f * area.width, area.y + 0.5f * area.height, pen, "%s", label);
    panel->y += 38.0f;
    return is_pressed_in(panel->cursor, area);
}
