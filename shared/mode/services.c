/* What a mode asks of the server around the world: its config, messages, maps and the log. */
#include "mode/game.h"

#include "base/printf_format.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static double config_number(zeno_game *game, const char *key, double fallback, double least, double most)
{
    zeno_mode_config *config = zeno_runner_of(game)->options.config;
    return config != NULL && key != NULL ? zeno_mode_config_number(config, key, fallback, least, most) : fallback;
}

static bool config_flag(zeno_game *game, const char *key, bool fallback)
{
    zeno_mode_config *config = zeno_runner_of(game)->options.config;
    return config != NULL && key != NULL ? zeno_mode_config_flag(config, key, fallback) : fallback;
}

static const char *config_text(zeno_game *game, const char *key, const char *fallback)
{
    zeno_mode_config *config = zeno_runner_of(game)->options.config;
    return config != NULL && key != NULL ? zeno_mode_config_text(config, key, fallback) : fallback;
}

static bool change_map(zeno_game *game, const char *path)
{
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    return zeno_runner_of(game)->has_started && path != NULL && host->change_map != NULL &&
           host->change_map(host->context, path);
}

/* Nobody becomes an id that no client has. */
static zeno_player_id receiver_of(uint32_t id)
{
    if (id == ZENO_GAME_EVERYBODY)
        return ZENO_NO_PLAYER;
    return id < ZENO_MOST_PLAYER_IDS ? (zeno_player_id)id : ZENO_MOST_PLAYER_IDS;
}

static bool send_message(zeno_game *game, uint32_t player, const void *bytes, size_t size)
{
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    /* A mode that has no way to hear of spectators may try every id, and count on reaching only players. */
    const zeno_mode *mode = zeno_runner_of(game)->options.mode;
    if (mode->spectator_message == NULL && mode->chat == NULL && player != ZENO_GAME_EVERYBODY &&
        zeno_world_player(zeno_world_of(game), receiver_of(player)) == NULL)
        return false;
    return host->send != NULL && (bytes != NULL || size == 0) &&
           host->send(host->context, receiver_of(player), bytes, size);
}

static bool take_text(zeno_game *game, const char *text, char plain[ZENO_GAME_MOST_TEXT_BYTES + 1])
{
    if (text == NULL || strnlen(text, ZENO_GAME_MOST_TEXT_BYTES + 1) > ZENO_GAME_MOST_TEXT_BYTES)
        return zeno_game_refuse(game, "a status or a line of chat is NULL, or longer than %d bytes",
                                ZENO_GAME_MOST_TEXT_BYTES);
    zeno_text_copy_plain(plain, ZENO_GAME_MOST_TEXT_BYTES + 1, text);
    return true;
}

static bool set_status(zeno_game *game, uint32_t to, const char *text)
{
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    char plain[ZENO_GAME_MOST_TEXT_BYTES + 1];
    return take_text(game, text, plain) && host->set_status != NULL &&
           host->set_status(host->context, receiver_of(to), plain);
}

static bool say(zeno_game *game, uint32_t from, uint32_t to, const char *text)
{
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    char plain[ZENO_GAME_MOST_TEXT_BYTES + 1];
    return take_text(game, text, plain) && host->say != NULL &&
           host->say(host->context, zeno_player_id_of(from), receiver_of(to), plain);
}

static bool reveal(zeno_game *game, uint32_t player, uint32_t to, double seconds)
{
    const double day = 86400.0;
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    const zeno_world *world = zeno_world_of(game);
    if (!(seconds >= 0.0 && seconds <= day))
        return zeno_game_refuse(game, "reveal: the seconds must be from 0 to 86400");
    if (zeno_world_player(world, zeno_player_id_of(player)) == NULL ||
        (to != ZENO_GAME_EVERYBODY && zeno_world_player(world, zeno_player_id_of(to)) == NULL))
        return false;
    if (host->reveal != NULL)
        host->reveal(host->context, zeno_player_id_of(player), receiver_of(to),
                     world->tick + (zeno_tick)ceil(seconds * world->rules.tick_rate));
    return true;
}

ZENO_PRINTF(2, 0) static void format_plainly(zeno_error *line, const char *format, va_list arguments)
{
    char raw[sizeof line->message] = "";
    if (format != NULL)
        (void)vsnprintf(raw, sizeof raw, format, arguments);
    zeno_text_copy_plain(line->message, sizeof line->message, raw);
}

ZENO_PRINTF(2, 3) static void log_line(zeno_game *game, const char *format, ...)
{
    const zeno_mode_host *host = &zeno_runner_of(game)->options.host;
    zeno_error line;
    va_list arguments;
    va_start(arguments, format);
    format_plainly(&line, format, arguments);
    va_end(arguments);
    if (host->log != NULL)
        host->log(host->context, line.message);
}

ZENO_PRINTF(2, 3) static void *fail(zeno_game *game, const char *format, ...)
{
    zeno_mode_runner *runner = zeno_runner_of(game);
    va_list arguments;
    va_start(arguments, format);
    format_plainly(&runner->failure, format, arguments);
    va_end(arguments);
    return NULL;
}

void zeno_game_offer_services(zeno_game *game)
{
    game->config_number = config_number;
    game->config_flag = config_flag;
    game->config_text = config_text;
    game->change_map = change_map;
    game->send = send_message;
    game->set_status = set_status;
    game->say = say;
    game->reveal = reveal;
    game->log = log_line;
    game->fail = fail;
}
