#include "base/path_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum {
    MOST_NAMES_TRIED = 100,
    MOST_REPLACE_TRIES = 10,
    REPLACE_PAUSE_MILLISECONDS = 20,
};

bool zeno_path_is_writable(const char *path)
{
    zeno_wide_path wide;
    zeno_path_status status;
    if (!zeno_path_get_status(path, &status) || !zeno_path_widen(path, &wide))
        return false;
    return !status.is_file || _waccess(wide.text, W_OK) == 0;
}

bool zeno_make_directories(const char *path, unsigned permissions)
{
    (void)permissions; /* A directory inherits its parent's. */
    zeno_wide_path wide;
    if (!zeno_path_widen(path, &wide))
        return false;
    /* A drive or a share cannot be made, so only the last failure counts. */
    for (wchar_t *slash = wcschr(wide.text, L'\\'); slash != NULL; slash = wcschr(slash + 1, L'\\')) {
        *slash = 0;
        CreateDirectoryW(wide.text, NULL);
        *slash = L'\\';
    }
    if (CreateDirectoryW(wide.text, NULL))
        return true;
    zeno_fail_with_last_error();
    int cause = errno == EEXIST ? ENOTDIR : errno;
    zeno_path_status status;
    bool is_there = zeno_path_get_status(path, &status) && status.is_directory;
    errno = cause;
    return is_there;
}

bool zeno_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context)
{
    char name[ZENO_SYSTEM_PATH_CAPACITY + 2];
    zeno_wide_path pattern;
    (void)snprintf(name, sizeof name, "%s/*", path);
    if (!zeno_path_widen(name, &pattern))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern.text, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return zeno_fail_with_last_error();
    do {
        if (zeno_path_narrow(entry.cFileName, name))
            visit(context, name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
    return true;
}

/* N is Microsoft's letter for what POSIX calls e. A letter that it does not know can end the process. */
FILE *zeno_file_open(const char *path, char mode)
{
    zeno_wide_path wide;
    return zeno_path_widen(path, &wide) ? _wfopen(wide.text, (const wchar_t[]){(wchar_t)mode, L'b', L'N', 0}) : NULL;
}

static FILE *create_unique(char *path, int flags)
{
    char *digits = path + strlen(path) - strlen("XXXXXX");
    unsigned long number = GetCurrentThreadId() * 7919UL + GetTickCount();
    for (int i = 0; i < MOST_NAMES_TRIED; i++) {
        (void)snprintf(digits, sizeof "XXXXXX", "%06lx", number++ & 0xFFFFFF);
        zeno_wide_path wide;
        if (!zeno_path_widen(path, &wide))
            return NULL;
        int descriptor =
            _wopen(wide.text, _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY | _O_NOINHERIT | flags, _S_IREAD | _S_IWRITE);
        if (descriptor >= 0) {
            FILE *stream = _fdopen(descriptor, "w+b");
            if (stream == NULL)
                _close(descriptor);
            return stream;
        }
        if (errno != EEXIST)
            break;
    }
    return NULL;
}

FILE *zeno_file_create_unique(char *path)
{
    return create_unique(path, 0);
}

void zeno_file_copy_permissions(FILE *stream, const char *model)
{
    /* A file inherits its directory's. */
    (void)stream;
    (void)model;
}

bool zeno_file_sync(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

/* `rename` never replaces. A virus scanner or the indexer often has a fresh file open for a moment. */
bool zeno_file_replace(const char *source, const char *target)
{
    zeno_wide_path from;
    zeno_wide_path to;
    if (!zeno_path_widen(source, &from) || !zeno_path_widen(target, &to))
        return false;
    for (int tries = 1; !MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING); tries++) {
        zeno_fail_with_last_error();
        if (errno != EACCES || tries == MOST_REPLACE_TRIES)
            return false;
        Sleep(REPLACE_PAUSE_MILLISECONDS);
    }
    return true;
}

bool zeno_file_remove(const char *path)
{
    zeno_wide_path wide;
    return zeno_path_widen(path, &wide) && (DeleteFileW(wide.text) || zeno_fail_with_last_error());
}

bool zeno_errno_means_no_room(int cause)
{
    return cause == EFBIG || cause == ENOSPC;
}

/* Windows has no stream in memory. A short-lived file stays in its cache, and goes when it is closed. `tmpfile` would
 * use the drive's root, where a user may not write. */
bool zeno_memory_stream_open(zeno_memory_stream *memory)
{
    *memory = (zeno_memory_stream){0};
    wchar_t folder[MAX_PATH + 1];
    char path[ZENO_SYSTEM_PATH_CAPACITY];
    if (GetTempPathW(ARRAYSIZE(folder), folder) == 0 || !zeno_path_narrow(folder, path))
        return zeno_fail_with_last_error();
    memcpy(path + strlen(path), "zeno-XXXXXX", sizeof "zeno-XXXXXX");
    memory->stream = create_unique(path, _O_TEMPORARY | _O_SHORT_LIVED);
    return memory->stream != NULL;
}

bool zeno_memory_stream_close(zeno_memory_stream *memory)
{
    if (memory->stream == NULL)
        return false;
    long size = ftell(memory->stream);
    if (size >= 0 && !ferror(memory->stream) && fseek(memory->stream, 0, SEEK_SET) == 0)
        memory->bytes = calloc((size_t)size + 1, 1);
    if (memory->bytes != NULL)
        memory->size = fread(memory->bytes, 1, (size_t)size, memory->stream);
    fclose(memory->stream);
    return memory->bytes != NULL && memory->size == (size_t)size;
}
