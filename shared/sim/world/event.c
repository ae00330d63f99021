#include "sim/world/event.h"

static const char *const EVENT_NAMES[ZENO_EVENT_TYPE_COUNT] = {
    [ZENO_EVENT_JOIN] = "join",
    [ZENO_EVENT_LEAVE] = "leave",
    [ZENO_EVENT_RULES] = "rules",
    [ZENO_EVENT_ARROW_STEERED] = "arrow_steered",
    [ZENO_EVENT_JUMP] = "jump",
    [ZENO_EVENT_LAND] = "land",
    [ZENO_EVENT_KNOCKBACK] = "knockback",
    [ZENO_EVENT_ARROW_FIRED] = "arrow_fired",
    [ZENO_EVENT_ARROW_HIT] = "arrow_hit",
    [ZENO_EVENT_ARROW_EXPIRED] = "arrow_expired",
    [ZENO_EVENT_SHOT_REFUSED] = "shot_refused",
    [ZENO_EVENT_CAST] = "cast",
    [ZENO_EVENT_CAST_REFUSED] = "cast_refused",
    [ZENO_EVENT_TIME_EFFECT_START] = "time_effect_start",
    [ZENO_EVENT_TIME_EFFECT_END] = "time_effect_end",
    [ZENO_EVENT_ACTION] = "action",
    [ZENO_EVENT_FELL] = "fell",
    [ZENO_EVENT_CRUSHED] = "crushed",
    [ZENO_EVENT_DEATH] = "death",
    [ZENO_EVENT_RESPAWN] = "respawn",
    [ZENO_EVENT_NEW_ROUND] = "new_round",
};

static const char *const REFUSAL_NAMES[ZENO_REFUSAL_COUNT] = {
    [ZENO_REFUSAL_NONE] = "none",
    [ZENO_REFUSAL_UNKNOWN_KIND] = "unknown_kind",
    [ZENO_REFUSAL_CANNOT_ACT] = "cannot_act",
    [ZENO_REFUSAL_COOLDOWN] = "cooldown",
    [ZENO_REFUSAL_BAD_TARGET] = "bad_target",
    [ZENO_REFUSAL_NO_ROOM] = "no_room",
    [ZENO_REFUSAL_VETOED] = "vetoed",
};

bool zeno_event_comes_from_world(zeno_event_type type)
{
    return type != ZENO_EVENT_JOIN && type != ZENO_EVENT_LEAVE && type != ZENO_EVENT_RULES &&
           type != ZENO_EVENT_ARROW_STEERED;
}

const char *zeno_event_name(zeno_event_type type)
{
    return (uint32_t)type < ZENO_EVENT_TYPE_COUNT ? EVENT_NAMES[type] : "unknown";
}

const char *zeno_refusal_name(zeno_refusal refusal)
{
    return (uint32_t)refusal < ZENO_REFUSAL_COUNT ? REFUSAL_NAMES[refusal] : "unknown";
}
