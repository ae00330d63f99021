/* A table of a struct's named fields. One table drives hashing, the wire and reports of what differs, so none of them
 * ever sees padding. */
#ifndef ZENO_SIM_FIELD_H
#define ZENO_SIM_FIELD_H

#include <stddef.h>
#include <stdint.h>

typedef enum zeno_field_type {
    ZENO_FIELD_BOOL,
    ZENO_FIELD_UINT32,
    ZENO_FIELD_INT32,
    ZENO_FIELD_INT64,
    ZENO_FIELD_FLOAT,
    ZENO_FIELD_DOUBLE,
} zeno_field_type;

typedef struct zeno_field {
    const char *name;
    zeno_field_type type;
    size_t offset;
} zeno_field;

/* It is one-to-one in `bits`, so two structs that differ in a single field never collide. */
static inline uint64_t zeno_hash_mix(uint64_t hash, uint64_t bits)
{
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U + 1;
    return hash ^ hash >> 32;
}

/* A field's bits, in the low end of the result. */
uint64_t zeno_field_get(const zeno_field *field, const void *object);
void zeno_field_set(const zeno_field *field, void *object, uint64_t bits);

#endif
