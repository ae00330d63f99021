#include "replay/write_queue.h"

#include "program/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CLOSING_SECONDS = 5,
    SPARE_MAPS = 2,
};

typedef struct queued_chunk {
    struct queued_chunk *next;
    zeno_chunk_type type;
    size_t size;
    uint8_t bytes[]; /* room for the header, then the payload */
} queued_chunk;

struct zeno_write_queue {
    int descriptor;
    size_t most_waiting_bytes;
    size_t largest_map_bytes;
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest, and is never held during I/O */
    pthread_cond_t has_work;
    queued_chunk *first;
    queued_chunk *last;
    size_t waiting_bytes;
    bool closing;
    int failure; /* an errno */
};

/* Returns 0 or an errno. */
static int write_all(int descriptor, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(descriptor, bytes, size);
        if (written <= 0)
            return written < 0 ? errno : EIO;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

/* Reports on the last chunk, and waits for the next. Returns NULL once the queue is closing and empty. */
static queued_chunk *exchange(zeno_write_queue *queue, size_t done_bytes, int failure)
{
    pthread_mutex_lock(&queue->lock);
    queue->waiting_bytes -= done_bytes;
    queue->failure = failure;
    while (queue->first == NULL && !queue->closing)
        pthread_cond_wait(&queue->has_work, &queue->lock);
    queued_chunk *next = queue->first;
    if (next != NULL)
        queue->first = next->next;
    pthread_mutex_unlock(&queue->lock);
    return next;
}

static void *write_chunks(void *context)
{
    zeno_write_queue *queue = context;
    uint8_t start[ZENO_RECORDING_START_SIZE];
    zeno_recording_write_start(start);
    int failure = write_all(queue->descriptor, start, sizeof start);

    size_t size = 0;
    for (queued_chunk *item; (item = exchange(queue, size, failure)) != NULL; free(item)) {
        size = item->size;
        zeno_chunk_write_header(item->type, item->bytes + ZENO_CHUNK_HEADER_SIZE, size, item->bytes);
        if (failure == 0)
            failure = write_all(queue->descriptor, item->bytes, ZENO_CHUNK_HEADER_SIZE + size);
    }
    if (fdatasync(queue->descriptor) != 0 && errno != EINVAL && failure == 0)
        queue->failure = errno;
    return NULL;
}

zeno_write_queue *zeno_write_queue_create(int descriptor, size_t most_waiting_bytes, zeno_error *error)
{
    zeno_write_queue *queue = malloc(sizeof *queue);
    if (queue != NULL) {
        *queue = (zeno_write_queue){.descriptor = descriptor,
                                    .most_waiting_bytes = most_waiting_bytes,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .has_work = PTHREAD_COND_INITIALIZER};
        /* The thread takes no signals, so a limit on file size is an error like any other. */
        if (zeno_thread_start(&queue->thread, write_chunks, queue, error))
            return queue;
    } else {
        zeno_fail(error, "out of memory for recording");
    }
    close(descriptor);
    free(queue);
    return NULL;
}

static bool has_room(const zeno_write_queue *queue, zeno_error *error)
{
    if (queue->failure != 0)
        return zeno_fail(error, "%s", strerror(queue->failure));
    if (queue->waiting_bytes > queue->most_waiting_bytes + SPARE_MAPS * queue->largest_map_bytes)
        return zeno_fail(error, "the disk does not keep up; %zu bytes wait for it", queue->waiting_bytes);
    return true;
}

bool zeno_write_queue_add(zeno_write_queue *queue, zeno_chunk_type type, const uint8_t *payload, size_t size,
                          zeno_error *error)
{
    queued_chunk *item = malloc(sizeof *item + ZENO_CHUNK_HEADER_SIZE + size);
    if (item == NULL)
        return zeno_fail(error, "out of memory for a chunk of %zu bytes", size);
    *item = (queued_chunk){.type = type, .size = size};
    if (size > 0)
        memcpy(item->bytes + ZENO_CHUNK_HEADER_SIZE, payload, size);
    if (type == ZENO_CHUNK_MAP && size > queue->largest_map_bytes)
        queue->largest_map_bytes = size;

    pthread_mutex_lock(&queue->lock);
    bool added = has_room(queue, error);
    if (added) {
        *(queue->first == NULL ? &queue->first : &queue->last->next) = item;
        queue->last = item;
        queue->waiting_bytes += size;
        pthread_cond_signal(&queue->has_work);
    }
    pthread_mutex_unlock(&queue->lock);
    if (!added)
        free(item);
    return added;
}

bool zeno_write_queue_close(zeno_write_queue *queue, zeno_error *error)
{
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    pthread_cond_signal(&queue->has_work);
    pthread_mutex_unlock(&queue->lock);

    if (!zeno_thread_join_within(queue->thread, CLOSING_SECONDS))
        return zeno_fail(error, "the disk did not take the rest within %d s", CLOSING_SECONDS);
    int failure = queue->failure;
    if (close(queue->descriptor) != 0 && failure == 0)
        failure = errno;
    free(queue);
    return failure == 0 || zeno_fail(error, "%s", strerror(failure));
}
