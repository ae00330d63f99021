/* Threads that leave every signal to the main one. */
#ifndef ZENO_PROGRAM_THREADS_H
#define ZENO_PROGRAM_THREADS_H

#include "base/error.h"

#include <pthread.h>

bool zeno_thread_start(pthread_t *thread, void *(*run)(void *context), void *context, zeno_error *error);

#endif
