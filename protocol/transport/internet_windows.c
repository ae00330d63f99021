#include "transport/internet.h"

#include <string.h>

enum {
    NAME_CAPACITY = 256,
    DESCRIPTION_CAPACITY = 256,
    MOST_UTF8_BYTES_PER_UNIT = 3
};

bool zeno_internet_start(void)
{
    WSADATA details;
    return WSAStartup(MAKEWORD(2, 2), &details) == 0;
}

void zeno_internet_stop(void)
{
    WSACleanup();
}

/* gai_strerror would use a static buffer, and the system's code page. */
static bool describe(int code, zeno_error *cause)
{
    wchar_t wide[DESCRIPTION_CAPACITY];
    DWORD flags = FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, (DWORD)code, 0, wide, DESCRIPTION_CAPACITY, NULL);
    while (length > 0 && (wide[length - 1] == L' ' || wide[length - 1] == L'.'))
        length--;
    char text[MOST_UTF8_BYTES_PER_UNIT * DESCRIPTION_CAPACITY];
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, text, sizeof text, NULL, NULL);
    return zeno_fail(cause, "%.*s%s(Winsock error %d)", size, text, size > 0 ? " " : "", code);
}

bool zeno_internet_look_up(const char *name, uint32_t *host, zeno_error *cause)
{
    wchar_t wide[NAME_CAPACITY];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, -1, wide, NAME_CAPACITY) == 0)
        return zeno_fail(cause, "it is too long, or is not UTF-8");
    if (!zeno_internet_start())
        return zeno_fail(cause, "cannot start Winsock");

    ADDRINFOW wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    ADDRINFOW *found = NULL;
    int status = GetAddrInfoW(wide, NULL, &wanted, &found);
    if (status == 0) {
        struct sockaddr_in first;
        memcpy(&first, found->ai_addr, sizeof first);
        FreeAddrInfoW(found);
        *host = first.sin_addr.s_addr;
    }
    zeno_internet_stop();
    return status == 0 || describe(status, cause);
}

void zeno_internet_clear_error(void)
{
    WSASetLastError(0);
}

zeno_internet_status zeno_internet_last_status(void)
{
    int code = WSAGetLastError();
    if (code == 0)
        return ZENO_INTERNET_NO_ERROR;
    return code == WSAEWOULDBLOCK ? ZENO_INTERNET_WOULD_BLOCK : ZENO_INTERNET_FAILED;
}

bool zeno_internet_fail(zeno_error *error, const char *what)
{
    describe(WSAGetLastError(), error);
    return zeno_fail_at(error, "%s", what);
}
