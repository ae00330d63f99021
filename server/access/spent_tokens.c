#include "access/spent_tokens.h"

#include "access/state_dir.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BUCKET_COUNT = 4096,
    BUCKET_SLOTS = 32,
    /* A clock that is set back by less than this brings no token back to life. */
    KEPT_PAST_EXPIRY_SECONDS = 600,
};

/* Both are little-endian. A slot that was never used is zeroed, like a hole in the file. */
typedef struct slot {
    uint64_t mark;
    uint64_t expires_at;
} slot;

typedef struct bucket {
    slot slots[BUCKET_SLOTS];
} bucket;

struct zeno_spent_tokens {
    const char *path;
    int descriptor;
    char marker_path[PATH_MAX];
    bool has_marker;
    pthread_mutex_t lock; /* held to change what follows, and by the saving thread to read it */
    bool is_unsaved[BUCKET_COUNT];
    bucket buckets[BUCKET_COUNT];
};

/* Without the marker the file is new, or from release 0.1, whose file ends with the last bucket that it wrote. */
static bool is_cut_short(const zeno_spent_tokens *table, size_t size)
{
    if (size == sizeof table->buckets)
        return false;
    if (table->has_marker || size % sizeof(bucket) != 0)
        return true;
    return size > 0 && table->buckets[size / sizeof(bucket) - 1].slots[0].expires_at == 0;
}

static bool load(zeno_spent_tokens *table, zeno_error *error)
{
    snprintf(table->marker_path, sizeof table->marker_path, "%s.sized", table->path);
    if (access(table->path, F_OK) != 0 && errno == ENOENT)
        unlink(table->marker_path);
    table->has_marker = access(table->marker_path, F_OK) == 0;

    table->descriptor = open(table->path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    ssize_t got = table->descriptor >= 0 && zeno_state_file_settle(table->path) ? 1 : -1;
    size_t size = 0;
    for (; got > 0 && size < sizeof table->buckets; size += (size_t)got)
        got = read(table->descriptor, (uint8_t *)table->buckets + size, sizeof table->buckets - size);
    if (got < 0)
        return zeno_fail(error, "%s: cannot be read and written: %s", table->path, strerror(errno));
    return !is_cut_short(table, size) ||
           zeno_fail(error,
                     "%s: the file is cut short, at %zu bytes; restore it, or delete it, which lets a spent token that "
                     "has not expired be used again",
                     table->path, size);
}

zeno_spent_tokens *zeno_spent_tokens_open(const char *path, zeno_error *error)
{
    zeno_spent_tokens *table = calloc(1, sizeof *table);
    if (table == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    table->path = path;
    table->descriptor = -1;
    pthread_mutex_init(&table->lock, NULL);
    if (path == NULL || load(table, error))
        return table;
    zeno_spent_tokens_close(table);
    return NULL;
}

void zeno_spent_tokens_close(zeno_spent_tokens *table)
{
    if (table == NULL)
        return;
    if (table->descriptor >= 0)
        close(table->descriptor);
    pthread_mutex_destroy(&table->lock);
    free(table);
}

bool zeno_spent_tokens_hold(const zeno_spent_tokens *table, zeno_token_fingerprint token)
{
    const slot *slots = table->buckets[token.words[0] % BUCKET_COUNT].slots;
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        if (slots[i].expires_at != 0 && le64toh(slots[i].mark) == token.words[1])
            return true;
    }
    return false;
}

bool zeno_spent_tokens_add(zeno_spent_tokens *table, zeno_token_fingerprint token, zeno_unix_seconds expires_at,
                           zeno_unix_seconds now)
{
    size_t index = token.words[0] % BUCKET_COUNT;
    slot *slots = table->buckets[index].slots;
    for (size_t i = 0; i < BUCKET_SLOTS; i++) {
        if (slots[i].expires_at != 0 &&
            (zeno_unix_seconds)le64toh(slots[i].expires_at) > now - KEPT_PAST_EXPIRY_SECONDS)
            continue;
        pthread_mutex_lock(&table->lock);
        slots[i] = (slot){htole64(token.words[1]), htole64((uint64_t)expires_at)};
        table->is_unsaved[index] = true;
        pthread_mutex_unlock(&table->lock);
        return true;
    }
    return false;
}

static bool take_unsaved(zeno_spent_tokens *table, size_t *index, bucket *copy)
{
    pthread_mutex_lock(&table->lock);
    while (*index < BUCKET_COUNT && !table->is_unsaved[*index])
        ++*index;
    bool found = *index < BUCKET_COUNT;
    if (found) {
        *copy = table->buckets[*index];
        table->is_unsaved[*index] = false;
    }
    pthread_mutex_unlock(&table->lock);
    return found;
}

/* Gives the file its full size, and then leaves an empty file beside it that says so. */
static bool set_full_size(zeno_spent_tokens *table)
{
    if (ftruncate(table->descriptor, sizeof table->buckets) != 0 || fdatasync(table->descriptor) != 0)
        return false;
    int marker = open(table->marker_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    table->has_marker = marker >= 0 && close(marker) == 0 && zeno_state_file_settle(table->marker_path);
    return table->has_marker;
}

bool zeno_spent_tokens_save(zeno_spent_tokens *table, zeno_error *error)
{
    bool has_written = false;
    bool saved = true;
    bucket copy;
    for (size_t index = 0; saved && take_unsaved(table, &index, &copy); index++) {
        errno = ENOSPC; /* A short write sets none. */
        saved = (table->has_marker || set_full_size(table)) &&
                pwrite(table->descriptor, &copy, sizeof copy, (off_t)(index * sizeof copy)) == (ssize_t)sizeof copy;
        has_written = true;
    }
    if (saved && (!has_written || fdatasync(table->descriptor) == 0))
        return true;

    /* Which of the writes reached the disk is unknown. */
    zeno_fail(error, "%s: cannot be written: %s", table->path, strerror(errno));
    pthread_mutex_lock(&table->lock);
    memset(table->is_unsaved, true, sizeof table->is_unsaved);
    pthread_mutex_unlock(&table->lock);
    return false;
}
