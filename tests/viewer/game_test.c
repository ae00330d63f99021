/* What the viewer makes of a game's entities, capsules, actions and chat, with no window. */
#include "rig/rig.h"
#include "viewer/frame.h"
#include "viewer/render/entity_shape.h"
#include "viewer/ui/entities.h"

#include <criterion/criterion.h>

static zeno_viewer viewer;
static zeno_ui *const ui = &viewer.ui;
static zeno_scene *const scene = &viewer.ui.scene;
static rig *match;
static rig_player *own;

static void crouch_on_any_button(zeno_step_player *player)
{
    if (player->held != 0)
        player->rules.height = 1.0f;
}

/* A player stands at the origin, and a wall 30 m ahead of them. */
static void set_up(void)
{
    static const zeno_step step = {ZENO_STEP_VERSION, "crouch", "1", .step = crouch_on_any_button};
    zeno_error error;
    rig_options options = rig_default_options();
    options.map = rig_floor_with(&(zeno_box){.center = {0, 5, -31}, .size = {80, 10, 2}}, 1);
    options.step = &step;
    match = rig_create(&options);
    own = rig_join(match, (zeno_link_conditions){0});
    rig_place(own, 0, 0, 0);
    rig_run(match, 1.0);
    ui->client = own->client;
    ui->camera = (zeno_camera){.followed = rig_id(own), .aspect = 16.0f / 9.0f};
    ui->canvas.font = zeno_font_open(&error);
    cr_assert_not_null(ui->canvas.font, "%s", error.message);
}

static void tear_down(void)
{
    zeno_font_close(ui->canvas.font);
    rig_destroy(match);
}

TestSuite(game, .init = set_up, .fini = tear_down);

/* The scene is left with no entities. */
static void begin_frame(float seconds)
{
    zeno_scene_read_client(scene, own->client, false);
    zeno_camera_follow(&ui->camera, scene, scene->players, seconds);
    zeno_canvas_begin(&ui->canvas, 1280, 720);
    zeno_draw_list_begin(&ui->draw_list, ui->camera.eye, glm_rad(ZENO_FIELD_OF_VIEW_DEGREES) / 720.0f);
    ui->tags.count = 0;
}

static zeno_entity *add_entity(zeno_entity_shape shape, zeno_vec3 extent, zeno_vec3 position)
{
    zeno_entity *entity = &scene->entities[scene->entity_count++];
    *entity = zeno_entity_default();
    entity->shape = shape;
    entity->extent = extent;
    entity->position = position;
    return entity;
}

Test(game, the_look_leads_from_the_chest_to_what_is_under_the_crosshair)
{
    zeno_random random = {1};
    for (int i = 0; i < 400; i++) {
        zeno_client_set_buttons(own->client, i / 100 % 2);
        rig_run(match, 0.05);
        ui->camera.mode = i < 200 ? ZENO_CAMERA_THIRD_PERSON : ZENO_CAMERA_FIRST_PERSON;
        ui->camera.yaw_degrees = (float)zeno_random_between(&random, -180, 180);
        ui->camera.pitch_degrees = (float)zeno_random_between(&random, -80, 20);
        begin_frame(0.05f);
        zeno_aim aim = zeno_camera_aim(&ui->camera, scene);
        vec3s chest = zeno_above(zeno_point_of(rig_self(own).player.position), 0.75f * (i / 100 % 2 ? 1.0f : 1.8f));
        vec3s look = zeno_facing(ui->camera.yaw_degrees + aim.yaw_offset_degrees,
                                 ui->camera.pitch_degrees + aim.pitch_offset_degrees);
        vec3s reached = zeno_along(chest, look, glms_vec3_distance(chest, aim.point));
        cr_assert_lt(glms_vec3_distance(reached, aim.point), 0.01f, "look %d", i);
    }
}

Test(game, the_eye_eases_down_to_a_crouch)
{
    ui->camera.mode = ZENO_CAMERA_FIRST_PERSON;
    begin_frame(0.0f);
    float standing = ui->camera.eye.y;
    zeno_client_set_buttons(own->client, 1);
    rig_run(match, 0.1);
    begin_frame(0.016f);
    cr_expect_lt(ui->camera.eye.y, standing - 0.05f);
    cr_expect_gt(ui->camera.eye.y, standing - 0.4f);
    begin_frame(0.5f);
    cr_expect_float_eq(ui->camera.eye.y, standing - 0.8f, 0.01f);
}

Test(game, a_box_turns_as_a_player_does)
{
    begin_frame(0.0f);
    zeno_entity *plank = add_entity(ZENO_SHAPE_BOX, (zeno_vec3){0.2, 1, 10}, (zeno_vec3){0, 0, 0});
    plank->yaw_degrees = 30.0;
    const vec3s down = zeno_point(0, -1, 0);
    vec3s ahead = zeno_along(zeno_point(0, 3, 0), zeno_facing(30.0f, 0.0f), 4.0f);
    cr_expect_float_eq(zeno_entity_ray_distance(plank, ahead, down, 0.0f), 2.5f, 0.001f);
    ahead.x = -ahead.x;
    cr_expect(isinf(zeno_entity_ray_distance(plank, ahead, down, 0.0f)));
}

Test(game, only_what_would_blind_is_drawn_clear)
{
    const zeno_vec3 small = {0.5, 0.5, 0.5};
    begin_frame(10.0f);
    const zeno_camera *camera = &ui->camera;
    cr_expect(
        zeno_camera_sees_through(camera, add_entity(ZENO_SHAPE_SPHERE, (zeno_vec3){6, 0, 0}, (zeno_vec3){0, 0, -9})));
    cr_expect(
        zeno_camera_sees_through(camera, add_entity(ZENO_SHAPE_BOX, (zeno_vec3){9, 9, 0.1}, (zeno_vec3){0, 0, 2})));
    cr_expect_not(
        zeno_camera_sees_through(camera, add_entity(ZENO_SHAPE_BOX, (zeno_vec3){3, 0.2, 3}, (zeno_vec3){0, 0, 0})));
    zeno_entity *flag = add_entity(ZENO_SHAPE_BOX, small, (zeno_vec3){0, 2, -2});
    cr_expect_not(zeno_camera_sees_through(camera, flag));
    flag->carrier = rig_id(own);
    cr_expect(zeno_camera_sees_through(camera, flag));
}

static size_t labels_drawn_at(double z, bool seen_by_all)
{
    begin_frame(10.0f);
    zeno_entity *entity = add_entity(ZENO_SHAPE_SPHERE, (zeno_vec3){1, 1, 1}, (zeno_vec3){0, 1, z});
    entity->seen_by_all = seen_by_all;
    strcpy(entity->label, "Flag");
    zeno_draw_entities(ui);
    return ui->tags.count;
}

Test(game, a_wall_hides_a_label_unless_all_see_it)
{
    cr_expect_eq(labels_drawn_at(-29, false), 1);
    cr_expect_eq(labels_drawn_at(-34, false), 0);
    cr_expect_eq(labels_drawn_at(-34, true), 1);
    cr_expect_eq(labels_drawn_at(20, true), 0);
}

Test(game, of_thousands_only_those_in_view_are_drawn_and_few_are_labelled)
{
    begin_frame(10.0f);
    for (int i = 0; i < ZENO_MOST_ENTITIES; i++) {
        zeno_vec3 place = {i % 64 - 32, 0.5, (i < ZENO_MOST_ENTITIES / 2 ? -1 : 1) * (10 + (i >> 6) % 64)};
        strcpy(add_entity(ZENO_SHAPE_SPHERE, (zeno_vec3){0.3, 0.3, 0.3}, place)->label, "Coin");
    }
    zeno_draw_entities(ui);
    size_t far = ui->draw_list.opaque[ZENO_DRAWN_FAR_SPHERE].count;
    cr_expect(far > 3000 && far <= ZENO_MOST_ENTITIES / 2, "%zu", far);
    cr_expect_lt(ui->draw_list.opaque[ZENO_DRAWN_SPHERE].count, 100);
    cr_expect(ui->tags.count >= 10 && ui->tags.count <= 24, "%zu", ui->tags.count);
}

Test(game, an_action_flashes_briefly)
{
    zeno_game_event action = {.type = ZENO_GAME_EVENT_ACTION, .player = rig_id(own), .direction = {0, 0, -1}};
    zeno_viewer_on_game_event(&viewer, &action);
    begin_frame(10.0f);
    zeno_draw_action_flashes(ui, &viewer.flashes);
    cr_expect_gt(ui->draw_list.world.batch.count, 0);
    ui->event_seconds += 0.3;
    begin_frame(10.0f);
    zeno_draw_action_flashes(ui, &viewer.flashes);
    cr_expect_eq(ui->draw_list.world.batch.count, 0);
}

Test(game, a_full_line_of_chat_ends_with_a_whole_character)
{
    viewer.chat.is_open = true;
    SDL_Event typed = {.text = {.type = SDL_TEXTINPUT, .text = "語"}};
    for (int i = 0; i < 100; i++)
        cr_assert(zeno_chat_take_event(ui, &viewer.chat, &typed));
    cr_expect_eq(strlen(viewer.chat.draft), 198);
    cr_expect_not_null(strstr(ui->notice, "200 bytes"));
}

Test(game, every_button_has_a_key_of_its_own_that_does_nothing_else)
{
    uint32_t reached = 0;
    for (int key = 1; key <= ZENO_MOUSE_KEY(SDL_BUTTON_X2); key++) {
        zeno_buttons buttons = {0};
        uint32_t index;
        zeno_buttons_take_key(&buttons, own->client, key, true);
        uint32_t held = zeno_buttons_held(&buttons);
        cr_assert_leq(__builtin_popcount(held), 1);
        if (key >= SDL_NUM_SCANCODES || zeno_binding_find(ZENO_ROLE_PLAYER, (SDL_Scancode)key, &index) == NULL)
            reached |= held;
        else
            cr_assert(held == 0 ||
                      (index > SLOW &&
                       zeno_binding_find(ZENO_ROLE_PLAYER, (SDL_Scancode)key, &index)->action == ZENO_ACTION_SKILL));
        zeno_buttons_take_key(&buttons, own->client, key, false);
        cr_assert_eq(zeno_buttons_held(&buttons), 0);
    }
    cr_expect_eq(reached, 0xFFFF);
}

Test(game, a_mover_is_clear_only_to_a_team_that_passes_through_it)
{
    begin_frame(0.0f);
    scene->players[0].team = 2;
    for (uint32_t team = 1; team <= 2; team++) {
        zeno_entity *door = add_entity(ZENO_SHAPE_BOX, (zeno_vec3){3, 3, 3}, (zeno_vec3){0, 1, -5});
        door->solid = true;
        door->open_to_teams = 1U << team;
    }
    zeno_draw_entities(ui);
    cr_assert_eq(ui->draw_list.mover_count, 2);
    cr_expect(!ui->draw_list.movers[0].is_clear && ui->draw_list.movers[1].is_clear);
    cr_expect_eq(ui->draw_list.clear[ZENO_DRAWN_BOX].count, 0);
}

Test(game, a_bubble_swells_runs_and_is_gone_and_is_never_aimed_at)
{
    static const struct {
        double until_start, until_end;
        size_t spheres;
    } stages[] = {{0.2, 2, 2}, {0, 1, 1}, {0, 0, 0}};
    for (size_t i = 0; i < 3; i++) {
        begin_frame(0.0f);
        zeno_entity *bubble =
            add_entity(ZENO_SHAPE_SPHERE, (zeno_vec3){1.4, 0, 0}, (zeno_vec3){ui->camera.eye.x, ui->camera.eye.y, -5});
        bubble->bubble = true;
        bubble->seconds_until_start = stages[i].until_start;
        bubble->seconds_until_end = stages[i].until_end;
        zeno_draw_entities(ui);
        cr_expect_eq(ui->draw_list.bubbles.count, stages[i].spheres);
        cr_expect_float_eq(zeno_camera_aim(&ui->camera, scene).point.z, -30.0f, 0.01f);
    }
}
