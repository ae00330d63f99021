/* Flies a world's arrows through one tick. */
#include "sim/world/arrow_sweep.h"
#include "sim/world/internal.h"

static double reach_of(const zeno_world *world, zeno_player_id id, uint32_t age_ticks)
{
    return 0.5 * (double)zeno_world_capsule(world, id).height + zeno_world_seen_reach(world, id, age_ticks);
}

/* With all the room that each player took up at the ages that arrows in flight are judged at. */
static void fill_grid(zeno_world *world)
{
    uint32_t rewind = 0;
    for (uint32_t index = 0; index < world->flying_count; index++)
        if (world->arrows[world->flying[index]].rewind > rewind)
            rewind = world->arrows[world->flying[index]].rewind;
    uint32_t age_ticks = 1 + (rewind + ZENO_REWIND_STEPS - 1) / ZENO_REWIND_STEPS;

    /* Cells grow with the players' usual pace, so that only the odd fast one is too large for a cell. */
    double total_reach = 1.0;
    uint32_t counted = 1;
    for (uint32_t index = 0; index < world->present_count; index++) {
        if (world->players[world->present[index]].body.alive) {
            total_reach += reach_of(world, world->present[index], age_ticks);
            counted++;
        }
    }
    zeno_grid_clear(world->internals->grid, 2.0 * total_reach / counted + 1.0);

    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        const zeno_body *body = &world->players[id].body;
        if (!body->alive)
            continue;
        zeno_cube cube = {body->character.position, reach_of(world, id, age_ticks)};
        cube.center.y += 0.5 * (double)zeno_world_capsule(world, id).height;
        zeno_grid_add(world->internals->grid, id, cube);
    }
}

void zeno_world_fly_arrows(zeno_world *world)
{
    if (world->flying_count == 0 || world->scale == 0)
        return;
    fill_grid(world);
    zeno_solid_source solids;
    zeno_arrow_scene scene = {
        .rules = &world->rules,
        .collision = world->move_context.collision,
        .solids = zeno_world_solids(world, &solids),
        .bubbles = &world->internals->bubbles,
        .past = zeno_world_past(world),
        .grid = world->internals->grid,
        .players = world->players,
    };
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->flying_count; index++) {
        uint16_t slot = world->flying[index];
        zeno_arrow_end end = zeno_arrow_fly(&world->arrows[slot], &scene);
        if (world->arrows[slot].flying)
            world->flying[kept++] = slot;
        else
            zeno_world_announce_arrow(world, end.hit ? ZENO_EVENT_ARROW_HIT : ZENO_EVENT_ARROW_EXPIRED, end.victim,
                                      slot, end.t)
                ->entity = end.entity;
    }
    world->internals->arrows_ended += world->flying_count - kept;
    world->flying_count = kept;
}
