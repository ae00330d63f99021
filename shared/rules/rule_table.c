#include "rules/rule_table.h"

#include "rules/kinds.h"
#include "rules/parameters.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])
#define RULE(type, field) offsetof(zeno_rules, field), ZENO_OPTION_##type
#define SKILL(type, field) offsetof(zeno_skill_rules, field), ZENO_OPTION_##type
#define ARROW(type, field) offsetof(zeno_arrow_rules, field), ZENO_OPTION_##type

#define LEAST_ARROW_SPEED 0.1f

static const char *const PLAYER_COLLISIONS[] = {"none", "push"};

/* Each row gives the default, the least and the most. Recordings know a row by its place, so a new one goes last. */
static const zeno_option MOVEMENT_OPTIONS[] = {
    {"speed", RULE(FLOAT, movement.speed), 5, 0, 50, .help = "Walking speed, in m/s"},
    {"run_multiplier", RULE(FLOAT, movement.run_multiplier), 1.5f, 1, 3, .help = "How much faster running is"},
    {"ground_acceleration", RULE(FLOAT, movement.ground_acceleration), 0, 0, 1000,
     .help = "How fast velocity follows input on the ground, in m/s^2; 0 is instant"},
    {"air_acceleration", RULE(FLOAT, movement.air_acceleration), 0, 0, 1000,
     .help = "How fast velocity follows input in the air, in m/s^2; 0 is instant"},
    {"jump_speed", RULE(FLOAT, movement.jump_speed), 4.2f, 0, 50, .help = "Take-off speed, in m/s"},
    {"jump_cooldown", RULE(FLOAT, movement.jump_cooldown_seconds), 0.6f, 0, 2,
     .help = "Seconds from one jump until the next is allowed"},
    {"max_jumps", RULE(WHOLE, movement.max_jumps), 1, 0, 3, .help = "Jumps allowed before landing; 2 is a double jump"},
    {"max_slope", RULE(FLOAT, movement.max_slope_degrees), 50, 1, 75,
     .help = "The slope, in degrees, from which players slide"},
    {"slope_acceleration", RULE(FLOAT, movement.slope_acceleration), 1, 0, 4,
     .help = "How much a slope slows a climb and speeds a descent"},
    {"gravity", RULE(FLOAT, movement.gravity), -9.81f, -100, 0, .help = "Acceleration along Y, in m/s^2"},
    {"radius", RULE(FLOAT, movement.radius), 0.2f, 0.05f, 2, .help = "The capsule's radius, in metres"},
    {"height", RULE(FLOAT, movement.height), 1.8f, 0.1f, 10,
     .help = "The capsule's height, in metres; at least twice the radius"},
    {"step_height", RULE(FLOAT, movement.step_height), 0.3f, 0, 1, .help = "The highest step that needs no jump"},
    {"forward_check_distance", RULE(FLOAT, movement.forward_check_distance), 0.1f, 0.01f, 0.5f,
     .help = "The reach of forward_blocked, in metres"},
    {"ground_check_distance", RULE(FLOAT, movement.ground_check_distance), 2, 0.1f, 10,
     .help = "The reach of ground_distance, in metres"},
    {"ground_threshold", RULE(FLOAT, movement.ground_threshold), 0.01f, 0, 0.1f,
     .help = "The gap, in metres, within which a player is on the ground"},
    {"knockback_friction", RULE(FLOAT, movement.knockback_friction), 8, 0, 100,
     .help = "How fast the ground slows a player who is out of control, in m/s^2"},
    {"player_collision", RULE(CHOICE, movement.player_collision), 0, 0, 1, .choices = PLAYER_COLLISIONS,
     .help = "Whether players pass through each other or are eased apart"},
};

static const zeno_option TIME_OPTIONS[] = {
    {"global_cooldown", RULE(FLOAT, time.global_cooldown_seconds), 8, 0, 3600,
     .help = "Seconds of normal time kept between any two time effects"},
};

static const zeno_option MATCH_OPTIONS[] = {
    {"health", RULE(WHOLE, match.health), 100, 1, 10000, .help = "Health on spawning"},
    {"respawn_delay", RULE(FLOAT, match.respawn_seconds), 3, 0, 600, .help = "Seconds from a death to the respawn"},
    {"kill_credit_time", RULE(FLOAT, match.kill_credit_seconds), 5, 0, 600,
     .help = "Seconds after a hit in which falling or leaving is the attacker's kill"},
    {"max_rewind", RULE(FLOAT, match.max_rewind_seconds), 0.4f, 0, 1,
     .help = "The most lag, in seconds, that a shot is compensated for"},
    {"spawn_protection", RULE(FLOAT, match.spawn_protection_seconds), 0, 0, 600,
     .help = "Seconds after a spawn in which arrows spare a player who has not shot"},
};

/* In these two tables the defaults are those of a kind with a new name. */
static const zeno_option SKILL_OPTIONS[] = {
    {"time_scale", SKILL(FLOAT, time_scale), 0, 0, 1, .help = "The speed of time during the effect"},
    {"duration", SKILL(FLOAT, duration_seconds), 2, 0, 600, .help = "Real seconds that the effect lasts"},
    {"windup", SKILL(FLOAT, windup_seconds), 0.25f, 0, 60, .help = "Real seconds from the cast to the effect"},
    {"cooldown", SKILL(FLOAT, cooldown_seconds), 20, 0, 3600, .help = "Real seconds between a player's casts"},
    {"caster_exempt", SKILL(BOOL, caster_exempt), 0, 0, 1, .help = "Whether the caster keeps normal time"},
    {"radius", SKILL(FLOAT, radius), 0, 0, 500,
     .help = "Metres around the caster that it holds within; 0 is everywhere"},
};

static const zeno_option ARROW_OPTIONS[] = {
    {"flight_time", ARROW(FLOAT, flight_seconds), 3, 0, 60, .help = "Seconds to the target; setting it clears speed"},
    {"speed", ARROW(FLOAT, speed), 0, 0, 10000,
     .help = "Metres of the straight line to the target per second; setting it clears flight_time"},
    {"arc", ARROW(FLOAT, arc), 0.5f, 0, 4, .help = "The control point's height, as a share of the distance"},
    {"homing", ARROW(BOOL, homing), 0, 0, 1, .help = "Whether it follows a player"},
    {"lag_compensated", ARROW(BOOL, lag_compensated), 0, 0, 1,
     .help = "Whether it hits players where the shooter saw them"},
    {"range", ARROW(FLOAT, range), 50, 0.1f, 1000, .help = "The farthest target, in metres"},
    {"radius", ARROW(FLOAT, radius), 0.05f, 0, 2, .help = "The tip's radius, in metres"},
    {"damage", ARROW(WHOLE, damage), 20, 0, 10000, .help = "Health that a hit takes"},
    {"knockback", ARROW(FLOAT, knockback), 6, 0, 1000, .help = "Speed that a hit adds, in m/s"},
    {"stun", ARROW(FLOAT, stun_seconds), 0.3f, 0, 60, .help = "Seconds without control after a hit"},
    {"cooldown", ARROW(FLOAT, cooldown_seconds), 1, 0, 3600, .help = "Seconds between a player's shots"},
    {"passes_teammates", ARROW(BOOL, passes_teammates), 0, 0, 1,
     .help = "Whether it flies through the shooter's teammates"},
};

static const zeno_skill_rules DEFAULT_SKILLS[] = {
    {"freeze", .duration_seconds = 2, .windup_seconds = 0.25f, .cooldown_seconds = 20},
    {"stop", .duration_seconds = 2, .windup_seconds = 0.25f, .cooldown_seconds = 30, .caster_exempt = true},
    {"slow", .time_scale = 0.25f, .duration_seconds = 3, .windup_seconds = 0.25f, .cooldown_seconds = 15},
};

#define EVERY_ARROW .range = 50, .radius = 0.05f, .knockback = 6, .stun_seconds = 0.3f

static const zeno_arrow_rules DEFAULT_ARROWS[] = {
    {"lob", .flight_seconds = 3, .arc = 0.5f, .damage = 40, .cooldown_seconds = 1, EVERY_ARROW},
    {"homing", .flight_seconds = 3, .arc = 0.5f, .damage = 15, .cooldown_seconds = 2, .homing = true, EVERY_ARROW},
    {"direct", .speed = 40, .arc = 0.03f, .damage = 20, .cooldown_seconds = 0.5f, .lag_compensated = true, EVERY_ARROW},
};

const zeno_option_table ZENO_RULE_SECTIONS[ZENO_RULE_SECTION_COUNT] = {
    {"movement", MOVEMENT_OPTIONS, COUNT_OF(MOVEMENT_OPTIONS)},
    {"time", TIME_OPTIONS, COUNT_OF(TIME_OPTIONS)},
    {"match", MATCH_OPTIONS, COUNT_OF(MATCH_OPTIONS)},
};

const zeno_kind_list ZENO_KIND_LISTS[ZENO_KIND_LIST_COUNT] = {
    {.options = {"skills", SKILL_OPTIONS, COUNT_OF(SKILL_OPTIONS)},
     .count_offset = offsetof(zeno_rules, skill_count),
     .list_offset = offsetof(zeno_rules, skills),
     .kind_size = sizeof(zeno_skill_rules),
     .capacity = ZENO_MOST_SKILLS,
     .defaults = DEFAULT_SKILLS,
     .default_count = COUNT_OF(DEFAULT_SKILLS)},
    {.options = {"arrows", ARROW_OPTIONS, COUNT_OF(ARROW_OPTIONS)},
     .count_offset = offsetof(zeno_rules, arrow_kind_count),
     .list_offset = offsetof(zeno_rules, arrows),
     .kind_size = sizeof(zeno_arrow_rules),
     .capacity = ZENO_MOST_ARROW_KINDS,
     .defaults = DEFAULT_ARROWS,
     .default_count = COUNT_OF(DEFAULT_ARROWS)},
};

zeno_rules zeno_rules_default(void)
{
    zeno_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.tick_rate = ZENO_DEFAULT_TICK_RATE;
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        zeno_option_table_reset(&ZENO_RULE_SECTIONS[i], &rules);
    rules.skill_count = COUNT_OF(DEFAULT_SKILLS);
    memcpy(rules.skills, DEFAULT_SKILLS, sizeof DEFAULT_SKILLS);
    rules.arrow_kind_count = COUNT_OF(DEFAULT_ARROWS);
    memcpy(rules.arrows, DEFAULT_ARROWS, sizeof DEFAULT_ARROWS);
    return rules;
}

static bool check_kinds(const zeno_kind_list *list, const zeno_rules *rules, zeno_error *error)
{
    const char *key = list->options.key;
    uint32_t count = zeno_kind_count(list, rules);
    if (count > list->capacity)
        return zeno_fail(error, "rules.%s has %u kinds; the most is %u", key, count, list->capacity);
    for (uint32_t i = 0; i < count; i++) {
        const char *kind = zeno_kind_at(list, rules, i);
        if (!zeno_kind_name_is_valid(kind))
            return zeno_fail(error, "rules.%s has a bad name; a name is " ZENO_KIND_NAME_RULE, key);
        if (zeno_kind_find(list, rules, kind) != (int)i)
            return zeno_fail(error, "rules.%s.%s is there twice", key, kind);
        if (!zeno_option_table_check(&list->options, kind, error))
            return zeno_fail(error, "rules.%s.%s.%s", key, kind, error->message);
    }
    return true;
}

static bool check_flight(const zeno_arrow_rules *arrow, zeno_error *error)
{
    if (arrow->speed == 0.0f && arrow->flight_seconds == 0.0f)
        return zeno_fail(error, "rules.arrows.%s needs a flight_time or a speed above 0", arrow->name);
    if (arrow->speed > 0.0f && arrow->speed < LEAST_ARROW_SPEED)
        return zeno_fail(error, "rules.arrows.%s.speed is %g; it must be at least %g", arrow->name,
                         (double)arrow->speed, (double)LEAST_ARROW_SPEED);
    return true;
}

bool zeno_rules_check(const zeno_rules *rules, zeno_error *error)
{
    if (rules->tick_rate < ZENO_LEAST_TICK_RATE || rules->tick_rate > ZENO_MOST_TICK_RATE)
        return zeno_fail(error, "tick_rate is %u; it must be from %d to %d", rules->tick_rate, ZENO_LEAST_TICK_RATE,
                         ZENO_MOST_TICK_RATE);
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++)
        if (!zeno_option_table_check(&ZENO_RULE_SECTIONS[i], rules, error))
            return zeno_fail(error, "rules.%s.%s", ZENO_RULE_SECTIONS[i].key, error->message);
    if (rules->movement.height < 2.0f * rules->movement.radius)
        return zeno_fail(error, "rules.movement.height is %g; it must be at least twice the radius, which is %g",
                         (double)rules->movement.height, (double)rules->movement.radius);
    for (size_t i = 0; i < ZENO_KIND_LIST_COUNT; i++)
        if (!check_kinds(&ZENO_KIND_LISTS[i], rules, error))
            return false;
    for (uint32_t i = 0; i < rules->arrow_kind_count; i++)
        if (!check_flight(&rules->arrows[i], error))
            return false;
    return zeno_parameters_check(rules, error);
}

static const zeno_option *find_in_sections(const char *key)
{
    for (size_t i = 0; i < ZENO_RULE_SECTION_COUNT; i++) {
        char prefix[32];
        size_t length = (size_t)snprintf(prefix, sizeof prefix, "rules.%s.", ZENO_RULE_SECTIONS[i].key);
        if (strncmp(key, prefix, length) == 0)
            return zeno_option_find(&ZENO_RULE_SECTIONS[i], key + length);
    }
    return NULL;
}

bool zeno_rule_find(const zeno_rules *rules, const char *key, zeno_option *row)
{
    static const char PREFIX[] = "rules." ZENO_PARAMETERS_KEY ".";
    int parameter = strncmp(key, PREFIX, strlen(PREFIX)) == 0 ? zeno_parameter_find(rules, key + strlen(PREFIX)) : -1;
    const zeno_option *fixed = find_in_sections(key);
    if (parameter < 0 && fixed == NULL)
        return false;
    *row = fixed != NULL ? *fixed : zeno_parameter_option(rules, (uint32_t)parameter);
    return true;
}
