/* Gets the map that the welcome names: from the store's memory or directory, or else from the server. */
#include "library/session/session.h"

#include <stdlib.h>
#include <string.h>

static void ask_store(zeno_client_session *session)
{
    zeno_stored_map_release(session->stored_map);
    session->stored_map = zeno_map_store_obtain(session->options->maps, session->welcome.map_hash, &session->download,
                                                session->downloaded_bytes, session->loads_in_background);
    session->phase = ZENO_PHASE_LOADING;
}

static void drop_download(zeno_client_session *session)
{
    free(session->download);
    session->download = NULL;
}

void zeno_session_start_loading(zeno_client_session *session)
{
    drop_download(session);
    session->downloaded_bytes = 0;
    session->map = NULL;
    ask_store(session);
}

static void start_download(zeno_client_session *session)
{
    session->download = malloc(session->welcome.map_size);
    if (session->download == NULL) {
        zeno_session_finish(session, ZENO_CLIENT_END_LOST, "out of memory for a map of %u bytes",
                            session->welcome.map_size);
        return;
    }
    session->phase = ZENO_PHASE_DOWNLOADING;
    zeno_session_send_request(session, &(zeno_session_message){.type = ZENO_MESSAGE_MAP_REQUEST,
                                                               .map_edition = session->welcome.map_edition});
}

void zeno_session_receive_map(zeno_client_session *session, const uint8_t *bytes, size_t size)
{
    if (size <= 1 || bytes[0] != session->welcome.map_edition)
        return;
    bytes++;
    size--;
    if (size > session->welcome.map_size - session->downloaded_bytes) {
        zeno_session_finish(session, ZENO_CLIENT_END_BROKEN_SERVER, "%s sent more of a map than it announced",
                            session->server);
        return;
    }
    memcpy(session->download + session->downloaded_bytes, bytes, size);
    session->downloaded_bytes += size;
    if (session->downloaded_bytes == session->welcome.map_size)
        ask_store(session);
}

bool zeno_session_poll_map(zeno_client_session *session)
{
    if (session->phase != ZENO_PHASE_LOADING)
        return false;
    session->received_at = session->now; /* The server has nothing to say meanwhile. */
    const zeno_stored_map *stored = session->stored_map;
    if (stored != NULL && zeno_stored_map_is_loading(stored))
        return false;
    zeno_error error = {"out of memory"};
    session->map = stored != NULL ? zeno_stored_map_get(stored, &error) : NULL;
    if (session->map != NULL)
        drop_download(session);
    else if (session->downloaded_bytes == 0)
        start_download(session);
    else if (stored != NULL && session->download != NULL)
        ask_store(session); /* What failed was another client's copy. */
    else
        zeno_session_finish(session, ZENO_CLIENT_END_BROKEN_SERVER, "the map from %s cannot be used: %s",
                            session->server, error.message);
    return session->map != NULL;
}
