/* Prints the golden scenarios' hashes on one SIMD path. It is a plain program because Criterion cannot run under an
 * emulator. */
#include "determinism/golden.h"
#include "program/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

static int print_report(zeno_simd simd)
{
    zeno_error error;
    if (golden_report(simd, NULL, stdout, &error))
        return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}

int main(int count, char **arguments)
{
    arguments = zeno_program_start_up(&count, arguments);
    for (zeno_simd simd = ZENO_SIMD_PORTABLE; count == 2 && simd <= ZENO_SIMD_NEON; simd++)
        if (strcmp(arguments[1], zeno_simd_name(simd)) == 0)
            return print_report(simd);
    fputs("usage: zeno-hashes portable|avx2|neon\n", stderr);
    return EXIT_USAGE;
}
