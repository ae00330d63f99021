/* A mode that puts entities around the origin, passes chat on, and logs what its players say, press and shoot. */
#include "zeno/mode.h"

#include <stdlib.h>

enum {
    SHOOT = 2
};

typedef struct playground {
    uint32_t heard_actions;
} playground;

static void *create(zeno_game *game)
{
    /* The target lies under the crosshair of somebody who has just spawned, 0.7 m to the right of their chest.
     * Their camera is then inside the green zone. */
    static const zeno_entity entities[] = {
        {.shape = ZENO_SHAPE_SPHERE,
         .extent = {0.5, 0.5, 0.5},
         .position = {0.72, 1.25, -5},
         .color = 0xFFD000,
         .name = "target"},
        {.shape = ZENO_SHAPE_BOX,
         .extent = {2, 1.5, 0.6},
         .position = {-4, 0.75, -6},
         .yaw_degrees = 30,
         .color = 0xFF00FF,
         .label = "Crate %s"},
        {.shape = ZENO_SHAPE_BOX, .extent = {14, 6, 8}, .position = {0, 3, 4.5}, .color = 0x20FF60},
        {.shape = ZENO_SHAPE_SPHERE, .extent = {5, 5, 5}, .position = {8, 1, -12}, .color = 0x4D9BFF, .label = "Hill"},
        {.shape = ZENO_SHAPE_SPHERE,
         .extent = {1, 1, 1},
         .position = {0, 1, -60},
         .color = 0xFF3030,
         .label = "Flag",
         .seen_by_all = true},
    };
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
        zeno_entity entity = entities[i];
        entity.size = sizeof entity;
        entity.carrier = ZENO_NO_CARRIER;
        entity.marker = ZENO_NO_MARKER;
        if (game->add_entity(game, &entity) == ZENO_NO_ENTITY)
            return game->fail(game, "entity %zu was refused", i);
    }
    return calloc(1, sizeof(playground));
}

static void join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){0, 0, 0}, 0);
    game->set_status(game, ZENO_GAME_EVERYBODY, "Red 2 : 1 Blue");
    game->set_status(game, player, "Shoot the yellow ball, 100%s");
}

static void action(void *state, zeno_game *game, const zeno_game_action *raised)
{
    playground *ground = state;
    uint32_t before = ground->heard_actions;
    ground->heard_actions |= 1U << raised->action;
    if (before != 0xFFFF && ground->heard_actions == 0xFFFF)
        game->log(game, "every button was pressed");

    zeno_game_query query = zeno_game_default_query();
    query.targets = ZENO_GAME_ENTITIES;
    query.from = raised->position;
    query.to = (zeno_game_xyz){query.from.x + 6 * raised->direction.x, query.from.y + 6 * raised->direction.y,
                               query.from.z + 6 * raised->direction.z};
    zeno_game_contact contact = {.size = sizeof contact};
    zeno_entity entity = zeno_entity_default();
    if (raised->action == SHOOT && game->sweep(game, &query, &contact) &&
        game->get_entity(game, contact.entity, &entity))
        game->log(game, "shot <%s>", entity.name);
}

static void chat(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    game->log(game, "%s said <%s>", sender->name, text);
    game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
    game->say(game, ZENO_GAME_NOBODY, ZENO_GAME_EVERYBODY, "Heard.");
}

const zeno_mode *zeno_mode_entry(void)
{
    static const zeno_mode mode = {ZENO_MODE_VERSION, "playground", create, free, join, .action = action, .chat = chat};
    return &mode;
}
