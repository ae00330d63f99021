/* A library that a server must refuse: its mode has the version VERSION, or with EMPTY_HANDED it has none. */
#include <zeno/mode.h>

const zeno_mode *zeno_mode_entry(void)
{
#ifdef EMPTY_HANDED
    return NULL;
#else
    static const zeno_mode MODE = {.version = VERSION, .name = "faulty"};
    return &MODE;
#endif
}
