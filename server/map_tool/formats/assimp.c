#include "map_tool/formats/assimp.h"

#include "map_tool/model/guard.h"
#include "program/flags.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <stdio.h>
#include <string.h>

/* What Assimp's readers log as they drop or garble a surface. */
static const char *const LOSSES[] = {
    "out-of-range ind",
    "out of range",
    "ertex index overflow",
    "failed to convert source object",
    "ignoring unrecognized geometry",
    "Unable to find geometry",
    "Unable to resolve reference to instanced node",
    "Unresolved reference format of node",
    "Unable to parse property instance",
    "Unable to parse binary property instance",
    "STL: unexpected EOF",
    "STL: A new facet begins",
    "STL: a facet with more than",
    "3DS: Chunk overflow",
    "OFF: The number of",
    "skipping unknown Ifc",
    "type is unsupported",
};

static const char *const HARMLESS[] = {"IfcPolyline", "Curve", "aterial index"};
static const char *const DOUBTS[] = {"for connection does not exist", "duplicate object id"};

static bool mentions_any(const char *message, const char *const *phrases, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(message, phrases[i]))
            return true;
    return false;
}

/* A message reads "Error, T0: the words\n". */
static void keep_first(char kept[256], const char *message)
{
    const char *colon = strstr(message, ": ");
    const char *words = colon ? colon + 2 : message;
    if (kept[0] == '\0')
        snprintf(kept, 256, "%.*s", (int)strcspn(words, "\n"), words);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Assimp gives the signature.
static void read_log(const char *message, char *context)
{
    zeno_assimp_job *job = (void *)context;
    bool is_error = strncmp(message, "Error", 5) == 0;
    if ((!is_error && strncmp(message, "Warn", 4) != 0) || mentions_any(message, HARMLESS, ZENO_ROWS(HARMLESS)))
        return;
    /* The FBX reader logs the exception of an object that it cannot build, and leaves the object out. Only its
     * other errors start with its name. */
    bool is_exception = job->is_fbx && is_error && !strstr(message, ": FBX: ");
    if (is_exception || mentions_any(message, LOSSES, ZENO_ROWS(LOSSES)))
        keep_first(job->loss, message);
    else if (mentions_any(message, DOUBTS, ZENO_ROWS(DOUBTS)))
        keep_first(job->doubt, message);
}

static void run(zeno_model_file *file, zeno_assimp_job *job)
{
    static const char *const unwanted[] = {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
                                           AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    for (size_t i = 0; i < ZENO_ROWS(unwanted); i++)
        aiSetImportPropertyInteger(properties, unwanted[i], 0);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    struct aiLogStream log = {read_log, (char *)job};
    aiAttachLogStream(&log);
    struct aiFileIO files = zeno_model_files(file);
    zeno_guard_begin(file->path, "Assimp", file->content.size);
    job->scene = aiImportFileExWithProperties(file->path, 0, &files, properties);
    zeno_guard_end();
    aiDetachLogStream(&log);
    aiReleasePropertyStore(properties);
}

static void release(void *scene)
{
    aiReleaseImport(scene);
}

bool zeno_assimp_read(zeno_model *model, zeno_model_file *file, zeno_assimp_job *job, zeno_error *error)
{
    run(file, job);
    if (!job->scene) {
        job->loss[0] = '\0';
        return zeno_fail(error, "Assimp cannot read it: %s", aiGetErrorString());
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Assimp gives, and takes back, a pointer to const.
    if (!zeno_model_adopt(model, (void *)(uintptr_t)job->scene, 0, release, error))
        return false;
    if (job->loss[0] != '\0')
        return zeno_fail(error, "Assimp cannot read all of it: %s", job->loss);
    model->rounded_to_floats = true;
    return zeno_assimp_convert(model, job->scene, &job->skipped, error);
}
