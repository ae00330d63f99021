#include "program/spelling.h"

#include <stdbool.h>
#include <string.h>

enum {
    MOST_LETTERS = 63
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many letters must be added, removed, replaced or swapped with their neighbour. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, MOST_LETTERS);
    size_t columns = strnlen(b, MOST_LETTERS);
    size_t edits[MOST_LETTERS + 1][MOST_LETTERS + 1] = {0};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = least(least(edits[i - 1][j], edits[i][j - 1]) + 1, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

void zeno_spelling_consider(zeno_spelling *spelling, const char *name)
{
    const char *typed = spelling->typed + strspn(spelling->typed, "-");
    const char *known = name + strspn(name, "-");
    size_t distance = edit_distance(typed, known);
    bool is_part = strlen(typed) >= 3 && strstr(known, typed) != NULL;
    bool near = is_part || distance <= (strlen(known) + 2) / 3;
    if (near && (spelling->nearest == NULL || distance < spelling->distance)) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}
