#include "base/nearest_word.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    MOST_LETTERS = 40
};

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static bool contains(const char *text, const char *part)
{
    for (; *text != '\0'; text++) {
        size_t i = 0;
        while (part[i] != '\0' && same_letter(text[i], part[i]))
            i++;
        if (part[i] == '\0')
            return true;
    }
    return false;
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, MOST_LETTERS);
    size_t b_length = strnlen(b, MOST_LETTERS);
    size_t cost[MOST_LETTERS + 1][MOST_LETTERS + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = lesser(cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                              lesser(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = lesser(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *zeno_nearest_word(const char *word, const char *const *known)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    size_t length = strnlen(word, MOST_LETTERS);
    for (; *known; known++) {
        size_t distance = edit_distance(word, *known);
        bool part = length >= 3 && (contains(*known, word) || contains(word, *known));
        if (distance < least && (part || distance <= 1 + length / 4)) {
            least = distance;
            nearest = *known;
        }
    }
    return nearest;
}
