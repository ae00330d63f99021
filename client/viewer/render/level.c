#include "viewer/render/level.h"

#include "viewer/render/shaders.h"

#define SHADOW_REACH 80.0f
#define SHADOW_DEPTH 300.0f
#define SHADOW_STRIDE 20.0f /* a whole number of texels, so that shadows do not crawl when their window moves */

enum {
    SHADOW_SIDE = 2048
};

static const float CUBE_VERTICES[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                      -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
static const uint32_t CUBE_INDICES[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                        2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

static void fill_mesh(zeno_mesh *mesh, const zeno_client_map *map)
{
    if (mesh->layout == 0) {
        *mesh = zeno_mesh_make();
        zeno_mesh_describe(0, 3, GL_FLOAT, 3 * sizeof(float), 0, 0);
    }
    mesh->index_count = (GLsizei)(map->triangle_count * 3);
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(float[3]) * map->vertex_count), map->vertices, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t[3]) * map->triangle_count), map->indices,
                 GL_STATIC_DRAW);
}

static zeno_shadow_map make_shadow_map(void)
{
    zeno_shadow_map shadows = {.depths = zeno_texture_make(GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, SHADOW_SIDE)};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &shadows.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, shadows.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadows.depths, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return shadows;
}

/* The two shadow maps stay bound to texture units 1 and 2. */
void zeno_level_start(zeno_level_renderer *level)
{
    fill_mesh(&level->cube, &(zeno_client_map){CUBE_VERTICES, 8, CUBE_INDICES, 12});
    glActiveTexture(GL_TEXTURE1);
    level->map_shadows = make_shadow_map();
    glActiveTexture(GL_TEXTURE2);
    level->mover_shadows = make_shadow_map();
    glActiveTexture(GL_TEXTURE0);
}

static void take_map(zeno_level_renderer *level, const zeno_scene *scene)
{
    level->map_serial = scene->map_serial;
    fill_mesh(&level->map, &scene->map);
    level->part_count = 0;
    zeno_client_map part;
    while (level->part_count < ZENO_MOST_ENTITIES && scene->get_part(scene->source, level->part_count, &part))
        fill_mesh(&level->parts[level->part_count++], &part);
}

static void draw_mesh(GLuint program, const zeno_mesh *mesh, const zeno_shape *shape, vec3s stretch)
{
    vec4s paint;
    for (int channel = 0; channel < 4; channel++)
        paint.raw[channel] = (float)(shape->color >> (24 - 8 * channel) & 0xFF) / 255.0f;
    vec4s origin_and_yaw = glms_vec4(shape->centre, shape->yaw_radians);
    glUniform4fv(glGetUniformLocation(program, "origin_and_yaw"), 1, origin_and_yaw.raw);
    glUniform3fv(glGetUniformLocation(program, "stretch"), 1, stretch.raw);
    glUniform4fv(glGetUniformLocation(program, "paint"), 1, paint.raw);
    glBindVertexArray(mesh->layout);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_map(const zeno_level_renderer *level, GLuint program)
{
    draw_mesh(program, &level->map, &(zeno_shape){0}, zeno_point(1, 1, 1));
}

void zeno_level_draw_movers(const zeno_level_renderer *level, GLuint program, const zeno_draw_list *draw_list,
                            bool clear_ones)
{
    for (size_t i = 0; i < draw_list->mover_count; i++) {
        const zeno_drawn_mover *mover = &draw_list->movers[i];
        if (mover->is_clear != clear_ones)
            continue;
        if (!mover->is_part)
            draw_mesh(program, &level->cube, &mover->shape, mover->shape.half_extent);
        else if (mover->part < level->part_count)
            draw_mesh(program, &level->parts[mover->part], &mover->shape, zeno_point(1, 1, 1));
    }
}

static mat4s shadow_view_around(vec3s eye)
{
    mat4s from_sun = glms_look(zeno_point(0, 0, 0), glms_vec3_negate(ZENO_SUN), zeno_point(0, 1, 0));
    vec3s centre = glms_mat4_mulv3(from_sun, eye, 1.0f);
    for (int axis = 0; axis < 3; axis++)
        centre.raw[axis] = SHADOW_STRIDE * roundf(centre.raw[axis] / SHADOW_STRIDE);
    return glms_mat4_mul(glms_ortho(centre.x - SHADOW_REACH, centre.x + SHADOW_REACH, centre.y - SHADOW_REACH,
                                    centre.y + SHADOW_REACH, -centre.z - SHADOW_DEPTH, -centre.z + SHADOW_DEPTH),
                         from_sun);
}

static void begin_shadows(const zeno_shadow_map *shadows)
{
    glBindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    glViewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
}

/* The map never moves, so its shadows are drawn again only when the eye has gone far. */
void zeno_level_prepare(zeno_level_renderer *level, GLuint shadow_program, const zeno_scene *scene,
                        const zeno_draw_list *draw_list, vec3s eye)
{
    mat4s shadow_view = shadow_view_around(eye);
    bool is_new = scene->map_serial != level->map_serial;
    if (is_new)
        take_map(level, scene);
    zeno_shader_use(shadow_program, shadow_view, zeno_point(0, 0, 0), 0.0f);
    if (is_new || !glms_vec4_eqv(shadow_view.col[3], level->shadow_view.col[3])) {
        level->shadow_view = shadow_view;
        begin_shadows(&level->map_shadows);
        draw_map(level, shadow_program);
    }
    if (draw_list->mover_count > 0) {
        begin_shadows(&level->mover_shadows);
        zeno_level_draw_movers(level, shadow_program, draw_list, false);
    }
}

void zeno_level_draw(const zeno_level_renderer *level, GLuint program, const zeno_scene *scene,
                     const zeno_draw_list *draw_list)
{
    glUniformMatrix4fv(glGetUniformLocation(program, "shadow_view"), 1, GL_FALSE, level->shadow_view.raw[0]);
    glUniform1f(glGetUniformLocation(program, "walkable_normal_y"), cosf(glm_rad(scene->max_slope_degrees)));
    glUniform1i(glGetUniformLocation(program, "shadows"), 1);
    glUniform1i(glGetUniformLocation(program, "mover_shadows"), 2);
    glUniform1i(glGetUniformLocation(program, "has_movers"), draw_list->mover_count > 0);
    draw_map(level, program);

    /* The offset keeps a lift that is flush with the floor from flickering. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    zeno_level_draw_movers(level, program, draw_list, false);
    glDisable(GL_POLYGON_OFFSET_FILL);
}
