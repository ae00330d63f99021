#include "scenario/playback.h"

#include "rules/kinds.h"

#include <assert.h>

/* Applied at once and not listed, so that a script leaves the whole queue to the tick's hits and deaths. */
static void command(zeno_world *world, zeno_player_id player, zeno_command order)
{
    order.player = player;
    order.source = ZENO_NO_PLAYER;
    bool queued = zeno_world_repeat_commands(world, &order, 1);
    assert(queued && "the reader's ranges are within a command's");
    (void)queued;
}

static void place(zeno_playback *playback, zeno_player_id id)
{
    zeno_world *world = playback->world;
    zeno_player *player = &world->players[id];
    const zeno_scenario_player *start = &playback->file->players[id];
    zeno_position position = start->position;
    if (!player->body.alive)
        command(world, id, (zeno_command){ZENO_COMMAND_RESPAWN, .position = position});
    else if (!start->has_position)
        position = player->body.character.position;
    command(world, id, (zeno_command){ZENO_COMMAND_TELEPORT, .position = position, .vector = start->velocity});
    if (start->has_team)
        command(world, id, (zeno_command){ZENO_COMMAND_SET_TEAM, .number = (int32_t)start->team});
    if (start->has_position || start->has_yaw)
        player->input.yaw_degrees = start->yaw_degrees;
    playback->inputs[id].yaw_degrees = player->input.yaw_degrees;
}

static void join(zeno_playback *playback, zeno_player_id id)
{
    zeno_mode_runner_join(playback->runner, id);
    zeno_world_apply_commands(playback->world);
    zeno_world_clear_events(playback->world);
}

static void take_state(zeno_playback *playback, zeno_player_id id)
{
    if (playback->file->players[id].has_state)
        playback->world->players[id].body = playback->file->players[id].state;
}

void zeno_playback_place_and_join(zeno_playback *playback)
{
    for (zeno_player_id id = 0; id < (zeno_player_id)playback->file->player_count; id++) {
        zeno_world_add_player(playback->world, id);
        place(playback, id);
        join(playback, id);
        take_state(playback, id);
    }
}

static void note_missing_step(const zeno_playback *playback)
{
    const zeno_script *script = playback->file->script;
    bool has_buttons = false;
    for (size_t i = 0; i < script->count; i++)
        has_buttons |= (script->entries[i].buttons | script->entries[i].pressed) != 0;
    if (has_buttons && playback->world->step == NULL && playback->output->log != NULL)
        playback->output->log("note: the script presses buttons, but no step is loaded; give one with --step");
}

void zeno_playback_join_and_place(zeno_playback *playback)
{
    note_missing_step(playback);
    zeno_world *world = playback->world;
    bool all_spawned = true;
    for (zeno_player_id id = 0; id < (zeno_player_id)playback->file->player_count; id++) {
        zeno_world_add_player(world, id);
        join(playback, id);
        all_spawned = all_spawned && world->players[id].body.alive;
    }
    /* Many modes spawn and equip a newcomer from their `tick` hook, and would otherwise undo the placing. */
    if (!all_spawned)
        zeno_mode_runner_after_step(playback->runner);
    for (zeno_player_id id = 0; id < (zeno_player_id)playback->file->player_count; id++) {
        zeno_world_clear_events(world);
        /* Whichever hook spawned them, they start with no spawn protection. */
        zeno_fair_play_leave(zeno_mode_runner_fair_play(playback->runner), id);
        place(playback, id);
        take_state(playback, id);
    }
    zeno_world_clear_events(world);
}

static void run_commands(zeno_world *world, const zeno_script_entry *entry)
{
    if (entry->has_teleport)
        command(world, entry->player, (zeno_command){ZENO_COMMAND_TELEPORT, .position = entry->teleport});
    if (entry->has_knockback)
        command(world, entry->player,
                (zeno_command){ZENO_COMMAND_KNOCK_BACK, .vector = entry->impulse, .amount = entry->knockback_seconds});
    if (entry->has_stun)
        command(world, entry->player, (zeno_command){ZENO_COMMAND_STUN, .amount = entry->stun_seconds});
    if (entry->has_command)
        command(world, entry->player, entry->command);
    if (entry->has_time_scale)
        command(world, ZENO_NO_PLAYER, (zeno_command){ZENO_COMMAND_TIME_SCALE, .number = (int32_t)entry->time_scale});
}

static zeno_shot aim(const zeno_world *world, const zeno_script_entry *entry)
{
    zeno_shot shot = {.kind = (uint8_t)zeno_kind_find(ZENO_ARROW_LIST, &world->rules, entry->arrow),
                      .target = entry->target,
                      .target_player = entry->target_player};
    if (!entry->has_target)
        shot.target = zeno_body_chest(&world->players[shot.target_player].body, &world->rules.movement);
    return shot;
}

static void change_input(const zeno_world *world, const zeno_script_entry *entry, zeno_input *input)
{
    if (entry->has_move) {
        input->move.x = entry->move_x;
        input->move.z = entry->move_z;
    }
    if (entry->has_run)
        input->move.run = entry->run;
    if (entry->has_yaw)
        input->yaw_degrees = entry->yaw_degrees;
    if (entry->has_pitch)
        input->pitch_degrees = entry->pitch_degrees;
    if (entry->has_buttons) {
        input->pressed |= entry->buttons & (uint16_t)~input->buttons;
        input->buttons = entry->buttons;
    }
    if (entry->jump)
        input->move.jump = true;
    if (entry->skill[0] != '\0') {
        input->cast = true;
        input->skill = (uint8_t)zeno_kind_find(ZENO_SKILL_LIST, &world->rules, entry->skill);
    }
    if (entry->arrow[0] != '\0') {
        input->fire = true;
        input->shot = aim(world, entry);
    }
}

/* An exact `pressed` must follow all the tick's rises, and a script's command would drop what the mode has queued. */
static void finish_entry(zeno_playback *playback, const zeno_script_entry *entry)
{
    zeno_input *input = &playback->inputs[entry->player];
    if (entry->has_pressed)
        input->pressed = entry->pressed;
    if (entry->touches) {
        playback->world->touches[entry->player] = *entry->touches;
        input->has_touches = true;
    }
    zeno_game_sender sender = {.id = entry->player, .name = playback->output->players[entry->player].name};
    if (entry->message)
        zeno_mode_runner_receive(playback->runner, &sender, entry->message, entry->message_size);
    if (entry->chat)
        zeno_mode_runner_chat(playback->runner, &sender, entry->chat);
}

void zeno_playback_prepare_tick(zeno_playback *playback)
{
    zeno_world *world = playback->world;
    const zeno_script *script = playback->file->script;
    for (uint32_t id = 0; id < playback->file->player_count; id++) {
        zeno_input *input = &playback->inputs[id];
        if (world->players[id].turn_degrees != 0.0f)
            input->yaw_degrees = remainderf(input->yaw_degrees + world->players[id].turn_degrees, 360.0f);
        input->move.jump = input->fire = input->cast = input->has_touches = false;
        input->pressed = 0;
    }
    size_t first = playback->next_entry;
    while (playback->next_entry < script->count && script->entries[playback->next_entry].tick == world->tick + 1) {
        const zeno_script_entry *entry = &script->entries[playback->next_entry++];
        run_commands(world, entry);
        change_input(world, entry, &playback->inputs[entry->player]);
    }
    for (size_t i = first; i < playback->next_entry; i++)
        finish_entry(playback, &script->entries[i]);
}
