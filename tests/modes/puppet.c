#include "modes/puppet.h"

#include "mode/loader.h"

#include <stdarg.h>
#include <stdio.h>

puppet_notes puppet;

__attribute__((format(printf, 2, 3))) static void hear(const void *state, const char *format, ...)
{
    cr_assert_eq(state, &puppet);
    size_t length = strlen(puppet.heard);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(puppet.heard + length, sizeof puppet.heard - length, format, arguments);
    va_end(arguments);
}

static void *on_create(zeno_game *game)
{
    if (puppet.refuses_maps)
        return game->fail(game, "not %s\n", "here");
    cr_assert_not(game->change_map(game, "too soon"));
    puppet.game = game;
    puppet.states++;
    return &puppet;
}

static void on_destroy(void *state)
{
    hear(state, "destroy; ");
    puppet.states--;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    hear(state, "join %u; ", player);
    game->spawn(game, player, XYZ(10.0 * player, 0, 0), 0);
    if (puppet.on_join != NULL)
        puppet.on_join(game, player);
}

static void on_leave(void *state, zeno_game *game, uint32_t player)
{
    (void)game;
    hear(state, "leave %u, %s; ", player, puppet_view(player).name);
}

static void on_message(void *state, zeno_game *game, uint32_t player, const void *bytes, size_t size)
{
    hear(state, "%u says %.*s; ", player, (int)size, (const char *)bytes);
    puppet.messages++;
    if (puppet.on_message != NULL)
        puppet.on_message(game, player);
}

static bool on_cast(void *state, zeno_game *game, uint32_t player, const char *skill)
{
    (void)game;
    hear(state, "%u casts %s; ", player, skill);
    return !puppet.vetoes;
}

static bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)game;
    hear(state, "hit %u by %d with %s; ", hit->victim, (int)hit->shooter, hit->arrow);
    puppet.hit = *hit;
    return !puppet.vetoes;
}

static void on_fell(void *state, zeno_game *game, uint32_t player)
{
    hear(state, "fell %u; ", player);
    game->teleport(game, player, XYZ(0), XYZ(0));
}

static void on_death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    (void)game;
    hear(state, "death %u by %d; ", player, (int)killer);
}

static void on_round(void *state, zeno_game *game)
{
    (void)game;
    hear(state, "round with score %d; ", puppet_view(0).score);
}

static void on_tick(void *state, zeno_game *game)
{
    (void)state;
    (void)game;
    puppet.ticks++;
}

static void on_map_failed(void *state, zeno_game *game, const char *reason)
{
    (void)game;
    hear(state, "map failed: %s; ", reason);
}

const zeno_mode PUPPET = {
    .version = ZENO_MODE_VERSION,
    .name = "puppet",
    .create = on_create,
    .destroy = on_destroy,
    .join = on_join,
    .leave = on_leave,
    .message = on_message,
    .cast = on_cast,
    .hit = on_hit,
    .fell = on_fell,
    .death = on_death,
    .round = on_round,
    .tick = on_tick,
    .map_failed = on_map_failed,
};

zeno_game *puppet_open(const rig_options *options)
{
    rig_options own = options != NULL ? *options : rig_default_options();
    own.mode = &PUPPET;
    puppet.rig = rig_create(&own);
    return puppet.game;
}

void puppet_close(void)
{
    if (puppet.rig != NULL)
        rig_destroy(puppet.rig);
    puppet.rig = NULL;
}

rig_player *puppet_join(void)
{
    rig_player *player = rig_join(puppet.rig, LINK(.latency_ms = 60));
    rig_run(puppet.rig, 2);
    memset(player->client->statistics.corrections, 0, sizeof player->client->statistics.corrections);
    puppet.heard[0] = '\0';
    return player;
}

static const char *next_identity = "";

static zeno_rejection believe(void *context, const zeno_join_request *applicant, zeno_grant *pass, zeno_error *why)
{
    (void)context;
    (void)why;
    if (!applicant->is_resuming)
        snprintf(pass->identity, sizeof pass->identity, "%s", next_identity);
    return ZENO_REJECTION_NONE;
}

const zeno_authorizer PUPPET_DOORKEEPER = {.inspect = believe};

rig_player *puppet_join_as(const char *identity, bool spectates)
{
    zeno_client_options options = zeno_client_default_options();
    next_identity = identity;
    options.spectate = spectates;
    rig_player *player = rig_connect(puppet.rig, LINK(.latency_ms = 60), &options);
    rig_run(puppet.rig, 2);
    next_identity = "";
    return player;
}

zeno_game_player puppet_view(uint32_t player)
{
    zeno_game_player view;
    cr_assert(puppet.game->get_player(puppet.game, player, &view));
    return view;
}

void puppet_expect(double seconds, const char *heard)
{
    rig_run(puppet.rig, seconds);
    cr_assert_str_eq(puppet.heard, heard);
    puppet.heard[0] = '\0';
}

const char *next_message(const rig_player *player)
{
    static char text[ZENO_CLIENT_MOST_MESSAGE_BYTES + 1];
    zeno_client_message message = {0};
    zeno_client_next_message(player->client, &message);
    memcpy(text, message.bytes, message.size);
    text[message.size] = '\0';
    return text;
}

const zeno_mode *load_mode(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, MODE_FOLDER "/%s.so", name);
    static zeno_mode_library libraries[4];
    static size_t count;
    cr_assert_lt(count, sizeof libraries / sizeof *libraries);
    zeno_mode_library *library = &libraries[count++];
    zeno_error error;
    cr_assert(zeno_mode_library_open(library, path, &error), "%s", error.message);
    return library->mode;
}
