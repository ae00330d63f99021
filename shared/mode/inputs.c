/* What a mode has to say about a tick's inputs: it plays the server's bots, and may veto shots and casts. */
#include "mode/game.h"

#include "rules/kinds.h"

static bool is_sound(const zeno_game_input *input)
{
    return fabs(input->move.x) + fabs(input->move.z) + fabs(input->yaw_degrees) + fabs(input->pitch_degrees) +
               fabs(input->target.x) + fabs(input->target.y) + fabs(input->target.z) <=
           ZENO_MOST_COORDINATE;
}

static bool take_kind(zeno_game *game, const zeno_kind_list *list, const char *name, uint8_t *kind)
{
    if (name == NULL)
        return false;
    int index = zeno_kind_find(list, &zeno_world_of(game)->rules, name);
    *kind = (uint8_t)(index >= 0 ? index : 0);
    return index >= 0 || zeno_game_refuse(game, "bot: the input names an arrow or a skill that the rules lack");
}

static void play_bot(zeno_mode_runner *runner, zeno_player_id id, zeno_input *input)
{
    zeno_game *game = &runner->game;
    const zeno_world *world = runner->options.world;
    zeno_game_input wish = {
        .move = {(double)input->move.x, 0.0, (double)input->move.z},
        .yaw_degrees = (double)input->yaw_degrees,
        .pitch_degrees = (double)input->pitch_degrees,
        .run = input->move.run,
        .jump = input->move.jump,
        .skill = input->cast ? world->rules.skills[input->skill].name : NULL,
        .arrow = input->fire ? world->rules.arrows[input->shot.kind].name : NULL,
        .target = zeno_game_xyz_of_position(input->shot.target),
        .target_player = zeno_game_id_of(input->shot.target_player),
    };
    runner->options.mode->bot(runner->state, game, id, &wish);
    if (!is_sound(&wish)) {
        zeno_game_refuse(game, "bot: a number of the input is out of range, so the bot stands still");
        wish = (zeno_game_input){0};
    }
    zeno_vector move = zeno_vector_no_longer_than((zeno_vector){(float)wish.move.x, 0.0f, (float)wish.move.z}, 1.0f);
    *input = (zeno_input){
        .move = {.x = move.x, .z = move.z, .run = wish.run, .jump = wish.jump},
        .yaw_degrees = (float)(wish.yaw_degrees - 360.0 * floor(wish.yaw_degrees / 360.0)),
        .pitch_degrees = (float)fmin(fmax(wish.pitch_degrees, -90.0), 90.0),
        .buttons = (uint16_t)wish.buttons,
        .pressed = (uint16_t)(wish.buttons & ~(uint32_t)world->players[id].input.buttons),
        .shot = {.target = zeno_position_of_game_xyz(wish.target),
                 .target_player = zeno_player_id_of(wish.target_player)},
    };
    input->fire = take_kind(game, ZENO_ARROW_LIST, wish.arrow, &input->shot.kind);
    input->cast = take_kind(game, ZENO_SKILL_LIST, wish.skill, &input->skill);
}

void zeno_mode_runner_before_step(zeno_mode_runner *runner, zeno_input *inputs)
{
    const zeno_mode *mode = runner->options.mode;
    const zeno_world *world = runner->options.world;
    if (mode->bot == NULL && mode->cast == NULL && mode->shoot == NULL)
        return;
    for (uint32_t index = 0; index < world->present_count; index++) {
        zeno_player_id id = world->present[index];
        zeno_input *input = &inputs[id];
        if (mode->bot != NULL && id < runner->options.bot_count)
            play_bot(runner, id, input);
        input->cast_vetoed = mode->cast != NULL && input->cast && zeno_world_may_cast(world, id, input->skill) &&
                             !mode->cast(runner->state, &runner->game, id, world->rules.skills[input->skill].name);
        input->shot.vetoed = mode->shoot != NULL && input->fire && zeno_world_may_shoot(world, id, &input->shot) &&
                             !mode->shoot(runner->state, &runner->game, id, world->rules.arrows[input->shot.kind].name);
    }
}
