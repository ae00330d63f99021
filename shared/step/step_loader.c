#include "step/step_loader.h"

#include "base/text.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    MOST_TEXT_BYTES = 31
};

static_assert(ZENO_STEP_VERSION == 1, "an older step's struct is shorter, so it needs a copy as a mode's does");

static bool check_version(const zeno_step *step, zeno_error *error)
{
    if (step->version == 0)
        return zeno_fail(error, "the step's `version` is 0; set it to ZENO_STEP_VERSION");
    return step->version <= ZENO_STEP_VERSION ||
           zeno_fail(error,
                     "the step has version %u of the step interface, and this program has %u; use a newer Zeno, or "
                     "build it against this release's zeno/step.h",
                     step->version, ZENO_STEP_VERSION);
}

static bool check_identity(const char *member, const char *text, zeno_error *error)
{
    size_t length = text != NULL ? strnlen(text, MOST_TEXT_BYTES + 1) : 0;
    if (length == 0 || length > MOST_TEXT_BYTES)
        return zeno_fail(error, "the step's `%s` is %s; it must have from 1 to %d bytes", member,
                         length == 0 ? "empty" : "too long", MOST_TEXT_BYTES);
    return zeno_text_is_plain(text, length) ||
           zeno_fail(error, "the step's `%s` is not plain text; it must be one line of UTF-8", member);
}

static bool check_labels(const char *member, const char *const *labels, size_t count, zeno_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (labels[i] != NULL && !zeno_text_is_plain(labels[i], strlen(labels[i])))
            return zeno_fail(error, "the step's `%s[%zu]` is not plain text; it must be one line of UTF-8", member, i);
    return true;
}

static bool check_parameter(const zeno_step *step, uint32_t index, zeno_error *error)
{
    const zeno_step_parameter *parameter = &step->parameters[index];
    if (!zeno_parameter_name_is_valid(parameter->name))
        return zeno_fail(error, "the step's `parameters[%u]` has a bad name; a name is " ZENO_PARAMETER_NAME_RULE,
                         index);
    for (uint32_t i = 0; i < index; i++)
        if (strcmp(step->parameters[i].name, parameter->name) == 0)
            return zeno_fail(error, "the step has two parameters named %s", parameter->name);
    double least = (double)parameter->least;
    double most = (double)parameter->most;
    double initial = (double)parameter->initial;
    if (!isfinite(least) || !isfinite(most) || least > most)
        return zeno_fail(error,
                         "the step's parameter %s ranges from %g to %g; give two finite numbers, the least first",
                         parameter->name, least, most);
    return (initial >= least && initial <= most) ||
           zeno_fail(error, "the step's parameter %s starts at %g; it must be from %g to %g", parameter->name, initial,
                     least, most);
}

static bool check_parameters(const zeno_step *step, zeno_error *error)
{
    uint32_t count = zeno_step_parameter_count(step);
    for (uint32_t i = 0; i < count; i++)
        if (!check_parameter(step, i, error))
            return false;
    for (uint32_t i = count; i < ZENO_STEP_MOST_PARAMETERS; i++)
        if (step->parameters[i].name != NULL)
            return zeno_fail(error, "the step's `parameters[%u]` has no name, but a later one has; leave no gap",
                             count);
    return true;
}

static bool check_shown_vars(uint32_t shown, zeno_error *error)
{
    if (shown >> ZENO_STEP_VARS != 0)
        return zeno_fail(error, "the step's `shown_vars` has a bit beyond its %d vars", ZENO_STEP_VARS);
    return __builtin_popcount(shown) <= ZENO_STEP_MOST_SHOWN_VARS ||
           zeno_fail(error, "the step's `shown_vars` shows %d vars; the most is %d", __builtin_popcount(shown),
                     ZENO_STEP_MOST_SHOWN_VARS);
}

bool zeno_step_check(const zeno_step *step, zeno_error *error)
{
    if (step == NULL)
        return true;
    return check_version(step, error) && check_identity("name", step->name, error) &&
           check_identity("source_hash", step->source_hash, error) &&
           (step->step != NULL || zeno_fail(error, "the step's function `step` is NULL")) &&
           check_parameters(step, error) && check_shown_vars(step->shown_vars, error) &&
           check_labels("var_names", step->var_names, ZENO_STEP_VARS, error) &&
           check_labels("button_names", step->button_names, ZENO_STEP_BUTTONS, error) &&
           check_labels("action_names", step->action_names, ZENO_STEP_ACTIONS, error);
}

static const zeno_step *enter(const zeno_shared_library *library, zeno_error *error)
{
    const zeno_step *step = ((const zeno_step *(*)(void))library->entry)();
    if (step == NULL)
        zeno_fail(error, "its zeno_step_entry returned NULL instead of a zeno_step");
    return zeno_step_check(step, error) ? step : NULL;
}

const zeno_step *zeno_step_library_open(zeno_shared_library *library, const char *path, zeno_error *error)
{
    bool is_open = zeno_shared_library_open(library, path, ZENO_LIBRARY_STEP, error);
    const zeno_step *step = is_open ? enter(library, error) : NULL;
    if (step == NULL) {
        zeno_shared_library_close(library);
        zeno_fail_at(error, "%s", path);
    }
    return step;
}

const zeno_step *zeno_step_open(const char *path, zeno_error *error)
{
    zeno_shared_library library;
    return zeno_step_library_open(&library, path, error);
}
