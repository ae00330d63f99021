/* The GLSL programs. Each takes the uniforms `view` and `eye`, and works relative to the eye to keep its precision. */
#ifndef ZENO_VIEWER_RENDER_SHADERS_H
#define ZENO_VIEWER_RENDER_SHADERS_H

#include "base/error.h"
#include "viewer/render/space.h"

#include "viewer/render/opengl.h"

#define ZENO_SUN zeno_point(0.28f, 0.66f, 0.70f)

typedef enum zeno_shader {
    ZENO_SHADER_SKY,
    ZENO_SHADER_MAP,
    ZENO_SHADER_SHADOW,
    ZENO_SHADER_SOLID,
    ZENO_SHADER_SHAPE,
    ZENO_SHADER_BUBBLE,
    ZENO_SHADER_FLAT,
    ZENO_SHADER_COUNT,
} zeno_shader;

bool zeno_shaders_build(GLuint programs[ZENO_SHADER_COUNT], zeno_error *error);

/* Sets the uniforms that all programs have, and returns the program. */
GLuint zeno_shader_use(GLuint program, mat4s view, vec3s eye, float frost);

#endif
