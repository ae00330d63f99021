#include "map_tool/model/model_files.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct open_file {
    struct aiFile handle; /* first, so that it leads back here */
    FILE *stream;
    size_t size;
} open_file;

static size_t read_file(struct aiFile *handle, char *target, size_t size, size_t count)
{
    return fread(target, size, count, ((open_file *)handle)->stream);
}

static size_t tell(struct aiFile *handle)
{
    return (size_t)ftell(((open_file *)handle)->stream);
}

static size_t size_of(struct aiFile *handle)
{
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin)
{
    static const int origins[] = {[aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
    return fseek(((open_file *)handle)->stream, (long)offset, origins[origin]) == 0 ? aiReturn_SUCCESS
                                                                                    : aiReturn_FAILURE;
}

/* A pipe or a device that a model names might never end. */
static FILE *open_regular(const char *path, size_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    *size = (size_t)status.st_size;
    return fopen(path, "rbe");
}

/* glTF names its files by URI, which Assimp passes on as it is. */
static FILE *open_escaped(const char *uri, size_t *size)
{
    char path[PATH_MAX];
    size_t length = 0;
    for (; *uri != '\0' && length < sizeof path - 1; uri++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            path[length++] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        } else {
            path[length++] = *uri;
        }
    }
    path[length] = '\0';
    return open_regular(path, size);
}

static FILE *open_stream(const zeno_model_file *model, const char *path, size_t *size)
{
    if (strcmp(path, model->path) == 0) {
        *size = model->content.size;
        return fmemopen(model->content.bytes, *size, "rb");
    }
    FILE *stream = open_regular(path, size);
    return stream != NULL ? stream : open_escaped(path, size);
}

static struct aiFile *open_for_reading(struct aiFileIO *files, const char *path, const char *mode)
{
    open_file *file = mode[0] == 'r' ? calloc(1, sizeof *file) : NULL;
    if (!file)
        return NULL;
    file->stream = open_stream((const void *)files->UserData, path, &file->size);
    if (!file->stream) {
        free(file);
        return NULL;
    }
    file->handle = (struct aiFile){.ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    return &file->handle;
}

static void close_file(struct aiFileIO *files, struct aiFile *handle)
{
    (void)files;
    fclose(((open_file *)handle)->stream);
    free(handle);
}

struct aiFileIO zeno_model_files(zeno_model_file *model)
{
    return (struct aiFileIO){open_for_reading, close_file, (aiUserData)model};
}
