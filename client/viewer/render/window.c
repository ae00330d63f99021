#include "viewer/render/window.h"

#include "program/output_file.h"
#include "viewer/platform/desktop.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 4,
    PATIENCE_NANOSECONDS = 2000000,
    USUAL_REFRESH_RATE = 60,
};

/* With no display, SDL falls back on drivers that show nothing. Only whoever names one of those wants it. */
bool zeno_window_find_display(zeno_error *error)
{
    const char *chosen = SDL_getenv("SDL_VIDEODRIVER");
    bool is_chosen = chosen != NULL && chosen[0] != '\0';
    if (!is_chosen && !zeno_desktop_check_display(error))
        return false;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return zeno_fail(error, "the display cannot be opened: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!is_chosen && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0))
        return zeno_fail(error, "the display that DISPLAY or WAYLAND_DISPLAY names cannot be opened");
    return true;
}

bool zeno_window_open(zeno_window *window, int width, int height, zeno_error *error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->handle = SDL_CreateWindow("Zeno", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->context == NULL)
        return zeno_fail(error, "a window with OpenGL 3.3 cannot be opened: %s", SDL_GetError());
    if (!zeno_opengl_load(error))
        return false;
    SDL_GL_SetSwapInterval(1);
    SDL_StopTextInput();

    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    window->refresh_rate = mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH_RATE;
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    window->is_software = strstr(renderer, "llvmpipe") != NULL || strstr(renderer, "softpipe") != NULL;
    return true;
}

static void forget_frame(zeno_window *window)
{
    if (window->unfinished_frame != NULL)
        glDeleteSync(window->unfinished_frame);
    window->unfinished_frame = NULL;
}

/* The context takes all its objects with it. */
void zeno_window_close(zeno_window *window)
{
    forget_frame(window);
    if (window->context != NULL)
        SDL_GL_DeleteContext(window->context);
    if (window->handle != NULL)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static void bind_surface(zeno_surface *surface, int width, int height, int samples)
{
    static const GLenum formats[] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    if (surface->framebuffer == 0) {
        glGenFramebuffers(1, &surface->framebuffer);
        glGenRenderbuffers(2, surface->buffers);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    for (int i = 0; i < 2 && (surface->width != width || surface->height != height); i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, surface->buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER, surface->buffers[i]);
    }
    surface->width = width;
    surface->height = height;
}

void zeno_window_begin_frame(zeno_window *window, bool is_for_screenshot)
{
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    window->is_antialiased = is_for_screenshot || !window->is_software;
    bind_surface(&window->plain, window->width, window->height, 0);
    if (window->is_antialiased)
        bind_surface(&window->antialiased, window->width, window->height, SAMPLES);
    glViewport(0, 0, window->width, window->height);
}

static void copy_frame(const zeno_window *window, GLuint from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, window->width, window->height, 0, 0, window->width, window->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void zeno_window_end_frame(zeno_window *window)
{
    if (window->is_antialiased)
        copy_frame(window, window->antialiased.framebuffer, window->plain.framebuffer);
    forget_frame(window);
    window->unfinished_frame = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

void zeno_window_try_to_present(zeno_window *window)
{
    if (glClientWaitSync(window->unfinished_frame, 0, PATIENCE_NANOSECONDS) == GL_TIMEOUT_EXPIRED)
        return;
    forget_frame(window);
    copy_frame(window, window->plain.framebuffer, 0);
    SDL_GL_SwapWindow(window->handle);
}

static void write_bytes(void *stream, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
}

static bool write_png(const zeno_window *window, const uint8_t *pixels, const char *path, zeno_error *error)
{
    zeno_output output;
    if (!zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error))
        return false;
    stbi_flip_vertically_on_write(1);
    bool is_encoded = stbi_write_png_to_func(write_bytes, output.stream, window->width, window->height, 3, pixels, 0);
    return zeno_output_close(&output, error) && (is_encoded || zeno_fail(error, "%s: out of memory", path));
}

bool zeno_window_save(const zeno_window *window, const char *path, zeno_error *error)
{
    uint8_t *pixels = malloc((size_t)window->width * (size_t)window->height * 3);
    if (pixels == NULL)
        return zeno_fail(error, "%s: out of memory", path);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->plain.framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, window->width, window->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    bool is_saved = write_png(window, pixels, path, error);
    free(pixels);
    return is_saved;
}
