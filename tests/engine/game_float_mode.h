/* Floating-point modes such as games set, written without the library's help. */
#ifndef ZENO_TESTS_GAME_FLOAT_MODE_H
#define ZENO_TESTS_GAME_FLOAT_MODE_H

#include <fenv.h>
#include <stdbool.h>

typedef struct game_float_mode {
    int rounding;
    bool flushes_results; /* flush-to-zero */
    bool flushes_inputs;  /* denormals-are-zero; AArch64 has one switch for both */
} game_float_mode;

#define DEFAULT_FLOAT_MODE ((game_float_mode){.rounding = FE_TONEAREST})
#define ODDEST_FLOAT_MODE ((game_float_mode){.rounding = FE_UPWARD, .flushes_results = true, .flushes_inputs = true})

#if defined(__x86_64__)

#include <xmmintrin.h>

static inline void game_set_flushing(game_float_mode mode)
{
    _mm_setcsr((_mm_getcsr() & ~0x8040U) | (mode.flushes_results ? 0x8000U : 0) | (mode.flushes_inputs ? 0x40U : 0));
}

/* All of the mode, to compare. */
static inline unsigned long long game_read_float_mode(void)
{
    unsigned short x87;
    __asm__ volatile("fnstcw %0" : "=m"(x87));
    return (unsigned long long)x87 << 32 | (_mm_getcsr() & ~0x3FU);
}

#elif defined(__aarch64__)

static inline unsigned long long game_read_float_mode(void)
{
    unsigned long long control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static inline void game_set_flushing(game_float_mode mode)
{
    const unsigned long long flush = 1U << 24;
    unsigned long long control =
        (game_read_float_mode() & ~flush) | (mode.flushes_results || mode.flushes_inputs ? flush : 0);
    __asm__ volatile("msr fpcr, %0" : : "r"(control));
}

#elif defined(__wasm__)

/* WebAssembly has only the default mode. */
static inline unsigned long long game_read_float_mode(void)
{
    return 0;
}

static inline void game_set_flushing(game_float_mode mode)
{
    (void)mode;
}

#else
#error "say how this processor is made to flush denormal numbers"
#endif

static inline void game_set_float_mode(game_float_mode mode)
{
    fesetround(mode.rounding);
    game_set_flushing(mode);
}

#endif
