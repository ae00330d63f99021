/* The parameters of a game's step, which are the rules under rules.step. A config may name them before the step is
 * known, and the wire carries their values alone. Binding the rules to the step completes both. */
#ifndef ZENO_RULES_PARAMETERS_H
#define ZENO_RULES_PARAMETERS_H

#include "rules/option.h"
#include "sim/rules.h"

#include <zeno/step.h>

#define ZENO_PARAMETERS_KEY "step"
#define ZENO_PARAMETER_NAME_RULE "1 to 23 of a-z, 0-9 and _"

bool zeno_parameter_name_is_valid(const char *name);
uint32_t zeno_step_parameter_count(const zeno_step *step);

/* The parameter's index, or -1. */
int zeno_parameter_find(const zeno_rules *rules, const char *name);

/* A parameter as a row, whose key points into the rules. Until they are bound, it allows any finite number. */
zeno_option zeno_parameter_option(const zeno_rules *rules, uint32_t index);

/* Puts the parameters into the step's order, with its defaults and ranges. A value with no name keeps its place. The
 * step may be NULL, and outlives the rules. On failure nothing has changed. */
bool zeno_step_bind(const zeno_step *step, zeno_rules *rules, zeno_error *error);

/* Rules that came over the wire, bound to the step if they suit it. Otherwise their parameters stay nameless. */
zeno_rules zeno_rules_with_names(const zeno_step *step, const zeno_rules *sent);

bool zeno_parameters_check(const zeno_rules *rules, zeno_error *error);

#endif
