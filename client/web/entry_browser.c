/* The calls that would otherwise make the script fill in a struct. */
#include <zeno/client.h>

/* NULL unless a game's step is linked in. */
#pragma weak zeno_step_entry

__attribute__((import_module("platform"), import_name("log"))) void zeno_web_log(void *context, const char *line);

const char *zeno_web_headers_hash(void);
const char *zeno_web_button_name(uint32_t bit);
zeno_client *zeno_web_connect(const char *server, const char *name, const char *password, const char *token,
                              const char *key, bool spectate, double resume_seconds);
void zeno_web_set_conditions(zeno_client *client, double latency_ms, double jitter_ms, double loss_percent);
void zeno_web_set_controls(zeno_client *client, float move_x, float move_z, float yaw_degrees, float pitch_degrees,
                           bool run);

const char *zeno_web_headers_hash(void)
{
    return ZENO_WEB_HEADERS_HASH;
}

const char *zeno_web_button_name(uint32_t bit)
{
    return zeno_step_entry != NULL && bit < ZENO_STEP_BUTTONS ? zeno_step_entry()->button_names[bit] : NULL;
}

/* The client and its maps last as long as the instance of the module. */
zeno_client *zeno_web_connect(const char *server, const char *name, const char *password, const char *token,
                              const char *key, bool spectate, double resume_seconds)
{
    zeno_client_options options = zeno_client_default_options();
    options.server = server;
    options.name = name;
    options.password = password;
    options.token = token;
    options.server_key = key;
    options.spectate = spectate;
    options.resume_seconds = resume_seconds;
    options.maps = zeno_map_store_create("maps");
    options.link_can_change = true;
    options.log = zeno_web_log;
    return zeno_client_connect_with_step(&options, zeno_step_entry != NULL ? zeno_step_entry() : NULL);
}

void zeno_web_set_conditions(zeno_client *client, double latency_ms, double jitter_ms, double loss_percent)
{
    zeno_client_link link = {.latency_ms = latency_ms, .jitter_ms = jitter_ms, .loss_percent = loss_percent};
    zeno_client_set_link(client, &link);
}

void zeno_web_set_controls(zeno_client *client, float move_x, float move_z, float yaw_degrees, float pitch_degrees,
                           bool run)
{
    zeno_client_controls controls = {
        .move_x = move_x, .move_z = move_z, .yaw_degrees = yaw_degrees, .pitch_degrees = pitch_degrees, .run = run};
    zeno_client_set_controls(client, &controls);
}
