/* A DLL cannot wait for a thread while it is being unloaded, so each thread holds a reference to the DLL. */
#include "library/platform/background.h"

#include <stdlib.h>
#include <windows.h>

typedef struct job {
    HMODULE module;
    void (*work)(void *context);
    void *context;
} job;

static DWORD WINAPI run(void *context)
{
    job own = *(job *)context;
    free(context);
    own.work(own.context);
    FreeLibraryAndExitThread(own.module, 0);
}

bool zeno_background_start(void (*work)(void *context), void *context)
{
    static const wchar_t within_module;
    HMODULE module;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &within_module, &module))
        return false;
    job *started = malloc(sizeof *started);
    if (started != NULL)
        *started = (job){.module = module, .work = work, .context = context};
    HANDLE thread = started != NULL ? CreateThread(NULL, 0, run, started, 0, NULL) : NULL;
    if (thread == NULL) {
        free(started);
        FreeLibrary(module);
        return false;
    }
    CloseHandle(thread);
    return true;
}
