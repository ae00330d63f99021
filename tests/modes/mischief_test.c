/* A mode that takes every action leaves no correction unexplained, and is not needed to make its world again. */
#include "modes/puppet.h"

static struct {
    zeno_world *world;
    uint64_t commands[ZENO_COMMAND_TYPE_COUNT];
    uint64_t entity_revision, entity_changes, rides, crushes, slowed_steps;
} twin;

static void begin_twin(void *context, const zeno_world *world, const zeno_map *map)
{
    (void)context;
    zeno_world_destroy(twin.world);
    twin.entity_revision = 0;
    twin.world = zeno_world_create(&(zeno_world_options){map->collision, &world->rules, world->player_capacity,
                                                         world->arrow_capacity, world->tick, NULL, map->parts});
}

static void join_twin(void *context, zeno_player_id id, const char *name)
{
    (void)context;
    (void)name;
    zeno_world_add_player(twin.world, id);
}

static void leave_twin(void *context, zeno_player_id id)
{
    (void)context;
    zeno_world_remove_player(twin.world, id);
}

/* Before the step too, which meets the movers and bubbles that the mode has just changed. */
static void copy_entities(void *context, const zeno_world *world)
{
    (void)context;
    for (uint32_t index = 0; index < world->entities->limit; index++) {
        if (world->entities->slots[index].revision > twin.entity_revision) {
            zeno_entities_put(twin.world->entities, &world->entities->slots[index]);
            twin.entity_changes++;
        }
    }
    twin.entity_revision = world->entities->revision;
}

static void step_twin(void *context, const zeno_world *world, const zeno_input *inputs)
{
    zeno_world_clear_events(twin.world);
    zeno_world_step(twin.world, inputs);
    copy_entities(context, world);
    if (!zeno_world_repeat_commands(twin.world, world->applied, world->applied_count) ||
        zeno_world_hash(twin.world) != zeno_world_hash(world))
        cr_assert_fail("the worlds differ on tick %d", (int)world->tick);
    for (uint32_t i = 0; i < world->applied_count; i++)
        twin.commands[world->applied[i].type]++;
    for (uint32_t i = 0; i < world->present_count; i++) {
        const zeno_player *player = &world->players[world->present[i]];
        twin.rides += player->body.character.mount != ZENO_NO_ENTITY;
        twin.crushes += player->body.character.crusher != ZENO_NO_ENTITY;
        twin.slowed_steps += player->scale < world->scale;
    }
}

static void play(rig_options options, zeno_link_conditions link, uint64_t corrections[ZENO_CORRECTION_CAUSE_COUNT])
{
    options.mode = load_mode("mischief");
    options.observer = (zeno_observer){
        .began = begin_twin, .joined = join_twin, .left = leave_twin, .stepping = copy_entities, .stepped = step_twin};
    options.settings.bots = 2;
    options.settings.rules.movement.player_collision = ZENO_PLAYER_COLLISION_PUSH;
    rig *rig = rig_create(&options);
    for (int i = 0; i < 4; i++)
        rig_give_brain(rig_join(rig, link), ZENO_BEHAVIOR_BRAWL);
    rig_run(rig, 30);
    zeno_client_leave(rig->players[3].client);
    rig_run(rig, 5);
    rig_change_map(rig, rig_floor_with(&(zeno_box){.center = {0, 0.5, 0}, .size = {6, 1, 6}}, 1));
    rig_run(rig, 30);
    for (int i = 0; i < 3; i++) {
        assert_all_explained(&rig->players[i]);
        for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
            corrections[cause] += rig_corrections(&rig->players[i], (zeno_correction_cause)cause);
    }
    cr_assert_gt(zeno_match_count(rig->match)->refusals[ZENO_REFUSAL_VETOED], 0);
    rig_destroy(rig);
}

TestOnBothNetworks(mischief, every_correction_has_a_cause_and_a_twin_world_keeps_up_without_the_mode)
{
    uint64_t corrections[ZENO_CORRECTION_CAUSE_COUNT] = {0};
    for (options.seed = 1; options.seed <= 3; options.seed++) {
        double badness = (double)options.seed - 1;
        play(options, LINK(.latency_ms = 100 * badness, .jitter_ms = 15 * badness, .loss_percent = 4 * badness),
             corrections);
    }
    zeno_world_destroy(twin.world);
    for (zeno_command_type type = 0; type <= ZENO_COMMAND_NEW_ROUND; type++) /* The next two are fair play's. */
        cr_assert(twin.commands[type] > 0 || type == ZENO_COMMAND_TIME_SCALE, "no command of type %d", type);
    cr_assert(twin.commands[ZENO_COMMAND_SET_AUDIENCE] > 0 && twin.entity_changes > 0);
    cr_assert(twin.rides > 0 && twin.crushes > 0 && twin.slowed_steps > 0);
    cr_assert(corrections[ZENO_CORRECTION_KNOCKBACK] > 0 && corrections[ZENO_CORRECTION_RESPAWN] > 0 &&
              corrections[ZENO_CORRECTION_RULES] > 0);
}

static uint64_t hash_of_a_brawl(const zeno_mode *mode)
{
    rig_options options = rig_default_options();
    options.mode = mode;
    options.settings.bots = 16;
    rig *rig = rig_create(&options);
    rig_run(rig, 60);
    cr_assert_gt(server_events(rig, ZENO_EVENT_DEATH), 0);
    uint64_t hash = zeno_world_hash(rig->world);
    rig_destroy(rig);
    return hash;
}

Test(mischief, the_free_for_all_plays_the_same_when_built_as_a_studios_mode)
{
    cr_assert_eq(hash_of_a_brawl(load_mode("free_for_all")), hash_of_a_brawl(zeno_free_for_all()));
}
