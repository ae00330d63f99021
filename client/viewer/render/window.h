/* The window and its OpenGL context. A frame is handed to the driver without waiting for it, so that a slow renderer
 * does not hold up the client's inputs. */
#ifndef ZENO_VIEWER_RENDER_WINDOW_H
#define ZENO_VIEWER_RENDER_WINDOW_H

#include "base/error.h"
#include "viewer/render/opengl.h"

#include <SDL.h>

typedef struct zeno_surface {
    GLuint framebuffer;
    GLuint buffers[2]; /* colour and depth */
    int width, height;
} zeno_surface;

/* A zeroed window can be closed. */
typedef struct zeno_window {
    SDL_Window *handle;
    SDL_GLContext context;
    int width, height; /* of the latest frame, in pixels */
    int refresh_rate;
    bool is_software; /* then only screenshots are antialiased */
    bool is_antialiased;
    zeno_surface plain, antialiased;
    GLsync unfinished_frame;
} zeno_window;

/* Starts SDL, and fails if a window would not be seen. */
bool zeno_window_find_display(zeno_error *error);

bool zeno_window_open(zeno_window *window, int width, int height, zeno_error *error);
void zeno_window_close(zeno_window *window);

void zeno_window_begin_frame(zeno_window *window, bool is_for_screenshot);
void zeno_window_end_frame(zeno_window *window);

/* Waits up to 2 ms for the unfinished frame, and shows it if it is done. */
void zeno_window_try_to_present(zeno_window *window);

/* Writes the latest frame as a PNG. */
bool zeno_window_save(const zeno_window *window, const char *path, zeno_error *error);

#endif
