/* Opens the web port, if the settings name one: WebRTC on UDP, and the page on TCP. */
#include "host/parts/web_part.h"

#include "host/parts/parts.h"
#include "transport/multiplexer.h"
#include "transport/webrtc/webrtc.h"
#include "web/site.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    /* A number that the system picked for TCP may be taken for UDP. */
    MOST_PORTS_TRIED = 16
};

typedef struct zeno_web {
    zeno_page_files page;
    zeno_site *site;
    zeno_web_facts facts;
} zeno_web;

static bool find_installed_page(char *folder, size_t capacity)
{
    char program[ZENO_PATH_CAPACITY];
    size_t size = sizeof program;
    zeno_path_status status;
    return uv_exepath(program, &size) == 0 && zeno_file_resolve(program, "../share/zeno/web", folder, capacity) &&
           zeno_path_get_status(folder, &status);
}

static bool check_and_read_page(const zeno_settings *settings, zeno_page_files *page, zeno_error *error)
{
    if (settings->web_port > 0 && (uint32_t)settings->web_port == settings->port)
        return zeno_fail(error, "web_port and port are both %d; they must differ", settings->web_port);
    if (settings->web_port > 0 && settings->web_port == settings->admin_port)
        return zeno_fail(error, "web_port and admin_port are both %d; they must differ", settings->web_port);
    if (settings->web_root[0] != '\0')
        return zeno_page_files_read(page, settings->web_root, error) || zeno_fail_at(error, "web_root");
    char installed[ZENO_PATH_CAPACITY];
    return !find_installed_page(installed, sizeof installed) || zeno_page_files_read(page, installed, error);
}

bool zeno_web_part_check(const zeno_settings *settings, zeno_error *error)
{
    zeno_page_files page = {0};
    bool is_good = settings->web_port < 0 || check_and_read_page(settings, &page, error);
    zeno_page_files_free(&page);
    return is_good;
}

static bool prepare(zeno_server *server, zeno_error *error)
{
    if (server->settings.web_port < 0)
        return true;
    zeno_web *web = server->web = calloc(1, sizeof *web);
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
    if (web == NULL || !zeno_webrtc_fingerprint(server->listening.secret_key, fingerprint))
        return zeno_fail(error, "out of memory");
    zeno_web_facts *facts = &web->facts;
    facts->port = (uint16_t)server->settings.web_port;
    snprintf(facts->name, sizeof facts->name, "%s", server->settings.name);
    snprintf(facts->key, sizeof facts->key, "%s", zeno_access_public_key(server->access));
    sodium_bin2hex(facts->fingerprint, sizeof facts->fingerprint, fingerprint, sizeof fingerprint);
    return check_and_read_page(&server->settings, &web->page, error);
}

static zeno_transport *open_both_sides(zeno_server *server, zeno_error *error)
{
    zeno_web *web = server->web;
    zeno_udp_listen_options listening = server->listening;
    zeno_site_options options = {listening.address, listening.exempt_addresses, &web->page, web->facts};
    zeno_site_close(web->site);
    web->site = zeno_site_open(&options, error);
    if (web->site == NULL)
        return NULL;
    listening.port = zeno_site_port(web->site);
    return zeno_webrtc_listen(&listening, error);
}

static bool add_listener(zeno_server *server, zeno_error *error)
{
    if (server->web == NULL)
        return true;
    zeno_transport *browsers = NULL;
    for (int tries = server->settings.web_port == 0 ? MOST_PORTS_TRIED : 1; browsers == NULL && tries > 0; tries--)
        browsers = open_both_sides(server, error);
    if (browsers == NULL)
        return zeno_fail_at(error, "web_port");
    zeno_transport *whole = zeno_multiplexer_create((zeno_transport *[]){server->transport, browsers}, 2);
    if (whole == NULL) {
        zeno_transport_destroy(browsers);
        return zeno_fail(error, "out of memory");
    }
    server->transport = whole;
    server->web_link = (zeno_web_link){zeno_site_port(server->web->site), server->web->facts.fingerprint};
    if (server->web->page.count == 0)
        zeno_log(
            &server->logger, ZENO_LOG_WARNING,
            "no page is installed and web_root is not set, so browsers can join only from a page hosted elsewhere");
    return true;
}

static bool prepare_reload(zeno_server *server, const zeno_settings *settings, zeno_error *error)
{
    (void)error;
    if (server->web != NULL)
        snprintf(server->web->facts.name, sizeof server->web->facts.name, "%s", settings->name);
    return true;
}

static void commit_reload(zeno_server *server)
{
    if (server->web != NULL)
        zeno_site_rename(server->web->site, server->web->facts.name);
}

static void close_part(zeno_server *server)
{
    if (server->web == NULL)
        return;
    zeno_site_close(server->web->site);
    zeno_page_files_free(&server->web->page);
    free(server->web);
}

const zeno_server_part ZENO_WEB_PART = {
    .prepare = prepare,
    .listen = add_listener,
    .prepare_reload = prepare_reload,
    .commit_reload = commit_reload,
    .close = close_part,
};
