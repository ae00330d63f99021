/* Answers server browsers on the game port. */
#include "host/parts/parts.h"
#include "program/clocks.h"

static size_t answer(void *context, zeno_udp_address sender, const uint8_t *request, size_t size,
                     uint8_t reply[ZENO_MOST_DATAGRAM_BYTES])
{
    zeno_server *server = context;
    if (!server->settings.answer_queries)
        return 0;
    const char *mode_name = server->playing.mode->name;
    zeno_query_facts facts = {
        .match = server->match,
        .map_name = server->loaded_map->name,
        .mode_name = mode_name != NULL ? mode_name : "Zeno",
        .port = zeno_udp_port(server->transport),
        .is_private = zeno_access_admission(server->access) != ZENO_ADMISSION_OPEN,
    };
    return zeno_queries_answer(&server->queries, &facts, sender, request, size, reply, zeno_clock_now());
}

static bool prepare(zeno_server *server, zeno_error *error)
{
    server->listening.queries = (zeno_udp_query_handler){answer, server};
    return zeno_queries_start(&server->queries, error);
}

const zeno_server_part ZENO_QUERY_PART = {.prepare = prepare};
