#include "map_tool/formats/other_formats.h"

#include "map_tool/formats/assimp.h"
#include "program/flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *ending, *text, *what;
} UNREAD[] = {
    {".dae", "<brep", "a curved solid (<brep>)"},
    {".dae", "<ph>", "a polygon with holes (<ph>)"},
    {".dae", "<trifans", "a fan of triangles (<trifans>)"},
    {".ply", "element tristrips", "a strip of triangles (tristrips)"},
    {".dxf", "AcDbModelerGeometry", "a solid or a surface (AcDbModelerGeometry)"},
    {".dxf", "AcDbSubDMesh", "a subdivision mesh (AcDbSubDMesh)"},
    {".x3d", "<NurbsPatchSurface", "a NURBS surface"},
    {".x3d", "<NurbsTrimmedSurface", "a NURBS surface"},
    {".x3d", "<NurbsSw", "a NURBS surface"},
};

static size_t count_of(const char *text, const char *end, const char *wanted)
{
    size_t count = 0;
    for (; (text = memmem(text, (size_t)(end - text), wanted, strlen(wanted))); text++)
        count++;
    return count;
}

static bool refuse_unread(const char *ending, const zeno_model_file *file, zeno_error *error)
{
    const zeno_file *content = &file->content;
    for (size_t i = 0; i < ZENO_ROWS(UNREAD); i++) {
        const char *found = strcasecmp(ending, UNREAD[i].ending) == 0
                                ? memmem(content->bytes, content->size, UNREAD[i].text, strlen(UNREAD[i].text))
                                : NULL;
        if (found)
            return zeno_fail(error, "%s:%zu: %s is not supported; export it as plain triangles", file->path,
                             1 + count_of(content->bytes, found, "\n"), UNREAD[i].what);
    }
    return true;
}

static size_t count_filled_lines(const char *text)
{
    size_t count = 0;
    for (; *(text += strspn(text, " \t\r\n")) != '\0'; text += strcspn(text, "\r\n"))
        count++;
    return count;
}

/* Assimp fills a PLY text that is cut short with copies of its last line. */
static bool check_ply(zeno_model *model, zeno_file *content, zeno_error *error)
{
    char *header_end = strstr(content->bytes, "end_header");
    if (!header_end)
        return zeno_fail(error, "the model is cut short, or is not PLY: it has no end_header");
    char *body = header_end + strlen("end_header");
    double promised = 0.0;
    for (char *at = content->bytes; (at = strstr(at, "\nelement ")) && at < header_end;) {
        at += strlen("\nelement ");
        at += strspn(at, " \t");
        promised += strtod(at + strcspn(at, " \t"), NULL);
    }
    bool is_text = count_of(content->bytes, header_end, "format ascii") > 0;
    if (promised > (double)(is_text ? count_filled_lines(body) : content->size))
        return zeno_fail(error, "the model is cut short: its header calls for %.0f vertices and faces", promised);
    if (is_text || strncmp(body, "\n\n", 2) != 0)
        return true;

    /* Assimp drops a first byte of binary data that looks like the end of a line, so it is given one to spare. */
    size_t header_size = (size_t)(body - content->bytes);
    char *padded = zeno_model_allocate(model, content->size + 2, 1, error);
    if (!padded)
        return false;
    memcpy(padded, content->bytes, header_size + 1);
    memcpy(padded + header_size + 1, body, content->size - header_size);
    *content = (zeno_file){padded, content->size + 1};
    return true;
}

/* Assimp puts a format's unit and upward axis in the root's transform. Taken out of there, flags can replace them. */
static void take_axes_from_root(zeno_model *model)
{
    const zeno_frame *root = &model->root->frame;
    double unit = fabs(root->rows[0][0] + root->rows[0][1] + root->rows[0][2]);
    zeno_frame axes = {0};
    for (int row = 0; row < 3; row++) {
        int used = 0;
        for (int column = 0; column < 3; column++) {
            axes.rows[row][column] = root->rows[row][column] / unit;
            used += fabs(axes.rows[row][column]) == 1.0 ? 1 : axes.rows[row][column] == 0.0 ? 0 : 2;
        }
        if (used != 1 || root->rows[row][3] != 0.0)
            return;
    }
    model->axes = axes;
    model->metres_per_unit = unit;
    model->root->frame = zeno_frame_scaling(1.0, 1.0, 1.0);
}

bool zeno_other_format_read(zeno_model *model, const char *ending, zeno_model_file *file, zeno_error *error)
{
    if (!refuse_unread(ending, file, error))
        return false;
    if ((strcasecmp(ending, ".ply") == 0 && !check_ply(model, &file->content, error)) ||
        !zeno_assimp_read(model, file, &(zeno_assimp_job){0}, error))
        return zeno_fail_at(error, "%s", file->path);
    if (strcasecmp(ending, ".dae") == 0)
        model->skipped[ZENO_SKIPPED_CURVE] +=
            count_of(file->content.bytes, file->content.bytes + file->content.size, "<spline");
    take_axes_from_root(model);
    return true;
}
