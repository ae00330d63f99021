#include "access/ban_list.h"

#include "access/ban_file.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct zeno_ban_list {
    const char *path;
    pthread_mutex_t lock; /* held to change the next two, and by the saving thread to read them */
    bool has_changed;
    zeno_ban_table table;

    bool copy_is_unsaved; /* these two are the saving thread's */
    zeno_ban_table copy;
};

zeno_ban_list *zeno_ban_list_open(const char *path, zeno_error *error)
{
    zeno_ban_list *list = calloc(1, sizeof *list);
    if (list == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    list->path = path;
    pthread_mutex_init(&list->lock, NULL);
    if (path == NULL || zeno_ban_file_read(path, &list->table, error))
        return list;
    zeno_ban_list_close(list);
    return NULL;
}

void zeno_ban_list_close(zeno_ban_list *list)
{
    if (list != NULL)
        pthread_mutex_destroy(&list->lock);
    free(list);
}

static bool have_same_target(const zeno_ban *first, const zeno_ban *second)
{
    return strcmp(first->identity, second->identity) == 0 && first->range.host == second->range.host &&
           first->range.mask == second->range.mask;
}

/* Drops what has expired, the ban with this id, and whatever `successor` replaces if there is one. */
static void sweep(zeno_ban_table *table, zeno_unix_seconds now, uint32_t id, const zeno_ban *successor)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++) {
        const zeno_ban *ban = &table->bans[i];
        if (!zeno_ban_is_in_force(ban, now) || ban->id == id || (successor != NULL && have_same_target(ban, successor)))
            continue;
        if (kept++ != i)
            table->bans[kept - 1] = *ban;
    }
    table->count = kept;
}

const zeno_ban *zeno_ban_list_add(zeno_ban_list *list, const zeno_ban *ban, zeno_error *error)
{
    zeno_ban_table *table = &list->table;
    zeno_ban *added = NULL;
    pthread_mutex_lock(&list->lock);
    sweep(table, ban->created_at, 0, ban);
    if (table->count < ZENO_MOST_BANS) {
        added = &table->bans[table->count++];
        *added = *ban;
        added->id = zeno_ban_table_take_id(table);
        list->has_changed = true;
    }
    pthread_mutex_unlock(&list->lock);
    if (added == NULL)
        zeno_fail(error, "there are %d bans, which is the most; lift some, or join addresses into ranges",
                  ZENO_MOST_BANS);
    return added;
}

bool zeno_ban_list_remove(zeno_ban_list *list, uint32_t id, zeno_unix_seconds now)
{
    size_t count = 0;
    zeno_ban_list_in_force(list, now, &count);
    pthread_mutex_lock(&list->lock);
    sweep(&list->table, now, id, NULL);
    bool removed = list->table.count < count;
    list->has_changed |= removed;
    pthread_mutex_unlock(&list->lock);
    return removed;
}

const zeno_ban *zeno_ban_list_in_force(zeno_ban_list *list, zeno_unix_seconds now, size_t *count)
{
    pthread_mutex_lock(&list->lock);
    sweep(&list->table, now, 0, NULL);
    pthread_mutex_unlock(&list->lock);
    *count = list->table.count;
    return list->table.bans;
}

static bool outlasts(const zeno_ban *ban, const zeno_ban *other)
{
    return other->expires_at != 0 && zeno_ban_is_in_force(ban, other->expires_at);
}

const zeno_ban *zeno_ban_list_find(const zeno_ban_list *list, uint32_t host, const char *identity,
                                   zeno_unix_seconds now)
{
    const zeno_ban *found = NULL;
    for (size_t i = 0; i < list->table.count; i++) {
        const zeno_ban *ban = &list->table.bans[i];
        if (zeno_ban_covers(ban, host, identity) && zeno_ban_is_in_force(ban, now) &&
            (found == NULL || outlasts(ban, found)))
            found = ban;
    }
    return found;
}

bool zeno_ban_list_save(zeno_ban_list *list, zeno_error *error)
{
    pthread_mutex_lock(&list->lock);
    if (list->has_changed) {
        memcpy(&list->copy, &list->table, offsetof(zeno_ban_table, bans) + list->table.count * sizeof(zeno_ban));
        list->copy_is_unsaved = true;
        list->has_changed = false;
    }
    pthread_mutex_unlock(&list->lock);
    if (list->copy_is_unsaved)
        list->copy_is_unsaved = !zeno_ban_file_write(list->path, &list->copy, error);
    return !list->copy_is_unsaved;
}
