#include "map_tool/model/linked_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool find(const char *origin, const char *link, char path[ZENO_PATH_CAPACITY], size_t *size)
{
    struct stat status;
    if (!zeno_file_resolve(origin, link, path, ZENO_PATH_CAPACITY) || stat(path, &status) != 0)
        return false;
    *size = (size_t)status.st_size;
    return S_ISREG(status.st_mode);
}

bool zeno_linked_file_find(const char *origin, const char *link, char path[ZENO_PATH_CAPACITY], size_t *size)
{
    char plain[ZENO_PATH_CAPACITY];
    size_t length = 0;
    for (const char *at = link; *at != '\0' && length < sizeof plain - 1; at++) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            plain[length++] = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            plain[length++] = *at;
        }
    }
    plain[length] = '\0';
    return find(origin, link, path, size) || find(origin, plain, path, size);
}
