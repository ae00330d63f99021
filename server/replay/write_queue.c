#include "replay/write_queue.h"

#include "program/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CLOSING_SECONDS = 5,
    SPARE_MAPS = 2,
    MOST_LINES = 16,
};

struct zeno_payload {
    atomic_uint users;
    size_t size;
    uint8_t bytes[];
};

typedef struct queued_chunk {
    struct queued_chunk *next;
    zeno_chunk_type type;
    zeno_payload *payload;
} queued_chunk;

typedef struct log_line {
    zeno_log_level level;
    char text[512];
} log_line;

struct zeno_write_queue {
    zeno_file_writer writer; /* the thread's */
    zeno_logger logger;
    size_t most_waiting_bytes;
    size_t largest_map_bytes;
    pthread_t thread;

    pthread_mutex_t lock; /* guards the rest, and is never held during I/O */
    pthread_cond_t has_work;
    queued_chunk *first;
    queued_chunk *last;
    size_t waiting_bytes;
    uint32_t waiting_files;
    bool closing;
    bool has_failed;
    uint32_t line_count;
    log_line lines[MOST_LINES];
};

zeno_payload *zeno_payload_copy(const void *bytes, size_t size)
{
    zeno_payload *payload = malloc(sizeof *payload + size);
    if (payload == NULL)
        return NULL;
    atomic_init(&payload->users, 1);
    payload->size = size;
    if (size > 0)
        memcpy(payload->bytes, bytes, size);
    return payload;
}

void zeno_payload_release(zeno_payload *payload)
{
    if (payload != NULL && atomic_fetch_sub(&payload->users, 1) == 1)
        free(payload);
}

/* When there is no room, an error takes the place of the latest line. */
static void keep_line(void *context, zeno_log_level level, const char *text)
{
    zeno_write_queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    if (queue->line_count == MOST_LINES && level == ZENO_LOG_ERROR)
        queue->line_count--;
    if (queue->line_count < MOST_LINES) {
        log_line *line = &queue->lines[queue->line_count++];
        line->level = level;
        snprintf(line->text, sizeof line->text, "%s", text);
    }
    pthread_mutex_unlock(&queue->lock);
}

/* Returns NULL once the queue is closing and empty. */
static queued_chunk *await_chunk(zeno_write_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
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
    for (queued_chunk *item; (item = await_chunk(queue)) != NULL; free(item)) {
        zeno_file_writer_add(&queue->writer, item->type, item->payload->bytes, item->payload->size);
        pthread_mutex_lock(&queue->lock);
        queue->waiting_bytes -= item->payload->size;
        queue->waiting_files -= item->type == ZENO_CHUNK_HEADING;
        queue->has_failed = queue->writer.has_failed;
        pthread_mutex_unlock(&queue->lock);
        zeno_payload_release(item->payload);
    }
    zeno_file_writer_close(&queue->writer);
    return NULL;
}

zeno_write_queue *zeno_write_queue_create(const zeno_file_writer *writer, size_t most_waiting_bytes, zeno_error *error)
{
    zeno_write_queue *queue = malloc(sizeof *queue);
    if (queue != NULL) {
        *queue = (zeno_write_queue){.writer = *writer,
                                    .logger = writer->logger,
                                    .most_waiting_bytes = most_waiting_bytes,
                                    .lock = PTHREAD_MUTEX_INITIALIZER,
                                    .has_work = PTHREAD_COND_INITIALIZER};
        queue->writer.logger = (zeno_logger){keep_line, queue};
        zeno_file_writer_init(&queue->writer);
        /* The thread takes no signals, so a limit on file size is an error like any other. */
        if (zeno_thread_start(&queue->thread, write_chunks, queue, error))
            return queue;
    } else {
        zeno_fail(error, "out of memory for recording");
    }
    close(writer->file.descriptor);
    free(queue);
    return NULL;
}

bool zeno_write_queue_add(zeno_write_queue *queue, zeno_chunk_type type, zeno_payload *payload, zeno_error *error)
{
    queued_chunk *item = payload != NULL ? malloc(sizeof *item) : NULL;
    if (item == NULL)
        return zeno_fail(error, "out of memory for a chunk");
    *item = (queued_chunk){.type = type, .payload = payload};
    if (type == ZENO_CHUNK_MAP && payload->size > queue->largest_map_bytes)
        queue->largest_map_bytes = payload->size;

    pthread_mutex_lock(&queue->lock);
    size_t waiting_bytes = queue->waiting_bytes;
    bool has_room = waiting_bytes <= queue->most_waiting_bytes + SPARE_MAPS * queue->largest_map_bytes;
    if (has_room) {
        atomic_fetch_add(&payload->users, 1);
        *(queue->first == NULL ? &queue->first : &queue->last->next) = item;
        queue->last = item;
        queue->waiting_bytes += payload->size;
        queue->waiting_files += type == ZENO_CHUNK_HEADING;
        pthread_cond_signal(&queue->has_work);
    }
    pthread_mutex_unlock(&queue->lock);
    if (!has_room)
        free(item);
    return has_room || zeno_fail(error, "the disk does not keep up; %zu bytes wait for it", waiting_bytes);
}

bool zeno_write_queue_poll(zeno_write_queue *queue)
{
    log_line lines[MOST_LINES];
    pthread_mutex_lock(&queue->lock);
    uint32_t count = queue->line_count;
    memcpy(lines, queue->lines, count * sizeof *lines);
    queue->line_count = 0;
    bool has_failed = queue->has_failed && queue->waiting_files == 0;
    pthread_mutex_unlock(&queue->lock);
    for (uint32_t i = 0; i < count; i++)
        zeno_log(&queue->logger, lines[i].level, "%s", lines[i].text);
    return !has_failed;
}

bool zeno_write_queue_close(zeno_write_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    pthread_cond_signal(&queue->has_work);
    pthread_mutex_unlock(&queue->lock);

    bool has_ended = zeno_thread_join_within(queue->thread, CLOSING_SECONDS);
    zeno_write_queue_poll(queue);
    if (!has_ended) {
        zeno_log(&queue->logger, ZENO_LOG_ERROR, "the recording stopped: the disk did not take the rest within %d s",
                 CLOSING_SECONDS);
        return false;
    }
    bool has_failed = queue->writer.has_failed;
    free(queue);
    return !has_failed;
}
