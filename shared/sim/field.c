#include "sim/field.h"

#include <stdbool.h>
#include <string.h>

uint64_t zeno_field_get(const zeno_field *field, const void *object)
{
    const char *place = (const char *)object + field->offset;
    if (field->type == ZENO_FIELD_BOOL)
        return *(const bool *)place;
    if (field->type != ZENO_FIELD_INT64 && field->type != ZENO_FIELD_DOUBLE) {
        uint32_t narrow;
        memcpy(&narrow, place, sizeof narrow);
        return narrow;
    }
    uint64_t wide;
    memcpy(&wide, place, sizeof wide);
    return wide;
}

void zeno_field_set(const zeno_field *field, void *object, uint64_t bits)
{
    char *place = (char *)object + field->offset;
    uint32_t narrow = (uint32_t)bits;
    if (field->type == ZENO_FIELD_BOOL)
        *(bool *)place = bits != 0;
    else if (field->type != ZENO_FIELD_INT64 && field->type != ZENO_FIELD_DOUBLE)
        memcpy(place, &narrow, sizeof narrow);
    else
        memcpy(place, &bits, sizeof bits);
}
