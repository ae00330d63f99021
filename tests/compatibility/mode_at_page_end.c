/* Puts the example's zeno_mode just before an unreadable page, so a server that reads past the old struct crashes. */
#include <zeno/mode.h>

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const zeno_mode *example_mode_entry(void);

const zeno_mode *zeno_mode_entry(void)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages + page, page, PROT_NONE) != 0)
        return NULL;
    return memcpy(pages + page - sizeof(zeno_mode), example_mode_entry(), sizeof(zeno_mode));
}
