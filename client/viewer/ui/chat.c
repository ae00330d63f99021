#include "viewer/ui/chat.h"

#include "base/text.h"

#define LINE_SECONDS 14.0
#define FADE_SECONDS 1.0
#define CHAT_WIDTH 400.0f
#define PADDING 9.0f

void zeno_chat_add(const zeno_ui *ui, zeno_chat *chat, const zeno_game_event *line)
{
    chat->lines[chat->added++ % ZENO_CHAT_LINES] = (zeno_timed_game_event){*line, ui->event_seconds};
}

void zeno_chat_open(zeno_ui *ui, zeno_chat *chat)
{
    if (!zeno_client_may_say(ui->client)) {
        zeno_ui_notify(ui, "this game has no chat");
        return;
    }
    chat->is_open = true;
    SDL_StartTextInput();
}

static void close_line(zeno_chat *chat)
{
    chat->is_open = false;
    chat->draft[0] = '\0';
    SDL_StopTextInput();
}

static void append(zeno_ui *ui, zeno_chat *chat, const char *text)
{
    size_t length = strlen(chat->draft);
    zeno_text_copy_plain(chat->draft + length, sizeof chat->draft - length, text);
    if (length + strlen(text) > ZENO_CLIENT_MOST_TEXT_BYTES)
        zeno_ui_notify(ui, "a line holds at most %d bytes", ZENO_CLIENT_MOST_TEXT_BYTES);
}

static void erase_last_character(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && ((uint8_t)text[--length] & 0xC0U) == 0x80U)
        continue;
    text[length] = '\0';
}

static void press_key(zeno_ui *ui, zeno_chat *chat, const SDL_KeyboardEvent *key)
{
    SDL_Keycode code = key->keysym.sym;
    if (code == SDLK_ESCAPE) {
        close_line(chat);
    } else if (code == SDLK_BACKSPACE) {
        erase_last_character(chat->draft);
    } else if (code == SDLK_v && (key->keysym.mod & KMOD_CTRL) != 0) {
        char *pasted = SDL_GetClipboardText();
        append(ui, chat, pasted);
        SDL_free(pasted);
    } else if ((code == SDLK_RETURN || code == SDLK_KP_ENTER) && !key->repeat) {
        if (chat->draft[0] == '\0' || zeno_client_say(ui->client, chat->draft))
            close_line(chat);
        else
            zeno_ui_notify(ui, "the line cannot be sent now");
    }
}

bool zeno_chat_take_event(zeno_ui *ui, zeno_chat *chat, const SDL_Event *event)
{
    if (!chat->is_open)
        return false;
    if (event->type == SDL_TEXTINPUT)
        append(ui, chat, event->text.text);
    if (event->type != SDL_KEYDOWN)
        return event->type == SDL_TEXTINPUT || event->type == SDL_MOUSEBUTTONDOWN;
    press_key(ui, chat, &event->key);
    return event->key.keysym.scancode < SDL_SCANCODE_F1 || event->key.keysym.scancode > SDL_SCANCODE_F12;
}

typedef struct row {
    const char *name, *text;
    zeno_color name_color, text_color;
    float opacity;
    bool is_full_width;
} row;

/* The text wraps to the right of the name, so that no part of it can pass for another's line. Returns the top. */
static float draw_row(zeno_canvas *canvas, const row *line, float bottom)
{
    zeno_pen name = {ZENO_BODY_TEXT, zeno_color_faded(line->name_color, line->opacity), .bold = true,
                     .most_width = 0.4f * CHAT_WIDTH};
    float indent = fminf(zeno_canvas_measure(canvas, name, line->name), name.most_width);
    indent += indent > 0.0f ? 8.0f : 0.0f;
    zeno_pen text = {ZENO_BODY_TEXT, zeno_color_faded(line->text_color, line->opacity),
                     .most_width = CHAT_WIDTH - 2.0f * PADDING - indent};
    vec2s size = zeno_canvas_measure_paragraph(canvas, text, line->text);
    float width = line->is_full_width ? CHAT_WIDTH : indent + size.x + 2.0f * PADDING;
    zeno_area area = {ZENO_MARGIN, bottom - size.y - 4.0f, width, size.y + 4.0f};
    zeno_canvas_round(canvas, area, 6.0f, zeno_color_faded(ZENO_PANEL, line->opacity));
    zeno_canvas_text(canvas, area.x + PADDING, area.y + 12.0f, name, "%s", line->name);
    zeno_canvas_paragraph(canvas, area.x + PADDING + indent, area.y + 12.0f, text, line->text);
    return area.y - 3.0f;
}

void zeno_draw_chat(zeno_ui *ui, const zeno_chat *chat)
{
    float bottom = ui->canvas.height - ZENO_BOTTOM_BAR_HEIGHT;
    if (chat->is_open) {
        char typed[sizeof chat->draft + 1];
        (void)snprintf(typed, sizeof typed, "%s|", chat->draft);
        bottom = draw_row(&ui->canvas, &(row){"Say", typed, ZENO_ICE, ZENO_WHITE, 1.0f, true}, bottom) - 3.0f;
    }
    float highest = (chat->is_open ? 0.3f : 0.6f) * ui->canvas.height;
    for (size_t back = 0; back < SDL_min(chat->added, ZENO_CHAT_LINES) && bottom > highest; back++) {
        const zeno_timed_game_event *line = &chat->lines[(chat->added - 1 - back) % ZENO_CHAT_LINES];
        double seconds_left = chat->is_open ? LINE_SECONDS : line->at_seconds + LINE_SECONDS - ui->event_seconds;
        if (seconds_left <= 0.0)
            break;
        const zeno_game_event *said = &line->event;
        row shown = {said->name, said->text, zeno_ui_player_color(ui, said->player),
                     said->name[0] == '\0' ? ZENO_AMBER : ZENO_WHITE,
                     .opacity = (float)fmin(seconds_left / FADE_SECONDS, 1.0)};
        bottom = draw_row(&ui->canvas, &shown, bottom);
    }
}
