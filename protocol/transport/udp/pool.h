/* Small blocks that are used again instead of freed, so that a steady tick asks the system for no memory. Each thread
 * has its own pool. Every block came from malloc, so a block that ENet took before the pool began may be given too. */
#ifndef ZENO_TRANSPORT_UDP_POOL_H
#define ZENO_TRANSPORT_UDP_POOL_H

#include <stddef.h>
#include <stdint.h>

/* The pool keeps blocks only while it has users. */
void zeno_pool_join(void);
void zeno_pool_leave(void);

/* Makes the pool ENet's allocator, for the whole process and for good. Only a listener does this. */
void zeno_pool_serve_enet(void);

void *zeno_pool_take(size_t size);
void zeno_pool_give(void *block);

/* How often this thread's pool has had to call malloc. */
uint64_t zeno_pool_misses(void);

#endif
