#include "replay/spool.h"

#include "program/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    CLOSING_SECONDS = 5,
    SPARE_MAPS = 2,
};

typedef struct parcel {
    struct parcel *next;
    zeno_chunk_type type;
    size_t size;
    uint8_t bytes[]; /* room for the header, then the payload */
} parcel;

struct zeno_spool {
    int descriptor;
    size_t most_waiting_bytes;
    size_t largest_map_bytes;
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest, and is never held during I/O */
    pthread_cond_t has_work;
    parcel *first;
    parcel *last;
    size_t waiting_bytes;
    bool closing;
    int failure; /* an errno */
};

/* Returns 0 or an errno. */
static int write_all(int descriptor, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return written < 0 ? errno : EIO;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

/* Reports on the last parcel, and waits for the next. Returns NULL once the spool is closing and empty. */
static parcel *exchange(zeno_spool *spool, size_t done_bytes, int failure)
{
    pthread_mutex_lock(&spool->lock);
    spool->waiting_bytes -= done_bytes;
    spool->failure = failure;
    while (spool->first == NULL && !spool->closing)
        pthread_cond_wait(&spool->has_work, &spool->lock);
    parcel *next = spool->first;
    if (next != NULL)
        spool->first = next->next;
    pthread_mutex_unlock(&spool->lock);
    return next;
}

static void *write_parcels(void *context)
{
    zeno_spool *spool = context;
    uint8_t start[ZENO_RECORDING_START_SIZE];
    zeno_recording_write_start(start);
    int failure = write_all(spool->descriptor, start, sizeof start);

    size_t size = 0;
    for (parcel *item; (item = exchange(spool, size, failure)) != NULL; free(item)) {
        size = item->size;
        zeno_chunk_write_header(item->type, item->bytes + ZENO_CHUNK_HEADER_SIZE, size, item->bytes);
        if (failure == 0)
            failure = write_all(spool->descriptor, item->bytes, ZENO_CHUNK_HEADER_SIZE + size);
    }
    if (fdatasync(spool->descriptor) != 0 && errno != EINVAL && failure == 0)
        spool->failure = errno;
    return NULL;
}

zeno_spool *zeno_spool_create(int descriptor, size_t most_waiting_bytes, zeno_error *error)
{
    zeno_spool *spool = malloc(sizeof *spool);
    if (spool != NULL) {
        *spool = (zeno_spool){.descriptor = descriptor,
                              .most_waiting_bytes = most_waiting_bytes,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .has_work = PTHREAD_COND_INITIALIZER};
        /* The thread takes no signals, so a limit on file size is an error like any other. */
        if (zeno_thread_start(&spool->thread, write_parcels, spool, error))
            return spool;
    } else {
        zeno_fail(error, "out of memory for recording");
    }
    close(descriptor);
    free(spool);
    return NULL;
}

static bool has_room(const zeno_spool *spool, zeno_error *error)
{
    if (spool->failure != 0)
        return zeno_fail(error, "%s", strerror(spool->failure));
    if (spool->waiting_bytes > spool->most_waiting_bytes + SPARE_MAPS * spool->largest_map_bytes)
        return zeno_fail(error, "the disk does not keep up; %zu bytes wait for it", spool->waiting_bytes);
    return true;
}

static void enqueue(zeno_spool *spool, parcel *item)
{
    if (spool->first == NULL)
        spool->first = item;
    else
        spool->last->next = item;
    spool->last = item;
    spool->waiting_bytes += item->size;
    pthread_cond_signal(&spool->has_work);
}

bool zeno_spool_add(zeno_spool *spool, zeno_chunk_type type, const uint8_t *payload, size_t size, zeno_error *error)
{
    parcel *item = malloc(sizeof *item + ZENO_CHUNK_HEADER_SIZE + size);
    if (item == NULL)
        return zeno_fail(error, "out of memory for a chunk of %zu bytes", size);
    *item = (parcel){.type = type, .size = size};
    if (size > 0)
        memcpy(item->bytes + ZENO_CHUNK_HEADER_SIZE, payload, size);
    if (type == ZENO_CHUNK_MAP && size > spool->largest_map_bytes)
        spool->largest_map_bytes = size;

    pthread_mutex_lock(&spool->lock);
    bool added = has_room(spool, error);
    if (added)
        enqueue(spool, item);
    pthread_mutex_unlock(&spool->lock);
    if (!added)
        free(item);
    return added;
}

bool zeno_spool_close(zeno_spool *spool, zeno_error *error)
{
    pthread_mutex_lock(&spool->lock);
    spool->closing = true;
    pthread_cond_signal(&spool->has_work);
    pthread_mutex_unlock(&spool->lock);

    struct timespec deadline = {.tv_sec = time(NULL) + CLOSING_SECONDS};
    if (pthread_timedjoin_np(spool->thread, NULL, &deadline) != 0) {
        /* A write to a disk that hangs cannot be interrupted, so the thread keeps the spool until the process ends. */
        pthread_detach(spool->thread);
        return zeno_fail(error, "the disk did not take the rest within %d s", CLOSING_SECONDS);
    }
    int failure = spool->failure;
    if (close(spool->descriptor) != 0 && failure == 0)
        failure = errno;
    free(spool);
    return failure == 0 || zeno_fail(error, "%s", strerror(failure));
}
