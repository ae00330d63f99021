#include "viewer/screen.h"

#include "program/scratch_folder.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stb_image.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
};

static pid_t server;

static pid_t spawn(const char *const *arguments)
{
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(open("tools.stderr", O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
        execvp(arguments[0], (char *const *)arguments);
        perror(arguments[0]);
        _exit(127);
    }
    cr_assert_gt(child, 0);
    return child;
}

void screen_open(void)
{
    int ends[2];
    char descriptor[16];
    cr_assert_eq(pipe(ends), 0);
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    const char *mode = SCREEN_WIDTH "x" SCREEN_HEIGHT "x24";
    server = spawn((const char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0", mode, "-fbdir", ".", "-nolisten",
                                    "tcp", "-noreset", "-nocursor", "-r" /* no key repeat */, NULL});
    close(ends[1]);

    /* Xvfb writes its number once it is ready. */
    char display[16] = ":";
    FILE *answer = fdopen(ends[0], "r");
    cr_assert_not_null(fgets(display + 1, sizeof display - 1, answer), "Xvfb did not start: %s",
                       scratch_read("tools.stderr"));
    fclose(answer);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=no-bus", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
}

void screen_close(void)
{
    if (server <= 0)
        return;
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

void screen_do(const char *const *arguments)
{
    int status = 0;
    waitpid(spawn(arguments), &status, 0);
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) == 0, "xdotool %s failed: %s", arguments[3],
              scratch_read("tools.stderr"));
}

/* Xvfb keeps its screen in an XWD file, which ends with the pixels. */
double screen_share(pixel_test *passes)
{
    static uint32_t pixels[WIDTH * HEIGHT];
    int file = open("Xvfb_screen0", O_RDONLY | O_CLOEXEC);
    cr_assert_geq(file, 0);
    cr_assert_gt(lseek(file, -(off_t)sizeof pixels, SEEK_END), 0);
    cr_assert_eq(read(file, pixels, sizeof pixels), (ssize_t)sizeof pixels);
    close(file);
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        count += passes((int)(pixels[i] >> 16 & 0xFF), (int)(pixels[i] >> 8 & 0xFF), (int)(pixels[i] & 0xFF));
    return (double)count / (WIDTH * HEIGHT);
}

double picture_share(const char *path, pixel_test *passes)
{
    int width = 0;
    int height = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 3);
    cr_assert(pixels != NULL && width == WIDTH && height == HEIGHT, "%s is no picture of the screen", path);
    int count = 0;
    for (size_t i = 0; pixels != NULL && i < (size_t)WIDTH * HEIGHT; i++)
        count += passes(pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]);
    stbi_image_free(pixels);
    return (double)count / (WIDTH * HEIGHT);
}
