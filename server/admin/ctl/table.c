#include "admin/ctl/table.h"

#include "base/text.h"
#include "json/json.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <time.h>

enum {
    MOST_COLUMNS = 8
};

typedef struct cell {
    char text[1024];
} cell;

static bool is_time(const char *column)
{
    return strstr(column, "_at") != NULL || strcmp(column, "time") == 0;
}

static double number_at(const cJSON *list, int index)
{
    return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
}

/* With no row, the column's heading. */
static cell cell_of(const cJSON *row, const char *column)
{
    cell result = {""};
    const cJSON *value = zeno_json_member(row, column);
    struct tm parts;
    if (row == NULL) {
        for (size_t i = 0; column[i] != '\0'; i++)
            result.text[i] = (char)toupper((unsigned char)column[i]);
    } else if (cJSON_IsString(value)) {
        zeno_text_copy_plain(result.text, sizeof result.text, value->valuestring);
    } else if (cJSON_IsTrue(value)) {
        snprintf(result.text, sizeof result.text, "yes");
    } else if (cJSON_IsArray(value)) {
        snprintf(result.text, sizeof result.text, "%.1f,%.1f,%.1f", number_at(value, 0), number_at(value, 1),
                 number_at(value, 2));
    } else if (!cJSON_IsNumber(value)) {
        result.text[0] = '-';
    } else if (is_time(column) && gmtime_r(&(time_t){(time_t)value->valuedouble}, &parts) != NULL) {
        strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    } else {
        snprintf(result.text, sizeof result.text, "%.0f", value->valuedouble);
    }
    return result;
}

static void widen(const cJSON *row, const char *const *columns, size_t widths[MOST_COLUMNS])
{
    for (size_t i = 0; columns[i] != NULL; i++) {
        assert(i < MOST_COLUMNS);
        cell entry = cell_of(row, columns[i]);
        if (strlen(entry.text) > widths[i])
            widths[i] = strlen(entry.text);
    }
}

static void write_row(const cJSON *row, const char *const *columns, const size_t widths[MOST_COLUMNS], FILE *stream)
{
    for (size_t i = 0; columns[i] != NULL; i++) {
        cell entry = cell_of(row, columns[i]);
        if (columns[i + 1] != NULL)
            fprintf(stream, "%-*s  ", (int)widths[i], entry.text);
        else
            fprintf(stream, "%s\n", entry.text);
    }
}

void zeno_ctl_write_table(const cJSON *rows, const char *const *columns, FILE *stream)
{
    size_t widths[MOST_COLUMNS] = {0};
    const cJSON *row;
    widen(NULL, columns, widths);
    cJSON_ArrayForEach (row, rows)
        widen(row, columns, widths);
    write_row(NULL, columns, widths, stream);
    cJSON_ArrayForEach (row, rows)
        write_row(row, columns, widths, stream);
}
