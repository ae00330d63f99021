/* Draws the map and the movers, with the shadows that they cast. */
#ifndef ZENO_VIEWER_RENDER_LEVEL_H
#define ZENO_VIEWER_RENDER_LEVEL_H

#include "viewer/render/draw_list.h"
#include "viewer/render/objects.h"
#include "viewer/render/scene.h"

typedef struct zeno_shadow_map {
    GLuint depths;
    GLuint framebuffer;
} zeno_shadow_map;

typedef struct zeno_level_renderer {
    uint32_t map_serial;
    zeno_mesh map, cube;
    uint32_t part_count;
    zeno_mesh parts[ZENO_MOST_ENTITIES];

    mat4s shadow_view;
    zeno_shadow_map map_shadows, mover_shadows;
} zeno_level_renderer;

void zeno_level_start(zeno_level_renderer *level);

/* Takes a new map, and draws the shadows into framebuffers of their own. The scene is ready. */
void zeno_level_prepare(zeno_level_renderer *level, GLuint shadow_program, const zeno_scene *scene,
                        const zeno_draw_list *draw_list, vec3s eye);

/* In both, `program` is in use. The first draws all but the clear movers. */
void zeno_level_draw(const zeno_level_renderer *level, GLuint program, const zeno_scene *scene,
                     const zeno_draw_list *draw_list);
void zeno_level_draw_movers(const zeno_level_renderer *level, GLuint program, const zeno_draw_list *draw_list,
                            bool clear_ones);

#endif
