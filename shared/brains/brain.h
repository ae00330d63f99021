/* What bots do. A brain turns what its player senses into one input for each tick, the same for a bot inside the
 * server and for one on a connection. The same seed and senses give the same inputs. */
#ifndef ZENO_BRAINS_BRAIN_H
#define ZENO_BRAINS_BRAIN_H

#include "base/random.h"
#include "sim/world/input.h"
#include "zeno/step.h"

typedef enum zeno_behavior {
    ZENO_BEHAVIOR_IDLE,
    ZENO_BEHAVIOR_ROAM,
    ZENO_BEHAVIOR_BRAWL,
} zeno_behavior;

typedef struct zeno_sighting {
    zeno_player_id id;
    zeno_position position;
    zeno_vector velocity;
} zeno_sighting;

typedef struct zeno_senses {
    uint32_t tick_rate;
    const zeno_rules *rules; /* for leading a target; without them every kind is led as the default direct arrow */
    zeno_position position;
    zeno_vector velocity;
    bool grounded;
    bool can_act;          /* alive, in control and not frozen */
    uint32_t arrows_ready; /* a bit for each kind that is off cooldown */
    uint32_t skills_ready; /* a bit for each skill that a cast would be accepted for */

    /* These cost time, so a brain asks only now and then. */
    void *context;
    bool (*ray_hits_map)(void *context, zeno_position from, zeno_vector motion);
    bool (*find_nearby_player)(void *context, float within, zeno_sighting *sighting);
} zeno_senses;

typedef struct zeno_brain {
    zeno_behavior behavior;
    bool has_buttons; /* set it for a game with a step, and a brawler also taps and holds them at random */
    zeno_random random;
    bool started;
    zeno_vector heading; /* zero while every way tried leads off the map */
    bool running;
    float yaw_degrees;
    float turn_degrees_per_second;
    uint8_t next_kind;
    uint16_t held;

    /* Ticks until each is next due. */
    uint32_t until_heading;
    uint32_t until_probe;
    uint32_t until_jump;
    uint32_t until_shot;
    uint32_t until_button[ZENO_STEP_BUTTONS];
} zeno_brain;

zeno_brain zeno_brain_make(zeno_behavior behavior, uint64_t seed);

/* A shot always has both `target` and `target_player`, so it suits any kind. A tap is in `pressed` and not
 * in `buttons`. */
zeno_input zeno_brain_think(zeno_brain *brain, const zeno_senses *senses);

#endif
