/* OpenGL's meshes and textures, which go with the window's context. */
#ifndef ZENO_VIEWER_RENDER_OBJECTS_H
#define ZENO_VIEWER_RENDER_OBJECTS_H

#include "viewer/render/opengl.h"
#include <stddef.h>

typedef struct zeno_mesh {
    GLuint layout;
    GLuint vertices;
    GLuint indices;
    GLsizei index_count;
} zeno_mesh;

/* Both leave what they make bound. */
zeno_mesh zeno_mesh_make(void);
GLuint zeno_texture_make(GLint storage, GLenum format, int side);

/* Adds an attribute to the mesh that is bound. */
void zeno_mesh_describe(GLuint location, GLint count, GLenum type, size_t stride, size_t offset, GLuint divisor);

#endif
