#include "viewer/render/renderer.h"

#include <string.h>

enum {
    BUBBLE_CELLS = 16,
    SPHERE_SIDES = 16,
    HALF_SPHERE_RINGS = 5,
    SPHERE_RINGS = 2 * HALF_SPHERE_RINGS,
};

/* The equator is there twice, once for each half. */
static void fill_sphere(zeno_mesh *mesh)
{
    vec4s vertices[SPHERE_RINGS * SPHERE_SIDES];
    uint32_t indices[(SPHERE_RINGS - 1) * SPHERE_SIDES * 6];
    for (uint32_t ring = 0; ring < SPHERE_RINGS; ring++) {
        uint32_t half = ring / HALF_SPHERE_RINGS;
        float pitch = 90.0f * ((float)(ring - half) / (HALF_SPHERE_RINGS - 1) - 1.0f);
        for (uint32_t side = 0; side < SPHERE_SIDES; side++) {
            uint32_t here = ring * SPHERE_SIDES + side;
            uint32_t next = ring * SPHERE_SIDES + (side + 1) % SPHERE_SIDES;
            vertices[here] = glms_vec4(zeno_facing(360.0f * (float)side / SPHERE_SIDES, pitch), (float)half);
            const uint32_t quad[] = {here, next, next + SPHERE_SIDES, here, next + SPHERE_SIDES, here + SPHERE_SIDES};
            if (ring + 1 < SPHERE_RINGS)
                memcpy(&indices[here * 6], quad, sizeof quad);
        }
    }
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    mesh->index_count = sizeof indices / sizeof *indices;
}

static void make_meshes(zeno_renderer *renderer)
{
    renderer->triangles = zeno_mesh_make();
    zeno_mesh_describe(0, 3, GL_FLOAT, sizeof(zeno_vertex), offsetof(zeno_vertex, position), 0);
    zeno_mesh_describe(1, 4, GL_UNSIGNED_BYTE, sizeof(zeno_vertex), offsetof(zeno_vertex, color), 0);
    zeno_mesh_describe(2, 2, GL_FLOAT, sizeof(zeno_vertex), offsetof(zeno_vertex, texel), 0);

    renderer->shapes = zeno_mesh_make();
    zeno_mesh_describe(0, 4, GL_FLOAT, sizeof(zeno_shape), offsetof(zeno_shape, centre), 1);
    zeno_mesh_describe(1, 3, GL_FLOAT, sizeof(zeno_shape), offsetof(zeno_shape, half_extent), 1);
    zeno_mesh_describe(2, 4, GL_UNSIGNED_BYTE, sizeof(zeno_shape), offsetof(zeno_shape, color), 1);

    renderer->sphere = zeno_mesh_make();
    fill_sphere(&renderer->sphere);
    zeno_mesh_describe(0, 4, GL_FLOAT, sizeof(vec4s), 0, 0);
    glGenBuffers(1, &renderer->solids);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->solids);
    zeno_mesh_describe(1, 4, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, from), 1);
    zeno_mesh_describe(2, 4, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, to), 1);
    zeno_mesh_describe(3, 4, GL_UNSIGNED_BYTE, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, color), 1);
    zeno_mesh_describe(4, 1, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, glow), 1);
}

bool zeno_renderer_start(zeno_renderer *renderer, zeno_error *error)
{
    zeno_level_start(&renderer->level);
    make_meshes(renderer);
    renderer->atlas = zeno_texture_make(GL_R8, GL_RED, ZENO_ATLAS_SIDE);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(-1.0f, -2.0f);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return zeno_shaders_build(renderer->programs, error);
}

void zeno_renderer_prepare(zeno_renderer *renderer, const zeno_scene *scene, const zeno_draw_list *draw_list, vec3s eye)
{
    if (scene->is_ready)
        zeno_level_prepare(&renderer->level, renderer->programs[ZENO_SHADER_SHADOW], scene, draw_list, eye);
}

static void draw_solids(const zeno_renderer *renderer, const zeno_draw_list *draw_list)
{
    glBindVertexArray(renderer->sphere.layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->solids);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(draw_list->solid_count * sizeof(zeno_drawn_solid)), draw_list->solids,
                 GL_STREAM_DRAW);
    glEnable(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, renderer->sphere.index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)draw_list->solid_count);
    glDisable(GL_CULL_FACE);
}

static void draw_instances(const zeno_renderer *renderer, GLuint program, const zeno_shapes *shapes, GLint cells)
{
    if (shapes->count == 0)
        return;
    glBindVertexArray(renderer->shapes.layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->shapes.vertices);
    glUniform1i(glGetUniformLocation(program, "cells"), cells);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shapes->count * sizeof(zeno_shape)), shapes->items, GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36 * cells * cells, (GLsizei)shapes->count);
}

/* The offset keeps a face that lies on the map from flickering. */
static void draw_shapes(const zeno_renderer *renderer, GLuint program, const zeno_shapes *shapes, bool is_clear)
{
    static const GLint cells[] = {[ZENO_DRAWN_BOX] = 1, [ZENO_DRAWN_SPHERE] = 8, [ZENO_DRAWN_FAR_SPHERE] = 2};
    glUniform1i(glGetUniformLocation(program, "is_clear"), is_clear);
    glEnable(GL_POLYGON_OFFSET_FILL);
    for (int kind = 0; kind < ZENO_DRAWN_KINDS; kind++)
        draw_instances(renderer, program, &shapes[kind], cells[kind]);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

static void draw_batch(const zeno_renderer *renderer, const zeno_batch *batch)
{
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glBindVertexArray(renderer->triangles.layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->triangles.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batch->count * sizeof(zeno_vertex)), batch->vertices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)batch->count);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void zeno_renderer_draw_world(const zeno_renderer *renderer, const zeno_scene *scene, const zeno_camera *camera,
                              const zeno_draw_list *draw_list, float frost)
{
    mat4s view = zeno_camera_matrix(camera);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    GLuint map_program = zeno_shader_use(renderer->programs[ZENO_SHADER_MAP], view, camera->eye, frost);
    if (scene->is_ready)
        zeno_level_draw(&renderer->level, map_program, scene, draw_list);
    zeno_shader_use(renderer->programs[ZENO_SHADER_SOLID], view, camera->eye, frost);
    draw_solids(renderer, draw_list);
    zeno_shader_use(renderer->programs[ZENO_SHADER_SKY], view, camera->eye, frost);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    GLuint shape_program = zeno_shader_use(renderer->programs[ZENO_SHADER_SHAPE], view, camera->eye, frost);
    glEnable(GL_CULL_FACE);
    draw_shapes(renderer, shape_program, draw_list->opaque, false);
    glDisable(GL_CULL_FACE);

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_shapes(renderer, shape_program, draw_list->clear, true);
    glUseProgram(map_program);
    zeno_level_draw_movers(&renderer->level, map_program, draw_list, true);
    GLuint bubble_program = zeno_shader_use(renderer->programs[ZENO_SHADER_BUBBLE], view, camera->eye, frost);
    draw_instances(renderer, bubble_program, &draw_list->bubbles, BUBBLE_CELLS);
    zeno_shader_use(renderer->programs[ZENO_SHADER_FLAT], view, camera->eye, frost);
    draw_batch(renderer, &draw_list->world.batch);
    glDisable(GL_DEPTH_TEST);
    draw_batch(renderer, &draw_list->overlay.batch);
}

void zeno_renderer_draw_canvas(const zeno_renderer *renderer, const zeno_canvas *canvas)
{
    mat4s view = glms_ortho(0.0f, canvas->width * canvas->scale, canvas->height * canvas->scale, 0.0f, -1.0f, 1.0f);
    zeno_shader_use(renderer->programs[ZENO_SHADER_FLAT], view, zeno_point(0, 0, 0), 0.0f);
    draw_batch(renderer, &canvas->batch);
}

void zeno_renderer_take_glyphs(const zeno_renderer *renderer, zeno_font *font)
{
    int rows;
    const uint8_t *texels = zeno_font_take_atlas(font, &rows);
    if (rows == 0)
        return;
    glBindTexture(GL_TEXTURE_2D, renderer->atlas);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, ZENO_ATLAS_SIDE, rows, GL_RED, GL_UNSIGNED_BYTE, texels);
}
