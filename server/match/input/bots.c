/* The bots that live inside the server. They brawl, and read the world directly. */
#include "match/input/inputs.h"

enum {
    PLAYERS_SCANNED = 16
};

typedef struct bot_view {
    const zeno_world *world;
    zeno_random *random;
    zeno_player_id id;
} bot_view;

static bool ray_hits_map(void *context, zeno_position from, zeno_vector motion)
{
    const bot_view *view = context;
    zeno_collision_hit hit;
    return zeno_collision_cast(view->world->move_context.collision, from, motion, 0.0f, &hit);
}

static bool find_nearby_player(void *context, float within, zeno_sighting *sighting)
{
    const bot_view *view = context;
    const zeno_world *world = view->world;
    zeno_position here = world->players[view->id].body.character.position;
    uint32_t first = zeno_random_below(view->random, world->present_count);
    bool found = false;
    for (uint32_t i = 0; i < PLAYERS_SCANNED && i < world->present_count; i++) {
        zeno_player_id id = world->present[(first + i) % world->present_count];
        const zeno_body *body = &world->players[id].body;
        float distance = zeno_vector_length(zeno_position_offset(here, body->character.position));
        if (id != view->id && body->alive && distance < within) {
            *sighting = (zeno_sighting){id, body->character.position, body->character.velocity};
            within = distance;
            found = true;
        }
    }
    return found;
}

zeno_input zeno_server_bot_think(zeno_brain *brain, zeno_random *random, const zeno_world *world, zeno_player_id id)
{
    const zeno_player *player = &world->players[id];
    const zeno_character *character = &player->body.character;
    bot_view view = {world, random, id};
    zeno_senses senses = {
        .tick_rate = world->rules.tick_rate,
        .rules = &world->rules,
        .position = character->position,
        .velocity = character->velocity,
        .grounded = character->grounded,
        .can_act = zeno_body_can_act(&player->body, player->scale),
        .context = &view,
        .ray_hits_map = ray_hits_map,
        .find_nearby_player = find_nearby_player,
    };
    for (uint32_t kind = 0; kind < world->rules.arrow_kind_count && kind < ZENO_MOST_ARROW_KINDS; kind++)
        senses.arrows_ready |= (uint32_t)(player->arrow_cooldowns[kind] <= 0) << kind;
    for (uint32_t skill = 0; skill < world->rules.skill_count && skill < ZENO_MOST_SKILLS; skill++) {
        bool ready = world->tick >= player->skills_ready[skill] && world->tick >= world->timeline.casts_allowed_from;
        senses.skills_ready |= (uint32_t)ready << skill;
    }
    return zeno_brain_think(brain, &senses);
}
