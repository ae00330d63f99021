/* What a client holds while the server's arrow kinds and skills are renumbered under it. */
#include "match/networks.h"

#include "rules/kinds.h"

#include <string.h>

typedef bool ability_getter(const zeno_client *client, uint32_t index, zeno_client_ability *ability);

static double seconds_until_ready(const rig_player *player, ability_getter *get, const char *name)
{
    zeno_client_ability ability;
    for (uint32_t index = 0; get(player->client, index, &ability); index++) {
        if (strcmp(ability.name, name) == 0)
            return ability.seconds_until_ready;
    }
    return 0.0;
}

static const char *kind_name(const rig_player *player, uint32_t index)
{
    zeno_client_ability kind;
    return zeno_client_get_arrow_kind(player->client, index, &kind) ? kind.name : "none";
}

/* The shooter's arrows have flown east if they are direct, and west if they are lobs. */
static void check_kinds(rig *rig)
{
    const rig_player *shooter = &rig->players[0];
    for (const rig_player *player = shooter; player < shooter + 2; player++) {
        zeno_client_arrow arrows[64];
        size_t count = zeno_client_get_arrows(player->client, arrows, 64);
        for (size_t i = 0; i < count && i < 64; i++)
            cr_assert_str_eq(kind_name(player, arrows[i].kind), arrows[i].curve[2].x > 0 ? "direct" : "lob");
        zeno_client_effect effect;
        zeno_client_ability skill;
        cr_assert_eq(zeno_client_get_effects(player->client, &effect, 1), 1);
        cr_assert(zeno_client_get_skill(player->client, effect.skill, &skill) && strcmp(skill.name, "slow") == 0);
    }
    cr_assert_gt(seconds_until_ready(shooter, zeno_client_get_arrow_kind, "direct"), 10);
    cr_assert_eq(seconds_until_ready(shooter, zeno_client_get_arrow_kind, "homing"), 0);
    cr_assert_gt(seconds_until_ready(shooter, zeno_client_get_skill, "slow"), 10);
    cr_assert_eq(seconds_until_ready(shooter, zeno_client_get_skill, "stop"), 0);
}

static void fire_lobs(rig_player *player)
{
    if (strcmp(kind_name(player, LOB), "lob") == 0)
        zeno_client_fire(player->client, LOB, (zeno_xyz){-20, 1, 0}, ZENO_CLIENT_NOBODY);
}

static void change_rules(rig *rig, const zeno_rules *rules)
{
    zeno_error error;
    cr_assert(zeno_match_change_rules(rig->match, rules, &error), "%s", error.message);
    rig_run(rig, 3);
}

Test(kinds, arrows_cooldowns_and_effects_keep_their_kinds_when_others_go_and_come)
{
    rig_options options = rig_default_options();
    zeno_rules *all = &options.settings.rules;
    all->time.global_cooldown_seconds = 0;
    all->arrows[LOB].cooldown_seconds = 0.1f;
    all->arrows[DIRECT].speed = 1;
    all->arrows[DIRECT].cooldown_seconds = 30;
    all->skills[SLOW].duration_seconds = 20;
    all->skills[SLOW].cooldown_seconds = 30;
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 200), 0, 0);
    rig_player *witness = join_at(rig, LINK(.latency_ms = 200), 0, 6);
    zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){20, 1, 0}, ZENO_CLIENT_NOBODY);
    zeno_client_cast(shooter->client, SLOW);
    rig_run(rig, 0.1);
    shooter->before_tick = fire_lobs;
    rig_run(rig, 2);
    cr_assert_gt(zeno_client_get_arrows(witness->client, NULL, 0), 1);

    rig->after_frame = check_kinds;
    zeno_rules fewer = *all;
    zeno_kind_remove(ZENO_ARROW_LIST, &fewer, LOB);
    zeno_kind_remove(ZENO_SKILL_LIST, &fewer, FREEZE);
    change_rules(rig, &fewer);
    for (const rig_player *player = shooter; player <= witness; player++) {
        cr_assert_str_eq(kind_name(player, 1), "direct");
        cr_assert_eq(zeno_client_get_arrows(player->client, NULL, 0), 1);
        cr_assert_eq(player->events[ZENO_CLIENT_EVENT_ARROW_FIRED],
                     player->events[ZENO_CLIENT_EVENT_ARROW_HIT] + player->events[ZENO_CLIENT_EVENT_ARROW_EXPIRED] + 1);
    }
    change_rules(rig, all);
    cr_assert_str_eq(kind_name(shooter, DIRECT), "direct");
    cr_assert_gt(zeno_client_get_arrows(witness->client, NULL, 0), 1);
    assert_all_explained(shooter);
    rig_destroy(rig);
}
