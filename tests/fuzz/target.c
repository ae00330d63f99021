#include "fuzz/target.h"

#include "base/random.h"
#include "base/text.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static zeno_random randomness;

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

static const char *name_randomness(void)
{
    return "seeded";
}

static uint32_t draw_word(void)
{
    return (uint32_t)zeno_random_next(&randomness);
}

static void draw_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)draw_word();
}

void fuzz_restart_randomness(void)
{
    static randombytes_implementation seeded = {
        .implementation_name = name_randomness, .random = draw_word, .buf = draw_bytes};
    randombytes_set_implementation(&seeded);
    FUZZ_REQUIRE(sodium_init() >= 0);
    randomness = (zeno_random){1};
}

const char *fuzz_file_of(const void *bytes, size_t size)
{
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0) {
        descriptor = memfd_create("input", MFD_CLOEXEC);
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    }
    FUZZ_REQUIRE(ftruncate(descriptor, (off_t)size) == 0 && pwrite(descriptor, bytes, size, 0) == (ssize_t)size);
    return path;
}

char *fuzz_text_of(const uint8_t *bytes, size_t size)
{
    char *text = calloc(size + 1, 1);
    FUZZ_REQUIRE(text != NULL);
    if (size > 0)
        memcpy(text, bytes, size);
    return text;
}

void fuzz_require_plain(const char *text)
{
    FUZZ_REQUIRE(zeno_text_is_plain(text, strlen(text)));
}
