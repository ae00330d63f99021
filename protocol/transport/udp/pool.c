#include "transport/udp/pool.h"

#include "base/prefetch.h"
#include "base/thread.h"

#include <enet/enet.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum {
    GRADE_COUNT = 4,
    MOST_KEPT_BYTES = 16 * 1024 * 1024,
    MALLOC_SLACK_BYTES = 32
};

static const size_t grade_bytes[GRADE_COUNT] = {56, 120, 504, 1304};

typedef struct spare_block {
    struct spare_block *next;
} spare_block;

static _Thread_local struct {
    spare_block *spares[GRADE_COUNT];
    size_t kept_bytes;
    size_t users;
    uint64_t misses;
} pool;

static void *reuse(size_t grade)
{
    spare_block *block = pool.spares[grade];
    ASAN_UNPOISON_MEMORY_REGION(block, grade_bytes[grade]);
    pool.spares[grade] = block->next;
    pool.kept_bytes -= grade_bytes[grade];
    if (block->next)
        zeno_prefetch(block->next, grade_bytes[grade]);
    return block;
}

void *zeno_pool_take(size_t size)
{
    size_t grade = 0;
    while (grade < GRADE_COUNT && size > grade_bytes[grade])
        grade++;
    if (grade < GRADE_COUNT && pool.spares[grade])
        return reuse(grade);
    pool.misses++;
    return malloc(grade < GRADE_COUNT ? grade_bytes[grade] : size);
}

void zeno_pool_give(void *block)
{
    size_t size = malloc_usable_size(block);
    for (size_t grade = 0; grade < GRADE_COUNT && pool.users > 0 && pool.kept_bytes < MOST_KEPT_BYTES; grade++) {
        if (size < grade_bytes[grade] || size > grade_bytes[grade] + MALLOC_SLACK_BYTES)
            continue;
        spare_block *spare = block;
        spare->next = pool.spares[grade];
        pool.spares[grade] = spare;
        pool.kept_bytes += grade_bytes[grade];
        ASAN_POISON_MEMORY_REGION(spare + 1, grade_bytes[grade] - sizeof *spare);
        return;
    }
    free(block);
}

static void report_no_memory(void)
{
    errno = ENOMEM;
}

static void set_allocator(void)
{
    ENetCallbacks callbacks = {.malloc = zeno_pool_take, .free = zeno_pool_give, .no_memory = report_no_memory};
    enet_initialize_with_callbacks(ENET_VERSION, &callbacks);
}

void zeno_pool_serve_enet(void)
{
    static zeno_once once = ZENO_ONCE_INITIALIZER;
    zeno_run_once(&once, set_allocator);
}

void zeno_pool_join(void)
{
    pool.users++;
}

void zeno_pool_leave(void)
{
    if (--pool.users > 0)
        return;
    for (size_t grade = 0; grade < GRADE_COUNT; grade++)
        while (pool.spares[grade])
            free(reuse(grade));
}

uint64_t zeno_pool_misses(void)
{
    return pool.misses;
}
