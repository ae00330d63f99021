#include "sim/angle.h"
#include "sim/world/internal.h"

/* The share of an overlap that each of two players gives way by in a second, were it to stay as deep. */
static const float GIVE_PER_SECOND = 12.0f;

/* A shallower overlap is left alone, so that pushing, and the corrections it causes, come to an end. */
static const float SLACK_METRES = 0.002f;

enum {
    MOST_NEIGHBOURS = 32
};

typedef struct neighbourhood {
    const zeno_world *world;
    zeno_player_id id;
    zeno_capsule_shape capsule;
    zeno_vector overlap; /* summed, pointing away from the neighbours */
} neighbourhood;

/* For two players on the very same spot: opposite ways, and other ways for each pair. */
static zeno_vector way_apart(zeno_player_id id, zeno_player_id other)
{
    const float golden_angle_degrees = 137.5f;
    return zeno_look_direction(golden_angle_degrees * (float)(id + other) + (id < other ? 180.0f : 0.0f), 0.0f);
}

static bool add_overlap(void *context, zeno_player_id other, zeno_position center)
{
    (void)center;
    neighbourhood *crowding = context;
    zeno_capsule_shape own = crowding->capsule;
    zeno_capsule_shape theirs = zeno_world_capsule(crowding->world, other);
    zeno_vector apart = zeno_position_offset(theirs.feet, own.feet);
    float over_them = apart.y + own.radius - (theirs.height - theirs.radius);
    float under_them = theirs.radius - (apart.y + own.height - own.radius);
    apart.y = over_them > 0.0f ? over_them : (under_them > 0.0f ? under_them : 0.0f);
    float depth = own.radius + theirs.radius - zeno_vector_length(apart);
    if (other == crowding->id || depth <= SLACK_METRES)
        return true;

    apart.y = 0.0f;
    float distance = zeno_vector_length(apart);
    zeno_vector away = distance > 1e-6f ? zeno_vector_scale(apart, 1.0f / distance) : way_apart(crowding->id, other);
    crowding->overlap = zeno_vector_add(crowding->overlap, zeno_vector_scale(away, depth));
    return true;
}

/* A capsule is far taller than it is wide, so the grid holds only where it stands on the ground plane. */
static zeno_cube footing_of(const zeno_world *world, zeno_player_id id)
{
    zeno_position feet = world->players[id].body.character.position;
    return (zeno_cube){{feet.x, 0.0, feet.z}, (double)zeno_world_capsule(world, id).radius};
}

static void push_player(zeno_world *world, zeno_player_id id)
{
    const zeno_player *player = &world->players[id];
    neighbourhood crowding = {.world = world, .id = id, .capsule = zeno_world_capsule(world, id)};
    zeno_grid_search(world->internals->grid, footing_of(world, id), MOST_NEIGHBOURS, add_overlap, &crowding);
    float depth = zeno_vector_length(crowding.overlap);
    if (depth <= SLACK_METRES)
        return;

    /* Giving way by over half would overshoot, and a crowd pushes no harder than one player on the same spot. */
    float give = GIVE_PER_SECOND * (float)player->scale / ((float)ZENO_FULL_SPEED * (float)world->rules.tick_rate);
    float diameter = 2.0f * crowding.capsule.radius;
    float share = (give < 0.5f ? give : 0.5f) * (depth > diameter ? diameter / depth : 1.0f);
    zeno_world_queue(world, &(zeno_command){.type = ZENO_COMMAND_PUSH,
                                            .player = id,
                                            .source = ZENO_NO_PLAYER,
                                            .vector = zeno_vector_scale(crowding.overlap, share)});
}

void zeno_world_queue_pushes(zeno_world *world)
{
    float widest = world->rules.movement.radius;
    for (uint32_t index = 0; world->step != NULL && index < world->present_count; index++)
        if (world->players[world->present[index]].body.radius > widest)
            widest = world->players[world->present[index]].body.radius;
    zeno_grid_clear(world->internals->grid, 2.0 * (double)widest);
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        if (world->players[id].body.alive)
            zeno_grid_add(world->internals->grid, id, footing_of(world, id));
    }
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        if (world->players[id].body.alive && world->players[id].scale > 0)
            push_player(world, id);
    }
}
