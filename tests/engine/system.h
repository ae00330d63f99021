/* What this folder's programs need of the operating system. */
#ifndef ZENO_TESTS_ENGINE_SYSTEM_H
#define ZENO_TESTS_ENGINE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

typedef void (*system_function)(void);

/* What the process holds. */
typedef struct system_holdings {
    size_t heap_bytes;
    size_t handles; /* descriptors, or on Windows handles and thread-local slots */
    size_t images;  /* the program and its shared libraries */
} system_holdings;

void *system_load(const char *path);
system_function system_find(void *library, const char *name);
void system_unload(void *library);
bool system_is_loaded(const char *path);
system_holdings system_count_holdings(void);
void system_sleep_ms(unsigned duration);

#endif
