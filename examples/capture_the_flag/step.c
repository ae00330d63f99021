/* All that must answer a button at once: classes, crouching, the dash, jump pads and the gun's trigger. The server and
 * the player's client both run this, so none of it waits for the network or causes a correction. */
#include "game.h"

#include <zeno/step.h>

enum parameter {
    DASH_SPEED,
    DASH_SECONDS,
    DASH_COOLDOWN,
    CROUCH_SPEED,
    RELOAD_SECONDS,
    FLIGHT_CONTROL,
};

static int32_t microseconds(float seconds)
{
    return (int32_t)(seconds * 1e6f);
}

/* Returns whether the timer has run out. */
static bool count_down(zeno_step_player *player, enum var timer)
{
    player->vars[timer] = player->vars[timer] > player->elapsed ? player->vars[timer] - player->elapsed : 0;
    return player->vars[timer] == 0;
}

static const struct player_class *take_class(zeno_step_player *player)
{
    if (player->pressed & CHANGE_CLASS)
        player->vars[CLASS] = player->vars[CLASS] == HEAVY ? SCOUT : HEAVY;
    const struct player_class *class = &CLASSES[player->vars[CLASS] == HEAVY];
    player->rules.speed *= class->speed;
    player->rules.radius *= class->radius;
    player->rules.height *= class->height;
    return class;
}

/* Zeno lets a capsule grow only where it fits, so a player stays low, and slow, until they are out of a crawl-way. */
static void crouch(zeno_step_player *player)
{
    float low = player->rules.height * 0.55f;
    if (player->held & CROUCH)
        player->rules.height = low;
    if ((player->held & CROUCH) || player->height <= low)
        player->rules.speed *= player->parameters[CROUCH_SPEED];
}

static void ride_pads(zeno_step_player *player)
{
    if (player->grounded)
        player->vars[FLYING] = false;
    for (size_t i = 0; i < player->touching_count; i++) {
        if (player->touching[i].kind != JUMP_PAD || player->vars[FLYING])
            continue;
        player->launch = player->touching[i].vector;
        player->vars[FLYING] = true;
        player->vars[DASH_LEFT] = 0;
        player->actions |= 1U << LAUNCHED;
    }
    if (player->vars[FLYING])
        player->rules.speed *= player->parameters[FLIGHT_CONTROL];
}

/* A dash goes the way that the player moves, or else the way that they look. */
static void dash(zeno_step_player *player)
{
    count_down(player, DASH_LEFT);
    if (count_down(player, DASH_WAIT) && (player->pressed & DASH) && player->in_control) {
        bool is_moving = player->move.x != 0 || player->move.z != 0;
        double yaw = is_moving ? player->atan2(-player->move.x, -player->move.z) : player->yaw_degrees;
        player->vars[DASH_YAW] = (int32_t)(yaw * 1000);
        player->vars[DASH_LEFT] = microseconds(player->parameters[DASH_SECONDS]);
        player->vars[DASH_WAIT] = microseconds(player->parameters[DASH_COOLDOWN]);
        player->actions |= 1U << DASHED;
    }
    if (player->vars[DASH_LEFT] == 0)
        return;
    player->move = player->direction(player->vars[DASH_YAW] / 1000.0, 0);
    player->run = false;
    player->rules.speed = player->parameters[DASH_SPEED];
    player->rules.ground_acceleration = player->rules.air_acceleration = 0;
}

/* The step only says that a shot went off. The mode decides what it hit. */
static void work_gun(zeno_step_player *player, const struct player_class *class)
{
    if (!count_down(player, GUN_WAIT))
        return;
    if (player->vars[ROUNDS_SPENT] >= class->magazine)
        player->vars[ROUNDS_SPENT] = 0;
    if (!((player->held | player->pressed) & FIRE))
        return;
    bool is_empty = ++player->vars[ROUNDS_SPENT] == class->magazine;
    player->vars[GUN_WAIT] = microseconds(is_empty ? player->parameters[RELOAD_SECONDS] : class->shot_seconds);
    player->actions |= 1U << SHOT;
}

static void step(zeno_step_player *player)
{
    const struct player_class *class = take_class(player);
    crouch(player);
    ride_pads(player);
    dash(player);
    work_gun(player, class);
}

const zeno_step *zeno_step_entry(void)
{
    static const zeno_step entry = {
        .version = ZENO_STEP_VERSION,
        .name = "capture_the_flag",
        .source_hash = ZENO_STEP_SOURCE_HASH,
        .step = step,
        .parameters = {[DASH_SPEED] = {"dash_speed", 22, 0, 50},
                       [DASH_SECONDS] = {"dash_seconds", 0.2f, 0, 2},
                       [DASH_COOLDOWN] = {"dash_cooldown", 1.5f, 0, 60},
                       [CROUCH_SPEED] = {"crouch_speed", 0.55f, 0, 1},
                       [RELOAD_SECONDS] = {"reload_seconds", 1.4f, 0, 60},
                       [FLIGHT_CONTROL] = {"flight_control", 0.2f, 0, 1}},
        .shown_vars = 1U << CLASS,
        .var_names = {"class", "rounds_spent", "gun_wait", "dash_wait", "dash_left", "dash_yaw", "flying"},
        .button_names = {"dash", "crouch", "fire", "class"},
        .action_names = {"dash", "shot", "launch"},
    };
    return &entry;
}
