#include "compatibility/release.h"

#include <math.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

void release_enter(void)
{
    scratch_enter();
    static char files[] = RELEASE_FOLDER "/files/.";
    char *const copy[] = {"cp", "--recursive", "--no-preserve=mode", files, ".", NULL};
    pid_t id;
    int status;
    cr_assert_eq(posix_spawnp(&id, copy[0], NULL, NULL, copy, environ), 0);
    cr_assert(waitpid(id, &status, 0) == id && status == 0, "cannot copy %s", files);
}

bool next_line(const char **text, char *line, size_t capacity)
{
    size_t length = strcspn(*text, "\n");
    cr_assert_lt(length, capacity);
    snprintf(line, capacity, "%.*s", (int)length, *text);
    bool found = **text != '\0';
    *text += length + ((*text)[length] == '\n');
    return found;
}

static bool have_same_type(const cJSON *old, const cJSON *today)
{
    return today != NULL && (old->type == today->type || (cJSON_IsBool(old) && cJSON_IsBool(today)));
}

static bool have_same_value(const cJSON *old, const cJSON *today)
{
    if (cJSON_IsNumber(old))
        return fabs(old->valuedouble - today->valuedouble) < 0.001;
    if (cJSON_IsArray(old))
        return cJSON_GetArraySize(old) == cJSON_GetArraySize(today);
    return cJSON_IsObject(old) || cJSON_Compare(old, today, true);
}

static void compare(const cJSON *old, const cJSON *today, likeness wanted, const char *place)
{
    cr_assert(have_same_type(old, today), "%s is gone, or has another type", place);
    if (wanted == SAME_VALUES && !have_same_value(old, today))
        cr_assert_fail("%s was %s, and is now %s", place, cJSON_Print(old), cJSON_Print(today));

    int index = 0;
    for (const cJSON *part = old->child; part != NULL; part = part->next, index++) {
        char inner[256];
        if (cJSON_IsObject(old)) {
            snprintf(inner, sizeof inner, "%s.%s", place, part->string);
            compare(part, cJSON_GetObjectItemCaseSensitive(today, part->string), wanted, inner);
        } else if (wanted == SAME_VALUES || index == 0) {
            snprintf(inner, sizeof inner, "%s[%d]", place, index);
            compare(part, cJSON_GetArrayItem(today, index), wanted, inner);
        }
    }
}

void expect_like(const cJSON *old, const char *today, likeness wanted, const char *place)
{
    cJSON *parsed = cJSON_Parse(today);
    cr_assert(old != NULL && parsed != NULL, "%s is not JSON:\n%s", place, today);
    compare(old, parsed, wanted, place);
    cJSON_Delete(parsed);
}

void expect_like_text(const char *old, const char *today, likeness wanted, const char *place)
{
    cJSON *parsed = cJSON_Parse(old);
    expect_like(parsed, today, wanted, place);
    cJSON_Delete(parsed);
}
