#include "mode/game.h"

static const double CELL_METRES = 8.0;

typedef struct neighbour_list {
    zeno_neighbour *found;
    uint32_t count;
    uint32_t capacity;
} neighbour_list;

const zeno_rules *zeno_game_rules(const zeno_game *game)
{
    return &game->world->rules;
}

zeno_tick zeno_game_tick(const zeno_game *game)
{
    return game->world->tick;
}

zeno_game_time zeno_game_now(const zeno_game *game)
{
    return game->world->game_time;
}

uint32_t zeno_game_player_capacity(const zeno_game *game)
{
    return game->world->player_capacity;
}

zeno_player_view zeno_game_player(const zeno_game *game, zeno_player_id player)
{
    const zeno_player *found = zeno_world_player(game->world, player);
    if (!found)
        return (zeno_player_view){0};
    return (zeno_player_view){
        .present = true,
        .alive = found->body.alive,
        .health = found->health,
        .score = found->score,
        .position = found->body.character.position,
        .velocity = found->body.character.velocity,
        .yaw_degrees = found->input.yaw_degrees,
        .pitch_degrees = found->input.pitch_degrees,
        .buttons = found->input.buttons,
    };
}

uint32_t zeno_game_spawn_count(const zeno_game *game)
{
    return game->map->spawn_count;
}

zeno_spawn_point zeno_game_spawn(const zeno_game *game, uint32_t index)
{
    if (index >= game->map->spawn_count)
        return (zeno_spawn_point){0};
    const zeno_spawn *spawn = &game->map->spawns[index];
    return (zeno_spawn_point){zeno_position_moved((zeno_position){0}, spawn->position), spawn->yaw_degrees};
}

static void fill_grid(zeno_game *game)
{
    if (game->grid_is_good)
        return;
    const zeno_world *world = game->world;
    zeno_grid_clear(game->grid, CELL_METRES);
    for (uint32_t index = 0; index < world->present_count; index++) {
        const zeno_body *body = &world->players[world->present[index]].body;
        if (body->alive)
            zeno_grid_add(game->grid, world->present[index], (zeno_cube){body->character.position, 0.0});
    }
    game->grid_is_good = true;
}

static bool list_neighbour(void *context, zeno_player_id id, zeno_position center)
{
    neighbour_list *list = context;
    list->found[list->count++] = (zeno_neighbour){id, center};
    return list->count < list->capacity;
}

uint32_t zeno_game_find_players(zeno_game *game, zeno_position center, double reach, zeno_neighbour *found,
                                uint32_t capacity)
{
    if (capacity == 0)
        return 0;
    fill_grid(game);
    neighbour_list list = {found, 0, capacity};
    zeno_grid_search(game->grid, (zeno_cube){center, reach}, UINT32_MAX, list_neighbour, &list);
    return list.count;
}

bool zeno_game_queue(zeno_game *game, const zeno_command *command)
{
    if (!zeno_world_queue(game->world, command))
        return false;
    if (command->type == ZENO_COMMAND_RESPAWN && !game->world->players[command->player].body.alive) {
        fill_grid(game);
        zeno_grid_add(game->grid, command->player, (zeno_cube){command->position, 0.0});
    }
    return true;
}
