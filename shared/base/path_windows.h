/* For the files that call Windows: its paths and its errors. Its narrow functions use a code page that is not UTF-8,
 * and a library cannot change that, so only the wide ones will do. */
#ifndef ZENO_BASE_PATH_WINDOWS_H
#define ZENO_BASE_PATH_WINDOWS_H

#include "base/file_system.h"

typedef struct zeno_wide_path {
    wchar_t text[ZENO_SYSTEM_PATH_CAPACITY];
} zeno_wide_path;

/* The result is absolute, and may be longer than MAX_PATH. A failure sets errno. */
bool zeno_path_widen(const char *path, zeno_wide_path *wide);
bool zeno_path_narrow(const wchar_t *wide, char path[ZENO_SYSTEM_PATH_CAPACITY]);

/* Sets errno from GetLastError, and returns false. */
bool zeno_fail_with_last_error(void);

#endif
