#include "map_tool/formats/obj.h"

#include "map_tool/progress/progress.h"
#include "program/flags.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"

/* Statements that hold no surface: materials, smoothing, display, and the parts of a curve. */
static const char *const IGNORED[] = {
    "",     "vt",    "vn",       "vp",       "vc",         "s",         "usemtl", "mtllib", "usemap", "maplib", "mg",
    "lod",  "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech",  "stech",  "cstype", "deg",    "bmat",
    "step", "parm",  "curv2",    "trim",     "hole",       "scrv",      "sp",     "con",    "end",    "\x1A",
};

/* The three lists grow as the file is read. */
typedef struct reader {
    zeno_model *model;
    FILE *vertices, *corners, *face_sizes;
    long vertex_count;
    long highest_vertex; /* that any element has used; a later line may still give it */
    size_t line, highest_vertex_line;
    bool has_faces;
    zeno_error *error;
} reader;

/* Returns "" at the end of the line, or where a comment starts. */
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS);
    char *end = *word == '#' ? word : word + strcspn(word, BLANKS);
    *rest = end == word || *end == '\0' ? end : end + 1;
    *end = '\0';
    return word;
}

static const char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, BLANKS);
}

static bool read_vertex(reader *state, char *rest)
{
    double values[3];
    for (int i = 0; i < 3; i++) {
        char *word = take_word(&rest);
        if (*word == '\0')
            return zeno_fail(state->error, "a vertex has %d of its 3 coordinates", i);
        char *comma = strchr(word, ','); /* Exporters that follow the user's locale write 1,5. */
        if (comma && comma[1] != '\0')
            *comma = '.';
        char *end;
        values[i] = strtod(word, &end);
        if (*end != '\0' || !(fabs(values[i]) <= (double)FLT_MAX))
            return zeno_fail(state->error, "a vertex has the coordinate \"%.40s\"; it must be a finite number", word);
    }
    for (const char *word = take_word(&rest); *word != '\0'; word = take_word(&rest))
        if (!strchr("0123456789+-.nN", *word))
            return zeno_fail(state->error, "\"%.40s\" follows a vertex; only a weight or a colour may", word);
    fwrite(&(zeno_position){values[0], values[1], values[2]}, sizeof(zeno_position), 1, state->vertices);
    state->vertex_count++;
    return true;
}

static bool read_corner(reader *state, const char *word)
{
    char *end;
    long vertex = strtol(word, &end, 10);
    if (vertex == 0 || (*end != '\0' && (*end != '/' || end[strspn(end, "/0123456789+-")] != '\0')))
        return zeno_fail(state->error, "\"%.40s\" is not a vertex number; they count from 1, or back from -1", word);
    if (vertex < -state->vertex_count)
        return zeno_fail(state->error, "vertex %ld is used, but only %ld come before it", vertex, state->vertex_count);
    if (vertex > state->highest_vertex) {
        state->highest_vertex = vertex;
        state->highest_vertex_line = state->line;
    }
    uint32_t corner = (uint32_t)(vertex > 0 ? vertex - 1 : state->vertex_count + vertex);
    fwrite(&corner, sizeof corner, 1, state->corners);
    return true;
}

/* A point is kept as a face of one corner, since it gives a marker its place. */
static bool read_element(reader *state, bool is_face, char *rest)
{
    uint32_t count = 0;
    for (const char *word = take_word(&rest); *word != '\0'; word = take_word(&rest), count++)
        if (!read_corner(state, word))
            return false;
    if (is_face && count < 3)
        return zeno_fail(state->error, "a face has %u corners; it needs at least 3", count);
    for (uint32_t size = is_face ? count : 1, done = 0; done < count; done += size)
        fwrite(&size, sizeof size, 1, state->face_sizes);
    zeno_model_shape *shape = &state->model->root->last_child->shape;
    shape->meshes->corner_count += count;
    shape->mesh_count = shape->meshes->corner_count > 0;
    shape->triangle_count += is_face ? count - 2 : 0;
    state->has_faces |= is_face;
    return true;
}

static bool begin_node(reader *state, const char *name, const char *group)
{
    zeno_model_node *node = state->model->root->last_child;
    if (node && strcmp(node->name, name) == 0 && strcmp(node->group, group) == 0)
        return true;
    node = zeno_model_add_node(state->model, state->model->root, state->error);
    if (!node)
        return false;
    node->name = name;
    node->group = group;
    node->shape.meshes = zeno_model_allocate(state->model, 1, sizeof *node->shape.meshes, state->error);
    return node->shape.meshes != NULL;
}

static bool read_statement(reader *state, char *rest)
{
    const char *keyword = take_word(&rest);
    if (strcmp(keyword, "v") == 0)
        return read_vertex(state, rest);
    if (strcmp(keyword, "f") == 0 || strcmp(keyword, "p") == 0)
        return read_element(state, keyword[0] == 'f', rest);
    if (strcmp(keyword, "o") == 0)
        return begin_node(state, trimmed(rest), "");
    if (strcmp(keyword, "g") == 0)
        return begin_node(state, state->model->root->last_child->name, trimmed(rest));
    if (strcmp(keyword, "l") == 0 || strcmp(keyword, "curv") == 0) {
        state->model->skipped[ZENO_SKIPPED_CURVE]++;
        return true;
    }
    for (size_t i = 0; i < ZENO_ROWS(IGNORED); i++)
        if (strcmp(keyword, IGNORED[i]) == 0)
            return true;
    return zeno_fail(state->error, "the statement \"%.40s\" is not supported, and may hold a surface; %s", keyword,
                     strchr(keyword, '\xA0') ? "it has a no-break space" : "a face is \"f\" and its vertex numbers");
}

static size_t line_end_size(const char *at)
{
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0';
}

/* A backslash continues a line, though not a comment or one with a name, which may end in a Windows folder. */
static char *take_line(reader *state, char **rest)
{
    char *line = *rest + strspn(*rest, BLANKS);
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0) /* Joined files have a mark at each seam. */
        line += 3;
    char *end = line + strcspn(line, "\r\n");
    for (state->line++; *end != '\0' && end > line && end[-1] == '\\' && !strchr("#gmou", line[0]); state->line++) {
        memset(end - 1, ' ', 1 + line_end_size(end));
        end += strcspn(end, "\r\n");
    }
    *rest = end + line_end_size(end);
    *end = '\0';
    return line;
}

static bool read_lines(reader *state, const char *path, zeno_file text)
{
    for (char *rest = text.bytes; *rest != '\0';) {
        zeno_progress_report("reading the model", (double)(rest - text.bytes) / (double)text.size);
        if (!read_statement(state, take_line(state, &rest)))
            return zeno_fail_at(state->error, "%s:%zu", path, state->line);
    }
    if (state->highest_vertex > state->vertex_count)
        return zeno_fail(state->error, "%s:%zu: vertex %ld is used, but the file has only %ld", path,
                         state->highest_vertex_line, state->highest_vertex, state->vertex_count);
    return state->has_faces || zeno_fail(state->error, "%s: the model has no faces", path);
}

/* Closes the stream, and gives the model what was written to it. */
static bool keep_list(zeno_model *model, FILE *stream, zeno_file *list, zeno_error *error)
{
    bool written = stream && !ferror(stream);
    written &= stream && fclose(stream) == 0;
    return zeno_model_adopt(model, list->bytes, list->size, free, error) &&
           (written || zeno_fail(error, "out of memory"));
}

static void share_out(zeno_model *model, const void *vertices, const void *all_corners, const void *all_face_sizes)
{
    const uint32_t *corners = all_corners;
    const uint32_t *face_sizes = all_face_sizes;
    for (zeno_model_node *node = model->root->first_child; node; node = node->next_sibling) {
        zeno_model_mesh *mesh = node->shape.meshes;
        *mesh = (zeno_model_mesh){vertices, corners, face_sizes, mesh->corner_count};
        while (corners < mesh->corners + mesh->corner_count)
            corners += *face_sizes++;
    }
}

bool zeno_obj_read(zeno_model *model, const char *path, zeno_file text, zeno_error *error)
{
    if (strlen(text.bytes) + 1 < text.size)
        return zeno_fail(error, "%s: byte %zu is a NUL, so the file is corrupt or is not OBJ text", path,
                         strlen(text.bytes));
    model->has_no_transforms = true;
    zeno_file lists[3] = {0};
    FILE *streams[3];
    for (int i = 0; i < 3; i++)
        streams[i] = open_memstream(&lists[i].bytes, &lists[i].size);
    reader state = {model, streams[0], streams[1], streams[2], .error = error};
    bool read = streams[0] && streams[1] && streams[2] && zeno_model_add_node(model, NULL, error) &&
                begin_node(&state, "", "") && read_lines(&state, path, text);
    for (int i = 0; i < 3; i++)
        read &= keep_list(model, streams[i], &lists[i], error);
    if (read)
        share_out(model, lists[0].bytes, lists[1].bytes, lists[2].bytes);
    return read;
}
