/* The steps that the game has loaded. They stay until the library itself is unloaded. */
#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "base/thread.h"
#include "step/step_loader.h"

#include <zeno/client.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct loaded_step {
    struct loaded_step *next;
    zeno_shared_library library;
    const zeno_step *step;
    char path[];
} loaded_step;

static zeno_mutex mutex = ZENO_MUTEX_INITIALIZER;
static loaded_step *loaded;

static void unload(loaded_step *entry)
{
    zeno_shared_library_close(&entry->library);
    free(entry);
}

__attribute__((destructor)) static void unload_all(void)
{
    zeno_mutex_lock(&mutex);
    loaded_step *first = loaded;
    loaded = NULL;
    zeno_mutex_unlock(&mutex);
    while (first != NULL) {
        loaded_step *next = first->next;
        unload(first);
        first = next;
    }
}

static bool is_same(const loaded_step *first, const loaded_step *second)
{
    return strcmp(first->path, second->path) == 0 && strcmp(first->step->name, second->step->name) == 0 &&
           strcmp(first->step->source_hash, second->step->source_hash) == 0;
}

/* An editor loads its step each time that the game is started, so a step that has not changed is kept only once. */
static const zeno_step *keep(loaded_step *entry)
{
    zeno_mutex_lock(&mutex);
    loaded_step *kept = loaded;
    while (kept != NULL && !is_same(kept, entry))
        kept = kept->next;
    if (kept == NULL) {
        entry->next = loaded;
        kept = loaded = entry;
    }
    zeno_mutex_unlock(&mutex);
    if (kept != entry)
        unload(entry);
    return kept->step;
}

static const zeno_step *load(const char *path, zeno_error *error)
{
    size_t path_size = strlen(path) + 1;
    loaded_step *entry = malloc(sizeof *entry + path_size);
    if (entry == NULL) {
        zeno_fail(error, "%s: out of memory", path);
        return NULL;
    }
    memcpy(entry->path, path, path_size);
    entry->step = zeno_step_library_open(&entry->library, path, error);
    if (entry->step != NULL)
        return keep(entry);
    free(entry);
    return NULL;
}

const zeno_step *zeno_step_load(const char *path, char *message, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    zeno_error error = {""};
    const zeno_step *step = load(path != NULL ? path : "", &error);
    if (message != NULL)
        (void)snprintf(message, capacity, "%s", error.message);
    return step;
}
