/* The OpenGL functions that the viewer calls. Windows links only those of OpenGL 1.1, so all are found at run time. */
#ifndef ZENO_VIEWER_RENDER_OPENGL_H
#define ZENO_VIEWER_RENDER_OPENGL_H

#include "base/error.h"

/* Left to itself, the header takes this from windows.h, whose macros take names such as `near` and `far`. */
#define APIENTRY
#include <GL/glcorearb.h>
#undef APIENTRY

#define ZENO_OPENGL_FUNCTIONS(X)                                                 \
    X(PFNGLACTIVETEXTUREPROC, glActiveTexture)                                   \
    X(PFNGLATTACHSHADERPROC, glAttachShader)                                     \
    X(PFNGLBINDBUFFERPROC, glBindBuffer)                                         \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                               \
    X(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)                             \
    X(PFNGLBINDTEXTUREPROC, glBindTexture)                                       \
    X(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)                               \
    X(PFNGLBLENDFUNCPROC, glBlendFunc)                                           \
    X(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer)                               \
    X(PFNGLBUFFERDATAPROC, glBufferData)                                         \
    X(PFNGLCLEARPROC, glClear)                                                   \
    X(PFNGLCLIENTWAITSYNCPROC, glClientWaitSync)                                 \
    X(PFNGLCOMPILESHADERPROC, glCompileShader)                                   \
    X(PFNGLCREATEPROGRAMPROC, glCreateProgram)                                   \
    X(PFNGLCREATESHADERPROC, glCreateShader)                                     \
    X(PFNGLDELETESHADERPROC, glDeleteShader)                                     \
    X(PFNGLDELETESYNCPROC, glDeleteSync)                                         \
    X(PFNGLDEPTHFUNCPROC, glDepthFunc)                                           \
    X(PFNGLDEPTHMASKPROC, glDepthMask)                                           \
    X(PFNGLDISABLEPROC, glDisable)                                               \
    X(PFNGLDRAWARRAYSPROC, glDrawArrays)                                         \
    X(PFNGLDRAWARRAYSINSTANCEDPROC, glDrawArraysInstanced)                       \
    X(PFNGLDRAWBUFFERPROC, glDrawBuffer)                                         \
    X(PFNGLDRAWELEMENTSPROC, glDrawElements)                                     \
    X(PFNGLDRAWELEMENTSINSTANCEDPROC, glDrawElementsInstanced)                   \
    X(PFNGLENABLEPROC, glEnable)                                                 \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, glEnableVertexAttribArray)               \
    X(PFNGLFENCESYNCPROC, glFenceSync)                                           \
    X(PFNGLFLUSHPROC, glFlush)                                                   \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer)               \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D)                     \
    X(PFNGLGENBUFFERSPROC, glGenBuffers)                                         \
    X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                               \
    X(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)                             \
    X(PFNGLGENTEXTURESPROC, glGenTextures)                                       \
    X(PFNGLGENVERTEXARRAYSPROC, glGenVertexArrays)                               \
    X(PFNGLGETPROGRAMINFOLOGPROC, glGetProgramInfoLog)                           \
    X(PFNGLGETPROGRAMIVPROC, glGetProgramiv)                                     \
    X(PFNGLGETSHADERINFOLOGPROC, glGetShaderInfoLog)                             \
    X(PFNGLGETSHADERIVPROC, glGetShaderiv)                                       \
    X(PFNGLGETSTRINGPROC, glGetString)                                           \
    X(PFNGLGETUNIFORMLOCATIONPROC, glGetUniformLocation)                         \
    X(PFNGLLINKPROGRAMPROC, glLinkProgram)                                       \
    X(PFNGLPIXELSTOREIPROC, glPixelStorei)                                       \
    X(PFNGLPOLYGONOFFSETPROC, glPolygonOffset)                                   \
    X(PFNGLREADBUFFERPROC, glReadBuffer)                                         \
    X(PFNGLREADPIXELSPROC, glReadPixels)                                         \
    X(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, glRenderbufferStorageMultisample) \
    X(PFNGLSHADERSOURCEPROC, glShaderSource)                                     \
    X(PFNGLTEXIMAGE2DPROC, glTexImage2D)                                         \
    X(PFNGLTEXPARAMETERIPROC, glTexParameteri)                                   \
    X(PFNGLTEXSUBIMAGE2DPROC, glTexSubImage2D)                                   \
    X(PFNGLUNIFORM1FPROC, glUniform1f)                                           \
    X(PFNGLUNIFORM1IPROC, glUniform1i)                                           \
    X(PFNGLUNIFORM3FVPROC, glUniform3fv)                                         \
    X(PFNGLUNIFORM4FVPROC, glUniform4fv)                                         \
    X(PFNGLUNIFORMMATRIX4FVPROC, glUniformMatrix4fv)                             \
    X(PFNGLUSEPROGRAMPROC, glUseProgram)                                         \
    X(PFNGLVERTEXATTRIBDIVISORPROC, glVertexAttribDivisor)                       \
    X(PFNGLVERTEXATTRIBPOINTERPROC, glVertexAttribPointer)                       \
    X(PFNGLVIEWPORTPROC, glViewport)

#define ZENO_DECLARE_OPENGL_FUNCTION(type, name) extern type name;
ZENO_OPENGL_FUNCTIONS(ZENO_DECLARE_OPENGL_FUNCTION)

/* Needs a current context. */
bool zeno_opengl_load(zeno_error *error);

#endif
