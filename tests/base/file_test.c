#include "base/file.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

Test(file, directories_are_made_with_their_parents_but_never_over_a_file)
{
    char root[] = "/tmp/zeno-file-XXXXXX";
    cr_assert(mkdtemp(root) != NULL && chdir(root) == 0);
    struct stat status;
    cr_expect(zeno_make_directories("a//b/", 0700));
    cr_expect(stat("a/b", &status) == 0 && status.st_mode == (S_IFDIR | 0700));
    cr_expect(zeno_make_directories("a/b", 0700));

    fclose(fopen("a/file", "w"));
    cr_expect(!zeno_make_directories("a/file", 0700) && errno == ENOTDIR);
    cr_expect(!zeno_make_directories("a/file/c", 0700) && errno == ENOTDIR);
    cr_expect_not(zeno_make_directories("", 0700));
    cr_expect(remove("a/file") == 0 && remove("a/b") == 0 && remove("a") == 0 && remove(root) == 0);
}
