/* Only in a build with AddressSanitizer: Assimp leaks what it has parsed when a model is broken. */
#include <sanitizer/lsan_interface.h>

#define EXPORTED __attribute__((visibility("default")))

EXPORTED const char *__lsan_default_suppressions(void)
{
    return "leak:libassimp.so\n";
}

EXPORTED const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
