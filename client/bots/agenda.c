#include "bots/agenda.h"

#include <assert.h>

void zeno_agenda_add(zeno_agenda *agenda, zeno_appointment appointment)
{
    assert(agenda->count < agenda->capacity);
    uint32_t place = agenda->count++;
    while (place > 0 && agenda->entries[(place - 1) / 2].due > appointment.due) {
        agenda->entries[place] = agenda->entries[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    agenda->entries[place] = appointment;
}

zeno_nanoseconds zeno_agenda_next_due(const zeno_agenda *agenda)
{
    return agenda->count > 0 ? agenda->entries[0].due : ZENO_NEVER;
}

bool zeno_agenda_take(zeno_agenda *agenda, zeno_nanoseconds now, zeno_appointment *appointment)
{
    zeno_appointment *entries = agenda->entries;
    if (agenda->count == 0 || entries[0].due > now)
        return false;
    *appointment = entries[0];

    zeno_appointment last = entries[--agenda->count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < agenda->count; child = 2 * place + 1) {
        if (child + 1 < agenda->count && entries[child + 1].due < entries[child].due)
            child++;
        if (entries[child].due >= last.due)
            break;
        entries[place] = entries[child];
        place = child;
    }
    entries[place] = last;
    return true;
}
