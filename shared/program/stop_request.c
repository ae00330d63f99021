#include "program/stop_request.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t requested;

static void note_request(int number)
{
    (void)number;
    requested = 1;
}

void zeno_stop_request_listen(void)
{
    struct sigaction action = {.sa_handler = note_request, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool zeno_stop_requested(void)
{
    return requested != 0;
}
