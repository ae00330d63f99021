#include "formats/scratch.h"

#include "base/file.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/zeno-formats-XXXXXX";

void scratch_enter(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void scratch_leave(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    remove(name); /* Some file systems flush a file that is truncated and written again. */
    FILE *file = fopen(name, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    return name;
}

const char *scratch_json(const char *name, const char *json)
{
    char *text = strdup(json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    scratch_bytes(name, text, strlen(text));
    free(text);
    return name;
}

char *read_text(const char *path)
{
    zeno_file file;
    zeno_error error;
    cr_assert(zeno_file_read(path, 64 << 20, &file, &error), "%s", error.message);
    return file.bytes;
}
