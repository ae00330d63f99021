/* Only in a build with AddressSanitizer: keeps Assimp and the graphics libraries out of its leak report. */
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

#define EXPORTED __attribute__((visibility("default")))

/* What Mesa's driver holds in its globals would look leaked once it was unloaded. */
EXPORTED int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* SDL drops D-Bus's error when there is no session bus, and Assimp what it has parsed of a broken model. */
EXPORTED const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\nleak:libassimp.so\n";
}

EXPORTED const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
