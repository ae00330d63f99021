/* Stands in for a server's clients: keeps what a scenario's mode tells them, for the trace. */
#ifndef ZENO_SCENARIO_MODE_OUTPUT_H
#define ZENO_SCENARIO_MODE_OUTPUT_H

#include "mode/runner.h"

typedef char zeno_status_text[ZENO_GAME_MOST_TEXT_BYTES + 1];

typedef struct zeno_mode_message {
    bool is_chat;            /* then the bytes are text, and end with a NUL */
    zeno_player_id from, to; /* ZENO_NO_PLAYER for the game's own voice, and for everybody */
    size_t size;
    char bytes[ZENO_GAME_MOST_MESSAGE_BYTES];
} zeno_mode_message;

typedef struct zeno_mode_output {
    void (*log)(const char *line); /* optional */
    uint32_t player_count;
    zeno_status_text match_status;
    struct zeno_mode_listener {
        char name[16];
        zeno_status_text status;
    } * players;
    zeno_mode_message *messages; /* since `message_count` was last set to 0 */
    size_t message_count, message_capacity;
} zeno_mode_output;

/* Fails when out of memory. Free it either way. */
bool zeno_mode_output_init(zeno_mode_output *output, uint32_t player_count, void (*log)(const char *line));
void zeno_mode_output_free(zeno_mode_output *output);

zeno_mode_host zeno_mode_output_host(zeno_mode_output *output);

#endif
