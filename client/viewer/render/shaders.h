/* The GLSL programs. Each takes the uniforms `view` and `eye`, and works relative to the eye to keep its precision. */
#ifndef ZENO_VIEWER_RENDER_SHADERS_H
#define ZENO_VIEWER_RENDER_SHADERS_H

#include "base/error.h"

#include <epoxy/gl.h>

typedef enum zeno_shader {
    ZENO_SHADER_SKY,
    ZENO_SHADER_MAP,
    ZENO_SHADER_SHADOW,
    ZENO_SHADER_SOLID,
    ZENO_SHADER_SHAPE,
    ZENO_SHADER_FLAT,
    ZENO_SHADER_COUNT,
} zeno_shader;

bool zeno_shaders_build(GLuint programs[ZENO_SHADER_COUNT], zeno_error *error);

#endif
