/* Has the compiler check a function's arguments as it does printf's. */
#ifndef ZENO_BASE_PRINTF_FORMAT_H
#define ZENO_BASE_PRINTF_FORMAT_H

#include <stdio.h>

/* To MinGW's GCC, plain `printf` is Microsoft's old one, which lacks %zu. Zeno uses MinGW's own. */
#ifdef __MINGW_PRINTF_FORMAT
#define ZENO_PRINTF(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#else
#define ZENO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

#endif
