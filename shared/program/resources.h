/* The memory that a process uses, on Linux. */
#ifndef ZENO_PROGRAM_RESOURCES_H
#define ZENO_PROGRAM_RESOURCES_H

#include <stdint.h>
#include <sys/types.h>

typedef struct zeno_resident_memory {
    uint64_t bytes;
    uint64_t peak_bytes;
} zeno_resident_memory;

/* Zeroes if /proc does not say. An id of 0 is this process. */
zeno_resident_memory zeno_resident_memory_of(pid_t process);

#endif
