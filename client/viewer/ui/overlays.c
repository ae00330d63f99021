#include "viewer/ui/overlays.h"

#include "viewer/ui/buttons.h"

#define HELP_WIDTH 680.0f
#define HELP_ROW_HEIGHT 24.0f
#define SCORES_WIDTH 480.0f
#define SCORES_ROW_HEIGHT 24.0f
#define STATUS_WIDTH 560.0f

enum {
    UNNAMED_BUTTONS = 4
};

static zeno_area centred(const zeno_canvas *canvas, float width, float height)
{
    return (zeno_area){0.5f * (canvas->width - width), fmaxf(0.45f * (canvas->height - height), 0.0f), width, height};
}

static bool is_bound(const zeno_ui *ui, const zeno_binding *binding, uint32_t index)
{
    zeno_client_ability skill;
    return index < ZENO_MOST_BOUND_KEYS && binding->keys[index] != SDL_SCANCODE_UNKNOWN &&
           (binding->action != ZENO_ACTION_SKILL || index == 0 || zeno_client_get_skill(ui->client, index, &skill));
}

static float draw_key(zeno_canvas *canvas, float x, float y, const char *name)
{
    return x + zeno_draw_key(canvas, x, y, ZENO_LEFT, ZENO_SLATE, name);
}

static void draw_binding(zeno_ui *ui, const zeno_binding *binding, vec2s at)
{
    zeno_canvas *canvas = &ui->canvas;
    float right = binding->label != NULL ? draw_key(canvas, at.x, at.y, binding->label) : at.x;
    for (uint32_t i = 0; binding->label == NULL && is_bound(ui, binding, i); i++)
        right = draw_key(canvas, right, at.y, zeno_action_key_name(binding->action, i));
    zeno_pen pen = {.size = ZENO_BODY_TEXT, .color = ZENO_WHITE};
    zeno_canvas_text(canvas, fmaxf(at.x + 122.0f, right + 4.0f), at.y, pen, "%s", binding->help);
}

static void draw_button(zeno_ui *ui, uint32_t button, vec2s at)
{
    const char *name = ui->step != NULL ? ui->step->button_names[button] : NULL;
    const char *key;
    float right = at.x;
    for (uint32_t i = 0; (key = zeno_button_key_name(ui->client, button, i)) != NULL; i++)
        right = draw_key(&ui->canvas, right, at.y, key);
    float x = fmaxf(at.x + 172.0f, right + 4.0f);
    zeno_pen pen = {ZENO_BODY_TEXT, ZENO_WHITE, .most_width = at.x + 0.46f * HELP_WIDTH - x};
    if (name != NULL)
        zeno_canvas_text(&ui->canvas, x, at.y, pen, "%s", name);
    else
        zeno_canvas_text(&ui->canvas, x, at.y, pen, "Button %u", button);
}

/* Those that the step names, or else the first few. */
static size_t list_buttons(const zeno_ui *ui, uint32_t buttons[ZENO_STEP_BUTTONS])
{
    size_t count = 0;
    for (uint32_t i = 0; ui->step != NULL && i < ZENO_STEP_BUTTONS; i++) {
        if (ui->step->button_names[i] != NULL)
            buttons[count++] = i;
    }
    if (count > 0)
        return count;
    for (uint32_t i = 0; i < UNNAMED_BUTTONS; i++)
        buttons[i] = i;
    return UNNAMED_BUTTONS;
}

static float height_of_columns(size_t count)
{
    return HELP_ROW_HEIGHT * ceilf(0.5f * (float)count);
}

/* Where one of `count` entries goes in two columns. */
static vec2s place_in_columns(const zeno_panel *panel, size_t index, size_t count)
{
    size_t rows = (count + 1) / 2;
    return (vec2s){{panel->x + (index < rows ? 0.0f : 0.52f * panel->width),
                    panel->y + HELP_ROW_HEIGHT * ((float)(index < rows ? index : index - rows) + 0.5f)}};
}

void zeno_draw_help(zeno_ui *ui)
{
    size_t count = 0;
    for (size_t i = 0; i < ZENO_BINDING_COUNT; i++)
        count += (ZENO_BINDINGS[i].roles & ui->role) != 0;
    uint32_t buttons[ZENO_STEP_BUTTONS];
    size_t button_count = ui->role == ZENO_ROLE_PLAYER ? list_buttons(ui, buttons) : 0;
    float height = height_of_columns(count) + height_of_columns(button_count) + (button_count > 0 ? 73.0f : 48.0f);
    zeno_panel panel =
        zeno_panel_begin(&ui->canvas, &ui->cursor, centred(&ui->canvas, HELP_WIDTH, height), "Keys", "F1");
    for (size_t i = 0, shown = 0; i < ZENO_BINDING_COUNT; i++) {
        if ((ZENO_BINDINGS[i].roles & ui->role) != 0)
            draw_binding(ui, &ZENO_BINDINGS[i], place_in_columns(&panel, shown++, count));
    }
    panel.y += height_of_columns(count);
    if (button_count > 0)
        zeno_panel_heading(&panel, "The game's buttons");
    for (size_t i = 0; i < button_count; i++)
        draw_button(ui, buttons[i], place_in_columns(&panel, i, button_count));
    panel.y += height_of_columns(button_count);
    zeno_panel_end(&panel);
}

static void draw_score(zeno_panel *panel, uint32_t rank, const zeno_client_score *score, bool is_marked)
{
    zeno_canvas *canvas = panel->canvas;
    float y = panel->y + 0.5f * SCORES_ROW_HEIGHT;
    if (is_marked)
        zeno_canvas_round(canvas, (zeno_area){panel->x - 6.0f, panel->y, panel->width + 12.0f, SCORES_ROW_HEIGHT}, 5.0f,
                          ZENO_SLATE);
    zeno_pen number = {14.0f, ZENO_GREY, .alignment = ZENO_RIGHT};
    zeno_canvas_text(canvas, panel->x + 18.0f, y, number, "%u", rank);
    zeno_canvas_text(canvas, panel->x + panel->width, y, number, "%u", score->deaths);
    zeno_pen name = {14.0f, zeno_player_color(score->id, score->team), .bold = true, .most_width = 270.0f};
    zeno_canvas_text(canvas, panel->x + 32.0f, y, name, "%s", score->name);
    number = (zeno_pen){14.0f, ZENO_WHITE, ZENO_RIGHT, .bold = true};
    zeno_canvas_text(canvas, panel->x + panel->width - 80.0f, y, number, "%d", score->score);
    panel->y += SCORES_ROW_HEIGHT;
}

void zeno_draw_scores(zeno_ui *ui, const char *title, const zeno_client_scores *scores)
{
    zeno_canvas *canvas = &ui->canvas;
    char note[32];
    (void)snprintf(note, sizeof note, "%u player%s", scores->player_count, scores->player_count == 1 ? "" : "s");
    zeno_area frame = centred(canvas, SCORES_WIDTH, SCORES_ROW_HEIGHT * (float)(scores->count + 3));
    zeno_panel panel = zeno_panel_begin(canvas, &ui->cursor, frame, title, scores->count > 0 ? note : "");
    zeno_pen heading = {12.0f, ZENO_ICE, ZENO_RIGHT, .bold = true};
    zeno_canvas_text(canvas, panel.x + panel.width - 80.0f, panel.y + 10.0f, heading, "Score");
    zeno_canvas_text(canvas, panel.x + panel.width, panel.y + 10.0f, heading, "Deaths");
    panel.y += SCORES_ROW_HEIGHT;
    for (uint32_t i = 0; i < scores->count; i++)
        draw_score(&panel, i + 1, &scores->rows[i], scores->rows[i].id == ui->camera.followed);
    zeno_panel_end(&panel);
}

static const char *headline_of(const zeno_client_status *status)
{
    static const char *const ends[] = {
        [ZENO_CLIENT_END_NONE] = "Connecting",
        [ZENO_CLIENT_END_LEFT] = "Left the server",
        [ZENO_CLIENT_END_BAD_OPTIONS] = "Cannot connect",
        [ZENO_CLIENT_END_UNREACHABLE] = "No answer",
        [ZENO_CLIENT_END_REFUSED] = "Refused",
        [ZENO_CLIENT_END_SERVER_STOPPED] = "The server has stopped",
        [ZENO_CLIENT_END_DROPPED] = "Dropped by the server",
        [ZENO_CLIENT_END_LOST] = "Connection lost",
        [ZENO_CLIENT_END_BROKEN_SERVER] = "The server is faulty",
    };
    if (status->state == ZENO_CLIENT_DOWNLOADING)
        return "Downloading the map";
    if (status->state == ZENO_CLIENT_RECONNECTING)
        return "Reconnecting";
    return (size_t)status->end < SDL_arraysize(ends) ? ends[status->end] : "Disconnected";
}

static void draw_progress(zeno_panel *panel, const zeno_client_status *status, double seconds)
{
    zeno_area track = {panel->x, panel->y + 4.0f, panel->width, 6.0f};
    panel->y += 16.0f;
    if (status->state == ZENO_CLIENT_DOWNLOADING) {
        zeno_canvas_bar(panel->canvas, track, (float)status->map_bytes_received / (float)status->map_bytes, ZENO_ICE);
        zeno_panel_value(panel, status->server_name, "%.1f of %.1f MB", (double)status->map_bytes_received / 1e6,
                         (double)status->map_bytes / 1e6);
        return;
    }
    zeno_canvas_bar(panel->canvas, track, 0.0f, ZENO_ICE);
    track.x += track.width * (0.4f + 0.4f * (float)sin(3.0 * seconds));
    track.width *= 0.2f;
    zeno_canvas_round(panel->canvas, track, 3.0f, ZENO_ICE);
}

void zeno_draw_status(zeno_ui *ui, const char *server, const zeno_client_status *status, bool is_under_help)
{
    zeno_canvas *canvas = &ui->canvas;
    bool has_ended = status->state == ZENO_CLIENT_ENDED;
    zeno_canvas_fill(canvas, (zeno_area){0.0f, 0.0f, canvas->width, canvas->height}, zeno_color_faded(ZENO_INK, 0.6f));
    if (is_under_help)
        return;
    zeno_panel panel =
        zeno_panel_begin(canvas, &ui->cursor, centred(canvas, STATUS_WIDTH, 150.0f), "Zeno", "F10 leaves");
    zeno_pen pen = {26.0f, has_ended ? ZENO_RED : ZENO_ICE, .bold = true};
    zeno_canvas_text(canvas, panel.x, panel.y + 20.0f, pen, "%s", headline_of(status));

    char detail[400];
    if (status->state == ZENO_CLIENT_RECONNECTING)
        (void)snprintf(detail, sizeof detail, "%s has gone silent; trying to resume", server);
    else
        (void)snprintf(detail, sizeof detail, "%s", server);
    pen = (zeno_pen){15.0f, ZENO_WHITE, .most_width = panel.width};
    panel.y = zeno_canvas_paragraph(canvas, panel.x, panel.y + 58.0f, pen, has_ended ? status->reason : detail) - 4.0f;
    if (!has_ended)
        draw_progress(&panel, status, ui->now_seconds);
    zeno_panel_end(&panel);
}
