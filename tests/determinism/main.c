/* Prints the golden scenarios' hashes on one SIMD path. It is a plain program because Criterion cannot run under an
 * emulator. It starts from a game's floating-point mode, so that every build also tests the way out of that and back.
 */
#include "base/float_mode.h"
#include "determinism/golden.h"
#include "engine/game_float_mode.h"
#include "program/process.h"

#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

static bool report_in_default_mode(zeno_simd simd, zeno_error *error)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    volatile float denormal = 0x1p-140f;
    denormal *= 0.5f;
    return denormal > 0.0f ? golden_report(simd, NULL, stdout, error) : zeno_fail(error, "denormals are flushed");
}

static bool report(zeno_simd simd, zeno_error *error)
{
    game_set_float_mode(ODDEST_FLOAT_MODE);
    unsigned long long mode = game_read_float_mode();
    return report_in_default_mode(simd, error) &&
           (game_read_float_mode() == mode || zeno_fail(error, "the floating-point mode was not restored"));
}

static int print_report(zeno_simd simd)
{
    zeno_error error;
    if (report(simd, &error))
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
