#include "bots/log_filter.h"

#include "base/text.h"
#include "program/console.h"

#include <string.h>

enum {
    MOST_RELAYED_LINES = 20
};

void zeno_log_filter_say_once(zeno_log_filter *filter, const char *reason)
{
    if (filter->reason_count == ZENO_MOST_REASONS)
        return;
    char *kept = filter->reasons[filter->reason_count];
    zeno_text_copy_plain(kept, ZENO_REASON_CAPACITY, reason);
    for (uint32_t i = 0; i < filter->reason_count; i++)
        if (strcmp(filter->reasons[i], kept) == 0)
            return;
    filter->reason_count++;
    zeno_console_say("zeno-bots: %s", kept);
}

void zeno_log_filter_relay(zeno_log_filter *filter, uint32_t bot_index, const char *line)
{
    if (filter->relayed_lines == MOST_RELAYED_LINES)
        return;
    zeno_console_say("bot-%u: %s", bot_index + 1, line);
    if (++filter->relayed_lines == MOST_RELAYED_LINES)
        zeno_console_say("further lines from single bots are left out");
}
