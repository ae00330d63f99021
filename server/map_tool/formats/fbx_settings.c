#include "map_tool/formats/fbx_settings.h"

#include <assimp/commonMetaData.h>
#include <string.h>

static const void *find(const struct aiMetadata *settings, const char *key, aiMetadataType type)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
        if (settings->mValues[i].mType == type && strcmp(settings->mKeys[i].data, key) == 0)
            return settings->mValues[i].mData;
    return NULL;
}

static bool read_axes(const struct aiMetadata *settings, zeno_frame *axes)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        const int32_t *axis = find(settings, keys[row][0], AI_INT32);
        const int32_t *sign = find(settings, keys[row][1], AI_INT32);
        if (!axis || *axis < 0 || *axis > 2)
            return false;
        axes->rows[row][*axis] = sign && *sign < 0 ? -1.0 : 1.0;
        used |= 1U << *axis;
    }
    return used == 7;
}

static double read_metres_per_unit(const struct aiMetadata *settings)
{
    const float *as_float = find(settings, "UnitScaleFactor", AI_FLOAT);
    const double *as_double = find(settings, "UnitScaleFactor", AI_DOUBLE);
    double centimetres = as_float ? (double)*as_float : as_double ? *as_double : 1.0;
    /* Assimp's exporter declares centimetres for whatever it converts, and leaves the numbers in metres. */
    const struct aiString *writer = find(settings, AI_METADATA_SOURCE_GENERATOR, AI_AISTRING);
    bool converted = centimetres == 1.0 && writer && strstr(writer->data, "Assimp");
    return converted ? 1.0 : centimetres / 100.0;
}

void zeno_fbx_read_settings(zeno_model *model, const struct aiScene *scene)
{
    zeno_frame axes = {0};
    if (read_axes(scene->mMetaData, &axes))
        model->axes = axes;
    model->metres_per_unit = read_metres_per_unit(scene->mMetaData);
    /* Newer versions of Assimp put the same settings here, where they would apply twice. */
    model->root->frame = zeno_frame_scaling(1.0, 1.0, 1.0);
}
