#include "viewer/ui/controller_panel.h"

#define VELOCITY_SECONDS 0.25f

enum {
    MOST_SWEEPS = 24
};

typedef enum gizmo {
    GROUND_CONTACT,
    FORWARD_CONTACT,
    NORMAL,
    SLOPE_AXIS,
    VELOCITY,
    CASTS,
} gizmo;

static const struct {
    const char *label;
    zeno_color color;
} GIZMOS[] = {
    [GROUND_CONTACT] = {"ground contact", ZENO_GREEN},
    [FORWARD_CONTACT] = {"forward contact", ZENO_RED},
    [NORMAL] = {"normal", ZENO_BLUE},
    [SLOPE_AXIS] = {"slope axis", ZENO_PINK},
    [VELOCITY] = {"velocity", ZENO_AMBER},
    [CASTS] = {"cast shapes", ZENO_ICE},
};

typedef struct reading {
    zeno_client_self self;
    zeno_client_footing footing;
} reading;

/* The step's places are those of a tick, and the player is drawn between two. */
static vec3s as_drawn(const reading *state, zeno_xyz place)
{
    vec3s shift = glms_vec3_sub(zeno_point_of(state->self.player.position), zeno_point_of(state->self.exact_position));
    return glms_vec3_add(zeno_point_of(place), shift);
}

static void draw_contact(zeno_layer *layer, vec3s point, vec3s normal, zeno_color color)
{
    zeno_draw_ring(layer, zeno_disc_around(point, normal, 0.14f), 2.5f, color);
    zeno_draw_ring(layer, zeno_disc_around(point, normal, 0.02f), 4.0f, color);
}

static void draw_casts(zeno_ui *ui, const reading *state)
{
    zeno_layer *layer = &ui->draw_list.overlay;
    zeno_drawn_capsule capsule = zeno_scene_capsule(&ui->scene, zeno_scene_find(&ui->scene, ui->scene.own_id));
    zeno_color color = zeno_color_faded(GIZMOS[CASTS].color, 0.6f);
    zeno_client_sweep sweeps[MOST_SWEEPS];
    size_t count = zeno_client_get_sweeps(ui->client, sweeps, MOST_SWEEPS);
    for (size_t i = 0; i < count && i < MOST_SWEEPS; i++) {
        zeno_draw_wire_capsule(layer, as_drawn(state, sweeps[i].to), capsule.radius, capsule.height, color);
        zeno_draw_line(layer, as_drawn(state, sweeps[i].from), as_drawn(state, sweeps[i].to), 2.0f, color);
    }
    vec3s feet = zeno_point_of(state->self.player.position);
    vec3s landing = zeno_above(feet, -state->footing.ground_distance);
    zeno_draw_wire_capsule(layer, landing, capsule.radius, 2.0f * capsule.radius, color);
    zeno_draw_line(layer, feet, landing, 1.5f, color);
}

static void draw_gizmos(zeno_ui *ui, const reading *state)
{
    zeno_layer *layer = &ui->draw_list.overlay;
    const zeno_client_footing *footing = &state->footing;
    if (!zeno_camera_is_inside(&ui->camera, state->self.player.id))
        draw_casts(ui, state);

    vec3s normal = zeno_point_of(state->self.ground_normal);
    if (footing->ground_in_reach) {
        vec3s ground = as_drawn(state, footing->ground_point);
        vec3s axis = glms_vec3_scale(glms_vec3_crossn(zeno_point(0, 1, 0), normal), 0.7f);
        draw_contact(layer, ground, normal.y > 0.0f ? normal : zeno_point(0, 1, 0), GIZMOS[GROUND_CONTACT].color);
        zeno_draw_line(layer, glms_vec3_sub(ground, axis), glms_vec3_add(ground, axis), 2.5f, GIZMOS[SLOPE_AXIS].color);
        zeno_draw_pointer(layer, ground, normal, GIZMOS[NORMAL].color);
    }
    if (footing->forward_blocked) {
        vec3s wall = as_drawn(state, footing->forward_point);
        vec3s away = zeno_point_of(footing->forward_normal);
        draw_contact(layer, wall, away, GIZMOS[FORWARD_CONTACT].color);
        zeno_draw_pointer(layer, wall, glms_vec3_scale(away, 0.6f), GIZMOS[FORWARD_CONTACT].color);
    }
    zeno_draw_pointer(layer, zeno_above(zeno_point_of(state->self.player.position), 0.5f * ui->camera.capsule.height),
                      glms_vec3_scale(zeno_point_of(state->self.player.velocity), VELOCITY_SECONDS),
                      GIZMOS[VELOCITY].color);
}

static void list_flags(zeno_panel *panel, const reading *state)
{
    const zeno_client_player *player = &state->self.player;
    const struct {
        const char *label;
        bool is_set;
    } flags[] = {
        {"alive", player->alive},         {"grounded", player->grounded},
        {"moving", player->moving},       {"on steep slope", state->self.on_steep_slope},
        {"running", state->self.running}, {"forward blocked", state->footing.forward_blocked},
        {"jumping", state->self.jumping}, {"out of control", player->out_of_control},
    };
    for (size_t i = 0; i < SDL_arraysize(flags); i++)
        zeno_panel_lamp(panel, i, flags[i].label, ZENO_GREEN, flags[i].is_set);
}

static void list_numbers(zeno_panel *panel, const reading *state, float max_slope_degrees)
{
    const zeno_client_footing *footing = &state->footing;
    const zeno_client_self *self = &state->self;
    zeno_xyz velocity = self->player.velocity;
    zeno_panel_heading(panel, "Ground");
    zeno_panel_value(panel, "Ground distance", "%s%.2f m", footing->ground_in_reach ? "" : "over ",
                     (double)footing->ground_distance);
    zeno_panel_value(panel, "Ground slope", "%.1f°", (double)footing->ground_slope_degrees);
    zeno_panel_value(panel, "Forward slope", "%.1f°", (double)footing->forward_slope_degrees);
    zeno_panel_value(panel, "Allowed slope", "under %.1f°", (double)max_slope_degrees);
    zeno_panel_value(panel, "Slope factor", "%.3f", (double)footing->slope_factor);
    zeno_panel_heading(panel, "Motion");
    zeno_panel_value(panel, "Speed", "%.2f m/s", hypot(hypot(velocity.x, velocity.z), velocity.y));
    zeno_panel_value(panel, "Vertical speed", "%.2f m/s", velocity.y);
    zeno_panel_value(panel, "Position", "%.2f  %.2f  %.2f", self->exact_position.x, self->exact_position.y,
                     self->exact_position.z);
    zeno_panel_value(panel, "Yaw, pitch", "%.0f°  %.0f°", (double)self->player.yaw_degrees,
                     (double)self->player.pitch_degrees);
    zeno_panel_value(panel, "Time scale", "%.2f", self->time_scale);
}

void zeno_draw_controller(zeno_ui *ui)
{
    reading state;
    if (!zeno_client_get_self(ui->client, &state.self) || !zeno_client_get_footing(ui->client, &state.footing))
        return;
    if (state.self.player.alive)
        draw_gizmos(ui, &state);

    zeno_area frame = {ZENO_MARGIN, ZENO_MARGIN, ZENO_PANEL_WIDTH, 0.0f};
    zeno_panel panel = zeno_panel_begin(&ui->canvas, &ui->cursor, frame, "Controller", "F2");
    list_flags(&panel, &state);
    list_numbers(&panel, &state, ui->scene.max_slope_degrees);
    zeno_panel_heading(&panel, "Gizmos");
    for (size_t i = 0; i < SDL_arraysize(GIZMOS); i++)
        zeno_panel_lamp(&panel, i, GIZMOS[i].label, GIZMOS[i].color, true);
    zeno_panel_end(&panel);
}
