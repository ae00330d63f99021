/*
 * Only in a build with ThreadSanitizer. Criterion shares memory with each test at 0x200000000000 + (rand_r() << 24),
 * and ThreadSanitizer reserves nearly all of that range. This steers it to 0x550000000000, which is left to the
 * program.
 */
#include <stdlib.h>

__attribute__((visibility("default"))) int rand_r(unsigned *seed)
{
    return 0x350000 + (int)(++*seed % 0x1000);
}
