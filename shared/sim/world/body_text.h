/* A body's fields as numbers in text, which read back exactly. */
#ifndef ZENO_SIM_WORLD_BODY_TEXT_H
#define ZENO_SIM_WORLD_BODY_TEXT_H

#include "sim/world/body.h"

#include <stdio.h>

/* The value must be within the range of the field's type. */
void zeno_body_set_number(zeno_body *body, const zeno_field *field, double value);

/* One JSON object, with a number for each field. */
void zeno_body_write_json(const zeno_body *body, FILE *stream);

/* "NAME is A here, not the server's B" for each field whose bits differ, as far as there is room. `step` may be NULL;
 * it names the vars.
 */
void zeno_body_tell_apart(const zeno_body *body, const zeno_body *expected, const zeno_step *step, char *text,
                          size_t capacity);

#endif
