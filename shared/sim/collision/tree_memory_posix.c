#include "sim/collision/tree.h"

#include <stdlib.h>
#include <sys/mman.h>

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

/* Players read a large map all over, and with small pages nearly every read would have to look its page up first. */
void *zeno_tree_allocate(size_t size)
{
    size_t alignment = size >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : ZENO_CACHE_LINE_BYTES;
    void *memory = aligned_alloc(alignment, (size / alignment + 1) * alignment);
#ifdef MADV_HUGEPAGE
    if (memory != NULL && size >= HUGE_PAGE_BYTES)
        madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

void zeno_tree_free(void *memory)
{
    free(memory);
}
