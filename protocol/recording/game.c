#include "recording/game.h"

#include <string.h>

#define NAME_BIT (UINT32_C(1) << ZENO_ROW_NUMBERS)
#define TEXT_BIT (NAME_BIT << 1)

uint32_t zeno_row_changes(const zeno_row *row, const zeno_row *next)
{
    uint32_t changed = 0;
    for (uint32_t i = 0; i < ZENO_ROW_NUMBERS; i++)
        changed |= (uint32_t)(row->numbers[i] != next->numbers[i]) << i;
    changed |= strcmp(row->name, next->name) != 0 ? NAME_BIT : 0U;
    return changed | (strcmp(row->text, next->text) != 0 ? TEXT_BIT : 0U);
}

uint32_t zeno_code_game_entry(zeno_stream *stream, uint32_t entry)
{
    return zeno_code_count(stream, entry, ZENO_GAME_ENTRY_ROW + ZENO_ROW_COUNT - 1);
}

void zeno_code_row(zeno_stream *stream, zeno_row *row, const zeno_row *next)
{
    int32_t before[ZENO_ROW_NUMBERS];
    memcpy(before, row->numbers, sizeof before);
    uint32_t changed =
        zeno_code_count(stream, next != NULL ? zeno_row_changes(row, next) : 0, TEXT_BIT | (TEXT_BIT - 1));
    if (next != NULL)
        *row = *next;
    zeno_code_differences(stream, row->numbers, before, changed & (NAME_BIT - 1));
    if ((changed & NAME_BIT) != 0)
        zeno_code_text(stream, row->name, sizeof row->name);
    if ((changed & TEXT_BIT) != 0)
        zeno_code_text(stream, row->text, sizeof row->text);
}
