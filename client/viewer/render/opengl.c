#include "viewer/render/opengl.h"

#include <SDL.h>
#include <string.h>

#define DEFINE(type, name) type name;
ZENO_OPENGL_FUNCTIONS(DEFINE)

#define LIST(type, name) {#name, (void *)&(name)},
static const struct {
    const char *name;
    void *pointer;
} FUNCTIONS[] = {ZENO_OPENGL_FUNCTIONS(LIST)};

bool zeno_opengl_load(zeno_error *error)
{
    for (size_t i = 0; i < SDL_arraysize(FUNCTIONS); i++) {
        void *address = SDL_GL_GetProcAddress(FUNCTIONS[i].name);
        if (address == NULL)
            return zeno_fail(error, "the OpenGL driver lacks %s", FUNCTIONS[i].name);
        memcpy(FUNCTIONS[i].pointer, (const void *)&address, sizeof address);
    }
    return true;
}
