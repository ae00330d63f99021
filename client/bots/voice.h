/* What a swarm says on stderr while it runs, held to a few lines however many bots have the same to say. */
#ifndef ZENO_BOTS_VOICE_H
#define ZENO_BOTS_VOICE_H

#include <stdint.h>

enum {
    ZENO_MOST_REASONS = 16,
    ZENO_REASON_CAPACITY = 512,
};

/* A zeroed voice has said nothing. */
typedef struct zeno_voice {
    char reasons[ZENO_MOST_REASONS][ZENO_REASON_CAPACITY];
    uint32_t reason_count;
    uint32_t relayed_lines;
} zeno_voice;

void zeno_voice_say_once(zeno_voice *voice, const char *reason);

/* A line from the log of one bot. */
void zeno_voice_relay(zeno_voice *voice, uint32_t bot_index, const char *line);

#endif
