#include "program/scratch_folder.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct kept_text {
    struct kept_text *older;
    char text[];
} kept_text;

static char scratch[PATH_MAX];
static kept_text *kept;

void scratch_enter(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/zeno-test-XXXXXX", parent != NULL && parent[0] == '/' ? parent : "/tmp");
    cr_assert_not_null(mkdtemp(scratch));
    cr_assert_eq(chdir(scratch), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void scratch_remove(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    while (kept != NULL) {
        kept_text *older = kept->older;
        free(kept);
        kept = older;
    }
}

void scratch_write(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file, "cannot write %s", path);
    fputs(text, file);
    cr_assert_eq(fclose(file), 0);
}

const char *scratch_read(const char *path)
{
    struct stat status = {0};
    FILE *file = fopen(path, "r");
    cr_assert(file != NULL && stat(path, &status) == 0, "there is no file %s", path);
    kept_text *copy = calloc(1, sizeof *copy + (size_t)status.st_size + 1);
    if (copy == NULL)
        abort();
    copy->text[fread(copy->text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    copy->older = kept;
    kept = copy;
    return copy->text;
}

size_t scratch_count_files(const char *folder)
{
    DIR *listing = opendir(folder);
    if (listing == NULL)
        return 0;
    size_t count = 0;
    for (const struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing))
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(listing);
    return count;
}
