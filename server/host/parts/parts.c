#include "host/parts/parts.h"

static const zeno_server_part *const PARTS[] = {
    &ZENO_ACCESS_PART, &ZENO_MODE_PART,   &ZENO_RECORDER_PART, &ZENO_OVERLOAD_PART,
    &ZENO_QUERY_PART,  &ZENO_AGONES_PART, &ZENO_ADMIN_PART,    &ZENO_WEB_PART,
};

enum {
    PART_COUNT = sizeof PARTS / sizeof(const zeno_server_part *)
};

bool zeno_parts_prepare(zeno_server *server, size_t *asked, zeno_error *error)
{
    for (*asked = 0; *asked < PART_COUNT;) {
        const zeno_server_part *part = PARTS[(*asked)++];
        if (part->prepare != NULL && !part->prepare(server, error))
            return false;
    }
    return true;
}

bool zeno_parts_listen(zeno_server *server, zeno_error *error)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        if (PARTS[i]->listen != NULL && !PARTS[i]->listen(server, error))
            return false;
    return true;
}

bool zeno_parts_start(zeno_server *server, zeno_error *error)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        if (PARTS[i]->start != NULL && !PARTS[i]->start(server, error))
            return false;
    return true;
}

void zeno_parts_after_tick(zeno_server *server, zeno_nanoseconds now)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        if (PARTS[i]->after_tick != NULL)
            PARTS[i]->after_tick(server, now);
}

bool zeno_parts_prepare_reload(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        if (PARTS[i]->prepare_reload != NULL && !PARTS[i]->prepare_reload(server, settings, error))
            return false;
    return true;
}

void zeno_parts_commit_reload(zeno_server *server)
{
    for (size_t i = 0; i < PART_COUNT; i++)
        if (PARTS[i]->commit_reload != NULL)
            PARTS[i]->commit_reload(server);
}

void zeno_parts_close(zeno_server *server, size_t asked)
{
    for (size_t i = asked; i-- > 0;)
        if (PARTS[i]->close != NULL)
            PARTS[i]->close(server);
}
