/* The page's files, read into memory at start. A request only looks up a name here, so it never reaches the disk. */
#ifndef ZENO_WEB_PAGE_FILES_H
#define ZENO_WEB_PAGE_FILES_H

#include "base/file.h"

enum {
    ZENO_PAGE_MOST_FILES = 1024,
    ZENO_PAGE_MOST_BYTES = 64 << 20,
};

typedef struct zeno_page_file {
    char *path; /* as in a request, such as "/assets/main.js" */
    const char *media_type;
    char entity_tag[36]; /* a hash of the contents, in quotes */
    zeno_file contents;
    const struct zeno_page_file *gzipped; /* NAME.gz, if it holds these contents */
} zeno_page_file;

typedef struct zeno_page_files {
    zeno_page_file *files;
    size_t count;
    size_t bytes;
} zeno_page_files;

/* Takes the ordinary files in and below the folder. Names that begin with a dot, and links, are left out. `page` starts
 * zeroed, and is to be freed after a failure too. */
bool zeno_page_files_read(zeno_page_files *page, const char *folder, zeno_error *error);
void zeno_page_files_free(zeno_page_files *page);

/* NULL if there is none. */
const zeno_page_file *zeno_page_files_find(const zeno_page_files *page, const char *path);

#endif
