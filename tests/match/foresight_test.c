#include "match/networks.h"
#include "mode/loader.h"

#define DUEL_LINK LINK(.latency_ms = 150)

typedef struct duel {
    rig *rig;
    rig_player *shooter;
    rig_player *victim;
} duel;

/* The victim stands 30 m east of the shooter. */
static duel start_duel(rig_options options)
{
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, DUEL_LINK, 0, 0);
    return (duel){rig, shooter, join_at(rig, DUEL_LINK, 30, 0)};
}

static void shoot_at(const duel *duel, uint32_t kind, double z)
{
    zeno_position feet = rig_on_server(duel->victim)->body.character.position;
    zeno_client_fire(duel->shooter->client, kind, (zeno_xyz){feet.x, feet.y + 1.2, feet.z + z}, rig_id(duel->victim));
}

static void run_until_foreseen(const duel *duel)
{
    for (int frame = 0; frame < 1000 && duel->victim->events[ZENO_CLIENT_EVENT_KNOCKBACK] == 0; frame++)
        rig_run(duel->rig, 0.005);
    cr_assert_eq(duel->victim->events[ZENO_CLIENT_EVENT_KNOCKBACK], 1);
    cr_assert_eq(server_events(duel->rig, ZENO_EVENT_ARROW_HIT), 0);
}

typedef struct outcome {
    uint64_t knockbacks; /* on the server */
    uint64_t heard;      /* by the victim's game */
    uint64_t foreseen, false_hits, corrections;
} outcome;

static void end_duel(const duel *duel, outcome expected)
{
    rig_run(duel->rig, 6);
    zeno_client_game_corrections counts = {.size = sizeof counts};
    zeno_client_get_game_corrections(duel->victim->client, &counts);
    assert_all_explained(duel->victim);
    cr_expect_eq(server_events(duel->rig, ZENO_EVENT_KNOCKBACK), expected.knockbacks);
    cr_expect_eq(duel->victim->events[ZENO_CLIENT_EVENT_KNOCKBACK], expected.heard);
    cr_expect_eq(counts.foreseen_hits, expected.foreseen);
    cr_expect_eq(counts.false_hits, expected.false_hits);
    cr_expect_eq(rig_corrections(duel->victim, ZENO_CORRECTION_KNOCKBACK), expected.corrections);
    rig_destroy(duel->rig);
}

static const outcome FORESEEN = {.knockbacks = 1, .heard = 1, .foreseen = 1};
static const outcome NOTHING = {0};

Test(foresight, a_hit_by_each_kind_of_arrow_causes_no_correction)
{
    for (uint32_t kind = LOB; kind <= DIRECT; kind++) {
        duel duel = start_duel(rig_default_options());
        shoot_at(&duel, kind, 0);
        run_until_foreseen(&duel);
        rig_run(duel.rig, 1);
        cr_expect_eq(duel.victim->latest[ZENO_CLIENT_EVENT_KNOCKBACK].event.tick,
                     duel.victim->latest[ZENO_CLIENT_EVENT_ARROW_HIT].event.tick);
        cr_expect_eq(duel.victim->latest[ZENO_CLIENT_EVENT_KNOCKBACK].event.other, rig_id(duel.shooter));
        cr_expect_eq(rig_all_corrections(duel.victim), 0);
        end_duel(&duel, FORESEEN);
    }
}

Test(foresight, a_stun_is_foreseen_and_is_no_knockback_event)
{
    rig_options options = rig_default_options();
    options.settings.rules.arrows[DIRECT].knockback = 0.0f;
    duel duel = start_duel(options);
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, (outcome){.foreseen = 1});
}

Test(foresight, a_rewound_arrow_hits_a_walker_where_they_were)
{
    duel duel = start_duel(rig_default_options());
    rig_walk(duel.victim, 0, 1);
    rig_run(duel.rig, 1);
    /* It flies for 0.75 s, and is judged against a victim who is drawn about 0.2 s in the past. */
    zeno_client_player seen;
    cr_assert(rig_sees(duel.shooter, duel.victim, &seen));
    zeno_client_fire(duel.shooter->client, DIRECT, (zeno_xyz){30, 1.2, seen.position.z + 0.78 * seen.velocity.z},
                     rig_id(duel.victim));
    end_duel(&duel, FORESEEN);
}

Test(foresight, a_homing_arrow_is_flown_again_after_a_rollback)
{
    duel duel = start_duel(rig_default_options());
    rig_walk(duel.victim, 0, 1);
    shoot_at(&duel, HOMING, 0);
    run_until_foreseen(&duel);
    zeno_position feet = rig_on_server(duel.victim)->body.character.position;
    rig_place(duel.victim, feet.x, 0, feet.z + 0.2);
    rig_run(duel.rig, 1);
    cr_expect_eq(rig_corrections(duel.victim, ZENO_CORRECTION_RESPAWN), 1);
    end_duel(&duel, FORESEEN);
}

Test(foresight, an_arrow_that_is_learned_of_late_is_applied_before_the_journal_brings_it)
{
    duel duel = start_duel(rig_default_options());
    rig_place(duel.shooter, 24, 0, 0);
    rig_run(duel.rig, 1);
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, (outcome){.knockbacks = 1, .heard = 1, .foreseen = 1, .corrections = 1});
}

Test(foresight, somebody_who_steps_in_the_way_makes_it_false)
{
    rig_options options = rig_default_options();
    options.settings.rules.arrows[DIRECT].lag_compensated = false;
    duel duel = start_duel(options);
    rig_player *shield = join_at(duel.rig, DUEL_LINK, 20, 20);
    shoot_at(&duel, DIRECT, 0);
    run_until_foreseen(&duel);
    rig_place(shield, 28, 0, 0);
    end_duel(&duel, (outcome){.knockbacks = 1, .heard = 1, .foreseen = 1, .false_hits = 1, .corrections = 1});
}

static bool veto(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    (void)game;
    (void)hit;
    return false;
}

Test(foresight, a_veto_makes_it_false)
{
    zeno_mode mode = *zeno_free_for_all();
    mode.hit = veto;
    rig_options options = rig_default_options();
    options.mode = &mode;
    duel duel = start_duel(options);
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, (outcome){.heard = 1, .foreseen = 1, .false_hits = 1, .corrections = 1});
}

static void shoot_between_teams(rig_options options, int32_t victims_team, outcome expected)
{
    duel duel = start_duel(options);
    zeno_command command = {ZENO_COMMAND_SET_TEAM, rig_id(duel.shooter), ZENO_NO_PLAYER, .number = 1};
    zeno_match_command(duel.rig->match, &command);
    command.player = rig_id(duel.victim);
    command.number = victims_team;
    zeno_match_command(duel.rig->match, &command);
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, expected);
}

Test(foresight, a_teammates_arrow_is_foreseen_only_if_it_will_count)
{
    rig_options options = rig_default_options();
    shoot_between_teams(options, 1, FORESEEN);
    options.settings.rules.arrows[DIRECT].passes_teammates = true;
    shoot_between_teams(options, 1, NOTHING);

    zeno_mode mode = *zeno_free_for_all();
    mode.hits = ZENO_GAME_HITS_OTHER_TEAMS;
    options = rig_default_options();
    options.mode = &mode;
    shoot_between_teams(options, 2, FORESEEN);
    mode.hit = veto;
    shoot_between_teams(options, 1, NOTHING);
}

Test(foresight, a_protected_player_foresees_nothing)
{
    rig_options options = rig_default_options();
    options.settings.rules.match.spawn_protection_seconds = 60.0f;
    duel duel = start_duel(options);
    shoot_at(&duel, DIRECT, 0);
    rig_run(duel.rig, 2);
    cr_expect_eq(server_events(duel.rig, ZENO_EVENT_ARROW_HIT), 1);
    end_duel(&duel, NOTHING);
}

/* The effect begins when the arrow is a few metres from the victim, or at the bubble's rim. */
static void shoot_through_skill(uint32_t kind, uint32_t skill, float radius)
{
    rig_options options = rig_default_options();
    options.settings.rules.skills[skill].radius = radius;
    options.settings.rules.skills[skill].windup_seconds = 0.6f;
    options.settings.rules.arrows[HOMING].flight_seconds = 1.0f;
    duel duel = start_duel(options);
    shoot_at(&duel, kind, 0);
    zeno_client_cast(duel.victim->client, skill);
    rig_run(duel.rig, kind == DIRECT ? 0.95 : 1.2);
    cr_expect_eq(server_events(duel.rig, ZENO_EVENT_ARROW_HIT), 0);
    end_duel(&duel, FORESEEN);
}

Test(foresight, a_hit_is_foreseen_across_a_freeze_and_in_slow_time)
{
    for (uint32_t kind = HOMING; kind <= DIRECT; kind++)
        for (uint32_t skill = FREEZE; skill <= SLOW; skill++)
            shoot_through_skill(kind, skill, 0.0f);
}

Test(foresight, a_hit_is_foreseen_in_a_bubble)
{
    for (uint32_t kind = HOMING; kind <= DIRECT; kind++)
        for (uint32_t skill = FREEZE; skill <= SLOW; skill++)
            shoot_through_skill(kind, skill, 5.0f);
}

static void *create_with_ferry(zeno_game *game)
{
    zeno_entity ferry = zeno_entity_default();
    ferry.shape = ZENO_SHAPE_BOX;
    ferry.solid = true;
    ferry.extent = (zeno_vec3){12, 1, 40};
    ferry.position = (zeno_vec3){40, 2, 0};
    zeno_path_point end = {.seconds = 30, .position = {40, 2, 30}, .yaw_degrees = 20};
    cr_assert(game->move_entity(game, game->add_entity(game, &ferry), &end, 1, false));
    return zeno_free_for_all()->create(game);
}

Test(foresight, a_hit_is_foreseen_on_a_mover)
{
    zeno_mode mode = *zeno_free_for_all();
    mode.create = create_with_ferry;
    rig_options options = rig_default_options();
    options.mode = &mode;
    for (uint32_t kind = HOMING; kind <= DIRECT; kind++) {
        duel duel = start_duel(options);
        rig_place(duel.victim, 40, 3, 5);
        rig_run(duel.rig, 2);
        cr_assert_neq(rig_on_server(duel.victim)->body.character.mount, ZENO_NO_ENTITY);
        shoot_at(&duel, kind, 1.1);
        end_duel(&duel, FORESEEN);
    }
}

static void expect_no_threats(rig *rig)
{
    for (size_t i = 0; i < rig->player_count; i++) {
        const zeno_client *client = rig->players[i].client;
        cr_assert_eq(client->snapshots[client->newest].head.threats.count, 0);
    }
}

Test(foresight, a_version_1_mode_sends_no_threats)
{
    zeno_mode mode = *zeno_free_for_all();
    mode.version = 1;
    zeno_mode_library library;
    zeno_error error;
    cr_assert(zeno_mode_library_adopt(&library, &mode, &error));
    rig_options options = rig_default_options();
    options.mode = library.mode;
    duel duel = start_duel(options);
    duel.rig->after_frame = expect_no_threats;
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, (outcome){.knockbacks = 1, .heard = 1, .corrections = 1});
    zeno_mode_library_close(&library);
}

Test(foresight, a_client_that_does_not_predict_is_sent_no_threats)
{
    duel duel = start_duel(rig_default_options());
    zeno_client_options options = zeno_client_default_options();
    options.predict = false;
    duel.victim = rig_connect(duel.rig, DUEL_LINK, &options);
    rig_run(duel.rig, 2);
    rig_place(duel.victim, -30, 0, 0);
    rig_run(duel.rig, 1);
    duel.rig->after_frame = expect_no_threats;
    shoot_at(&duel, DIRECT, 0);
    end_duel(&duel, (outcome){.knockbacks = 1});
}

Test(foresight, an_arrow_that_passes_far_off_is_no_threat)
{
    duel duel = start_duel(rig_default_options());
    duel.rig->after_frame = expect_no_threats;
    shoot_at(&duel, DIRECT, 12);
    rig_run(duel.rig, 1);
    cr_expect_eq(server_events(duel.rig, ZENO_EVENT_ARROW_FIRED), 1);
    end_duel(&duel, NOTHING);
}
