#include "sim/collision/tree.h"

#include <malloc.h>

void *zeno_tree_allocate(size_t size)
{
    return _aligned_malloc(size + 1, ZENO_CACHE_LINE_BYTES);
}

void zeno_tree_free(void *memory)
{
    _aligned_free(memory);
}
