#include "player/run_flags.h"

#include <string.h>

#define DEFAULT_SERVER "127.0.0.1:7777"
#define LINK_AT(field) ZENO_FLAG_NUMBER, offsetof(zeno_client_link, field)

static const zeno_flag RUN_FLAGS[] = {
    {"--connect", "HOST:PORT", ZENO_FLAG_TEXT, offsetof(zeno_run_options, server),
     .help = "The server to join (default: " DEFAULT_SERVER ")"},
    {"--step", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_run_options, step_path),
     .help = "The game's step, as a shared library; it must be the server's"},
    {"--password-file", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_run_options, password_path),
     .help = "Join with the password in this file, or else in ZENO_PASSWORD"},
    {"--token", "TOKEN", ZENO_FLAG_TEXT, offsetof(zeno_run_options, token),
     .help = "Join with this connect token, or else the one in ZENO_TOKEN"},
    {"--token-file", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_run_options, token_path),
     .help = "Join with the connect tokens in this file, a line for each player"},
    {"--server-key", "HEX", ZENO_FLAG_TEXT, offsetof(zeno_run_options, server_key),
     .help = "Join only a server that proves this public key"},
    {"--duration", "SECONDS", ZENO_FLAG_NUMBER, offsetof(zeno_run_options, duration_seconds), .least = 0.001,
     .most = 1e9, .help = "Leave this long after joining"},
    {"--report", "FILE", ZENO_FLAG_TEXT, offsetof(zeno_run_options, report_path),
     .help = "On exit, write traffic and corrections as JSON; - is stdout"},
    {"--reproduce", "DIRECTORY", ZENO_FLAG_TEXT, offsetof(zeno_run_options, reproduction_directory),
     .help = "Write scenarios there that reproduce unexplained corrections"},
};

static const zeno_flag LINK_FLAGS[] = {
    {"--latency", "MS", LINK_AT(latency_ms), .most = 5000, .help = "Add this to the round trip"},
    {"--jitter", "MS", LINK_AT(jitter_ms), .most = 5000, .help = "Vary the round trip by up to this, either side"},
    {"--loss", "PERCENT", LINK_AT(loss_percent), .most = 100, .help = "Drop datagrams, each way"},
    {"--duplicate", "PERCENT", LINK_AT(duplicate_percent), .most = 100, .help = "Deliver datagrams twice, each way"},
};

zeno_run_options zeno_run_default_options(void)
{
    return (zeno_run_options){.server = DEFAULT_SERVER};
}

zeno_flag_group zeno_run_flags(zeno_run_options *options)
{
    return (zeno_flag_group){"The run", RUN_FLAGS, ZENO_ROWS(RUN_FLAGS), options};
}

zeno_flag_group zeno_link_flags(zeno_client_link *link)
{
    return (zeno_flag_group){"A worse link, on purpose", LINK_FLAGS, ZENO_ROWS(LINK_FLAGS), link};
}

bool zeno_run_load_step(zeno_run_options *options, zeno_error *error)
{
    if (options->step_path == NULL)
        return true;
    options->step = zeno_step_load(options->step_path, error->message, sizeof error->message);
    return options->step != NULL;
}

zeno_error zeno_run_explain_end(const zeno_client_status *status)
{
    const char *advice = "";
    if (status->end == ZENO_CLIENT_END_REFUSED && strstr(status->reason, "the server has the step") != NULL)
        advice = "; give --step FILE with a build of the server's step";
    else if (status->end == ZENO_CLIENT_END_REFUSED && strstr(status->reason, "the server has no step") != NULL)
        advice = "; leave out --step";
    zeno_error explanation;
    zeno_fail(&explanation, "%s%s", status->reason, advice);
    return explanation;
}
