#include "viewer/ui/hud.h"

#define SLOT_WIDTH 84.0f
#define SLOT_HEIGHT 54.0f
#define SLOT_GAP 6.0f
#define HEALTH_WIDTH 200.0f

typedef bool ability_reader(const zeno_client *client, uint32_t index, zeno_client_ability *ability);

static void draw_banner(zeno_canvas *canvas, float y, zeno_color color, const char *headline, const char *detail)
{
    zeno_pen large = {22.0f, color, ZENO_CENTRE, .bold = true};
    zeno_pen small = {ZENO_BODY_TEXT, ZENO_WHITE, ZENO_CENTRE, .bold = false};
    float width = fmaxf(zeno_canvas_measure(canvas, large, headline), zeno_canvas_measure(canvas, small, detail));
    width = 40.0f * ceilf(width / 40.0f) + 40.0f;
    zeno_canvas_round(canvas, (zeno_area){0.5f * (canvas->width - width), y, width, 62.0f}, 8.0f, ZENO_PANEL);
    zeno_canvas_text(canvas, 0.5f * canvas->width, y + 21.0f, large, "%s", headline);
    zeno_canvas_text(canvas, 0.5f * canvas->width, y + 45.0f, small, "%s", detail);
}

static void describe_speed(char *text, size_t capacity, double time_scale, bool is_coming)
{
    if (time_scale == 0.0)
        (void)snprintf(text, capacity, "%s", is_coming ? "TIME IS ABOUT TO FREEZE" : "TIME IS FROZEN");
    else
        (void)snprintf(text, capacity, is_coming ? "TIME IS ABOUT TO SLOW TO %.0f %%" : "TIME RUNS AT %.0f %%",
                       100.0 * time_scale);
}

static void draw_effect(zeno_ui *ui, size_t index, float y)
{
    const zeno_scene *scene = &ui->scene;
    const zeno_client_effect *effect = &scene->effects[index];
    const zeno_client_player *caster = zeno_scene_find(scene, effect->caster);
    bool is_coming = effect->seconds_until_start > 0.0;
    char headline[64];
    char detail[128];
    describe_speed(headline, sizeof headline, effect->time_scale, is_coming);
    (void)snprintf(detail, sizeof detail, "%s%s%s%s  ·  %s%.1f s", scene->effect_names[index],
                   caster != NULL ? " by " : "", caster != NULL ? caster->name : "",
                   caster != NULL && effect->caster_exempt ? ", who is exempt" : "", is_coming ? "in " : "",
                   is_coming ? effect->seconds_until_start : effect->seconds_until_end);
    if (is_coming)
        zeno_canvas_vignette(&ui->canvas, 0.6f, ZENO_AMBER);
    if (is_coming && caster != NULL) {
        float radius = 0.5f + 16.0f * (float)fmin(effect->seconds_until_start, 0.5);
        zeno_disc ring = zeno_disc_around(zeno_scene_chest(scene, caster), zeno_point(0, 1, 0), radius);
        zeno_draw_ring(&ui->draw_list.world, ring, 5.0f, ZENO_AMBER);
    }
    draw_banner(&ui->canvas, y, is_coming ? ZENO_AMBER : ZENO_ICE, headline, detail);
}

static void draw_own_bubble(zeno_ui *ui, const zeno_entity *bubble, float y)
{
    char headline[64];
    char detail[64] = "in a bubble";
    describe_speed(headline, sizeof headline, (double)ui->scene.time_scale, false);
    if (bubble->seconds_until_end < ZENO_FOR_EVER)
        (void)snprintf(detail, sizeof detail, "in a bubble  ·  %.1f s", bubble->seconds_until_end);
    draw_banner(&ui->canvas, y, ZENO_ICE, headline, detail);
}

void zeno_draw_time_effects(zeno_ui *ui, float top)
{
    const zeno_scene *scene = &ui->scene;
    if (ui->frost > 0.01f)
        zeno_canvas_vignette(&ui->canvas, 0.85f, zeno_color_faded(ZENO_ICE, 0.45f * ui->frost));
    for (size_t i = 0; i < scene->effect_count; i++)
        draw_effect(ui, i, top + 68.0f * (float)i);
    const zeno_entity *bubble = scene->time_scale < scene->world_time_scale ? zeno_scene_own_bubble(scene) : NULL;
    if (bubble != NULL) {
        draw_own_bubble(ui, bubble, top + 68.0f * (float)scene->effect_count);
    } else if (scene->effect_count == 0 && scene->world_time_scale < 1.0f) {
        char headline[64];
        describe_speed(headline, sizeof headline, (double)scene->world_time_scale, false);
        draw_banner(&ui->canvas, top, ZENO_ICE, headline, "set on the server");
    }
}

static void draw_slot(zeno_canvas *canvas, zeno_area area, const zeno_client_ability *ability, const char *key,
                      zeno_color color, bool is_chosen)
{
    bool is_ready = ability->seconds_until_ready <= 0.0;
    double whole_wait = fmax(ability->cooldown_seconds, ability->seconds_until_ready);
    zeno_canvas_round(canvas, area, 7.0f, is_chosen ? zeno_color_mixed(ZENO_PANEL, color, 0.3f) : ZENO_PANEL);
    zeno_canvas_text(canvas, area.x + 8.0f, area.y + 13.0f, (zeno_pen){12.0f, color, .bold = true}, "%s", key);
    zeno_pen pen = {12.0f, ZENO_WHITE, .alignment = ZENO_RIGHT};
    if (!is_ready)
        zeno_canvas_text(canvas, area.x + area.width - 8.0f, area.y + 13.0f, pen, "%.1f", ability->seconds_until_ready);
    pen = (zeno_pen){ZENO_BODY_TEXT, is_ready ? ZENO_WHITE : ZENO_GREY, .bold = true, .most_width = area.width - 12.0f};
    zeno_canvas_text(canvas, area.x + 8.0f, area.y + 31.0f, pen, "%s", ability->name);
    zeno_canvas_bar(canvas, (zeno_area){area.x + 8.0f, area.y + 43.0f, area.width - 16.0f, 4.0f},
                    is_ready ? 1.0f : 1.0f - (float)(ability->seconds_until_ready / whole_wait), color);
}

static void bar_slot(zeno_canvas *canvas, zeno_area area)
{
    zeno_canvas_round(canvas, area, 7.0f, zeno_color_faded(ZENO_INK, 0.6f));
    zeno_canvas_line(canvas, (vec2s){{area.x + 6.0f, area.y + area.height - 6.0f}},
                     (vec2s){{area.x + area.width - 6.0f, area.y + 6.0f}}, 2.5f, ZENO_RED);
}

/* A skill that makes a bubble shows its radius, in the place of the wait. */
static void draw_radius(zeno_canvas *canvas, zeno_area area, const zeno_client_ability *skill, float radius)
{
    if (skill->seconds_until_ready <= 0.0 && radius > 0.0f)
        zeno_canvas_text(canvas, area.x + area.width - 8.0f, area.y + 13.0f,
                         (zeno_pen){12.0f, ZENO_ICE, .alignment = ZENO_RIGHT}, "%.3g m", (double)radius);
}

static float count_of(const zeno_client *client, ability_reader *read)
{
    zeno_client_ability ability;
    uint32_t count = 0;
    while (read(client, count, &ability))
        count++;
    return (float)count;
}

static void draw_abilities(zeno_ui *ui, const zeno_client_player_details *details, uint32_t arrow_kind)
{
    zeno_canvas *canvas = &ui->canvas;
    const zeno_client *client = ui->client;
    float count = count_of(client, zeno_client_get_arrow_kind) + count_of(client, zeno_client_get_skill);
    float stride = fminf(SLOT_WIDTH + SLOT_GAP, (canvas->width - 2.0f * HEALTH_WIDTH - 6.0f * ZENO_MARGIN) / count);
    zeno_area area = {0.5f * (canvas->width - count * stride - SLOT_GAP), canvas->height - ZENO_MARGIN - SLOT_HEIGHT,
                      stride - SLOT_GAP, SLOT_HEIGHT};
    zeno_client_ability ability;
    for (uint32_t i = 0; zeno_client_get_arrow_kind(client, i, &ability); i++) {
        draw_slot(canvas, area, &ability, zeno_action_key_name(ZENO_ACTION_ARROW, i), zeno_arrow_color(i),
                  i == arrow_kind);
        if ((details->allowed_arrows >> i & 1) == 0)
            bar_slot(canvas, area);
        area.x += stride;
    }
    area.x += 2.0f * SLOT_GAP;
    for (uint32_t i = 0; zeno_client_get_skill(client, i, &ability); i++) {
        draw_slot(canvas, area, &ability, zeno_action_key_name(ZENO_ACTION_SKILL, i), ZENO_ICE, false);
        draw_radius(canvas, area, &ability, zeno_client_get_skill_radius(client, i));
        if ((details->allowed_skills >> i & 1) == 0)
            bar_slot(canvas, area);
        area.x += stride;
    }
}

static void draw_health(zeno_ui *ui, const zeno_client_player *own)
{
    zeno_canvas *canvas = &ui->canvas;
    zeno_area area = {ZENO_MARGIN, canvas->height - ZENO_MARGIN - SLOT_HEIGHT, HEALTH_WIDTH, SLOT_HEIGHT};
    float health = (float)own->health / ui->scene.full_health;
    zeno_canvas_round(canvas, area, 7.0f, ZENO_PANEL);
    zeno_pen pen = {ZENO_BODY_TEXT, zeno_player_color(own->id, own->team), .bold = true, .most_width = 120.0f};
    zeno_canvas_text(canvas, area.x + 12.0f, area.y + 19.0f, pen, "%s", own->name);
    pen = (zeno_pen){20.0f, ZENO_WHITE, ZENO_RIGHT, .bold = true};
    zeno_canvas_text(canvas, area.x + area.width - 12.0f, area.y + 19.0f, pen, "%d", own->health);
    zeno_canvas_bar(canvas, (zeno_area){area.x + 12.0f, area.y + 37.0f, area.width - 24.0f, 8.0f}, health,
                    zeno_health_color(health));
}

void zeno_draw_player_hud(zeno_ui *ui, const zeno_client_player *own, uint32_t arrow_kind)
{
    zeno_canvas *canvas = &ui->canvas;
    float x = 0.5f * canvas->width;
    float y = 0.5f * canvas->height;
    if (own->alive) {
        zeno_canvas_round(canvas, (zeno_area){x - 4.0f, y - 4.0f, 8.0f, 8.0f}, 4.0f, zeno_color_faded(ZENO_INK, 0.6f));
        zeno_canvas_round(canvas, (zeno_area){x - 2.5f, y - 2.5f, 5.0f, 5.0f}, 2.5f, ZENO_WHITE);
    } else {
        zeno_canvas_vignette(canvas, 0.2f, ZENO_INK);
        draw_banner(canvas, y - 110.0f, ZENO_RED, "ELIMINATED", "waiting to respawn");
    }
    draw_health(ui, own);
    draw_abilities(ui, zeno_scene_details(&ui->scene, own), arrow_kind);
}

static void draw_caption(zeno_canvas *canvas, float x, float y, zeno_alignment alignment, const char *text)
{
    zeno_pen pen = {ZENO_BODY_TEXT, ZENO_WHITE, .most_width = canvas->width - 4.0f * ZENO_MARGIN};
    float width = fminf(zeno_canvas_measure(canvas, pen, text), pen.most_width) + 22.0f;
    x -= 0.5f * width * (float)alignment;
    zeno_canvas_round(canvas, (zeno_area){x, y, width, 26.0f}, 7.0f, ZENO_PANEL);
    zeno_canvas_text(canvas, x + 11.0f, y + 13.0f, pen, "%s", text);
}

void zeno_draw_captions(zeno_ui *ui)
{
    zeno_canvas *canvas = &ui->canvas;
    float bottom = canvas->height - ZENO_MARGIN - 26.0f;
    if (ui->now_seconds < ui->notice_until_seconds)
        draw_caption(canvas, 0.5f * canvas->width, bottom - 84.0f, ZENO_CENTRE, ui->notice);
    if (!ui->scene.is_ready)
        return;
    draw_caption(canvas, canvas->width - ZENO_MARGIN, bottom, ZENO_RIGHT, "F1  Help");
    if (ui->role == ZENO_ROLE_PLAYER)
        return;
    const zeno_client_player *followed = zeno_scene_find(&ui->scene, ui->camera.followed);
    char text[64] = "Free camera";
    if (ui->camera.mode != ZENO_CAMERA_FREE)
        (void)snprintf(text, sizeof text, "Following %s", followed != NULL ? followed->name : "nobody yet");
    draw_caption(canvas, ZENO_MARGIN, bottom, ZENO_LEFT, text);
}
