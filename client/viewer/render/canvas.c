#include "viewer/render/canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LEAST_SCALE 0.75f
#define ELLIPSIS "…"

enum {
    CORNER_PIECES = 4,
    VIGNETTE_PIECES = 32,
    TEXT_CAPACITY = 600,
};

void zeno_canvas_begin(zeno_canvas *canvas, int pixels_wide, int pixels_high)
{
    canvas->scale = fmaxf(fminf((float)pixels_wide / 1280.0f, (float)pixels_high / 720.0f), LEAST_SCALE);
    canvas->width = (float)pixels_wide / canvas->scale;
    canvas->height = (float)pixels_high / canvas->scale;
    canvas->batch.count = 0;
    zeno_font_begin_frame(canvas->font);
}

static zeno_vertex corner(const zeno_canvas *canvas, float x, float y, zeno_color color)
{
    return zeno_vertex_at(zeno_point(x * canvas->scale, y * canvas->scale, 0.0f), color);
}

void zeno_canvas_fill(zeno_canvas *canvas, zeno_area area, zeno_color color)
{
    float right = area.x + area.width;
    float bottom = area.y + area.height;
    zeno_batch_quad(&canvas->batch, corner(canvas, area.x, area.y, color), corner(canvas, right, area.y, color),
                    corner(canvas, right, bottom, color), corner(canvas, area.x, bottom, color));
}

void zeno_canvas_round(zeno_canvas *canvas, zeno_area area, float radius, zeno_color color)
{
    radius = fminf(radius, 0.5f * fminf(area.width, area.height));
    zeno_vertex rim[4 * (CORNER_PIECES + 1)];
    size_t count = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        float x = area.x + (quarter == 0 || quarter == 3 ? area.width - radius : radius);
        float y = area.y + (quarter < 2 ? area.height - radius : radius);
        for (int piece = 0; piece <= CORNER_PIECES; piece++) {
            float angle = GLM_PI_2f * ((float)quarter + (float)piece / CORNER_PIECES);
            rim[count++] = corner(canvas, x + radius * cosf(angle), y + radius * sinf(angle), color);
        }
    }
    for (size_t i = 2; i < count; i++)
        zeno_batch_triangle(&canvas->batch, rim[0], rim[i - 1], rim[i]);
}

void zeno_canvas_line(zeno_canvas *canvas, vec2s from, vec2s to, float width, zeno_color color)
{
    vec2s side = glms_vec2_scale_as((vec2s){{to.y - from.y, from.x - to.x}}, 0.5f * width);
    zeno_batch_quad(&canvas->batch, corner(canvas, from.x + side.x, from.y + side.y, color),
                    corner(canvas, to.x + side.x, to.y + side.y, color),
                    corner(canvas, to.x - side.x, to.y - side.y, color),
                    corner(canvas, from.x - side.x, from.y - side.y, color));
}

void zeno_canvas_bar(zeno_canvas *canvas, zeno_area area, float share, zeno_color color)
{
    zeno_canvas_round(canvas, area, 3.0f, ZENO_SLATE);
    area.width *= glm_clamp_zo(share);
    zeno_canvas_round(canvas, area, 3.0f, color);
}

/* A reach of 1 is the ellipse that touches the window's edges. */
static zeno_vertex on_ellipse(const zeno_canvas *canvas, int piece, float reach, zeno_color color)
{
    float angle = 2.0f * GLM_PIf * (float)piece / VIGNETTE_PIECES;
    return corner(canvas, 0.5f * canvas->width * (1.0f + reach * cosf(angle)),
                  0.5f * canvas->height * (1.0f + reach * sinf(angle)), color);
}

void zeno_canvas_vignette(zeno_canvas *canvas, float clear_share, zeno_color color)
{
    const float beyond_corners = 1.45f;
    zeno_color clear = zeno_color_faded(color, 0.0f);
    for (int i = 0; i < VIGNETTE_PIECES; i++)
        zeno_batch_quad(&canvas->batch, on_ellipse(canvas, i, clear_share, clear),
                        on_ellipse(canvas, i + 1, clear_share, clear), on_ellipse(canvas, i + 1, beyond_corners, color),
                        on_ellipse(canvas, i, beyond_corners, color));
}

static zeno_glyph next_glyph(zeno_canvas *canvas, zeno_pen pen, const char **text)
{
    return zeno_font_next_glyph(canvas->font, text, (int)lroundf(pen.size * canvas->scale), pen.bold);
}

float zeno_canvas_measure(zeno_canvas *canvas, zeno_pen pen, const char *text)
{
    float pixels = 0.0f;
    while (*text != '\0')
        pixels += next_glyph(canvas, pen, &text).advance;
    return pixels / canvas->scale;
}

/* In bytes, and always of whole characters. */
static size_t length_within(zeno_canvas *canvas, zeno_pen pen, const char *text, float width)
{
    const char *end = text;
    for (const char *next = text; *next != '\0'; end = next) {
        width -= next_glyph(canvas, pen, &next).advance / canvas->scale;
        if (width < 0.0f)
            break;
    }
    return (size_t)(end - text);
}

static zeno_vertex glyph_corner(const zeno_glyph *glyph, vec2s pen, int across, int down, zeno_color color)
{
    return (zeno_vertex){
        zeno_point(pen.x + (float)(glyph->left + across), pen.y + (float)(glyph->top + down), 0.0f),
        color,
        {(float)(glyph->atlas_x + across), (float)(glyph->atlas_y + down)},
    };
}

/* Glyphs start on whole pixels, which keeps small text sharp. */
static void write_glyphs(zeno_canvas *canvas, float x_pixels, float y_pixels, zeno_pen pen, const char *text)
{
    while (*text != '\0') {
        zeno_glyph glyph = next_glyph(canvas, pen, &text);
        vec2s at = {{roundf(x_pixels), y_pixels}};
        zeno_batch_quad(&canvas->batch, glyph_corner(&glyph, at, 0, 0, pen.color),
                        glyph_corner(&glyph, at, glyph.width, 0, pen.color),
                        glyph_corner(&glyph, at, glyph.width, glyph.height, pen.color),
                        glyph_corner(&glyph, at, 0, glyph.height, pen.color));
        x_pixels += glyph.advance;
    }
}

float zeno_canvas_text(zeno_canvas *canvas, float x, float y, zeno_pen pen, const char *format, ...)
{
    char text[TEXT_CAPACITY + sizeof ELLIPSIS];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, TEXT_CAPACITY, format, arguments);
    va_end(arguments);
    if (pen.most_width > 0.0f && text[length_within(canvas, pen, text, pen.most_width)] != '\0') {
        float room = pen.most_width - zeno_canvas_measure(canvas, pen, ELLIPSIS);
        memcpy(text + length_within(canvas, pen, text, room), ELLIPSIS, sizeof ELLIPSIS);
    }

    float width = zeno_canvas_measure(canvas, pen, text);
    float left = roundf((x - 0.5f * width * (float)pen.alignment) * canvas->scale);
    float baseline = roundf((y + 0.36f * pen.size) * canvas->scale);
    zeno_pen dark = pen;
    dark.color = zeno_color_faded(ZENO_INK, 0.55f * (float)(pen.color & 0xFFU) / 255.0f);
    for (int side = 0; pen.outlined && side < 4; side++)
        write_glyphs(canvas, left + (side % 2 == 0 ? -1.0f : 1.0f), baseline + (side < 2 ? -1.0f : 1.0f), dark, text);
    write_glyphs(canvas, left, baseline, pen, text);
    return width;
}

static const char *last_space(const char *text, size_t length)
{
    while (length > 0)
        if (text[--length] == ' ')
            return text + length;
    return NULL;
}

/* Returns the size that it took. */
static vec2s write_paragraph(zeno_canvas *canvas, float x, float y, zeno_pen pen, const char *text)
{
    vec2s size = {0};
    size_t length;
    while ((length = length_within(canvas, pen, text, pen.most_width)) > 0) {
        const char *space = text[length] != '\0' ? last_space(text, length + 1) : NULL;
        if (space != NULL)
            length = (size_t)(space - text);
        size.x = fmaxf(size.x, zeno_canvas_text(canvas, x, y + size.y, pen, "%.*s", (int)length, text));
        text += length + (space != NULL);
        size.y += 1.5f * pen.size;
    }
    return size;
}

float zeno_canvas_paragraph(zeno_canvas *canvas, float x, float y, zeno_pen pen, const char *text)
{
    return y + write_paragraph(canvas, x, y, pen, text).y;
}

vec2s zeno_canvas_measure_paragraph(zeno_canvas *canvas, zeno_pen pen, const char *text)
{
    size_t count = canvas->batch.count;
    vec2s size = write_paragraph(canvas, 0.0f, 0.0f, pen, text);
    canvas->batch.count = count;
    return size;
}
