#include "bots/voice.h"

#include "base/text.h"
#include "program/console.h"

#include <string.h>

enum {
    MOST_RELAYED_LINES = 20
};

void zeno_voice_say_once(zeno_voice *voice, const char *reason)
{
    if (voice->reason_count == ZENO_MOST_REASONS)
        return;
    char *kept = voice->reasons[voice->reason_count];
    zeno_text_copy_plain(kept, ZENO_REASON_CAPACITY, reason);
    for (uint32_t i = 0; i < voice->reason_count; i++)
        if (strcmp(voice->reasons[i], kept) == 0)
            return;
    voice->reason_count++;
    zeno_console_say("zeno-bots: %s", kept);
}

void zeno_voice_relay(zeno_voice *voice, uint32_t bot_index, const char *line)
{
    if (voice->relayed_lines == MOST_RELAYED_LINES)
        return;
    zeno_console_say("bot-%u: %s", bot_index + 1, line);
    if (++voice->relayed_lines == MOST_RELAYED_LINES)
        zeno_console_say("further lines from single bots are left out");
}
