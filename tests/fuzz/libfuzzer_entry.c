/* Compiled once for each FUZZ_TARGET. `--write-seeds DIRECTORY` writes its seeds there instead of fuzzing. */
#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *seed_directory;

static void write_seed(const void *bytes, size_t size)
{
    static unsigned count;
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", seed_directory, ++count);
    FILE *file = fopen(path, "wb");
    FUZZ_REQUIRE(file != NULL);
    FUZZ_REQUIRE(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    if (*count != 3 || strcmp((*arguments)[1], "--write-seeds") != 0)
        return 0;
    seed_directory = (*arguments)[2];
    FUZZ_TARGET.make_seeds(write_seed);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    FUZZ_TARGET.run(bytes, size);
    return 0;
}
