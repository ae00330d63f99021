#include "viewer/ui/tuning_panel.h"

#include "program/console.h"
#include "program/output_file.h"

#include <stdlib.h>

#define ANSWER_SECONDS 3.0
#define BELOW_BANNER 84.0f
#define SLIDER_HEIGHT 35.0f

/* The ranges are the server's. */
static const struct {
    const char *key;
    zeno_slider slider;
} RULES[ZENO_TUNED_RULES] = {
    {"rules.movement.speed", {"Speed", " m/s", .step = 0.5, .decimals = 1}},
    {"rules.movement.run_multiplier", {"Run multiplier", " ×", .step = 0.05, .decimals = 2}},
    {"rules.movement.jump_speed", {"Jump speed", " m/s", .step = 0.2, .decimals = 1}},
    {"rules.movement.max_jumps", {"Jump count", "", .step = 1.0}},
    {"rules.movement.max_slope", {"Maximum slope", "°", .step = 1.0}},
    {"rules.movement.slope_acceleration", {"Slope acceleration", "", .step = 0.1, .decimals = 1}},
    {"time_scale", {"Time scale", "", .step = 0.05, .decimals = 2}},
};

static bool may_tune(const zeno_ui *ui)
{
    return zeno_client_get_status(ui->client).may_tune;
}

/* The step's parameters follow the rules. */
static size_t count_sliders(const zeno_ui *ui)
{
    size_t count = 0;
    while (ui->step != NULL && count < ZENO_STEP_MOST_PARAMETERS && ui->step->parameters[count].name != NULL)
        count++;
    return ZENO_TUNED_RULES + count;
}

typedef struct rule_key {
    char text[64];
} rule_key;

static rule_key key_of(const zeno_ui *ui, size_t index)
{
    rule_key key;
    if (index < ZENO_TUNED_RULES)
        (void)snprintf(key.text, sizeof key.text, "%s", RULES[index].key);
    else
        (void)snprintf(key.text, sizeof key.text, "rules.step.%s", ui->step->parameters[index - ZENO_TUNED_RULES].name);
    return key;
}

/* It moves by a power of ten, from 20 to 200 times over its range. */
static zeno_slider slider_for(const zeno_step_parameter *parameter)
{
    double range = (double)parameter->most - (double)parameter->least;
    double exponent = range > 0.0 ? floor(log10(range / 20.0)) : 0.0;
    return (zeno_slider){parameter->name, "", .step = pow(10.0, exponent), .decimals = (int)fmax(-exponent, 0.0)};
}

/* Gives the value to show: the one that was asked for, until it holds or the wait for it has run out. */
static zeno_slider read_rule(const zeno_ui *ui, const zeno_tuner *tuner, size_t index, double *value)
{
    zeno_slider slider =
        index < ZENO_TUNED_RULES ? RULES[index].slider : slider_for(&ui->step->parameters[index - ZENO_TUNED_RULES]);
    zeno_client_rule rule = {.most = 1.0};
    zeno_client_get_rule(ui->client, key_of(ui, index).text, &rule);
    bool is_pending = ui->now_seconds < tuner->asked_until_seconds[index] &&
                      fabs(rule.value - tuner->asked[index]) > 0.01 * slider.step;
    *value = is_pending ? tuner->asked[index] : rule.value;
    slider.least = rule.least;
    slider.most = rule.most;
    slider.color = is_pending ? ZENO_AMBER : may_tune(ui) ? ZENO_BLUE : ZENO_GREY;
    return slider;
}

static void ask(zeno_ui *ui, zeno_tuner *tuner, size_t index, double value)
{
    tuner->selected = index;
    if (!zeno_client_tune(ui->client, key_of(ui, index).text, value))
        return;
    tuner->asked[index] = value;
    tuner->asked_until_seconds[index] = ui->now_seconds + ANSWER_SECONDS;
}

static bool write_config(const zeno_client *client, const char *path, zeno_error *error)
{
    size_t length = zeno_client_write_config(client, NULL, 0);
    if (length == 0)
        return zeno_fail(error, "the server has not sent its rules yet");
    char *text = malloc(length + 1);
    if (text == NULL)
        return zeno_fail(error, "%s: out of memory", path);
    zeno_client_write_config(client, text, length + 1);
    zeno_output output;
    bool is_open = zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, error);
    if (is_open)
        fputs(text, output.stream);
    free(text);
    return is_open && zeno_output_close(&output, error);
}

static void save(zeno_ui *ui)
{
    char path[64];
    zeno_error error;
    zeno_unused_path(path, sizeof path, "zeno-rules", "json");
    if (write_config(ui->client, path, &error))
        zeno_ui_notify(ui, "saved %s; use it with zeno-server --config", path);
    else
        zeno_ui_notify(ui, "%s", error.message);
    zeno_console_say("%s", ui->notice);
}

void zeno_tuning_act(zeno_ui *ui, zeno_tuner *tuner, zeno_action action, double sign)
{
    size_t selected = tuner->selected;
    if (action == ZENO_ACTION_SAVE) {
        save(ui);
    } else if (tuner->is_shown && action == ZENO_ACTION_SELECT) {
        size_t count = count_sliders(ui);
        tuner->selected = (selected + (sign > 0.0 ? 1 : count - 1)) % count;
    } else if (tuner->is_shown) {
        double value;
        zeno_slider slider = read_rule(ui, tuner, selected, &value);
        ask(ui, tuner, selected, zeno_slider_snap(&slider, value + sign * slider.step));
    }
}

/* Scrolls to keep the selected slider among those that fit in the height. Returns the end of those. */
static size_t scroll(const zeno_ui *ui, zeno_tuner *tuner, float height)
{
    size_t count = count_sliders(ui);
    size_t fitting = (size_t)glm_clamp(height / SLIDER_HEIGHT, ZENO_TUNED_RULES, (float)count);
    tuner->first_shown = SDL_min(tuner->first_shown, SDL_min(tuner->selected, count - fitting));
    if (tuner->selected >= tuner->first_shown + fitting)
        tuner->first_shown = tuner->selected + 1 - fitting;
    return tuner->first_shown + fitting;
}

void zeno_draw_tuning(zeno_ui *ui, zeno_tuner *tuner, float left)
{
    zeno_canvas *canvas = &ui->canvas;
    zeno_area frame = {left + ZENO_MARGIN, left > 0.0f ? BELOW_BANNER : ZENO_MARGIN, ZENO_PANEL_WIDTH, 0.0f};
    zeno_panel panel = zeno_panel_begin(canvas, &ui->cursor, frame, "Tuning", "F4");
    if (!may_tune(ui)) {
        zeno_pen pen = {ZENO_BODY_TEXT, ZENO_AMBER, .most_width = panel.width};
        panel.y = zeno_canvas_paragraph(canvas, panel.x, panel.y + 8.0f, pen,
                                        "Read only. To tune, join with the server's tuning password.");
    }
    zeno_cursor untouched = {0};
    panel.cursor = may_tune(ui) ? &ui->cursor : &untouched;
    size_t end = scroll(ui, tuner, canvas->height - ZENO_BOTTOM_BAR_HEIGHT - panel.y - 92.0f);
    for (size_t i = tuner->first_shown; i < end; i++) {
        if (i == ZENO_TUNED_RULES)
            zeno_panel_heading(&panel, ui->step->name);
        double value;
        zeno_slider slider = read_rule(ui, tuner, i, &value);
        if (i == tuner->selected && may_tune(ui))
            zeno_canvas_round(canvas, (zeno_area){panel.x - 9.0f, panel.y + 3.0f, 3.0f, 28.0f}, 1.5f, ZENO_ICE);
        if (zeno_panel_slider(&panel, &slider, &value))
            ask(ui, tuner, i, value);
    }
    if (end - tuner->first_shown < count_sliders(ui))
        zeno_panel_value(&panel, "The wheel shows more", "%zu to %zu of %zu", tuner->first_shown + 1, end,
                         count_sliders(ui));
    panel.cursor = &ui->cursor;
    if (zeno_panel_button(&panel, "Save as a config (F5)"))
        save(ui);
    zeno_panel_end(&panel);
}
