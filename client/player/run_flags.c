#include "player/run_flags.h"

#define DEFAULT_SERVER "127.0.0.1:7777"
#define LINK_AT(field) ZENO_FLAG_NUMBER, offsetof(zeno_client_link, field)

static const zeno_flag RUN_FLAGS[] = {
    {"--connect", "HOST:PORT", ZENO_FLAG_TEXT, offsetof(zeno_run_options, server),
     .help = "The server to join (default: " DEFAULT_SERVER ")"},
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
