#include "sim/world/body_text.h"

#include <string.h>

static double number_of(const zeno_body *body, const zeno_field *field)
{
    const void *value = (const char *)body + field->offset;
    if (field->type == ZENO_FIELD_FLOAT)
        return (double)*(const float *)value;
    if (field->type == ZENO_FIELD_INT32)
        return *(const int32_t *)value;
    return field->type == ZENO_FIELD_DOUBLE ? *(const double *)value : (double)zeno_field_get(field, body);
}

void zeno_body_set_number(zeno_body *body, const zeno_field *field, double value)
{
    void *place = (char *)body + field->offset;
    if (field->type == ZENO_FIELD_FLOAT)
        *(float *)place = (float)value;
    else if (field->type == ZENO_FIELD_DOUBLE)
        *(double *)place = value;
    else
        zeno_field_set(field, body, (uint64_t)(int64_t)value);
}

void zeno_body_write_json(const zeno_body *body, FILE *stream)
{
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        fprintf(stream, "%s\"%s\": %.17g", i == 0 ? "{" : ", ", field->name, number_of(body, field));
    }
    fputc('}', stream);
}

void zeno_body_tell_apart(const zeno_body *body, const zeno_body *expected, const zeno_step *step, char *text,
                          size_t capacity)
{
    text[0] = '\0';
    for (size_t i = 0; i < zeno_body_field_count(); i++) {
        const zeno_field *field = zeno_body_field(i);
        size_t length = strlen(text);
        size_t var = (field->offset - offsetof(zeno_body, vars)) / sizeof *body->vars;
        const char *label = step != NULL && var < ZENO_STEP_VARS ? step->var_names[var] : NULL;
        if (zeno_field_get(field, body) != zeno_field_get(field, expected))
            (void)snprintf(text + length, capacity - length, "%s%s%s%.31s%s is %.17g here, not the server's %.17g",
                           length > 0 ? "; " : "", field->name, label != NULL ? " (" : "", label != NULL ? label : "",
                           label != NULL ? ")" : "", number_of(body, field), number_of(expected, field));
    }
}
