#include "scenario/mode_output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool zeno_mode_output_init(zeno_mode_output *output, uint32_t player_count, void (*log)(const char *line))
{
    *output = (zeno_mode_output){
        .log = log, .player_count = player_count, .players = calloc(player_count + 1, sizeof *output->players)};
    for (zeno_player_id id = 0; output->players && id < player_count; id++)
        (void)snprintf(output->players[id].name, sizeof output->players[id].name, "player-%u", id);
    return output->players != NULL;
}

void zeno_mode_output_free(zeno_mode_output *output)
{
    free(output->players);
    free(output->messages);
}

static bool is_known(const zeno_mode_output *output, zeno_player_id id)
{
    return id == ZENO_NO_PLAYER || id < output->player_count;
}

static void describe_player(void *context, zeno_player_id id, zeno_game_player *player)
{
    player->name = ((zeno_mode_output *)context)->players[id].name;
    player->token_id = "";
    player->is_bot = false;
}

static bool keep(zeno_mode_output *output, zeno_mode_message message, const void *bytes)
{
    if (!is_known(output, message.from) || !is_known(output, message.to) || message.size > sizeof message.bytes)
        return false;
    if (output->message_count == output->message_capacity) {
        size_t capacity = 2 * output->message_capacity + 16;
        zeno_mode_message *messages = realloc(output->messages, capacity * sizeof *messages);
        if (!messages)
            return false;
        output->messages = messages;
        output->message_capacity = capacity;
    }
    if (message.size > 0)
        memcpy(message.bytes, bytes, message.size);
    output->messages[output->message_count++] = message;
    return true;
}

static bool send_message(void *context, zeno_player_id to, const void *bytes, size_t size)
{
    return keep(context, (zeno_mode_message){.from = ZENO_NO_PLAYER, .to = to, .size = size}, bytes);
}

static bool say(void *context, zeno_player_id from, zeno_player_id to, const char *text)
{
    return keep(context, (zeno_mode_message){.is_chat = true, .from = from, .to = to, .size = strlen(text)}, text);
}

static bool set_status(void *context, zeno_player_id to, const char *text)
{
    zeno_mode_output *output = context;
    if (!is_known(output, to))
        return false;
    (void)snprintf(to == ZENO_NO_PLAYER ? output->match_status : output->players[to].status, sizeof(zeno_status_text),
                   "%s", text);
    return true;
}

static void log_line(void *context, const char *line)
{
    const zeno_mode_output *output = context;
    if (output->log)
        output->log(line);
}

static void warn(void *context, const char *line)
{
    zeno_error warning;
    zeno_fail(&warning, "warning: %s", line);
    log_line(context, warning.message);
}

zeno_mode_host zeno_mode_output_host(zeno_mode_output *output)
{
    return (zeno_mode_host){.context = output,
                            .describe_player = describe_player,
                            .send = send_message,
                            .log = log_line,
                            .warn = warn,
                            .set_status = set_status,
                            .say = say};
}
