#include "program/log_queue.h"

#include "program/clocks.h"
#include "program/threads.h"
#include "json/json_writer.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MESSAGE_CAPACITY = 512,
    /* Below PIPE_BUF, so that a line reaches a pipe whole. */
    LINE_CAPACITY = 2 * MESSAGE_CAPACITY + 128,
};

typedef struct entry {
    struct timespec time;
    zeno_log_level level;
    bool as_json;
    uint64_t dropped_after;
    char message[MESSAGE_CAPACITY];
} entry;

struct zeno_log_queue {
    int descriptor;
    bool verbose;
    atomic_bool as_json;
    atomic_uint_fast64_t dropped;
    pthread_t writer;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_closed;
    size_t first, count;
    entry entries[ZENO_LOG_QUEUE_LINES];
};

static const char *const LEVEL_NAMES[] = {
    [ZENO_LOG_DEBUG] = "debug",
    [ZENO_LOG_INFO] = "info",
    [ZENO_LOG_WARNING] = "warning",
    [ZENO_LOG_ERROR] = "error",
};

static size_t format_json(const entry *line, const char *stamp, FILE *stream)
{
    char time[48];
    snprintf(time, sizeof time, "%s.%03dZ", stamp, (int)(line->time.tv_nsec / ZENO_MILLISECOND));
    zeno_json_writer writer = {.stream = stream};
    zeno_write_object(&writer, NULL);
    zeno_write_text(&writer, "time", time);
    zeno_write_text(&writer, "level", LEVEL_NAMES[line->level]);
    zeno_write_text(&writer, "message", line->message);
    zeno_write_object_end(&writer);
    fflush(stream);
    long size = ftell(stream);
    fclose(stream);
    return size > 0 ? (size_t)size : 0;
}

static size_t format_line(const entry *line, char text[LINE_CAPACITY])
{
    struct tm parts;
    char stamp[32] = "";
    if (gmtime_r(&line->time.tv_sec, &parts) != NULL)
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", &parts);
    FILE *json = line->as_json ? fmemopen(text, LINE_CAPACITY, "w") : NULL;
    if (json != NULL)
        return format_json(line, stamp, json);
    if (line->level == ZENO_LOG_INFO)
        return (size_t)snprintf(text, LINE_CAPACITY, "%sZ %s\n", stamp, line->message);
    return (size_t)snprintf(text, LINE_CAPACITY, "%sZ %s: %s\n", stamp, LEVEL_NAMES[line->level], line->message);
}

static void write_line(int descriptor, const entry *line)
{
    char text[LINE_CAPACITY];
    size_t size = format_line(line, text);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, text + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

static bool take_entry(zeno_log_queue *queue, entry *line)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->count == 0 && !queue->is_closed)
        pthread_cond_wait(&queue->changed, &queue->lock);
    bool found = queue->count > 0;
    if (found) {
        *line = queue->entries[queue->first];
        queue->first = (queue->first + 1) % ZENO_LOG_QUEUE_LINES;
        queue->count--;
    }
    pthread_mutex_unlock(&queue->lock);
    return found;
}

static void *write_entries(void *context)
{
    zeno_log_queue *queue = context;
    entry line;
    while (take_entry(queue, &line)) {
        write_line(queue->descriptor, &line);
        if (line.dropped_after == 0)
            continue;
        line.level = ZENO_LOG_WARNING;
        snprintf(line.message, sizeof line.message, "dropped %" PRIu64 " lines, because the log was not being read",
                 line.dropped_after);
        write_line(queue->descriptor, &line);
    }
    return NULL;
}

static void add_entry(void *context, zeno_log_level level, const char *message)
{
    zeno_log_queue *queue = context;
    if (level == ZENO_LOG_DEBUG && !queue->verbose)
        return;
    pthread_mutex_lock(&queue->lock);
    if (queue->count == ZENO_LOG_QUEUE_LINES) {
        queue->entries[(queue->first + queue->count - 1) % ZENO_LOG_QUEUE_LINES].dropped_after++;
        queue->dropped++;
    } else {
        entry *line = &queue->entries[(queue->first + queue->count++) % ZENO_LOG_QUEUE_LINES];
        *line = (entry){.level = level, .as_json = queue->as_json};
        clock_gettime(CLOCK_REALTIME, &line->time);
        snprintf(line->message, sizeof line->message, "%s", message);
    }
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->changed);
}

zeno_log_queue *zeno_log_queue_open(int descriptor, bool verbose, zeno_error *error)
{
    zeno_log_queue *queue = calloc(1, sizeof *queue);
    if (queue == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    queue->descriptor = descriptor;
    queue->verbose = verbose;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    if (zeno_thread_start(&queue->writer, write_entries, queue, error))
        return queue;
    free(queue);
    return NULL;
}

void zeno_log_queue_close(zeno_log_queue *queue)
{
    if (queue == NULL)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->is_closed = true;
    pthread_cond_broadcast(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    if (zeno_thread_join_within(queue->writer, 1))
        free(queue);
}

zeno_logger zeno_log_queue_logger(zeno_log_queue *queue)
{
    return (zeno_logger){.write = add_entry, .context = queue};
}

void zeno_log_queue_use_json(zeno_log_queue *queue, bool as_json)
{
    queue->as_json = as_json;
}

uint64_t zeno_log_queue_dropped(zeno_log_queue *queue)
{
    return queue->dropped;
}
