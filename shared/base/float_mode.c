/* This uses the registers, since fegetenv and fesetenv cost many times what most of the library's queries do. A mode
 * holds the bits in which they differ from the default. */
#include "base/float_mode.h"

#if defined(__x86_64__)

#include <xmmintrin.h>

/* The x87 unit counts too: printf and strtod take their rounding from it, and MinGW's mathematics runs on it. */
enum {
    SSE_DEFAULT = 0x1F80,
    SSE_EXCEPTION_FLAGS = 0x3F,
    X87_DEFAULT = 0x037F,
    X87_SHIFT = 32,
};

static zeno_float_mode read_mode(void)
{
    uint16_t x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    uint32_t sse = _mm_getcsr() & ~(uint32_t)SSE_EXCEPTION_FLAGS;
    return (zeno_float_mode)(x87 ^ X87_DEFAULT) << X87_SHIFT | (sse ^ SSE_DEFAULT);
}

static void write_mode(zeno_float_mode mode)
{
    _mm_setcsr((_mm_getcsr() & SSE_EXCEPTION_FLAGS) | ((uint32_t)mode ^ SSE_DEFAULT));
    /* An x87 exception that is pending would trap as soon as the game's mode unmasked it. */
    uint16_t x87 = (uint16_t)(mode >> X87_SHIFT ^ X87_DEFAULT);
    __asm__ volatile("fnclex; fldcw %0" : : "m"(x87));
}

#elif defined(__aarch64__)

static zeno_float_mode read_mode(void)
{
    zeno_float_mode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_mode(zeno_float_mode mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}

#else

#include <fenv.h>

/* ISO C knows only of rounding. */
static zeno_float_mode read_mode(void)
{
    return (zeno_float_mode)(fegetround() ^ FE_TONEAREST);
}

static void write_mode(zeno_float_mode mode)
{
    fesetround((int)mode ^ FE_TONEAREST);
}

#endif

zeno_float_mode zeno_float_mode_enter_default(void)
{
    zeno_float_mode mode = read_mode();
    if (mode != 0)
        write_mode(0);
    return mode;
}

void zeno_float_mode_restore(const zeno_float_mode *mode)
{
    if (*mode != 0)
        write_mode(*mode);
}
