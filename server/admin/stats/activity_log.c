#include "admin/stats/activity_log.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <stdarg.h>
#include <time.h>

void zeno_activity_log_add(zeno_activity_log *log, const char *kind, const char *format, ...)
{
    char text[ZENO_ACTIVITY_TEXT_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    zeno_activity *entry = &log->entries[++log->last_number % ZENO_ACTIVITY_LOG_CAPACITY];
    entry->number = log->last_number;
    entry->time = time(NULL);
    entry->kind = kind;
    zeno_text_copy_plain(entry->text, sizeof entry->text, text);
}

static void note_slot(zeno_activity_log *log, const zeno_match *match, uint32_t id)
{
    zeno_slot_holder *holder = &log->holders[id];
    zeno_slot_info slot;
    uint32_t generation = zeno_match_slot_info(match, id, &slot) && !slot.is_bot ? slot.generation : 0;
    if (generation == holder->generation)
        return;
    if (holder->generation != 0)
        zeno_activity_log_add(log, "leave", "\"%s\" (player %u) left", holder->name, id);
    holder->generation = generation;
    if (generation == 0)
        return;
    char address[INET_ADDRSTRLEN];
    snprintf(holder->name, sizeof holder->name, "%s", slot.name);
    zeno_activity_log_add(log, "join", "\"%s\" (player %u) joined%s from %s", slot.name, id,
                          slot.is_spectator ? " to watch" : "",
                          inet_ntop(AF_INET, &slot.host, address, sizeof address));
}

void zeno_activity_log_note_slots(zeno_activity_log *log, const zeno_match *match)
{
    const zeno_match_counters *counters = zeno_match_count(match);
    if (counters->slots_taken == log->slots_taken && counters->players == log->players)
        return;
    log->slots_taken = counters->slots_taken;
    log->players = counters->players;
    uint32_t slot_count = zeno_match_settings(match)->max_players;
    for (uint32_t id = 0; id < slot_count; id++)
        note_slot(log, match, id);
}
