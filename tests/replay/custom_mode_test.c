#include "base/random.h"
#include "replay/fixture.h"

TestSuite(custom_mode, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static double whim(void)
{
    static zeno_random random = {11};
    return zeno_random_between(&random, 0, 1);
}

static void *create(zeno_game *game)
{
    static int state;
    game->set_match_field(game, 0, (int32_t)(1000 * whim()));
    return &state;
}

static void spawn(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){10 * whim(), 0, 10 * whim()}, 360 * whim());
    game->set_team(game, player, 1 + player % 2);
    game->set_speed(game, player, 1 + whim());
}

static void leave(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->damage(game, 0, 1000, player);
    game->start_time_effect(game, "slow", player);
}

static bool cast(void *state, zeno_game *game, uint32_t player, const char *skill)
{
    (void)skill;
    game->add_score(game, player, 1);
    return ++*(int *)state % 3 == 0;
}

static bool hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    game->set_field(game, hit->victim, 1, (int32_t)(1000 * whim()));
    return whim() < 0.7;
}

static void death(void *state, zeno_game *game, uint32_t player, uint32_t killer)
{
    spawn(state, game, player);
    game->fire(game, &(zeno_game_shot){.arrow = "homing", .shooter = player, .target_player = killer});
}

static void tick(void *state, zeno_game *game)
{
    (void)state;
    int64_t now = game->get_info(game).tick;
    if (now % 10 == 0)
        game->fire(game,
                   &(zeno_game_shot){
                       .arrow = "lob", .shooter = ZENO_GAME_NOBODY, .from = {0, 9, 0}, .target = {10 * whim(), 0, 5}});
    if (now % 333 == 0)
        game->restart_round(game);
}

Test(custom_mode, its_actions_and_vetoes_come_out_the_same_without_it)
{
    static const zeno_mode mode = {.version = ZENO_MODE_VERSION,
                                   .name = "whims",
                                   .create = create,
                                   .join = spawn,
                                   .leave = leave,
                                   .cast = cast,
                                   .hit = hit,
                                   .death = death,
                                   .tick = tick};
    rig_options options = fixture_with_bots(24);
    options.mode = &mode;
    fixture *set = fixture_start(options);
    fixture_play_eventful_match(set);
    rig_player *caster = rig_join(set->rig, (zeno_link_conditions){0});
    while (zeno_match_count(set->rig->match)->refusals[ZENO_REFUSAL_VETOED] == 0) {
        zeno_client_cast(caster->client, SLOW);
        rig_run(set->rig, 0.2);
    }
    fixture_finish(set);
    cr_expect_gt(set->counters.events[ZENO_EVENT_DEATH], 0);
    fixture_expect_same_match(set);
}
