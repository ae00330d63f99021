#include "viewer/ui/action_flashes.h"

#define FLASH_SECONDS 0.22
#define STREAK_METRES 8.0f

void zeno_action_flashes_add(const zeno_ui *ui, zeno_action_flashes *flashes, const zeno_game_event *action)
{
    flashes->items[flashes->added++ % ZENO_CLIENT_MOST_EVENTS] = (zeno_timed_game_event){*action, ui->event_seconds};
}

/* `age` runs from 0 to 1. Word of an action comes before the interpolated player does, so the flash goes with them. */
static void draw_flash(zeno_ui *ui, const zeno_game_event *action, float age)
{
    const zeno_scene *scene = &ui->scene;
    zeno_layer *layer = &ui->draw_list.world;
    const zeno_client_player *player = zeno_scene_find(scene, action->player);
    if (player == NULL)
        return;
    vec3s chest = zeno_scene_chest(scene, player);
    vec3s look = zeno_point_of(action->direction);
    float radius = zeno_scene_capsule(scene, player).radius;
    float reach = STREAK_METRES * zeno_scene_clear_share(scene, chest, zeno_along(chest, look, STREAK_METRES));
    vec3s end = zeno_along(chest, look, reach);
    vec3s start = zeno_along(chest, look, fminf(radius + 0.25f, reach));

    /* From the player's own eyes the streak would be seen end on, so there it starts from their right hand. */
    if (zeno_camera_is_inside(&ui->camera, player->id)) {
        start = zeno_along(start, zeno_right_of(ui->camera.yaw_degrees), 0.2f);
        radius = 0.04f;
    }
    float glare = 1.0f - age * age;
    zeno_color color = zeno_color_faded(zeno_player_color(player->id, player->team), glare);
    zeno_color core = zeno_color_faded(ZENO_WHITE, glare);
    const vec3s streak[] = {end, glms_vec3_lerp(start, end, 0.6f), glms_vec3_lerp(start, end, 0.5f * age)};
    zeno_draw_ribbon(layer, streak, SDL_arraysize(streak), 9.0f, color, 0.7f);
    zeno_draw_ribbon(layer, streak, SDL_arraysize(streak), 3.0f, core, 0.7f);
    vec3s sight = glms_vec3_normalize(glms_vec3_sub(start, layer->eye));
    zeno_draw_soft_disc(layer, zeno_disc_around(start, sight, (2.4f + age) * radius), color);
    zeno_draw_soft_disc(layer, zeno_disc_around(start, sight, (1.4f - age) * radius), core);
}

void zeno_draw_action_flashes(zeno_ui *ui, const zeno_action_flashes *flashes)
{
    for (size_t i = 0; i < SDL_min(flashes->added, ZENO_CLIENT_MOST_EVENTS); i++) {
        double age = (ui->event_seconds - flashes->items[i].at_seconds) / FLASH_SECONDS;
        if (age < 1.0)
            draw_flash(ui, &flashes->items[i].event, (float)age);
    }
}
