/* Today's server, on the date when the release minted its tokens. On any other day, it would refuse them all alike. */
#include <zeno/mode.h>

#include <time.h>

/* The shared library finds this before the C library's. */
__attribute__((visibility("default"))) time_t time(time_t *timer)
{
    if (timer != NULL)
        *timer = MINTED_AT;
    return MINTED_AT;
}

int main(int count, char **arguments)
{
    return zeno_server_main(count, arguments, NULL);
}
