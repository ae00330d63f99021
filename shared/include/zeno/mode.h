/* All that a game mode for Zeno is written against.
 *
 * A mode is a zeno_mode: hooks that the server calls. Each hook is given a zeno_game: functions that the mode calls.
 * So a mode links to nothing. Build it as a shared library that defines zeno_mode_entry and run
 * `zeno-server --mode FILE.so`, or link it into a program of your own that calls zeno_server_main.
 *
 * A mode runs on the server alone, on the thread that ticks, and need not be deterministic: its actions are recorded,
 * and it is never run again for a replay. A hook that blocks holds up every player.
 *
 * Metres, seconds and degrees. Y is up and the axes are right-handed. A player's position is the lowest point of
 * their capsule. A yaw of 0 looks along -z, and 90 along -x. */
#ifndef ZENO_MODE_H
#define ZENO_MODE_H

#include "zeno/step.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define ZENO_MODE_PRINTF __attribute__((format(gnu_printf, 2, 3)))
#elif defined(__GNUC__)
#define ZENO_MODE_PRINTF __attribute__((format(printf, 2, 3)))
#else
#define ZENO_MODE_PRINTF
#endif

/* Rises when zeno_game or zeno_mode gains members, which go at the end; nothing else here ever changes. A server runs
 * a mode of its own version or an earlier one, with no rebuild, and refuses a later one. */
#define ZENO_MODE_VERSION 2

#define ZENO_GAME_NOBODY UINT32_MAX
#define ZENO_GAME_EVERYBODY (UINT32_MAX - 1) /* for `send`, `say` and `set_status` */
#define ZENO_GAME_PLAYER_FIELDS 4
#define ZENO_GAME_MATCH_FIELDS 8
#define ZENO_GAME_MOST_MESSAGE_BYTES 256
#define ZENO_GAME_MOST_TEXT_BYTES 200

/* Every text that the server gives is UTF-8 with no control characters, and lasts until the hook returns. */

typedef struct zeno_game_xyz {
    double x, y, z;
} zeno_game_xyz;

typedef struct zeno_game_info {
    int64_t tick; /* real time, which never stops */
    int64_t time; /* game time, which slows and freezes with the world; see `duration` */
    uint32_t tick_rate;
    uint32_t max_players; /* every player's id is below this */
    uint32_t player_count;
    uint32_t map_number; /* how many maps the server played before this one; a reloaded mode counts as one more */
    uint32_t spawn_count;
    uint32_t marker_count;
} zeno_game_info;

typedef struct zeno_game_player {
    const char *name;
    const char *token_id; /* the player id in their connect token, which the server has verified; or empty */
    bool is_bot;          /* one of the server's own */
    bool alive;
    bool grounded;
    uint32_t buttons; /* the four spare bits of their latest input */
    int32_t health;
    int32_t score;
    uint32_t deaths;
    uint32_t team;
    int32_t fields[ZENO_GAME_PLAYER_FIELDS];
    zeno_game_xyz position;
    zeno_game_xyz velocity;
    double yaw_degrees;
    double pitch_degrees;
} zeno_game_player;

/* A spawn point or a marker. */
typedef struct zeno_game_place {
    zeno_game_xyz position;
    double yaw_degrees;
    const char *name; /* empty for a spawn point */
} zeno_game_place;

typedef struct zeno_game_neighbour {
    uint32_t player;
    zeno_game_xyz position;
} zeno_game_neighbour;

typedef struct zeno_game_hit {
    uint32_t victim;
    uint32_t shooter;  /* nobody if they have left, or if the mode fired it from a point */
    const char *arrow; /* its kind, such as "lob" */
    int32_t damage;    /* what the rules give that kind */
    zeno_game_xyz position;
    zeno_game_xyz direction;
} zeno_game_hit;

typedef struct zeno_game_shot {
    const char *arrow;      /* its kind */
    uint32_t shooter;       /* it leaves from their chest, never hits them, and is their kill */
    zeno_game_xyz from;     /* where it leaves from if the shooter is nobody */
    zeno_game_xyz target;   /* pulled in to the kind's range */
    uint32_t target_player; /* instead, for a homing kind */
} zeno_game_shot;

/* From here on, a struct that the mode allocates starts with its size, which the mode sets. */

typedef struct zeno_game_player_details {
    uint32_t size;
    uint32_t held;    /* all 16 buttons */
    uint32_t pressed; /* those that were pressed on this tick */
    double radius, height;
    zeno_game_xyz chest; /* where their arrows and actions start */
    int32_t vars[ZENO_STEP_VARS];
    uint32_t mount;    /* the mover that they stand on, or ZENO_NO_ENTITY. Their velocity is relative to it. */
    double time_scale; /* during the last tick */
    bool is_protected; /* by rules.match.spawn_protection. Arrows spare them; the mode's own weapons should too. */
} zeno_game_player_details;

/* What a query may find, as bits. */
enum {
    ZENO_GAME_MAP = 1,      /* with every mover, whichever teams it is open to */
    ZENO_GAME_PLAYERS = 2,  /* living ones */
    ZENO_GAME_ENTITIES = 4, /* those that can be touched */
};

/* Start from zeno_game_default_query. */
typedef struct zeno_game_query {
    uint32_t size;
    zeno_game_xyz from;
    zeno_game_xyz to; /* for `sweep` */
    double radius;    /* 0 is a ray */
    uint32_t targets;
    uint32_t ignored_player;
    uint32_t ignored_team; /* 0 ignores none */

    /* A player or nobody. The others are tested where that player's client drew them, and at the size that they had
     * then, as far back as rules.match.max_rewind. */
    uint32_t as_seen_by;
} zeno_game_query;

typedef struct zeno_game_contact {
    uint32_t size;
    uint32_t player;        /* or nobody */
    uint32_t entity;        /* or ZENO_NO_ENTITY. With neither, it is the map. */
    zeno_game_xyz position; /* `sweep`: where the sphere's centre stops. `overlap`: the centre of what was found. */
    zeno_game_xyz normal;   /* 1 long, and pointing back at the sphere */
    double distance;        /* from `from`; for `overlap`, to the nearest point of what was found */
} zeno_game_contact;

/* An action that a player's step raised. */
typedef struct zeno_game_action {
    uint32_t player;
    uint32_t action;         /* the number of its bit */
    zeno_game_xyz position;  /* the player's chest */
    zeno_game_xyz direction; /* where they look, 1 long */
} zeno_game_action;

/* An arrow that met the map or a mover. */
typedef struct zeno_game_impact {
    uint32_t shooter;
    const char *arrow;
    zeno_game_xyz position; /* of the arrow's centre, just clear of the map */
    zeno_game_xyz direction;
    uint32_t entity; /* the mover, or ZENO_NO_ENTITY */
} zeno_game_impact;

/* A client, who is a player or a spectator. `send`, `say` and `set_status` take either's id. */
typedef struct zeno_game_sender {
    uint32_t id;
    const char *name;
    bool is_spectator;
} zeno_game_sender;

/* What one of the server's own bots does on a tick. */
typedef struct zeno_game_input {
    zeno_game_xyz move; /* the wished direction, level and at most 1 long */
    double yaw_degrees;
    double pitch_degrees;
    bool run;
    bool jump;
    uint32_t buttons;  /* held; one that was not held on the tick before counts as pressed */
    const char *skill; /* to cast, or NULL */
    const char *arrow; /* to fire, or NULL */
    zeno_game_xyz target;
    uint32_t target_player; /* instead, for a homing kind */
} zeno_game_input;

/* Who is told of a player's field. */
typedef enum zeno_game_audience {
    ZENO_GAME_ALL,
    ZENO_GAME_TEAM, /* the player and their teammates; team 0 is no team */
    ZENO_GAME_SELF,
} zeno_game_audience;

/* Which hits a mode's `hit` hook lets count. */
typedef enum zeno_game_hits {
    ZENO_GAME_HITS_UNDECLARED,
    ZENO_GAME_HITS_ALL,
    ZENO_GAME_HITS_OTHER_TEAMS, /* all but a teammate's; team 0 is no team */
} zeno_game_hits;

static inline zeno_game_query zeno_game_default_query(void)
{
    zeno_game_query query;
    memset(&query, 0, sizeof query);
    query.size = sizeof query;
    query.targets = ZENO_GAME_MAP | ZENO_GAME_PLAYERS;
    query.ignored_player = query.as_seen_by = ZENO_GAME_NOBODY;
    return query;
}

/* Call these as `game->heal(game, player, 10)`, and only from within a hook. */
typedef struct zeno_game zeno_game;
struct zeno_game {
    /* Reading. Each `get_` that returns a truth value gives false, and zeroes the result, if there is no such thing. */

    zeno_game_info (*get_info)(zeno_game *game);
    bool (*get_player)(zeno_game *game, uint32_t id, zeno_game_player *player);
    bool (*get_spawn)(zeno_game *game, uint32_t index, zeno_game_place *spawn);
    bool (*get_marker)(zeno_game *game, uint32_t index, zeno_game_place *marker);

    /* The first marker of that name. */
    bool (*find_marker)(zeno_game *game, const char *name, zeno_game_place *marker);

    /* Lists up to `capacity` of the living players within `radius`, in no order, and returns how many. One whom the
     * mode has just spawned counts as being there already. */
    size_t (*find_players)(zeno_game *game, zeno_game_xyz center, double radius, zeno_game_neighbour *found,
                           size_t capacity);

    /* A setting under rules.movement, .time, .match or .step, such as "rules.match.respawn_delay"; or NaN. */
    double (*get_rule)(zeno_game *game, const char *key);

    /* Seconds as game time, rounded to whole ticks, to add to zeno_game_info's `time`. */
    int64_t (*duration)(zeno_game *game, double seconds);

    /* The mode's own settings, from the JSON file that the server's `mode_config` names. Read them all in `create`.
     * A key such as "teams.0.name" reaches into objects and lists, and gives `fallback` if it is absent. The server
     * refuses to start, naming the line, if a value is of the wrong type, is out of range or was not read. */

    double (*config_number)(zeno_game *game, const char *key, double fallback, double least, double most);
    bool (*config_flag)(zeno_game *game, const char *key, bool fallback);
    const char *(*config_text)(zeno_game *game, const char *key, const char *fallback); /* outlasts the mode */

    /* Acting. An action is queued, and the queue is applied in order between hooks, before the tick ends; so what a
     * hook reads does not yet show what it has just done. An action returns false, and does nothing, if its player is
     * absent, a name is unknown, a number is out of range or not finite, or the tick's queue is full. Those up to
     * `fire` do nothing to a player who is dead by then. `source` is who gets the credit, or nobody. */

    bool (*damage)(zeno_game *game, uint32_t player, int32_t amount, uint32_t source);
    bool (*heal)(zeno_game *game, uint32_t player, int32_t amount); /* up to rules.match.health */
    bool (*kill)(zeno_game *game, uint32_t player, uint32_t source);

    /* The impulse is in metres a second, and `seconds` is how long they are out of control. */
    bool (*knock_back)(zeno_game *game, uint32_t player, zeno_game_xyz impulse, double seconds, uint32_t source);
    bool (*stun)(zeno_game *game, uint32_t player, double seconds);
    bool (*teleport)(zeno_game *game, uint32_t player, zeno_game_xyz position, zeno_game_xyz velocity);

    /* Heeds no cooldown or stun, and starts none. A homing arrow needs another living player within its range. */
    bool (*fire)(zeno_game *game, const zeno_game_shot *shot);

    /* Puts a player, dead or alive, on the map with full health. */
    bool (*spawn)(zeno_game *game, uint32_t player, zeno_game_xyz position, double yaw_degrees);

    /* Starts a skill such as "freeze", after its wind-up, whatever the cooldowns. The caster may be nobody, unless
     * the skill has a radius. */
    bool (*start_time_effect)(zeno_game *game, const char *skill, uint32_t caster);

    /* These last through deaths and rounds. A client reads the teams and the fields of the players in its view. */
    bool (*set_speed)(zeno_game *game, uint32_t player, double factor); /* 0 to 10; 1 at first */
    bool (*set_team)(zeno_game *game, uint32_t player, uint32_t team);  /* 0 to 255; 0 at first */
    bool (*set_field)(zeno_game *game, uint32_t player, uint32_t index, int32_t value);
    bool (*set_match_field)(zeno_game *game, uint32_t index, int32_t value);

    bool (*set_score)(zeno_game *game, uint32_t player, int32_t score);
    bool (*add_score)(zeno_game *game, uint32_t player, int32_t points);
    bool (*clear_arrows)(zeno_game *game);

    /* Clears the arrows and everybody's score and deaths, and then calls the `round` hook. */
    bool (*restart_round)(zeno_game *game);

    /* Asks for another map; "" is the built-in arena, and a relative path starts at the folder of `mode_config`, if
     * there is one. Some time after this tick the mode is created afresh and everybody joins it, or else `map_failed`
     * is called. Returns false in `create`, and while an earlier request is under way. */
    bool (*change_map)(zeno_game *game, const char *path);

    /* Sends at once, reliably and in order, to a player or to everybody, spectators too. Returns false if it is too
     * large, or if somebody could not be sent it: a bot, or a player who is not connected or is far behind. */
    bool (*send)(zeno_game *game, uint32_t player, const void *bytes, size_t size);

    /* Adds a line to the server's log. A flood of them is cut short. */
    ZENO_MODE_PRINTF void (*log)(zeno_game *game, const char *format, ...);

    /* Says why the mode cannot be played, and returns NULL. For `create`: `return game->fail(game, ...)`. */
    ZENO_MODE_PRINTF void *(*fail)(zeno_game *game, const char *format, ...);

    /* Since version 2. */

    bool (*get_details)(zeno_game *game, uint32_t id, zeno_game_player_details *details);

    /* Sets one of the step's numbers. The player's client cannot foresee it, so each change is a correction. */
    bool (*set_var)(zeno_game *game, uint32_t player, uint32_t index, int32_t value);

    /* Clients outside the audience read the field as 0. It starts as ZENO_GAME_ALL. */
    bool (*set_field_audience)(zeno_game *game, uint32_t player, uint32_t index, zeno_game_audience audience);

    /* Moves a sphere from `from` to `to`, and finds what it meets first. `contact` may be NULL. */
    bool (*sweep)(zeno_game *game, const zeno_game_query *query, zeno_game_contact *contact);

    /* Lists up to `capacity` of the players and entities that a sphere at `from` overlaps, nearest first, and returns
     * how many. With ZENO_GAME_MAP among the targets, the map shields what it hides from the centre. Set the size of
     * the first contact. */
    size_t (*overlap)(zeno_game *game, const zeno_game_query *query, zeno_game_contact *contacts, size_t capacity);

    /* A property of a marker as text, or NULL. An entity's are those of its `marker`. The second gives `fallback`
     * unless the property is a number; true is 1 and false is 0. */
    const char *(*get_property)(zeno_game *game, uint32_t marker, const char *key);
    double (*get_property_number)(zeno_game *game, uint32_t marker, const char *key, double fallback);

    /* Entities. Unlike the actions above, these show at once in what the mode reads. */

    bool (*get_entity)(zeno_game *game, uint32_t id, zeno_entity *entity);

    /* The id that follows `after`, or the first for ZENO_NO_ENTITY. Returns ZENO_NO_ENTITY past the last. */
    uint32_t (*next_entity)(zeno_game *game, uint32_t after);

    /* The first entity of that name, or ZENO_NO_ENTITY. */
    uint32_t (*find_entity)(zeno_game *game, const char *name);

    /* Returns the new id, or ZENO_NO_ENTITY if a member is out of range, or there are ZENO_MOST_ENTITIES already or
     * ZENO_MOST_BUBBLES of its kind. */
    uint32_t (*add_entity)(zeno_game *game, const zeno_entity *entity);

    /* Changes the entity that has `entity->id`. With 0 seconds the change holds from the next step. Otherwise it waits
     * that long, in real time, and is sent to clients ahead, so that nobody is corrected. Only one change can wait for
     * an entity: a later one that waits replaces it, and one with 0 seconds leaves it waiting. */
    bool (*change_entity)(zeno_game *game, const zeno_entity *entity, double seconds);
    bool (*remove_entity)(zeno_game *game, uint32_t id);

    /* Sends a solid entity along up to ZENO_MOST_PATH_POINTS, in place of any path that it had. Unless the first point
     * has 0 seconds, it sets out from where it is. It stays at the last point, or with `repeat` starts over. With no
     * points it stops where it is. A mover at rest that first waits for a round trip corrects nobody. */
    bool (*move_entity)(zeno_game *game, uint32_t id, const zeno_path_point *points, size_t count, bool repeat);

    /* Text for clients to show, of up to ZENO_GAME_MOST_TEXT_BYTES. A status stays until it is changed, and reaches
     * those who join later; each client has the one for everybody and one of its own. Setting it again costs nothing.
     */
    bool (*set_status)(zeno_game *game, uint32_t to, const char *text);

    /* A line of chat, to a client or to everybody. `from` is a client's id, or nobody for the game's own voice. */
    bool (*say)(zeno_game *game, uint32_t from, uint32_t to, const char *text);

    /* Keeps `hide_unseen` from hiding a player from another, or from everybody, for up to a day of real time. It
     * replaces the last call with the same `player` and `to`, so 0 seconds ends that one. `view_distance` still holds.
     */
    bool (*reveal)(zeno_game *game, uint32_t player, uint32_t to, double seconds);
};

/* Any hook may be NULL. `state` is what `create` returned. */
typedef struct zeno_mode {
    uint32_t version; /* ZENO_MODE_VERSION */
    const char *name;

    /* Called for each map, with nobody on it, and once before the first to check the config and the map. Two states
     * may exist at once, so keep nothing in globals. NULL refuses the map. */
    void *(*create)(zeno_game *game);
    void (*destroy)(void *state);

    /* A player joins dead, until `spawn`. One who leaves is still present during the call, and their id is then free
     * for somebody else. One who loses the connection and resumes has done neither. */
    void (*join)(void *state, zeno_game *game, uint32_t player);
    void (*leave)(void *state, zeno_game *game, uint32_t player);

    /* What a player's client sent with zeno_client_send_message. Trust none of it. */
    void (*message)(void *state, zeno_game *game, uint32_t player, const void *bytes, size_t size);

    /* Before the step, for a cast that the rules would allow. False refuses it, and starts no cooldown. */
    bool (*cast)(void *state, zeno_game *game, uint32_t player, const char *skill);

    /* Returns whether the hit counts. If so, the arrow's knockback and damage follow. The arrow ends either way. */
    bool (*hit)(void *state, zeno_game *game, const zeno_game_hit *hit);

    /* On each tick that a living player is 20 m below the map. Without this hook, they die. */
    void (*fell)(void *state, zeno_game *game, uint32_t player);

    /* `killer` may be nobody. The player stays dead until `spawn`. */
    void (*death)(void *state, zeno_game *game, uint32_t player, uint32_t killer);

    /* After `restart_round`: the moment to spawn everybody. */
    void (*round)(void *state, zeno_game *game);

    /* Once a tick, frozen or not, after the tick's hits, falls and deaths. */
    void (*tick)(void *state, zeno_game *game);

    /* The map that `change_map` asked for cannot be played, and this one goes on. */
    void (*map_failed)(void *state, zeno_game *game, const char *reason);

    /* Since version 2. */

    /* On the tick on which a player's step raised it. */
    void (*action)(void *state, zeno_game *game, const zeno_game_action *action);

    /* On each tick that a player who is alive and not frozen overlaps an entity. `is_new` holds on the first. */
    void (*touch)(void *state, zeno_game *game, uint32_t player, uint32_t entity, bool is_new);

    void (*impact)(void *state, zeno_game *game, const zeno_game_impact *impact);

    /* Before the step, for a shot that the rules would allow. False refuses it, and starts no cooldown. */
    bool (*shoot)(void *state, zeno_game *game, uint32_t player, const char *arrow);

    /* Before the step, for each of the server's own bots. `input` arrives as the built-in bot would play. */
    void (*bot)(void *state, zeno_game *game, uint32_t player, zeno_game_input *input);

    /* What a client sent with zeno_client_say. Nobody hears it unless the mode passes it on with `say`. */
    void (*chat)(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text);

    /* As `message`, from a spectator. */
    void (*spectator_message)(void *state, zeno_game *game, const zeno_game_sender *sender, const void *bytes,
                              size_t size);

    /* On each tick that a mover has no room for a living player. Without this hook, they die. Until it has left one who
     * lives, it passes through them. */
    void (*crushed)(void *state, zeno_game *game, uint32_t player, uint32_t entity);

    /* Declare this, and a victim's client foresees an arrow's knockback, so that the hit causes no correction. The
     * `hit` hook still decides: where it departs from what is declared, the client is corrected. */
    zeno_game_hits hits;
} zeno_mode;

/* A mode's shared library defines this. */
ZENO_EXPORT const zeno_mode *zeno_mode_entry(void);

/* All of zeno-server, with `linked_mode` as the default in place of the free-for-all. Takes main's arguments and
 * returns its exit code. It is in the library zeno::server. */
ZENO_EXPORT int zeno_server_main(int count, char **arguments, const zeno_mode *linked_mode);

/* The same, with `linked_step` as the default for the setting `step`. Either may be NULL. */
ZENO_EXPORT int zeno_server_main_with_step(int count, char **arguments, const zeno_mode *linked_mode,
                                           const zeno_step *linked_step);

#ifdef __cplusplus
}
#endif

#endif
