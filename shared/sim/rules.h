/* Every number that the simulation reads. The defaults, ranges and names are in rules/rule_table.c; the simulation
 * trusts that a zeno_rules is within them. Metres, seconds and degrees. */
#ifndef ZENO_SIM_RULES_H
#define ZENO_SIM_RULES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    ZENO_MOST_SKILLS = 8,
    ZENO_MOST_ARROW_KINDS = 8,
    ZENO_MOST_PARAMETERS = 32,
    ZENO_RULE_NAME_CAPACITY = 16, /* with the NUL */
    ZENO_PARAMETER_NAME_CAPACITY = 24,
    ZENO_LEAST_TICK_RATE = 10,
    ZENO_MOST_TICK_RATE = 240,
};

typedef enum zeno_player_collision {
    ZENO_PLAYER_COLLISION_NONE,
    ZENO_PLAYER_COLLISION_PUSH,
} zeno_player_collision;

/* It starts as zeno_step_rules does, so that a step is handed its rules by one copy. */
typedef struct zeno_movement_rules {
    float speed;
    float run_multiplier;
    float ground_acceleration;
    float air_acceleration;
    float jump_speed;
    float jump_cooldown_seconds;
    uint32_t max_jumps;
    float max_slope_degrees;
    float slope_acceleration;
    float gravity;
    float radius;
    float height;
    float step_height;
    float knockback_friction;
    float forward_check_distance;
    float ground_check_distance;
    float ground_threshold;
    uint32_t player_collision; /* a zeno_player_collision */
} zeno_movement_rules;

typedef struct zeno_skill_rules {
    char name[ZENO_RULE_NAME_CAPACITY];
    float time_scale;
    float duration_seconds;
    float windup_seconds;
    float cooldown_seconds;
    bool caster_exempt;
    float radius; /* of its bubble; 0 for an effect that holds everywhere */
} zeno_skill_rules;

typedef struct zeno_arrow_rules {
    char name[ZENO_RULE_NAME_CAPACITY];
    float flight_seconds; /* read when `speed` is 0 */
    float speed;
    float arc;
    float range;
    float radius;
    uint32_t damage;
    float knockback;
    float stun_seconds;
    float cooldown_seconds;
    bool homing;
    bool lag_compensated;
    bool passes_teammates;
} zeno_arrow_rules;

typedef struct zeno_time_rules {
    float global_cooldown_seconds;
} zeno_time_rules;

typedef struct zeno_match_rules {
    uint32_t health;
    float respawn_seconds;
    float kill_credit_seconds; /* how long after a hit falling or leaving is still the attacker's kill */
    float max_rewind_seconds;  /* at most 1 */
    float spawn_protection_seconds;
} zeno_match_rules;

typedef struct zeno_rules {
    uint32_t tick_rate; /* never changes during a match */
    zeno_movement_rules movement;
    zeno_time_rules time;
    zeno_match_rules match;
    uint32_t skill_count;
    zeno_skill_rules skills[ZENO_MOST_SKILLS];
    uint32_t arrow_kind_count;
    zeno_arrow_rules arrows[ZENO_MOST_ARROW_KINDS];
    uint32_t parameter_count; /* of the game's step, in its order */
    float parameters[ZENO_MOST_PARAMETERS];

    /* Neither simulated nor sent: see rules/parameters.h. */
    char parameter_names[ZENO_MOST_PARAMETERS][ZENO_PARAMETER_NAME_CAPACITY];
    const struct zeno_step *step; /* that the parameters are bound to, or NULL */
} zeno_rules;

#endif
