#include "program/start_up.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

void zeno_program_start_up(void)
{
    /* open takes the lowest free number. Unlike /dev/null, a descriptor that is only a path refuses to be written, so a
     * result that was meant for a closed stdout is not lost in silence. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/", O_PATH);
    signal(SIGXFSZ, SIG_IGN);
}
