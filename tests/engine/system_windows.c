#include "system.h"

#include <malloc.h>
#include <stdio.h>
#include <windows.h>

#include <psapi.h>

enum {
    HANDLE_STEP = 4,
    HIGHEST_HANDLE = 4096,
    SLOT_COUNT = 1088
};

void *system_load(const char *path)
{
    /* An engine keeps this loaded. Wine's leaks handles each time that it is loaded anew. */
    LoadLibraryA("winmm.dll");
    HMODULE library = LoadLibraryA(path);
    if (library == NULL)
        fprintf(stderr, "cannot load %s: error %lu\n", path, GetLastError());
    return library;
}

system_function system_find(void *library, const char *name)
{
    return (system_function)GetProcAddress(library, name);
}

void system_unload(void *library)
{
    FreeLibrary(library);
}

bool system_is_loaded(const char *path)
{
    return GetModuleHandleA(path) != NULL;
}

static size_t count_used_slots(void)
{
    DWORD taken[SLOT_COUNT];
    size_t count = 0;
    while (count < SLOT_COUNT && (taken[count] = TlsAlloc()) != TLS_OUT_OF_INDEXES)
        count++;
    for (size_t i = 0; i < count; i++)
        TlsFree(taken[i]);
    return SLOT_COUNT - count;
}

system_holdings system_count_holdings(void)
{
    system_holdings held = {.handles = count_used_slots()};
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        held.heap_bytes += block._useflag == _USEDENTRY ? block._size : 0;

    /* Wine's GetProcessHandleCount always gives 0. */
    DWORD flags;
    for (LONG handle = HANDLE_STEP; handle <= HIGHEST_HANDLE; handle += HANDLE_STEP)
        held.handles += GetHandleInformation(LongToHandle(handle), &flags) != 0;

    HMODULE first;
    DWORD bytes = 0;
    EnumProcessModules(GetCurrentProcess(), &first, sizeof(HMODULE), &bytes);
    held.images = bytes / sizeof(HMODULE);
    return held;
}

void system_sleep_ms(unsigned duration)
{
    Sleep(duration);
}
