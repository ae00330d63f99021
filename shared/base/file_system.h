/* Files and directories, from the operating system. Paths are UTF-8, streams are binary, and a child process inherits
 * none. A failure leaves its cause in errno. */
#ifndef ZENO_BASE_FILE_SYSTEM_H
#define ZENO_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    ZENO_SYSTEM_PATH_CAPACITY = 4096
};

typedef struct zeno_path_status {
    bool is_file; /* not a device or a pipe */
    bool is_directory;
    uint64_t size;
    int64_t modified; /* only for comparing */
} zeno_path_status;

bool zeno_path_is_absolute(const char *path);

/* The length of the part before the file's name, with its last separator. */
size_t zeno_path_folder_length(const char *path);

/* The absolute path of something that exists. */
bool zeno_path_find(const char *path, char result[ZENO_SYSTEM_PATH_CAPACITY]);

/* Follows links. */
bool zeno_path_get_status(const char *path, zeno_path_status *status);
bool zeno_path_is_writable(const char *path);

/* Like mkdir -p, with these POSIX permissions for each directory that it makes. */
bool zeno_make_directories(const char *path, unsigned permissions);

/* Visits each name, in no order. "." and ".." may be among them. */
bool zeno_list_directory(const char *path, void (*visit)(void *context, const char *name), void *context);

/* `mode` is 'r', 'w' or 'a', as for fopen. */
FILE *zeno_file_open(const char *path, char mode);

/* Makes a new file to write, after replacing the XXXXXX that `path` ends with. On POSIX, only its owner may read it. */
FILE *zeno_file_create_unique(char *path);

/* Gives the stream's file the permissions of `model`, or those of any new file if there is none. */
void zeno_file_copy_permissions(FILE *stream, const char *model);

/* Waits until what was flushed is on the disk. */
bool zeno_file_sync(FILE *stream);

/* A reader finds the old file or the new. Windows refuses while another program keeps the old one open. */
bool zeno_file_replace(const char *source, const char *target);
bool zeno_file_remove(const char *path);

bool zeno_errno_means_no_room(int cause);

/* Gathers what is written to `stream`. It stays in place from opening to closing. */
typedef struct zeno_memory_stream {
    FILE *stream;
    char *bytes;
    size_t size;
} zeno_memory_stream;

bool zeno_memory_stream_open(zeno_memory_stream *memory);

/* After true, `bytes` ends with a NUL. It is the caller's to free in any case. Takes one that failed to open too. */
bool zeno_memory_stream_close(zeno_memory_stream *memory);

#endif
