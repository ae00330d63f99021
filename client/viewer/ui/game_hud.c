#include "viewer/ui/game_hud.h"

#include "viewer/ui/buttons.h"

#define STATUS_WIDTH 560.0f
#define STEP_PANEL_WIDTH 200.0f
#define BUTTON_ROW_HEIGHT 23.0f
#define PADDING 10.0f

static float draw_status_text(zeno_canvas *canvas, float top, zeno_pen pen, const char *text)
{
    if (text == NULL || text[0] == '\0')
        return top;
    pen.alignment = ZENO_CENTRE;
    pen.most_width = fminf(STATUS_WIDTH, 0.5f * canvas->width);
    vec2s size = glms_vec2_add(zeno_canvas_measure_paragraph(canvas, pen, text), (vec2s){{32.0f, 10.0f}});
    zeno_canvas_round(canvas, (zeno_area){0.5f * (canvas->width - size.x), top, size.x, size.y}, 8.0f, ZENO_PANEL);
    zeno_canvas_paragraph(canvas, 0.5f * canvas->width, top + 5.0f + 0.75f * pen.size, pen, text);
    return top + size.y + 5.0f;
}

float zeno_draw_status_texts(zeno_ui *ui)
{
    float top =
        draw_status_text(&ui->canvas, ZENO_MARGIN, (zeno_pen){18.0f, ZENO_WHITE, .bold = true}, ui->scene.match_text);
    return draw_status_text(&ui->canvas, top, (zeno_pen){14.0f, ZENO_AMBER, .bold = false}, ui->scene.own_text);
}

/* A bit for each. */
static uint32_t named_among(const char *const *names, uint32_t count)
{
    uint32_t named = 0;
    for (uint32_t i = 0; i < count; i++)
        named |= (uint32_t)(names[i] != NULL) << i;
    return named;
}

static void draw_var(zeno_canvas *canvas, zeno_area row, const char *name, int32_t value)
{
    float y = row.y + 0.5f * ZENO_ROW_HEIGHT;
    zeno_pen pen = {ZENO_BODY_TEXT, ZENO_WHITE, ZENO_RIGHT, .bold = true};
    float taken = zeno_canvas_text(canvas, row.x + row.width, y, pen, "%d", value);
    pen = (zeno_pen){ZENO_BODY_TEXT, ZENO_GREY, .most_width = row.width - taken - 6.0f};
    zeno_canvas_text(canvas, row.x, y, pen, "%s", name);
}

static void draw_button(zeno_ui *ui, zeno_area row, uint32_t button, bool is_held)
{
    float y = row.y + 0.5f * BUTTON_ROW_HEIGHT;
    float taken = zeno_draw_key(&ui->canvas, row.x + row.width, y, ZENO_RIGHT, is_held ? ZENO_BLUE : ZENO_SLATE,
                                zeno_button_key_name(ui->client, button, 0));
    zeno_pen pen = {ZENO_BODY_TEXT, ZENO_WHITE, .most_width = row.width - taken};
    zeno_canvas_text(&ui->canvas, row.x, y, pen, "%s", ui->step->button_names[button]);
}

void zeno_draw_step_panel(zeno_ui *ui, uint32_t held, float right)
{
    const zeno_client_player *player = zeno_scene_find(&ui->scene, ui->camera.followed);
    if (ui->step == NULL || player == NULL || !zeno_camera_follows(&ui->camera, player->id))
        return;
    const zeno_client_player_details *details = zeno_scene_details(&ui->scene, player);
    uint32_t vars = named_among(ui->step->var_names, ZENO_STEP_VARS) & details->known_vars;
    uint32_t buttons = ui->role == ZENO_ROLE_PLAYER ? named_among(ui->step->button_names, ZENO_STEP_BUTTONS) : 0;
    if (vars == 0 && buttons == 0)
        return;
    float gap = vars != 0 && buttons != 0 ? 6.0f : 0.0f;
    float height = ZENO_ROW_HEIGHT * (float)__builtin_popcount(vars) + gap +
                   BUTTON_ROW_HEIGHT * (float)__builtin_popcount(buttons) + 12.0f;
    zeno_area frame = {right - ZENO_MARGIN - STEP_PANEL_WIDTH, ui->canvas.height - ZENO_BOTTOM_BAR_HEIGHT - height,
                       STEP_PANEL_WIDTH, height};
    zeno_canvas_round(&ui->canvas, frame, 7.0f, ZENO_PANEL);
    zeno_area row = {frame.x + PADDING, frame.y + 6.0f, frame.width - 2.0f * PADDING, 0.0f};
    for (uint32_t i = 0; i < ZENO_STEP_VARS; i++) {
        if ((vars >> i & 1) == 0)
            continue;
        draw_var(&ui->canvas, row, ui->step->var_names[i], details->vars[i]);
        row.y += ZENO_ROW_HEIGHT;
    }
    row.y += gap;
    for (uint32_t i = 0; i < ZENO_STEP_BUTTONS; i++) {
        if ((buttons >> i & 1) == 0)
            continue;
        draw_button(ui, row, i, held >> i & 1);
        row.y += BUTTON_ROW_HEIGHT;
    }
}
