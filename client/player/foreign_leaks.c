/* Only in a build with AddressSanitizer: keeps the graphics libraries out of its leak report, and nothing of ours. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

#define EXPORTED __attribute__((visibility("default")))

/* What Mesa's driver holds in its globals would look leaked once it was unloaded. */
EXPORTED int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* SDL drops D-Bus's error when there is no session bus. */
EXPORTED const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\n";
}

EXPORTED const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
