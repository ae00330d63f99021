/* Threads, locks and one-time set-up, from the operating system. */
#ifndef ZENO_BASE_THREAD_H
#define ZENO_BASE_THREAD_H

#include <stdbool.h>

#ifdef _WIN32
/* A HANDLE, an SRWLOCK and an INIT_ONCE are one pointer each, which spares every user <windows.h>. */
typedef void *zeno_native_thread;
typedef void *zeno_mutex;
typedef void *zeno_once;
#define ZENO_MUTEX_INITIALIZER 0
#define ZENO_ONCE_INITIALIZER 0
#else
#include <pthread.h>
typedef pthread_t zeno_native_thread;
typedef pthread_mutex_t zeno_mutex;
typedef pthread_once_t zeno_once;
#define ZENO_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define ZENO_ONCE_INITIALIZER PTHREAD_ONCE_INIT
#endif

typedef struct zeno_thread {
    zeno_native_thread native;
    void *(*run)(void *context);
    void *context;
} zeno_thread;

/* The thread takes none of the program's signals. It must be joined once, and `thread` stays in place until then. */
bool zeno_thread_create(zeno_thread *thread, void *(*run)(void *context), void *context);

/* Not from a library's destructor: Windows holds a lock there that a thread needs in order to end. */
void zeno_thread_join(zeno_thread *thread);

/* A mutex is not recursive, and needs no freeing. */
void zeno_mutex_lock(zeno_mutex *mutex);
void zeno_mutex_unlock(zeno_mutex *mutex);

/* Returns when `run` has finished, on whichever thread came first. */
void zeno_run_once(zeno_once *once, void (*run)(void));

#endif
