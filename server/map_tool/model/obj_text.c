#include "map_tool/model/obj_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"

typedef struct cleaner {
    FILE *output;
    const char *object;
    long vertex_count, face_count;
    long highest_vertex; /* that any element has used; a later line may still give it */
    size_t line, highest_vertex_line;
    zeno_error *error;
} cleaner;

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

static bool clean_vertex(cleaner *state, char *rest)
{
    fputc('v', state->output);
    for (int i = 0; i < 3; i++) {
        char *word = take_word(&rest);
        if (*word == '\0')
            return zeno_fail(state->error, "a vertex has %d of its 3 coordinates", i);
        char *comma = strchr(word, ','); /* Exporters that follow the user's locale write 1,5. */
        if (comma && comma[1] != '\0')
            *comma = '.';
        char *end;
        float value = strtof(word, &end);
        if (*end != '\0' || !isfinite(value))
            return zeno_fail(state->error, "a vertex has the coordinate \"%.40s\"; it must be a finite number", word);
        fprintf(state->output, " %.9g", (double)value);
    }
    fputc('\n', state->output);
    state->vertex_count++;
    return true;
}

static bool clean_corner(cleaner *state, const char *word)
{
    char *end;
    long vertex = strtol(word, &end, 10);
    if (vertex == 0 || (*end != '\0' && *end != '/'))
        return zeno_fail(state->error, "\"%.40s\" is not a vertex number; they count from 1, or back from -1", word);
    if (vertex < -state->vertex_count)
        return zeno_fail(state->error, "vertex %ld is used, but only %ld come before it", vertex, state->vertex_count);
    if (vertex > state->highest_vertex) {
        state->highest_vertex = vertex;
        state->highest_vertex_line = state->line;
    }
    fprintf(state->output, " %ld", vertex > 0 ? vertex : state->vertex_count + 1 + vertex);
    return true;
}

static bool clean_element(cleaner *state, bool is_face, char *rest)
{
    fputc(is_face ? 'f' : 'p', state->output);
    size_t count = 0;
    for (const char *word = take_word(&rest); *word != '\0'; word = take_word(&rest), count++)
        if (!clean_corner(state, word))
            return false;
    fputc('\n', state->output);
    state->face_count += is_face;
    return !is_face || count >= 3 || zeno_fail(state->error, "a face has %zu corners; it needs at least 3", count);
}

static bool clean_statement(cleaner *state, char *rest)
{
    const char *keyword = take_word(&rest);
    if (strcmp(keyword, "v") == 0)
        return clean_vertex(state, rest);
    if (strcmp(keyword, "f") == 0 || strcmp(keyword, "p") == 0)
        return clean_element(state, keyword[0] == 'f', rest);
    if (strcmp(keyword, "o") == 0) {
        state->object = trimmed(rest);
        fprintf(state->output, "g %.400s" ZENO_OBJ_NAME_SEPARATOR "\n", state->object);
    } else if (strcmp(keyword, "g") == 0) {
        fprintf(state->output, "g %.400s" ZENO_OBJ_NAME_SEPARATOR "%.400s" ZENO_OBJ_NAME_SEPARATOR "\n", state->object,
                trimmed(rest));
    }
    return true;
}

static size_t line_end_size(const char *at)
{
    return at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0';
}

/* A backslash continues a line, though not a comment or a material's, which may end in a Windows folder. */
static char *take_line(cleaner *state, char **rest)
{
    char *line = *rest + strspn(*rest, BLANKS);
    if (strncmp(line, "\xEF\xBB\xBF", 3) == 0) /* Joined files have a mark at each seam. */
        line += 3;
    char *end = line + strcspn(line, "\r\n");
    for (state->line++; *end != '\0' && end > line && end[-1] == '\\' && strchr("vfp", line[0]); state->line++) {
        memset(end - 1, ' ', 1 + line_end_size(end));
        end += strcspn(end, "\r\n");
    }
    *rest = end + line_end_size(end);
    *end = '\0';
    return line;
}

static bool clean_lines(cleaner *state, const char *path, char *rest)
{
    while (*rest != '\0')
        if (!clean_statement(state, take_line(state, &rest)))
            return zeno_fail_at(state->error, "%s:%zu", path, state->line);
    if (state->highest_vertex > state->vertex_count)
        return zeno_fail(state->error, "%s:%zu: vertex %ld is used, but the file has only %ld", path,
                         state->highest_vertex_line, state->highest_vertex, state->vertex_count);
    return state->face_count > 0 || zeno_fail(state->error, "%s: the model has no faces", path);
}

bool zeno_obj_clean(const char *path, zeno_file *file, zeno_error *error)
{
    if (strlen(file->bytes) + 1 < file->size)
        return zeno_fail(error, "%s: byte %zu is a NUL, so the file is corrupt or is not OBJ text", path,
                         strlen(file->bytes));
    zeno_file clean = {0};
    cleaner state = {.output = open_memstream(&clean.bytes, &clean.size), .object = "", .error = error};
    if (!state.output)
        return zeno_fail(error, "out of memory");
    bool valid = clean_lines(&state, path, file->bytes);
    bool written = !ferror(state.output);
    written &= fclose(state.output) == 0;
    free(file->bytes);
    *file = clean;
    return valid && (written || zeno_fail(error, "out of memory"));
}
