#include "map_tool/formats/model_files.h"

#include "map_tool/model/linked_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static FILE *open_stream(const zeno_model_file *model, const char *path, size_t *size)
{
    if (strcmp(path, model->path) == 0) {
        *size = model->content.size;
        return fmemopen(model->content.bytes, *size, "rb");
    }
    char found[ZENO_PATH_CAPACITY];
    return zeno_linked_file_find(NULL, path, found, size) ? fopen(found, "rbe") : NULL;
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
