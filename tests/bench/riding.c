#include "bench/riding.h"

#include "movers/scene.h"

#include <stdio.h>

#define MOST_SLIP_METRES 0.02

enum {
    SECONDS = 120,
    LEG_TICKS = 240,
    LEAST_CROSSINGS = 50,
};

typedef struct course {
    const char *name;
    zeno_vec3 way;
    double turn_degrees;
    bool walks;
    bool has_bubble; /* in place of the platform */
} course;

static const course COURSES[] = {
    {"Riding a lift at 3 m/s", .way = {0, 6, 0}},
    {"Riding a ferry at 8 m/s", .way = {0, 0, -16}},
    {"Riding a turntable at 90 degrees a second", .turn_degrees = 180},
    {"Boarding and leaving a ferry", .way = {0, 0, -2}, .walks = true},
    {"Crossing a bubble at half speed", .walks = true, .has_bubble = true},
};

static void walk_to_and_fro(rig_player *player)
{
    zeno_client_self self = rig_self(player);
    float direction = self.tick / LEG_TICKS % 2 == 0 ? 1.0f : -1.0f;
    rig_walk(player, self.exact_position.x * (double)direction < 6.0 ? direction : 0.0f,
             (float)(-0.2 * self.exact_position.z));
}

/* How often the player gets on or off a mover, or into or out of a bubble. */
static int count_crossings(const rig_player *player)
{
    const zeno_player *truth = rig_on_server(player);
    int crossings = 0;
    for (uint32_t tick = 0; tick < SECONDS * player->rig->world->rules.tick_rate; tick++) {
        uint32_t mount = truth->body.character.mount;
        zeno_time_scale scale = truth->scale;
        rig_run_to_tick(player->rig, player->rig->world->tick + 1);
        crossings += truth->body.character.mount != mount || truth->scale != scale;
    }
    return crossings;
}

static bool print_row(const course *row)
{
    rig *match = scene_open();
    uint32_t platform = ZENO_NO_ENTITY;
    if (row->has_bubble) {
        scene_add_bubble((zeno_vec3){0}, 2, 0.5, ZENO_FOR_EVER);
    } else {
        platform = scene_add_platform();
        scene_shuttle(platform, row->way, row->turn_degrees, 2);
    }
    rig_player *player = rig_join(match, LOSSY_LINK);
    rig_player *viewer = rig_join(match, LOSSY_LINK);
    if (row->walks)
        rig_place(player, -6, 0, 0);
    else
        scene_put_on(player, platform, 3);
    rig_run(match, 2);

    uint64_t others = scene_corrections(player);
    uint64_t late = rig_corrections(player, ZENO_CORRECTION_LATE_INPUT);
    player->before_tick = row->walks ? walk_to_and_fro : NULL;
    int crossings = row->walks ? count_crossings(player) : 0;
    double slip = row->walks ? 0.0 : scene_worst_slip(viewer, player, platform, SECONDS);
    others = scene_corrections(player) - others;
    late = rig_corrections(player, ZENO_CORRECTION_LATE_INPUT) - late;
    printf("| %s | %d | %d | %d |", row->name, crossings, (int)late, (int)others);
    printf(row->walks ? " |\n" : " %.1f |\n", 100.0 * slip);
    rig_destroy(match);
    return others == 0 && (row->walks ? crossings >= LEAST_CROSSINGS : slip <= MOST_SLIP_METRES);
}

bool riding_measure(void)
{
    printf("\nMovers and bubbles, for %d s each at 150 ms and 5 %% loss\n\n| Course | Crossings | `late_input` | Other "
           "corrections | Worst error of the rider as another client draws them, cm |\n|---|---|---|---|---|\n",
           SECONDS);
    bool met = true;
    for (size_t i = 0; i < sizeof COURSES / sizeof *COURSES; i++)
        met &= print_row(&COURSES[i]);
    printf("\nTargets (riding, boarding and crossing a bubble cause no correction; riders are drawn within 2 cm): %s\n",
           met ? "met" : "MISSED");
    return met;
}
