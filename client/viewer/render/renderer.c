#include "viewer/render/renderer.h"

#include <string.h>

#define SUN zeno_point(0.28f, 0.66f, 0.70f)
#define SHADOW_REACH 80.0f
#define SHADOW_DEPTH 300.0f
#define SHADOW_STRIDE 20.0f /* a whole number of texels, so that shadows do not crawl when their window moves */

enum {
    SHADOW_SIDE = 2048,
    SPHERE_SIDES = 16,
    HALF_SPHERE_RINGS = 5,
    SPHERE_RINGS = 2 * HALF_SPHERE_RINGS,
};

static zeno_mesh make_mesh(void)
{
    zeno_mesh mesh = {0};
    glGenVertexArrays(1, &mesh.layout);
    glGenBuffers(1, &mesh.vertices);
    glGenBuffers(1, &mesh.indices);
    glBindVertexArray(mesh.layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    return mesh;
}

static void describe(GLuint location, GLint count, GLenum type, size_t stride, size_t offset, GLuint divisor)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, (GLsizei)stride, (const void *)offset);
    glVertexAttribDivisor(location, divisor);
}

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
    renderer->map = make_mesh();
    describe(0, 3, GL_FLOAT, 3 * sizeof(float), 0, 0);

    renderer->triangles = make_mesh();
    describe(0, 3, GL_FLOAT, sizeof(zeno_vertex), offsetof(zeno_vertex, position), 0);
    describe(1, 4, GL_UNSIGNED_BYTE, sizeof(zeno_vertex), offsetof(zeno_vertex, color), 0);
    describe(2, 2, GL_FLOAT, sizeof(zeno_vertex), offsetof(zeno_vertex, texel), 0);

    renderer->shapes = make_mesh();
    describe(0, 4, GL_FLOAT, sizeof(zeno_shape), offsetof(zeno_shape, centre), 1);
    describe(1, 3, GL_FLOAT, sizeof(zeno_shape), offsetof(zeno_shape, half_extent), 1);
    describe(2, 4, GL_UNSIGNED_BYTE, sizeof(zeno_shape), offsetof(zeno_shape, color), 1);

    renderer->sphere = make_mesh();
    fill_sphere(&renderer->sphere);
    describe(0, 4, GL_FLOAT, sizeof(vec4s), 0, 0);
    glGenBuffers(1, &renderer->solids);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->solids);
    describe(1, 4, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, from), 1);
    describe(2, 4, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, to), 1);
    describe(3, 4, GL_UNSIGNED_BYTE, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, color), 1);
    describe(4, 1, GL_FLOAT, sizeof(zeno_drawn_solid), offsetof(zeno_drawn_solid, glow), 1);
}

static GLuint make_texture(GLint storage, GLenum format, int side)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, side, side, 0, format, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

bool zeno_renderer_start(zeno_renderer *renderer, zeno_error *error)
{
    make_meshes(renderer);
    renderer->atlas = make_texture(GL_R8, GL_RED, ZENO_ATLAS_SIDE);
    renderer->shadows = make_texture(GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, SHADOW_SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadows, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(-1.0f, -2.0f);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return zeno_shaders_build(renderer->programs, error);
}

static GLuint use(const zeno_renderer *renderer, zeno_shader shader, mat4s view, vec3s eye, float frost)
{
    GLuint program = renderer->programs[shader];
    vec3s sun = SUN;
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view.raw[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, eye.raw);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, sun.raw);
    glUniform1f(glGetUniformLocation(program, "frost"), frost);
    return program;
}

static void draw_map(const zeno_renderer *renderer)
{
    glBindVertexArray(renderer->map.layout);
    glDrawElements(GL_TRIANGLES, renderer->map.index_count, GL_UNSIGNED_INT, NULL);
}

static void take_map(zeno_mesh *mesh, const zeno_client_map *map)
{
    mesh->index_count = (GLsizei)(map->triangle_count * 3);
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(float[3]) * map->vertex_count), map->vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t[3]) * map->triangle_count), map->indices,
                 GL_STATIC_DRAW);
}

static mat4s shadow_view_around(vec3s eye)
{
    mat4s from_sun = glms_look(zeno_point(0, 0, 0), glms_vec3_negate(SUN), zeno_point(0, 1, 0));
    vec3s centre = glms_mat4_mulv3(from_sun, eye, 1.0f);
    for (int axis = 0; axis < 3; axis++)
        centre.raw[axis] = SHADOW_STRIDE * roundf(centre.raw[axis] / SHADOW_STRIDE);
    return glms_mat4_mul(glms_ortho(centre.x - SHADOW_REACH, centre.x + SHADOW_REACH, centre.y - SHADOW_REACH,
                                    centre.y + SHADOW_REACH, -centre.z - SHADOW_DEPTH, -centre.z + SHADOW_DEPTH),
                         from_sun);
}

/* The map never moves, so its shadows are drawn again only when the eye has gone far. */
void zeno_renderer_prepare(zeno_renderer *renderer, const zeno_scene *scene, vec3s eye)
{
    mat4s shadow_view = shadow_view_around(eye);
    bool is_new = scene->map_serial != renderer->map_serial;
    if (!scene->is_ready || (!is_new && glms_vec4_eqv(shadow_view.col[3], renderer->shadow_view.col[3])))
        return;
    if (is_new)
        take_map(&renderer->map, &scene->map);
    renderer->map_serial = scene->map_serial;
    renderer->shadow_view = shadow_view;
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    use(renderer, ZENO_SHADER_SHADOW, shadow_view, zeno_point(0, 0, 0), 0.0f);
    draw_map(renderer);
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

/* The offset keeps a face that lies on the map from flickering. */
static void draw_shapes(const zeno_renderer *renderer, GLuint program, const zeno_shapes *shapes, bool is_clear)
{
    static const GLint cells[] = {[ZENO_DRAWN_BOX] = 1, [ZENO_DRAWN_SPHERE] = 8, [ZENO_DRAWN_FAR_SPHERE] = 2};
    GLenum option = is_clear ? GL_BLEND : GL_CULL_FACE;
    glBindVertexArray(renderer->shapes.layout);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->shapes.vertices);
    glUniform1i(glGetUniformLocation(program, "is_clear"), is_clear);
    glEnable(option);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(!is_clear);
    for (int kind = 0; kind < ZENO_DRAWN_KINDS; kind++) {
        if (shapes[kind].count == 0)
            continue;
        glUniform1i(glGetUniformLocation(program, "cells"), cells[kind]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shapes[kind].count * sizeof(zeno_shape)), shapes[kind].items,
                     GL_STREAM_DRAW);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 36 * cells[kind] * cells[kind], (GLsizei)shapes[kind].count);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(option);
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
    if (scene->is_ready) {
        GLuint program = use(renderer, ZENO_SHADER_MAP, view, camera->eye, frost);
        glUniformMatrix4fv(glGetUniformLocation(program, "shadow_view"), 1, GL_FALSE, renderer->shadow_view.raw[0]);
        glUniform1f(glGetUniformLocation(program, "walkable_normal_y"), cosf(glm_rad(scene->max_slope_degrees)));
        glBindTexture(GL_TEXTURE_2D, renderer->shadows);
        draw_map(renderer);
    }
    use(renderer, ZENO_SHADER_SOLID, view, camera->eye, frost);
    draw_solids(renderer, draw_list);
    use(renderer, ZENO_SHADER_SKY, view, camera->eye, frost);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    GLuint shape_program = use(renderer, ZENO_SHADER_SHAPE, view, camera->eye, frost);
    draw_shapes(renderer, shape_program, draw_list->opaque, false);
    draw_shapes(renderer, shape_program, draw_list->clear, true);
    use(renderer, ZENO_SHADER_FLAT, view, camera->eye, frost);
    draw_batch(renderer, &draw_list->world.batch);
    glDisable(GL_DEPTH_TEST);
    draw_batch(renderer, &draw_list->overlay.batch);
}

void zeno_renderer_draw_canvas(const zeno_renderer *renderer, const zeno_canvas *canvas)
{
    mat4s view = glms_ortho(0.0f, canvas->width * canvas->scale, canvas->height * canvas->scale, 0.0f, -1.0f, 1.0f);
    use(renderer, ZENO_SHADER_FLAT, view, zeno_point(0, 0, 0), 0.0f);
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
