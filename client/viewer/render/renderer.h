/* Draws a frame with OpenGL: the level, the sky, a draw list and a canvas. */
#ifndef ZENO_VIEWER_RENDER_RENDERER_H
#define ZENO_VIEWER_RENDER_RENDERER_H

#include "viewer/render/camera.h"
#include "viewer/render/canvas.h"
#include "viewer/render/level.h"
#include "viewer/render/shaders.h"

/* Its objects go with the window's context. */
typedef struct zeno_renderer {
    GLuint programs[ZENO_SHADER_COUNT];
    zeno_level_renderer level;
    zeno_mesh sphere, shapes, triangles;
    GLuint solids;
    GLuint atlas;
} zeno_renderer;

bool zeno_renderer_start(zeno_renderer *renderer, zeno_error *error);

/* Takes a new map and mends the shadows. It draws elsewhere, so it comes before the frame begins. */
void zeno_renderer_prepare(zeno_renderer *renderer, const zeno_scene *scene, const zeno_draw_list *draw_list,
                           vec3s eye);

/* `frost`, from 0 to 1, is how far the colours are those of frozen time. */
void zeno_renderer_draw_world(const zeno_renderer *renderer, const zeno_scene *scene, const zeno_camera *camera,
                              const zeno_draw_list *draw_list, float frost);
void zeno_renderer_draw_canvas(const zeno_renderer *renderer, const zeno_canvas *canvas);

/* Comes after a frame's text is laid out, and before anything is drawn. */
void zeno_renderer_take_glyphs(const zeno_renderer *renderer, zeno_font *font);

#endif
