/* Threads that leave every signal to the main one. */
#ifndef ZENO_PROGRAM_THREADS_H
#define ZENO_PROGRAM_THREADS_H

#include "base/error.h"

#include <pthread.h>

bool zeno_thread_start(pthread_t *thread, void *(*run)(void *context), void *context, zeno_error *error);

/* A write that hangs cannot be interrupted. So after false the thread runs on, and must be left its memory. */
bool zeno_thread_join_within(pthread_t thread, int seconds);

#endif
