#include "map_tool/model/model.h"

#include "base/text.h"
#include "map_tool/model/fbx_settings.h"
#include "map_tool/model/model_files.h"
#include "map_tool/model/obj_text.h"
#include "program/flags.h"
#include "json/json.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    MOST_MODEL_BYTES = 1 << 30,
    GLB_HEADER_SIZE = 12,
};

static const char *const EXTENSIONS[ZENO_MODEL_FORMAT_COUNT] = {".obj", ".gltf", ".glb", ".fbx"};

/* Assimp only logs these, and goes on with a model that has holes. */
static const struct {
    const char *logged;
    const char *cause;
} LOSSES[] = {
    {"out-of-range indices", "a face uses a vertex that its mesh does not have"},
    {"failed to convert DOM object", "an object in it is corrupt"},
    {"failed to read source object", "an object in it is corrupt"},
};

static char crash_message[512];

static bool find_format(const char *path, zeno_model_format *format, zeno_error *error)
{
    const char *extension = strrchr(path, '.');
    for (*format = 0; extension && *format < ZENO_MODEL_FORMAT_COUNT; (*format)++)
        if (strcasecmp(extension, EXTENSIONS[*format]) == 0)
            return true;
    return zeno_fail(error, "%s: a model's name must end in .obj, .gltf, .glb or .fbx", path);
}

static bool check_glb(const zeno_file *file, zeno_error *error)
{
    if (file->size < GLB_HEADER_SIZE || memcmp(file->bytes, "glTF", 4) != 0)
        return zeno_fail(error, "it does not start with a GLB header");
    uint32_t size;
    memcpy(&size, file->bytes + 8, sizeof size);
    return size <= file->size ||
           zeno_fail(error, "the model is cut short: it has %zu bytes where its header calls for %u", file->size, size);
}

static bool prepare(zeno_model_file *file, zeno_model_format format, zeno_error *error)
{
    zeno_file *content = &file->content;
    if (content->size == 0)
        return zeno_fail(error, "%s: the file is empty", file->path);
    if (strstr(content->bytes, "version https://git-lfs") == content->bytes)
        return zeno_fail(error, "%s: this is a Git LFS pointer, not the model; run `git lfs pull`", file->path);
    bool binary = format == ZENO_MODEL_GLB || strncmp(content->bytes, "Kaydara FBX Binary", 18) == 0;
    if ((format == ZENO_MODEL_GLB && !check_glb(content, error)) ||
        (!binary && !zeno_file_convert_to_utf8(content, error)))
        return zeno_fail_at(error, "%s", file->path);
    return format != ZENO_MODEL_OBJ || zeno_obj_clean(file->path, content, error);
}

static void report_crash(int signal_number)
{
    (void)signal_number;
    ssize_t written = write(STDERR_FILENO, crash_message, strlen(crash_message));
    _exit(written > 0 ? ZENO_EXIT_BAD_INPUT : ZENO_EXIT_FAILED);
}

static void on_crash(void (*handler)(int))
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE};
    for (size_t i = 0; i < ZENO_ROWS(signals); i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = handler, .sa_flags = SA_ONSTACK}, NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Assimp gives the signature.
static void note_loss(const char *message, char *cause)
{
    for (size_t i = 0; i < ZENO_ROWS(LOSSES); i++)
        if (strstr(message, LOSSES[i].logged))
            *(const char **)(void *)cause = LOSSES[i].cause;
}

static const struct aiScene *run_assimp(zeno_model_file *file, const char **loss)
{
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                           AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    for (size_t i = 0; i < ZENO_ROWS(unwanted); i++)
        aiSetImportPropertyInteger(properties, unwanted[i], 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    struct aiLogStream log = {note_loss, (char *)loss};
    aiAttachLogStream(&log);
    struct aiFileIO files = zeno_model_files(file);
    const struct aiScene *scene = aiImportFileExWithProperties(file->path, 0, &files, properties);
    aiDetachLogStream(&log);
    aiReleasePropertyStore(properties);
    return scene;
}

/* The handler has a stack of its own because nesting in a file can overflow the program's. */
static const struct aiScene *run_assimp_guarded(zeno_model_file *file, const char **loss)
{
    static char spare_stack[1 << 16];
    char path[256];
    zeno_text_copy_plain(path, sizeof path, file->path);
    snprintf(crash_message, sizeof crash_message, "zeno-map: %s: the model is corrupt: Assimp crashed on it\n", path);
    stack_t former_stack;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &former_stack);
    on_crash(report_crash);
    const struct aiScene *scene = run_assimp(file, loss);
    on_crash(SIG_DFL);
    sigaltstack(&former_stack, NULL);
    return scene;
}

/* Of broken JSON, Assimp says only that it has no reader for it. */
static bool check_json(zeno_model_file *file, zeno_error *error)
{
    zeno_json json;
    bool valid = zeno_json_parse(&json, file->path, file->content, error);
    zeno_json_close(&json);
    file->content = (zeno_file){0};
    return valid;
}

static bool read_scene(zeno_model *model, zeno_model_file *file, zeno_error *error)
{
    const char *loss = NULL;
    model->scene = run_assimp_guarded(file, &loss);
    if (loss)
        return zeno_fail(error, "%s: %s", file->path, loss);
    if (model->scene)
        return model->scene->mRootNode || zeno_fail(error, "%s: the model has no scene", file->path);
    if (model->format == ZENO_MODEL_GLTF && !check_json(file, error))
        return false;
    return zeno_fail(error, "%s: the model is corrupt or cut short: %s", file->path, aiGetErrorString());
}

bool zeno_model_open(zeno_model *model, const char *path, zeno_error *error)
{
    *model = (zeno_model){.axes = zeno_frame_scaling(1.0, 1.0, 1.0), .metres_per_unit = 1.0};
    zeno_model_file file = {.path = path};
    bool opened = find_format(path, &model->format, error) &&
                  zeno_file_read(path, MOST_MODEL_BYTES, &file.content, error) &&
                  prepare(&file, model->format, error) && read_scene(model, &file, error);
    free(file.content.bytes);
    if (!opened)
        zeno_model_close(model);
    else if (model->format == ZENO_MODEL_FBX)
        zeno_fbx_read_settings(model);
    return opened;
}

void zeno_model_close(zeno_model *model)
{
    aiReleaseImport(model->scene);
    model->scene = NULL;
}
