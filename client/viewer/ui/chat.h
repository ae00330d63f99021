/* The latest lines of chat, and the one that is being typed. */
#ifndef ZENO_VIEWER_UI_CHAT_H
#define ZENO_VIEWER_UI_CHAT_H

#include "viewer/ui/ui.h"

enum {
    ZENO_CHAT_LINES = 12
};

typedef struct zeno_chat {
    size_t added;
    zeno_timed_game_event lines[ZENO_CHAT_LINES];
    bool is_open;
    char draft[ZENO_CLIENT_MOST_TEXT_BYTES + 1];
} zeno_chat;

void zeno_chat_add(const zeno_ui *ui, zeno_chat *chat, const zeno_game_event *line);

/* Starts a line, if the mode takes chat. */
void zeno_chat_open(zeno_ui *ui, zeno_chat *chat);

/* Returns whether the open line took the event, which then does nothing else. */
bool zeno_chat_take_event(zeno_ui *ui, zeno_chat *chat, const SDL_Event *event);

void zeno_draw_chat(zeno_ui *ui, const zeno_chat *chat);

#endif
