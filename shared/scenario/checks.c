#include "scenario/checks.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CHECKS = 100000
};

static const double DEFAULT_TOLERANCE = 0.001;

static bool read_check(const zeno_json *json, const cJSON *node, uint32_t last_tick, zeno_trace_check *check)
{
    static const char *const keys[] = {"tick", "tolerance", "values", NULL};
    const cJSON *values = zeno_json_member(node, "values");
    if (!zeno_json_object(json, node, keys) || !zeno_json_require(json, node, "values") ||
        !zeno_json_whole(json, zeno_json_member(node, "tick"), 0, last_tick, &check->tick) ||
        !zeno_json_number(json, zeno_json_member(node, "tolerance"), 0.0, 1e9, &check->tolerance) ||
        !zeno_json_object(json, values, NULL))
        return false;
    if (!values->child)
        return zeno_json_fail(json, values, "is empty, so the check cannot fail");
    check->values = cJSON_Duplicate(values, true);
    return check->values || zeno_fail(json->error, "out of memory");
}

static int compare_checks(const void *first, const void *second)
{
    const zeno_trace_check *a = first;
    const zeno_trace_check *b = second;
    return a->tick != b->tick ? (int)a->tick - (int)b->tick : (int)a->order - (int)b->order;
}

bool zeno_checks_read(const zeno_json *json, const cJSON *node, uint32_t last_tick, zeno_checks *checks)
{
    uint32_t count = 0;
    if (!zeno_json_list(json, node, MOST_CHECKS, &count))
        return false;
    checks->items = calloc(count + 1, sizeof *checks->items);
    if (!checks->items)
        return zeno_fail(json->error, "out of memory");
    const cJSON *item;
    cJSON_ArrayForEach (item, node) {
        zeno_trace_check *check = &checks->items[checks->count];
        *check = (zeno_trace_check){.tick = last_tick, .order = checks->count++, .tolerance = DEFAULT_TOLERANCE};
        if (!read_check(json, item, last_tick, check))
            return false;
    }
    qsort(checks->items, checks->count, sizeof *checks->items, compare_checks);
    return true;
}

void zeno_checks_free(zeno_checks *checks)
{
    for (uint32_t i = 0; i < checks->count; i++)
        cJSON_Delete(checks->items[i].values);
    free(checks->items);
}

/* `found` is NULL if the trace has no such value. */
static bool matches(const cJSON *found, const cJSON *wanted, double tolerance)
{
    if (!found || cJSON_IsNull(wanted))
        return !found && cJSON_IsNull(wanted);
    if (cJSON_IsNumber(found) && cJSON_IsNumber(wanted))
        return fabs(found->valuedouble - wanted->valuedouble) <= tolerance;
    bool are_objects = cJSON_IsObject(found) && cJSON_IsObject(wanted);
    bool are_lists = cJSON_IsArray(found) && cJSON_IsArray(wanted);
    if (!are_objects && !are_lists)
        return cJSON_Compare(found, wanted, true);
    const cJSON *item = found->child;
    for (const cJSON *part = wanted->child; part; part = part->next, item = item ? item->next : NULL)
        if (!matches(are_objects ? zeno_json_member(found, part->string) : item, part, tolerance))
            return false;
    return are_objects || !item;
}

/* The member or the item that the first `length` bytes of the path name; or NULL. */
static const cJSON *child_of(const cJSON *node, const char *path, size_t length)
{
    if (cJSON_IsArray(node)) {
        bool is_index = length > 0 && length < 9 && strspn(path, "0123456789") == length;
        return is_index ? cJSON_GetArrayItem(node, (int)strtol(path, NULL, 10)) : NULL;
    }
    const cJSON *child;
    cJSON_ArrayForEach (child, node)
        if (strncmp(child->string, path, length) == 0 && child->string[length] == '\0')
            return child;
    return NULL;
}

/* `*shown` becomes the value to report, which for a path with a `*` is the list. */
static bool holds(const cJSON *node, const char *path, const cJSON *wanted, double tolerance, const cJSON **shown)
{
    *shown = node;
    if (!node || path[0] == '\0')
        return matches(node, wanted, tolerance);
    size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (length != 1 || path[0] != '*')
        return holds(child_of(node, path, length), rest, wanted, tolerance, shown);

    /* A value must be in some item, and a null must be in all of them. */
    bool needs_all = cJSON_IsNull(wanted);
    const cJSON *unused;
    for (const cJSON *item = node->child; item; item = item->next)
        if (holds(item, rest, wanted, tolerance, &unused) != needs_all)
            return !needs_all;
    return needs_all;
}

static void note_failure(zeno_checks *checks, const zeno_trace_check *check, const cJSON *found, const cJSON *wanted)
{
    if (checks->failure_count++ > 0)
        return;
    char *found_text = cJSON_PrintUnformatted(found);
    char *wanted_text = cJSON_PrintUnformatted(wanted);
    zeno_fail(&checks->first_failure, "checks[%u] fails on tick %u: %.80s should be %.120s, but the trace has %.200s",
              check->order, check->tick, wanted->string, wanted_text ? wanted_text : "another value",
              found_text ? found_text : "no such value");
    cJSON_free(found_text);
    cJSON_free(wanted_text);
}

bool zeno_checks_are_due(const zeno_checks *checks, int64_t tick)
{
    return checks->next < checks->count && checks->items[checks->next].tick == tick;
}

void zeno_checks_run(zeno_checks *checks, int64_t tick, const char *line)
{
    cJSON *root = cJSON_Parse(line);
    while (zeno_checks_are_due(checks, tick)) {
        const zeno_trace_check *check = &checks->items[checks->next++];
        const cJSON *found = NULL;
        for (const cJSON *wanted = check->values->child; wanted; wanted = wanted->next)
            if (!root || !holds(root, wanted->string, wanted, check->tolerance, &found))
                note_failure(checks, check, found, wanted);
    }
    cJSON_Delete(root);
}

bool zeno_checks_passed(const zeno_checks *checks, zeno_error *error)
{
    if (checks->failure_count > 1)
        return zeno_fail(error, "%s; %u values differ in all", checks->first_failure.message, checks->failure_count);
    return checks->failure_count == 0 || zeno_fail(error, "%s", checks->first_failure.message);
}
