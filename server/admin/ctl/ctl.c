#include "admin/ctl/ctl.h"

#include "admin/auth/token.h"
#include "admin/ctl/actions.h"
#include "admin/ctl/table.h"
#include "admin/http/client.h"
#include "base/nearest_word.h"
#include "program/clocks.h"
#include "program/console.h"
#include "transport/address.h"
#include "json/json.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TIMEOUT_SECONDS 10.0
#define MAP_TIMEOUT_SECONDS 120.0

enum {
    MOST_ACTIONS = 32
};

typedef struct target {
    const char *config_path;
    zeno_flag_list overrides;
    double timeout_seconds;
    bool as_json;
} target;

#define OVERRIDE ZENO_FLAG_LISTED, offsetof(target, overrides)

static const zeno_flag TARGET_FLAGS[] = {
    {"--config", "FILE", ZENO_FLAG_TEXT, offsetof(target, config_path),
     .help = "Find the port and the token as the server does"},
    {"--host", "HOST", OVERRIDE, .key = "admin_bind", .help = "The server's address (default: 127.0.0.1)"},
    {"--admin-port", "N", OVERRIDE, .key = "admin_port", .help = "Its admin port (default: 7778)"},
    {"--token-file", "FILE", OVERRIDE, .key = "admin_token_file", .help = "The admin token; or set ZENO_ADMIN_TOKEN"},
    {"--state-dir", "DIR", OVERRIDE, .key = "state_dir", .help = "Use the token that the server keeps there"},
    {"--timeout", "SECONDS", ZENO_FLAG_NUMBER, offsetof(target, timeout_seconds), .least = 0.01, .most = 3600,
     .help = "Give up after this long (default: 10, or 120 if a map may be loaded)"},
    {"--json", NULL, ZENO_FLAG_SWITCH, offsetof(target, as_json), .help = "Print lists as JSON instead of tables"},
};

static void print_actions(FILE *stream)
{
    fputs("\nActions, each of which has its own --help:\n", stream);
    for (const zeno_ctl_action *row = ZENO_CTL_ACTIONS; row->name != NULL; row++)
        fprintf(stream, "  %s %-*s %s\n", row->name, 20 - (int)strlen(row->name),
                row->operand_name != NULL ? row->operand_name : "", row->help);
}

/* The first argument that is neither one of the flags above nor its value; `count` if there is none. */
static int find_action_word(int count, char *const *arguments)
{
    int index = 0;
    for (; index < count && arguments[index][0] == '-'; index++)
        for (size_t i = 0; i < ZENO_ROWS(TARGET_FLAGS) && index < count; i++)
            if (strcmp(arguments[index], TARGET_FLAGS[i].name) == 0 && TARGET_FLAGS[i].value_name != NULL) {
                index++;
                break;
            }
    return index < count ? index : count;
}

static const zeno_ctl_action *find_action(const char *name, zeno_error *error)
{
    const char *names[MOST_ACTIONS + 1] = {0};
    for (size_t i = 0; ZENO_CTL_ACTIONS[i].name != NULL && i < MOST_ACTIONS; i++) {
        if (strcmp(ZENO_CTL_ACTIONS[i].name, name) == 0)
            return &ZENO_CTL_ACTIONS[i];
        names[i] = ZENO_CTL_ACTIONS[i].name;
    }
    const char *nearest = zeno_nearest_word(name, names);
    if (nearest != NULL)
        zeno_fail(error, "unknown action \"%.200s\"; did you mean %s?", name, nearest);
    else
        zeno_fail(error, "unknown action \"%.200s\"; see `zeno-server ctl --help`", name);
    return NULL;
}

static bool read_settings(const target *server, zeno_settings *settings, zeno_error *error)
{
    *settings = zeno_settings_default();
    if ((server->config_path != NULL && !zeno_settings_read_file(settings, server->config_path, error)) ||
        !zeno_settings_read_environment(settings, environ, error))
        return false;
    for (const zeno_flag_use *use = server->overrides.uses; use < server->overrides.uses + server->overrides.count;
         use++)
        if (!zeno_settings_set(settings, use->flag->key, use->value, error))
            return zeno_fail_at(error, "%s", use->flag->name);
    return settings->admin_port != 0 ||
           zeno_fail(error, "admin_port is 0; give --admin-port the port that the server has logged");
}

static bool aim(const target *server, const zeno_ctl_action *action, zeno_http_call *call, zeno_admin_token *token,
                zeno_error *error)
{
    zeno_settings settings;
    bool needs_token = strcmp(action->path, "/healthz") != 0;
    if (!read_settings(server, &settings, error) || !zeno_address_of_host(settings.admin_bind, &call->host, error) ||
        (needs_token && !zeno_admin_token_read(&settings, false, token, error)))
        return false;
    if (call->host == htonl(INADDR_ANY))
        call->host = htonl(INADDR_LOOPBACK);
    call->port = settings.admin_port > 0 ? (uint16_t)settings.admin_port : ZENO_USUAL_ADMIN_PORT;
    call->token = token->text;
    bool may_load_map = strcmp(action->path, "/v1/map") == 0 || strcmp(action->path, "/v1/reload") == 0;
    double timeout = may_load_map ? MAP_TIMEOUT_SECONDS : TIMEOUT_SECONDS;
    call->timeout = zeno_nanoseconds_of(server->timeout_seconds > 0 ? server->timeout_seconds : timeout);
    return true;
}

static zeno_exit_code tell_refusal(const zeno_http_call *call, const zeno_http_reply *reply)
{
    cJSON *root = cJSON_Parse(reply->body);
    const char *message = cJSON_GetStringValue(zeno_json_member(root, "error"));
    zeno_error error;
    if (reply->status == 401 && call->token[0] == '\0')
        zeno_fail(&error, "this needs the admin token; give --token-file, --state-dir, --config or ZENO_ADMIN_TOKEN");
    else if (message != NULL)
        zeno_fail(&error, "%s", message);
    else
        zeno_fail(&error, "got HTTP status %u; is that Zeno's admin port?", reply->status);
    cJSON_Delete(root);
    return zeno_console_fail(reply->status == 400 ? ZENO_EXIT_BAD_INPUT : ZENO_EXIT_FAILED, &error);
}

static zeno_exit_code show(const char *body, const char *const *columns)
{
    cJSON *root = columns != NULL ? cJSON_Parse(body) : NULL;
    const cJSON *list = root != NULL ? root->child : NULL;
    while (list != NULL && !cJSON_IsArray(list))
        list = list->next;
    if (list != NULL)
        zeno_ctl_write_table(list, columns, stdout);
    else
        fputs(body, stdout);
    cJSON_Delete(root);
    return zeno_console_finish_stdout();
}

static zeno_exit_code perform(const zeno_ctl_action *action, const target *server, zeno_ctl_request *asked)
{
    zeno_error error;
    zeno_http_call call = {.path = asked->path};
    zeno_admin_token token = {0};
    if (!aim(server, action, &call, &token, &error))
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    asked->is_server_here = ntohl(call.host) >> 24 == 127;
    if (!zeno_ctl_prepare(action, asked, &error))
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);

    char *body = cJSON_PrintUnformatted(asked->body);
    call.method = asked->method;
    call.body = strcmp(asked->method, "GET") != 0 ? body : NULL;
    zeno_http_reply reply;
    bool is_answered = zeno_http_call_make(&call, &reply, &error);
    cJSON_free(body);
    if (!is_answered) {
        zeno_fail_at(&error, "no answer from the admin port, which a server opens with --admin-port");
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    }
    zeno_exit_code exit_code =
        reply.status == 200 ? show(reply.body, server->as_json ? NULL : action->columns) : tell_refusal(&call, &reply);
    free(reply.body);
    return exit_code;
}

static zeno_exit_code run_action(const zeno_ctl_action *action, target *server, zeno_command_line line, int count,
                                 char *const *arguments)
{
    zeno_ctl_request asked = {.seconds = -1};
    char subcommand[32];
    snprintf(subcommand, sizeof subcommand, "ctl %s", action->name);
    line.subcommand = subcommand;
    line.summary = action->help;
    line.operand_name = action->operand_name;
    line.operand = &asked.operand;
    line.print_more_help = NULL;
    if (action->flag_count > 0)
        line.groups[1] = (zeno_flag_group){"This action", action->flags, action->flag_count, &asked};
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;
    asked.body = cJSON_CreateObject();
    exit_code = perform(action, server, &asked);
    cJSON_Delete(asked.body);
    return exit_code;
}

zeno_exit_code zeno_ctl(int count, char *const *arguments)
{
    target server = {0};
    const char *name = "";
    zeno_command_line line = {
        .program = "zeno-server",
        .subcommand = "ctl",
        .summary = "Talks to a running server's admin port.",
        .groups = {{"Flags, which override the config and ZENO_* variables", TARGET_FLAGS, ZENO_ROWS(TARGET_FLAGS),
                    &server}},
        .operand_name = "ACTION",
        .operand = &name,
        .print_more_help = print_actions,
    };
    int word = find_action_word(count, arguments);
    int read = word < count ? word + 1 : count;
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, read, arguments, &exit_code))
        return exit_code;
    zeno_error error;
    const zeno_ctl_action *action = find_action(name, &error);
    if (action == NULL)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    return run_action(action, &server, line, count - read, arguments + read);
}
