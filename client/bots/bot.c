#include "bots/bot.h"

enum {
    MOST_CANDIDATES = 256, /* of the players that a predicting bot sees */
    MOST_ROSTER_LOOKUPS = 2048,
    MOST_ABILITIES = 32, /* the bits in a mask */
};

typedef struct target_search {
    zeno_position from;
    float nearest_squared;
    bool found;
    zeno_sighting *nearest;
} target_search;

static zeno_xyz xyz_of(zeno_position position)
{
    return (zeno_xyz){position.x, position.y, position.z};
}

static zeno_sighting sighting_of(const zeno_client_player *player)
{
    return (zeno_sighting){
        .id = player->alive ? (zeno_player_id)player->id : ZENO_NO_PLAYER,
        .position = {player->position.x, player->position.y, player->position.z},
        .velocity = {(float)player->velocity.x, (float)player->velocity.y, (float)player->velocity.z},
    };
}

static void consider(target_search *search, const zeno_sighting *candidate)
{
    zeno_vector offset = zeno_position_offset(search->from, candidate->position);
    float squared = zeno_vector_dot(offset, offset);
    if (candidate->id == ZENO_NO_PLAYER || squared >= search->nearest_squared)
        return;
    search->nearest_squared = squared;
    search->found = true;
    *search->nearest = *candidate;
}

static void search_view(target_search *search, const zeno_client *client)
{
    zeno_client_player others[MOST_CANDIDATES];
    size_t count = zeno_client_get_others(client, others, MOST_CANDIDATES);
    for (size_t i = 0; i < count && i < MOST_CANDIDATES; i++) {
        zeno_sighting candidate = sighting_of(&others[i]);
        consider(search, &candidate);
    }
}

static void search_roster(target_search *search, const zeno_roster *roster, uint32_t own_index)
{
    for (uint32_t step = 1; step < roster->count && step <= MOST_ROSTER_LOOKUPS; step++)
        consider(search, &roster->sightings[(own_index + step) % roster->count]);
}

static bool find_nearby_player(void *context, float within, zeno_sighting *sighting)
{
    const zeno_bot *bot = context;
    target_search search = {
        .from = bot->roster->sightings[bot->index].position,
        .nearest_squared = within * within,
        .nearest = sighting,
    };
    if (bot->predicts)
        search_view(&search, bot->client);
    else
        search_roster(&search, bot->roster, bot->index);
    return search.found;
}

static bool ray_hits_map(void *context, zeno_position from, zeno_vector motion)
{
    const zeno_bot *bot = context;
    return zeno_client_cast_ray(bot->client, xyz_of(from), xyz_of(zeno_position_moved(from, motion)), NULL);
}

static uint32_t ready_mask(const zeno_client *client,
                           bool (*read)(const zeno_client *client, uint32_t index, zeno_client_ability *ability))
{
    uint32_t mask = 0;
    zeno_client_ability ability;
    for (uint32_t index = 0; index < MOST_ABILITIES && read(client, index, &ability); index++)
        mask |= (uint32_t)(ability.seconds_until_ready <= 0.0) << index;
    return mask;
}

static zeno_senses sense(zeno_bot *bot, const zeno_client_self *self)
{
    const zeno_sighting *own = &bot->roster->sightings[bot->index];
    bool fights = bot->brain.behavior == ZENO_BEHAVIOR_BRAWL;
    return (zeno_senses){
        .tick_rate = zeno_client_get_status(bot->client).tick_rate,
        .position = own->position,
        .velocity = own->velocity,
        .grounded = self->player.grounded,
        .can_act = self->player.alive && !self->player.out_of_control && self->time_scale > 0.0,
        .arrows_ready = fights ? ready_mask(bot->client, zeno_client_get_arrow_kind) : 0,
        .skills_ready = fights ? ready_mask(bot->client, zeno_client_get_skill) : 0,
        .context = bot,
        .ray_hits_map = ray_hits_map,
        .find_nearby_player = find_nearby_player,
    };
}

static void act(zeno_client *client, const zeno_input *input)
{
    zeno_client_controls controls = {
        .move_x = input->move.x,
        .move_z = input->move.z,
        .yaw_degrees = input->yaw_degrees,
        .pitch_degrees = input->pitch_degrees,
        .run = input->move.run,
    };
    zeno_client_set_controls(client, &controls);
    zeno_client_set_buttons(client, input->buttons | input->pressed);
    zeno_client_set_buttons(client, input->buttons);
    if (input->move.jump)
        zeno_client_jump(client);
    if (input->fire)
        zeno_client_fire(client, input->shot.kind, xyz_of(input->shot.target), input->shot.target_player);
    if (input->cast)
        zeno_client_cast(client, input->skill);
}

void zeno_bot_play_tick(void *context, zeno_client *client, uint64_t tick)
{
    (void)tick;
    zeno_bot *bot = context;
    for (zeno_client_message unused; zeno_client_next_message(client, &unused);)
        continue; /* They would pile up. */
    zeno_client_self self;
    if (!zeno_client_get_self(client, &self))
        return;
    self.player.position = self.exact_position;
    bot->roster->sightings[bot->index] = sighting_of(&self.player);

    zeno_senses senses = sense(bot, &self);
    zeno_input input = zeno_brain_think(&bot->brain, &senses);
    act(client, &input);
}
