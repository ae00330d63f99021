#include "soak/threshold.h"

#include <assert.h>

enum {
    MOST_CORNERS = 160
};

static const double SKIN = 0.002;
static const double DEGREE = M_PI / 180;

/* The ground before and after is longer than any tick's travel. */
static const double APRON = 30;

/* The side view, as a line that starts on the floor. */
typedef struct outline {
    zeno_random *random;
    double radius, height, step_height, max_slope;
    uint32_t count;
    point corners[MOST_CORNERS];
} outline;

static double between(outline *side, double least, double most)
{
    return zeno_random_between(side->random, least, most);
}

static bool chance(outline *side, double probability)
{
    return zeno_random_chance(side->random, probability);
}

static point end_of(const outline *side)
{
    return side->corners[side->count - 1];
}

static void draw(outline *side, double run, double rise)
{
    assert(side->count < MOST_CORNERS);
    side->corners[side->count] = point_plus(end_of(side), (point){run, rise, 0});
    side->count++;
}

static void draw_square(outline *side, double rise)
{
    draw(side, 0, rise);
}

static void draw_cut_edge(outline *side, double rise, double angle)
{
    double cut = rise * any_size(side->random, 0.02, 0.9);
    draw(side, 0, rise - cut);
    draw(side, cut / tan(angle), cut);
}

static void draw_chamfer(outline *side, double rise)
{
    draw_cut_edge(side, rise, 45 * DEGREE);
}

static void draw_bevel(outline *side, double rise)
{
    draw_cut_edge(side, rise, between(side, 15, 88) * DEGREE);
}

static void draw_rounded(outline *side, double rise)
{
    double radius = rise * any_size(side->random, 0.05, 0.95);
    uint32_t facets = 2 + zeno_random_below(side->random, 7);
    draw(side, 0, rise - radius);
    for (uint32_t i = 0; i < facets; i++) {
        double from = M_PI / 2 * i / facets, to = M_PI / 2 * (i + 1) / facets;
        draw(side, radius * (cos(from) - cos(to)), radius * (sin(to) - sin(from)));
    }
}

/* A capsule whose head is lower than the step would walk in under an overhang, and have no room to rise. */
static double any_overhang(outline *side, double rise)
{
    return side->height - side->radius > rise + 0.01 ? any_size(side->random, 0.005, 0.1) : 0;
}

static void draw_nosing(outline *side, double rise)
{
    double thickness = rise * between(side, 0.1, 0.5);
    draw(side, 0, rise - thickness);
    draw(side, -any_overhang(side, rise), 0);
    (chance(side, 0.5) ? draw_square : draw_rounded)(side, thickness);
}

static void draw_undercut(outline *side, double rise)
{
    draw(side, -any_overhang(side, rise), rise);
}

/* It is cut into strips, as a modelled slope is. */
static void draw_leaning(outline *side, double rise)
{
    double angle = between(side, side->max_slope + 2 * DEGREE, 90 * DEGREE);
    uint32_t strips = 1 + zeno_random_below(side->random, 4);
    for (uint32_t i = 0; i < strips; i++)
        draw(side, rise / strips / tan(angle), rise / strips);
}

static void draw_lips(outline *side, double rise)
{
    uint32_t lips = 2 + zeno_random_below(side->random, 3);
    for (uint32_t i = 0; i < lips; i++) {
        if (i > 0)
            draw(side, any_size(side->random, 0.003, 0.1), 0);
        (chance(side, 0.7) ? draw_square : draw_bevel)(side, rise / lips);
    }
}

static const struct {
    const char *name;
    void (*draw)(outline *side, double rise);
} PROFILES[] = {
    {"square", draw_square}, {"chamfer", draw_chamfer},   {"bevel", draw_bevel},     {"rounded", draw_rounded},
    {"nosing", draw_nosing}, {"undercut", draw_undercut}, {"leaning", draw_leaning}, {"lips", draw_lips},
};

static const char *draw_step(outline *side)
{
    uint32_t profile = zeno_random_below(side->random, sizeof PROFILES / sizeof *PROFILES);
    PROFILES[profile].draw(side, side->step_height * (chance(side, 0.3) ? 1 : between(side, 0.1, 1)));
    return PROFILES[profile].name;
}

/* A walkable face that the round foot touches from the floor is a ramp, so any such face starts higher than that. */
static const char *draw_barrier(outline *side)
{
    double rise = side->step_height + any_size(side->random, 0.003, chance(side, 0.7) ? 0.1 : 3);
    bool leans = chance(side, 0.5);
    if (chance(side, 0.5)) {
        (leans ? draw_leaning : draw_square)(side, rise);
        return leans ? "leaning" : "square";
    }
    (leans ? draw_leaning : draw_square)(side, greater(rise, side->radius * (1 - cos(side->max_slope)) + 0.01));
    return draw_step(side);
}

/* A tread leaves the capsule room to touch it, however far the next step overhangs. */
static void draw_steps(outline *side, threshold *made)
{
    for (uint32_t step = 1; step <= made->step_count; step++) {
        bool is_barrier = step == made->step_count && made->bar == BAR_HEIGHT;
        if (step > 1)
            draw(side, 0.1 + side->radius * (is_barrier ? between(side, 1.1, 3) : any_size(side->random, 0.7, 3)), 0);
        made->top_y = end_of(side).y;
        made->profile = is_barrier ? draw_barrier(side) : draw_step(side);
    }
    if (made->bar != BAR_HEIGHT)
        made->top_y = end_of(side).y;
}

/* The mirror image leads down again, as on the far side of a door sill. */
static void draw_way_down(outline *side)
{
    uint32_t count = side->count;
    draw(side, 0.1 + any_size(side->random, 0.01, 1), 0);
    for (uint32_t i = count - 1; i > 1; i--)
        draw(side, side->corners[i].x - side->corners[i - 1].x, side->corners[i - 1].y - side->corners[i].y);
}

static void extrude(threshold *made, point from, point to)
{
    point half = {0, made->hill * made->half_width, made->half_width};
    builder_add_sheet(&made->level, point_minus(from, half), point_minus(to, from), point_plus(half, half));
}

/* A lintel or a roof that begins at, before or behind the edge of the top, with an upright or an overhanging front. */
static void add_ceiling(outline *side, threshold *made, point edge)
{
    double needed = side->height + 2 * SKIN + 2 * (side->radius + SKIN) * (hypot(1, made->hill) - 1);
    double spare = made->bar == BAR_CEILING ? -any_size(side->random, 0.01, 0.05) : any_size(side->random, 0.002, 0.4);
    double shift = chance(side, 0.3) ? 0 : chance(side, 0.2) ? -APRON : between(side, -3, 3) * side->radius;
    if (made->bar == BAR_CEILING)
        shift = fabs(fmod(shift, 1));
    point front = {edge.x + shift, edge.y + needed + spare, 0};
    point back = {greater(front.x, edge.x) + any_size(side->random, 0.05, 2), front.y, 0};
    extrude(made, point_plus(front, (point){chance(side, 0.7) ? 0 : -any_size(side->random, 0.01, 9), 3, 0}), front);
    extrude(made, front, back);
    made->finish_x = greater(made->finish_x, back.x);
}

/* Upright, or a bank that is too steep to walk on. */
static void add_side_wall(outline *side, threshold *made)
{
    made->side_wall_skew = chance(side, 0.5) ? 0 : between(side, -0.4, 0.4);
    double lean = chance(side, 0.6) ? 0 : 1 / tan(between(side, side->max_slope + 10 * DEGREE, 90 * DEGREE));
    point along = {1, 0, made->side_wall_skew};
    builder_add_sheet(&made->level, point_along((point){0}, along, -APRON), point_along((point){0}, along, 4 * APRON),
                      (point){0, 20, -20 * lean});
}

threshold threshold_generate(level_mesh *storage, const zeno_movement_rules *rules, uint64_t seed)
{
    threshold made = {.level = {.storage = storage, .random = {seed}, .east = {1, 0, 0}}};
    outline side = {.random = &made.level.random,
                    .radius = (double)rules->radius,
                    .height = (double)rules->height,
                    .step_height = (double)rules->step_height,
                    .max_slope = (double)rules->max_slope_degrees * DEGREE,
                    .count = 2,
                    .corners = {{-APRON, 0, 0}}};
    if (chance(&side, 0.3))
        made.level.origin = (point){3500, -3500, 3500};
    if (chance(&side, 0.5))
        made.level.east = point_heading(between(&side, 0, 2 * M_PI));
    made.bar = chance(&side, 0.7) ? BAR_NONE : chance(&side, 0.85) ? BAR_HEIGHT : BAR_CEILING;
    made.step_count = chance(&side, 0.6) ? 1 : 2 + zeno_random_below(side.random, 5);
    made.half_width = any_size(side.random, 40, 300);
    made.has_side_wall = chance(&side, 0.2);
    made.hill = !made.has_side_wall && chance(&side, 0.2) ? between(&side, -0.2, 0.2) : 0;

    draw_steps(&side, &made);
    point edge = end_of(&side);
    if (made.bar == BAR_NONE && made.step_count == 1 && !made.has_side_wall && chance(&side, 0.5))
        draw_way_down(&side);
    made.start_x = -0.11 - side.radius;
    made.finish_x = end_of(&side).x + 0.1 + side.radius;
    draw(&side, APRON, 0);
    for (uint32_t i = 1; i < side.count; i++)
        extrude(&made, side.corners[i - 1], side.corners[i]);
    if (made.bar == BAR_CEILING || chance(&side, 0.4))
        add_ceiling(&side, &made, edge);
    if (made.has_side_wall)
        add_side_wall(&side, &made);
    return made;
}
