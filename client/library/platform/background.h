/* Work on a thread that no function of the library waits for. The library's code stays mapped until the work is done,
 * even if the game unloads the library meanwhile. */
#ifndef ZENO_LIBRARY_BACKGROUND_H
#define ZENO_LIBRARY_BACKGROUND_H

#include <stdbool.h>

/* Returns false if it cannot start a thread. The thread takes none of the program's signals. */
bool zeno_background_start(void (*work)(void *context), void *context);

#endif
