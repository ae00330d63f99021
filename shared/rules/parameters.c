#include "rules/parameters.h"

#include "base/nearest_word.h"

#include <assert.h>
#include <float.h>
#include <string.h>

static_assert(ZENO_MOST_PARAMETERS == ZENO_STEP_MOST_PARAMETERS, "the rules hold all of a step's parameters");

bool zeno_parameter_name_is_valid(const char *name)
{
    size_t length = strnlen(name, ZENO_PARAMETER_NAME_CAPACITY);
    return length > 0 && length < ZENO_PARAMETER_NAME_CAPACITY &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

uint32_t zeno_step_parameter_count(const zeno_step *step)
{
    uint32_t count = 0;
    while (step != NULL && count < ZENO_MOST_PARAMETERS && step->parameters[count].name != NULL)
        count++;
    return count;
}

int zeno_parameter_find(const zeno_rules *rules, const char *name)
{
    for (uint32_t i = 0; i < rules->parameter_count && name[0] != '\0'; i++)
        if (strcmp(rules->parameter_names[i], name) == 0)
            return (int)i;
    return -1;
}

zeno_option zeno_parameter_option(const zeno_rules *rules, uint32_t index)
{
    return (zeno_option){
        .key = rules->parameter_names[index],
        .offset = offsetof(zeno_rules, parameters) + index * sizeof(float),
        .type = ZENO_OPTION_FLOAT,
        .least = rules->step != NULL ? rules->step->parameters[index].least : -FLT_MAX,
        .most = rules->step != NULL ? rules->step->parameters[index].most : FLT_MAX,
    };
}

bool zeno_parameters_check(const zeno_rules *rules, zeno_error *error)
{
    if (rules->parameter_count > ZENO_MOST_PARAMETERS)
        return zeno_fail(error, "rules.step has %u parameters; the most is %d", rules->parameter_count,
                         ZENO_MOST_PARAMETERS);
    for (uint32_t i = 0; i < rules->parameter_count; i++) {
        zeno_option row = zeno_parameter_option(rules, i);
        if (!zeno_option_table_check(&(zeno_option_table){.rows = &row, .count = 1}, rules, error))
            return zeno_fail(error, "rules.step.%s", error->message);
    }
    return true;
}

static bool fail_unknown(const zeno_rules *bound, const char *name, zeno_error *error)
{
    if (name[0] == '\0')
        return zeno_fail(error, "the rules have more parameters than the step's %u", bound->parameter_count);
    if (bound->step == NULL)
        return zeno_fail(error, "rules.step.%s is set, but there is no step; load one with --step", name);
    const char *names[ZENO_MOST_PARAMETERS + 1] = {0};
    for (uint32_t i = 0; i < bound->parameter_count; i++)
        names[i] = bound->parameter_names[i];
    zeno_fail(error, "rules.step.%s is not a parameter of the step \"%s\"", name, bound->step->name);
    const char *nearest = zeno_nearest_word(name, names);
    if (nearest != NULL)
        return zeno_fail(error, "%s; did you mean %s?", error->message, nearest);
    zeno_fail(error, "%s, which has %s", error->message, names[0] != NULL ? names[0] : "none");
    for (uint32_t i = 1; i < bound->parameter_count; i++)
        zeno_fail(error, "%s, %s", error->message, names[i]);
    return false;
}

static void take_defaults(const zeno_step *step, zeno_rules *rules)
{
    memset(rules->parameters, 0, sizeof rules->parameters);
    memset(rules->parameter_names, 0, sizeof rules->parameter_names);
    rules->step = step;
    rules->parameter_count = zeno_step_parameter_count(step);
    for (uint32_t i = 0; step != NULL && i < rules->parameter_count; i++) {
        rules->parameters[i] = step->parameters[i].initial;
        (void)snprintf(rules->parameter_names[i], ZENO_PARAMETER_NAME_CAPACITY, "%s", step->parameters[i].name);
    }
}

bool zeno_step_bind(const zeno_step *step, zeno_rules *rules, zeno_error *error)
{
    zeno_rules bound = *rules;
    take_defaults(step, &bound);
    for (uint32_t i = 0; i < rules->parameter_count; i++) {
        const char *name = rules->parameter_names[i];
        int index = name[0] == '\0' && i < bound.parameter_count ? (int)i : zeno_parameter_find(&bound, name);
        if (index < 0)
            return fail_unknown(&bound, name, error);
        bound.parameters[index] = rules->parameters[i];
    }
    if (!zeno_parameters_check(&bound, error))
        return false;
    *rules = bound;
    return true;
}

zeno_rules zeno_rules_with_names(const zeno_step *step, const zeno_rules *sent)
{
    zeno_rules rules = *sent;
    zeno_error ignored;
    if (sent->parameter_count == zeno_step_parameter_count(step))
        (void)zeno_step_bind(step, &rules, &ignored);
    return rules;
}
