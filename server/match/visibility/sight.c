#include "match/visibility/sight.h"

enum {
    RAY_VISITS = 10 /* what a ray costs */
};

#define RETRY_SECONDS 0.7f
#define SLACK_METRES 1.4f

/* A proof is centred on where a player will be this much later, so that it lasts for up to twice the slack. */
#define LEAD_SECONDS 0.3f
#define MOST_LEAD_METRES (0.8f * SLACK_METRES)

static zeno_extent extent_of(const zeno_world *world, zeno_player_id id, float reach)
{
    const zeno_body *body = &world->players[id].body;
    zeno_capsule_shape capsule = zeno_body_capsule(body, &world->rules.movement);
    zeno_vector middle = zeno_position_offset((zeno_position){0}, capsule.feet);
    middle.y += capsule.height / 2.0f;
    return (zeno_extent){middle, capsule.height / 2.0f, reach};
}

static bool contains(zeno_extent outer, zeno_extent inner)
{
    float growth = zeno_greater(inner.half_height - outer.half_height, 0.0f);
    return zeno_vector_length(zeno_vector_subtract(inner.centre, outer.centre)) + inner.radius + growth < outer.radius;
}

static zeno_extent with_slack(zeno_extent extent, const zeno_player *player)
{
    zeno_vector velocity = player->body.character.velocity;
    zeno_vector lead = {velocity.x * LEAD_SECONDS, 0.0f, velocity.z * LEAD_SECONDS};
    extent.centre = zeno_vector_add(extent.centre, zeno_vector_no_longer_than(lead, MOST_LEAD_METRES));
    extent.radius += SLACK_METRES;
    return extent;
}

/* Quicker than a proof that fails, and it finds a line through an opening that is too narrow for the cells. */
static bool is_in_plain_sight(const zeno_world *world, zeno_player_id viewer, zeno_player_id target)
{
    zeno_position from = zeno_body_chest(&world->players[viewer].body, &world->rules.movement);
    zeno_position to = zeno_body_chest(&world->players[target].body, &world->rules.movement);
    zeno_collision_hit hit;
    return !zeno_collision_cast(world->move_context.collision, from, zeno_position_offset(from, to), 0.0f, &hit);
}

bool zeno_sight_is_blocked(zeno_sight *sight, zeno_occlusion *occlusion, zeno_sight_query *query)
{
    const zeno_world *world = query->world;
    if (world->tick < sight->next_try)
        return false;
    const zeno_player *target = &world->players[query->target];
    float target_radius = zeno_body_capsule(&target->body, &world->rules.movement).radius;
    zeno_extent eye = extent_of(world, query->viewer, query->viewer_reach);
    zeno_extent body = extent_of(world, query->target, query->target_reach + target_radius);
    if (contains(sight->eye, eye) && contains(sight->body, body))
        return true;
    bool has_failed = sight->next_try != 0;
    *sight = (zeno_sight){0};
    if (occlusion->visits >= query->visit_limit)
        return false;

    occlusion->visits += RAY_VISITS;
    if (!is_in_plain_sight(world, query->viewer, query->target)) {
        if (!query->has_eye)
            zeno_occlusion_set_eye(occlusion, eye.centre, with_slack(eye, &world->players[query->viewer]));
        query->has_eye = true;
        zeno_sight proof = {occlusion->around_eye, .body = with_slack(body, target)};
        if (zeno_occlusion_hides(occlusion, body.centre, proof.body, has_failed)) {
            *sight = proof;
            return true;
        }
    }
    /* A proof that had to wait for new cells is tried again at once. */
    if (occlusion->cells.allowance > 0)
        sight->next_try = world->tick + zeno_ticks_of(RETRY_SECONDS, world->rules.tick_rate);
    return false;
}
