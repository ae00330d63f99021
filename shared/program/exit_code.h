/* How every Zeno program ends. */
#ifndef ZENO_PROGRAM_EXIT_CODE_H
#define ZENO_PROGRAM_EXIT_CODE_H

typedef enum zeno_exit_code {
    ZENO_EXIT_DONE = 0,
    ZENO_EXIT_FAILED = 1,    /* while running */
    ZENO_EXIT_BAD_INPUT = 2, /* the command line, or a file that it names */
} zeno_exit_code;

#endif
