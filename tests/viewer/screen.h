/* A virtual X display that one test has to itself, in its scratch folder: real key events in, real pixels out. */
#ifndef ZENO_TESTS_SCREEN_H
#define ZENO_TESTS_SCREEN_H

#include <stdbool.h>

#define SCREEN_WIDTH "640"
#define SCREEN_HEIGHT "360"

typedef bool pixel_test(int red, int green, int blue);

/* Programs started in between open their windows on it. */
void screen_open(void);
void screen_close(void);

/* Runs xdotool. A NULL ends the list. */
void screen_do(const char *const *arguments);
#define XDOTOOL(...) screen_do((const char *[]){"timeout", "60", "xdotool", __VA_ARGS__, NULL})

/* The share of the pixels that pass: on the display now, or in a PNG of its size. */
double screen_share(pixel_test *passes);
double picture_share(const char *path, pixel_test *passes);

#endif
