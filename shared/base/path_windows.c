#include "base/path_windows.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

#define LONG_PREFIX L"\\\\?\\"
#define DEVICE_PREFIX L"\\\\.\\"

enum {
    PREFIX_LENGTH = 4,
    LONGEST_PLAIN_PATH = MAX_PATH - 13, /* CreateDirectory keeps room for a short name. */
};

static int errno_of(DWORD code)
{
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_NAME:
        return EINVAL;
    default:
        return EIO;
    }
}

bool zeno_fail_with_last_error(void)
{
    errno = errno_of(GetLastError());
    return false;
}

bool zeno_path_widen(const char *path, zeno_wide_path *wide)
{
    zeno_wide_path given;
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, ARRAYSIZE(given.text)) == 0)
        return zeno_fail_with_last_error();
    DWORD room = ARRAYSIZE(wide->text) - PREFIX_LENGTH;
    DWORD length = GetFullPathNameW(given.text, room, wide->text, NULL);
    if (length == 0 || length >= room) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    if (length > LONGEST_PLAIN_PATH && wide->text[1] == L':') {
        wmemmove(wide->text + PREFIX_LENGTH, wide->text, length + 1);
        wmemcpy(wide->text, LONG_PREFIX, PREFIX_LENGTH);
    }
    return true;
}

bool zeno_path_narrow(const wchar_t *wide, char path[ZENO_SYSTEM_PATH_CAPACITY])
{
    if (wcsncmp(wide, LONG_PREFIX, PREFIX_LENGTH) == 0 && wide[PREFIX_LENGTH] != 0 && wide[PREFIX_LENGTH + 1] == L':')
        wide += PREFIX_LENGTH;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, ZENO_SYSTEM_PATH_CAPACITY, NULL, NULL) != 0 ||
           zeno_fail_with_last_error();
}

bool zeno_path_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] != '\0' && path[1] == ':');
}

size_t zeno_path_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && strchr("/\\:", path[length - 1]) == NULL)
        length--;
    return length;
}

bool zeno_path_find(const char *path, char result[ZENO_SYSTEM_PATH_CAPACITY])
{
    zeno_wide_path wide;
    if (!zeno_path_widen(path, &wide))
        return false;
    /* This also spells each name as the disk does, so that two paths to a file compare equal. */
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return zeno_fail_with_last_error();
    zeno_wide_path final;
    DWORD length = GetFinalPathNameByHandleW(file, final.text, ARRAYSIZE(final.text), 0);
    CloseHandle(file);
    bool has_drive = length > PREFIX_LENGTH && length < ARRAYSIZE(final.text) && final.text[PREFIX_LENGTH + 1] == L':';
    return zeno_path_narrow(has_drive ? final.text : wide.text, result);
}

bool zeno_path_get_status(const char *path, zeno_path_status *status)
{
    zeno_wide_path wide;
    if (!zeno_path_widen(path, &wide))
        return false;
    *status = (zeno_path_status){0};
    if (wcsncmp(wide.text, DEVICE_PREFIX, PREFIX_LENGTH) == 0)
        return true; /* NUL, CON or a pipe, which a look would use up */
    HANDLE file = CreateFileW(wide.text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return zeno_fail_with_last_error();
    BY_HANDLE_FILE_INFORMATION found = {0};
    bool is_known = GetFileInformationByHandle(file, &found) || zeno_fail_with_last_error();
    CloseHandle(file);
    status->is_directory = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    status->is_file = !status->is_directory;
    status->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->modified = (int64_t)found.ftLastWriteTime.dwHighDateTime << 32 | found.ftLastWriteTime.dwLowDateTime;
    return is_known;
}
