#include "transport/internet.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>

bool zeno_internet_start(void)
{
    return true;
}

void zeno_internet_stop(void)
{
}

bool zeno_internet_look_up(const char *name, uint32_t *host, zeno_error *cause)
{
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0)
        return zeno_fail(cause, "%s", gai_strerror(status));
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    freeaddrinfo(found);
    *host = first.sin_addr.s_addr;
    return true;
}

void zeno_internet_clear_error(void)
{
    errno = 0;
}

zeno_internet_status zeno_internet_last_status(void)
{
    if (errno == 0)
        return ZENO_INTERNET_NO_ERROR;
    return errno == EAGAIN ? ZENO_INTERNET_WOULD_BLOCK : ZENO_INTERNET_FAILED;
}

bool zeno_internet_fail(zeno_error *error, const char *what)
{
    int cause = errno;
    return zeno_fail(error, "%s: %s%s", what, strerror(cause),
                     cause == EMFILE ? "; raise the limit with ulimit -n" : "");
}
