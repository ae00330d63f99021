#include "end_to_end/json_query.h"

#include "program/scratch_folder.h"

#include <cjson/cJSON.h>
#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double json_number(const char *text, const char *path)
{
    cJSON *root = cJSON_Parse(text);
    const cJSON *value = root;
    for (const char *rest = path; *rest != '\0'; rest += *rest == '.') {
        char key[64];
        rest += snprintf(key, sizeof key, "%.*s", (int)strcspn(rest, "."), rest);
        value = cJSON_IsArray(value) ? cJSON_GetArrayItem(value, (int)strtol(key, NULL, 10))
                                     : cJSON_GetObjectItemCaseSensitive(value, key);
    }
    bool found = cJSON_IsNumber(value) || cJSON_IsBool(value);
    double number = cJSON_IsNumber(value) ? cJSON_GetNumberValue(value) : cJSON_IsTrue(value);
    cJSON_Delete(root);
    cr_assert(found, "no number at %s in:\n%.900s", path, text);
    return number;
}

double json_file_number(const char *file, const char *path)
{
    return json_number(scratch_read(file), path);
}

size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text != '\0'; text++)
        count += *text == '\n';
    return count;
}

const char *skip_lines(const char *text, size_t count)
{
    for (; count > 0 && *text != '\0'; text++)
        count -= *text == '\n';
    return text;
}
