/* Capture the flag: teams, spawns, health, rounds, chat and status texts. */
#include "match.h"

#include <stdio.h>
#include <stdlib.h>

static const double HEALTH_SECONDS = 12, BREAK_SECONDS = 6;

static void *on_create(zeno_game *game)
{
    match_state *match = calloc(1, sizeof *match + game->get_info(game).max_players * sizeof(member));
    if (match == NULL)
        return game->fail(game, "out of memory");
    match->teams[RED].name = "red";
    match->teams[BLUE].name = "blue";
    match->captures_to_win = (int)game->config_number(game, "captures_to_win", 3, 1, 100);
    match->round_length = game->duration(game, game->config_number(game, "round_seconds", 300, 1, 36000));
    match->round_end = game->get_info(game).time + match->round_length;
    link_waypoints(&match->waypoints, game);
    if (find_flag(&match->teams[RED], game, "red_flag") && find_flag(&match->teams[BLUE], game, "blue_flag"))
        return match;
    free(match);
    return game->fail(game, "the map needs two flags: entities named red_flag and blue_flag");
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    match_state *match = state;
    uint32_t side = match->teams[RED].size <= match->teams[BLUE].size ? RED : BLUE;
    match->members[player] = (member){.team = side};
    match->teams[side].size++;
    game->set_team(game, player, side);
}

static void on_leave(void *state, zeno_game *game, uint32_t player)
{
    match_state *match = state;
    drop_flag(match, game, player);
    match->teams[match->members[player].team].size--;
    match->members[player].team = NO_TEAM;
}

/* Takes the next spawn point in the team's own half. Vars last through a death, so all but the class are cleared. */
static void spawn(match_state *match, zeno_game *game, uint32_t player)
{
    uint32_t side = match->members[player].team, count = game->get_info(game).spawn_count;
    zeno_game_place place = {.position = match->teams[side].base};
    for (uint32_t tries = 0; tries < count; tries++) {
        game->get_spawn(game, match->next_spawn++ % count, &place);
        if (distance(place.position, match->teams[side].base) <
            distance(place.position, match->teams[enemy_of(side)].base))
            break;
    }
    game->spawn(game, player, place.position, place.yaw_degrees);
    for (uint32_t var = CLASS + 1; var < VAR_COUNT; var++)
        game->set_var(game, player, var, 0);
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    match_state *match = state;
    drop_flag(match, game, player);
    match->members[player].spawn_time =
        game->get_info(game).time + game->duration(game, game->get_rule(game, "rules.match.respawn_delay"));
    if (killer != ZENO_GAME_NOBODY)
        game->add_score(game, killer, 1);
}

/* The second change waits its turn, so the mode needs no timer to bring the pack back. */
static void take_health(zeno_game *game, uint32_t player, zeno_entity pack)
{
    zeno_game_player who;
    game->get_player(game, player, &who);
    if (who.health >= game->get_rule(game, "rules.match.health"))
        return;
    game->heal(game, player, (int32_t)game->get_property_number(game, pack.marker, "heals", 50));
    pack.disabled = true;
    game->change_entity(game, &pack, 0);
    pack.disabled = false;
    game->change_entity(game, &pack, HEALTH_SECONDS);
}

static void on_touch(void *state, zeno_game *game, uint32_t player, uint32_t id, bool is_new)
{
    (void)is_new;
    match_state *match = state;
    zeno_entity entity = zeno_entity_default();
    game->get_entity(game, id, &entity);
    if (entity.kind == HEALTH)
        take_health(game, player, entity);
    else if (entity.kind == FLAG && !match->is_over)
        touch_flag(match, game, player, (uint32_t)entity.fields[0]);
    else if (entity.kind == BASE && !match->is_over)
        touch_base(match, game, player, (uint32_t)entity.fields[0]);
}

static void on_chat(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
}

static void on_round(void *state, zeno_game *game)
{
    match_state *match = state;
    zeno_game_info info = game->get_info(game);
    match->is_over = false;
    match->round_end = info.time + match->round_length;
    for (uint32_t side = RED; side <= BLUE; side++) {
        match->teams[side].captures = 0;
        return_flag(match, game, side);
    }
    for (uint32_t player = 0; player < info.max_players; player++)
        if (match->members[player].team != NO_TEAM)
            spawn(match, game, player);
}

static void run_round(match_state *match, zeno_game *game, int64_t now)
{
    int red = match->teams[RED].captures, blue = match->teams[BLUE].captures;
    if (match->is_over && now >= match->round_end) {
        game->restart_round(game);
    } else if (!match->is_over && (now >= match->round_end || (red > blue ? red : blue) >= match->captures_to_win)) {
        match->is_over = true;
        match->round_end = now + game->duration(game, BREAK_SECONDS);
    }
    char text[ZENO_GAME_MOST_TEXT_BYTES];
    int seconds = (int)((match->round_end - now) / game->duration(game, 1));
    const char *result = red == blue ? "A draw!   " : (red > blue ? "Red wins!   " : "Blue wins!   ");
    snprintf(text, sizeof text, "%sRed %d : %d Blue   %d:%02d", match->is_over ? result : "", red, blue, seconds / 60,
             seconds % 60);
    game->set_status(game, ZENO_GAME_EVERYBODY, text);
}

static void advise(const match_state *match, zeno_game *game, uint32_t player)
{
    uint32_t side = match->members[player].team;
    bool carries = flag_of(match, game, enemy_of(side)).carrier == player;
    const char *advice = !is_home(match, game, side) ? "Get your flag back!"
                         : carries                   ? "Run home!"
                                                     : "Take their flag";
    zeno_game_player_details details = details_of(game, player);
    const struct player_class *class = &CLASSES[details.vars[CLASS]];
    int rounds = class->magazine - details.vars[ROUNDS_SPENT];
    char text[ZENO_GAME_MOST_TEXT_BYTES];
    snprintf(text, sizeof text, "%s, %s team   Ammo %d/%d   %s", class->name, match->teams[side].name,
             rounds > 0 ? rounds : 0, class->magazine, advice);
    game->set_status(game, player, text);
}

static void on_tick(void *state, zeno_game *game)
{
    match_state *match = state;
    zeno_game_info info = game->get_info(game);
    for (uint32_t side = RED; side <= BLUE; side++) {
        if (match->teams[side].return_time != 0 && info.time >= match->teams[side].return_time)
            return_flag(match, game, side);
        uint32_t carrier = flag_of(match, game, side).carrier;
        if (carrier != ZENO_NO_CARRIER)
            game->reveal(game, carrier, ZENO_GAME_EVERYBODY, 0.5); /* or the flag would be hidden with them */
    }
    for (uint32_t player = 0; player < info.max_players; player++) {
        zeno_game_player who;
        if (match->members[player].team == NO_TEAM || !game->get_player(game, player, &who))
            continue;
        if (!who.alive && info.time >= match->members[player].spawn_time)
            spawn(match, game, player);
        if (!who.is_bot)
            advise(match, game, player);
    }
    run_round(match, game, info.time);
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode mode = {
        .version = ZENO_MODE_VERSION,
        .name = "capture_the_flag",
        .create = on_create,
        .destroy = free,
        .join = on_join,
        .leave = on_leave,
        .hit = on_hit,
        .death = on_death,
        .round = on_round,
        .tick = on_tick,
        .action = on_action,
        .touch = on_touch,
        .impact = on_impact,
        .bot = on_bot,
        .chat = on_chat,
        .hits = ZENO_GAME_HITS_ALL,
    };
    return &mode;
}
