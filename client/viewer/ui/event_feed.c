#include "viewer/ui/event_feed.h"

#define FLASH_SECONDS 0.45
#define LONGEST_HOLD_SECONDS 2.0
#define FEED_SECONDS 7.0

enum {
    SPARKS = 9,
    FEED_LINES = 6,
};

static void add_event(const zeno_ui *ui, zeno_event_history *history, const zeno_client_event *event)
{
    history->items[history->added++ % ZENO_EVENT_HISTORY_LENGTH] = (zeno_timed_event){*event, ui->event_seconds};
}

static void explain_refusal(zeno_ui *ui, uint32_t index)
{
    zeno_client_ability skill;
    if (ui->client == NULL || !zeno_client_get_skill(ui->client, index, &skill))
        return;
    if (skill.seconds_until_ready > 0.5)
        zeno_ui_notify(ui, "%s is ready in %.0f s", skill.name, ceil(skill.seconds_until_ready));
    else
        zeno_ui_notify(ui, "%s cannot be cast now", skill.name);
}

void zeno_shown_events_add(zeno_ui *ui, zeno_shown_events *events, const zeno_client_full_event *full)
{
    zeno_client_event shown = full->event;
    if (full->vetoed)
        shown.player = ZENO_CLIENT_NOBODY; /* It looks like a hit on the map. */
    const zeno_client_event *event = &shown;
    if (event->type == ZENO_CLIENT_EVENT_ARROW_HIT)
        add_event(ui, &events->hits, event);
    else if (event->type == ZENO_CLIENT_EVENT_CORRECTION)
        add_event(ui, &events->corrections, event);
    else if (event->type == ZENO_CLIENT_EVENT_CAST_REFUSED)
        explain_refusal(ui, event->kind);
    else if (event->type == ZENO_CLIENT_EVENT_DEATH || event->type == ZENO_CLIENT_EVENT_JOIN ||
             event->type == ZENO_CLIENT_EVENT_LEAVE)
        add_event(ui, &events->lines, event);
}

const zeno_timed_event *zeno_recent_event(const zeno_ui *ui, const zeno_event_history *history, size_t back,
                                          double seconds, float *age)
{
    if (back >= history->added || back >= ZENO_EVENT_HISTORY_LENGTH)
        return NULL;
    const zeno_timed_event *entry = &history->items[(history->added - 1 - back) % ZENO_EVENT_HISTORY_LENGTH];
    *age = (float)((ui->event_seconds - entry->at_seconds) / seconds);
    return *age < 1.0f ? entry : NULL;
}

/* How bright a hit still is, from 1 down to 0. */
static float glare_of(const zeno_ui *ui, const zeno_timed_event *hit)
{
    double age = (ui->event_seconds - hit->at_seconds) / FLASH_SECONDS;
    return age >= 0.0 && age < 1.0 ? 1.0f - (float)age : 0.0f;
}

float zeno_hit_flash(const zeno_ui *ui, const zeno_shown_events *events, uint32_t player)
{
    float flash = 0.0f;
    for (size_t i = 0; i < SDL_min(events->hits.added, ZENO_EVENT_HISTORY_LENGTH); i++) {
        if (events->hits.items[i].event.player == player)
            flash = fmaxf(flash, glare_of(ui, &events->hits.items[i]));
    }
    return flash;
}

static bool is_still_flying(const zeno_scene *scene, uint32_t arrow)
{
    for (size_t i = 0; i < scene->arrow_count; i++) {
        if (scene->arrows[i].id == arrow)
            return true;
    }
    return false;
}

static void draw_burst(zeno_layer *layer, const zeno_client_event *hit, float glare)
{
    vec3s centre = zeno_point_of(hit->position);
    float radius = (hit->player != ZENO_CLIENT_NOBODY ? 1.0f : 0.6f) * (1.05f - glare * glare);
    zeno_disc disc = zeno_disc_around(centre, glms_vec3_normalize(glms_vec3_sub(centre, layer->eye)), radius);
    zeno_color color = zeno_color_faded(zeno_color_mixed(zeno_arrow_color(hit->kind), ZENO_WHITE, 0.6f * glare), glare);
    zeno_draw_soft_disc(layer, disc, color);
    for (int i = 0; i < SPARKS; i++) {
        float angle = 2.0f * GLM_PIf * (float)i / SPARKS + (float)(hit->arrow % 7);
        vec3s out = zeno_along(glms_vec3_scale(disc.first, cosf(angle)), disc.second, sinf(angle));
        zeno_draw_line(layer, zeno_along(centre, out, 0.7f), zeno_along(centre, out, 1.2f), 2.5f, color);
    }
}

static void draw_hit_marker(zeno_canvas *canvas, float glare)
{
    vec2s centre = {{0.5f * canvas->width, 0.5f * canvas->height}};
    for (int i = 0; i < 4; i++) {
        vec2s out = {{i % 2 == 0 ? -1.0f : 1.0f, i < 2 ? -1.0f : 1.0f}};
        zeno_canvas_line(canvas, glms_vec2_add(centre, glms_vec2_scale(out, 7.0f)),
                         glms_vec2_add(centre, glms_vec2_scale(out, 15.0f)), 3.0f, zeno_color_faded(ZENO_RED, glare));
    }
}

/* Word of a hit comes before the interpolated arrow does, so the flash is put off while the arrow is still drawn. */
void zeno_draw_hits(zeno_ui *ui, zeno_shown_events *events)
{
    uint32_t own = ui->scene.own_id;
    for (size_t i = 0; i < SDL_min(events->hits.added, ZENO_EVENT_HISTORY_LENGTH); i++) {
        zeno_timed_event *hit = &events->hits.items[i];
        if (ui->event_seconds - hit->at_seconds > LONGEST_HOLD_SECONDS)
            continue;
        if (is_still_flying(&ui->scene, hit->event.arrow))
            hit->at_seconds = ui->event_seconds + 1e-3;
        float glare = glare_of(ui, hit);
        if (glare == 0.0f)
            continue;
        draw_burst(&ui->draw_list.world, &hit->event, glare);
        if (own != ZENO_CLIENT_NOBODY && hit->event.player == own)
            zeno_canvas_vignette(&ui->canvas, 0.7f, zeno_color_faded(ZENO_RED, 0.9f * glare));
        else if (own != ZENO_CLIENT_NOBODY && hit->event.other == own && hit->event.player != ZENO_CLIENT_NOBODY)
            draw_hit_marker(&ui->canvas, glare);
    }
}

static void draw_feed_line(zeno_ui *ui, const zeno_client_event *event, float right, float y, float opacity)
{
    zeno_canvas *canvas = &ui->canvas;
    bool is_kill =
        event->type == ZENO_CLIENT_EVENT_DEATH && event->other != ZENO_CLIENT_NOBODY && event->other != event->player;
    const char *verb = is_kill                                  ? " eliminated "
                       : event->type == ZENO_CLIENT_EVENT_JOIN  ? " joined"
                       : event->type == ZENO_CLIENT_EVENT_LEAVE ? " left"
                                                                : " died";
    const char *words[] = {is_kill ? event->other_name : event->name, verb, is_kill ? event->name : ""};
    const zeno_color colors[] = {zeno_ui_player_color(ui, is_kill ? event->other : event->player), ZENO_GREY,
                                 zeno_ui_player_color(ui, event->player)};
    zeno_pen pens[SDL_arraysize(words)];
    float width = 0.0f;
    for (size_t i = 0; i < SDL_arraysize(words); i++) {
        pens[i] = (zeno_pen){ZENO_BODY_TEXT, zeno_color_faded(colors[i], opacity), .bold = words[i] != verb};
        width += zeno_canvas_measure(canvas, pens[i], words[i]);
    }
    float x = right - width - 10.0f;
    zeno_canvas_round(canvas, (zeno_area){x - 10.0f, y, width + 20.0f, 24.0f}, 6.0f,
                      zeno_color_faded(ZENO_PANEL, opacity));
    for (size_t i = 0; i < SDL_arraysize(words); i++)
        x += zeno_canvas_text(canvas, x, y + 12.0f, pens[i], "%s", words[i]);
}

void zeno_draw_feed(zeno_ui *ui, const zeno_shown_events *events, float right)
{
    const zeno_timed_event *entry;
    float age;
    for (size_t i = 0; i < FEED_LINES && (entry = zeno_recent_event(ui, &events->lines, i, FEED_SECONDS, &age)); i++)
        draw_feed_line(ui, &entry->event, right - ZENO_MARGIN, ZENO_MARGIN + 28.0f * (float)i,
                       fminf(10.0f * (1.0f - age), 1.0f));
}
