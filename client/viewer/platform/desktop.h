/* What the window needs of the system that SDL does not give. Each platform has a file of its own. */
#ifndef ZENO_VIEWER_PLATFORM_DESKTOP_H
#define ZENO_VIEWER_PLATFORM_DESKTOP_H

#include "base/error.h"

#include <stdint.h>

/* Font files, the most suitable first. */
typedef struct zeno_font_list zeno_font_list;

typedef struct zeno_font_file {
    const char *path; /* valid until the list is next used */
    int index;        /* of the font in the file */
} zeno_font_file;

/* What to tell somebody who has no font. */
extern const char ZENO_NO_FONT_ADVICE[];

/* NULL if there is none. */
zeno_font_list *zeno_font_list_open(bool bold);
void zeno_font_list_close(zeno_font_list *list);
int zeno_font_list_count(const zeno_font_list *list);

/* Fails if the font at that place is known to lack the character. */
bool zeno_font_list_offer(zeno_font_list *list, int place, uint32_t character, zeno_font_file *file);

/* Fails if there is plainly no display to open. */
bool zeno_desktop_check_display(zeno_error *error);

#endif
