#include "recording/view.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    uint32_t number_count;
    uint32_t capacity;
} LISTS[ZENO_VIEW_LIST_COUNT] = {
    [ZENO_VIEW_MATCH] = {ZENO_VIEW_MATCH_NUMBERS, 1},
    [ZENO_VIEW_ARROW_KINDS] = {0, 256},
    [ZENO_VIEW_SKILLS] = {0, 256},
    [ZENO_VIEW_EFFECTS] = {ZENO_VIEW_EFFECT_NUMBERS, 256},
    [ZENO_VIEW_PLAYERS] = {ZENO_VIEW_PLAYER_NUMBERS, 4096},
    [ZENO_VIEW_ARROWS] = {ZENO_VIEW_ARROW_NUMBERS, 65535},
};

bool zeno_view_frame_init(zeno_view_frame *frame)
{
    bool has_room = true;
    *frame = (zeno_view_frame){0};
    for (size_t type = 0; type < ZENO_VIEW_LIST_COUNT; type++) {
        frame->lists[type].items = calloc(LISTS[type].capacity, sizeof(zeno_view_item));
        has_room = has_room && frame->lists[type].items != NULL;
    }
    return has_room;
}

void zeno_view_frame_release(zeno_view_frame *frame)
{
    for (size_t type = 0; type < ZENO_VIEW_LIST_COUNT; type++)
        free(frame->lists[type].items);
}

static int compare_ids(const void *id, const void *item)
{
    uint32_t wanted = *(const uint32_t *)id;
    uint32_t found = ((const zeno_view_item *)item)->id;
    return (wanted > found) - (wanted < found);
}

const zeno_view_item *zeno_view_find(const zeno_view_list *list, uint32_t id)
{
    return bsearch(&id, list->items, list->count, sizeof *list->items, compare_ids);
}

void zeno_code_view_span(zeno_stream *stream, zeno_view_span *span)
{
    span->first = (zeno_tick)zeno_code_word(stream, (uint64_t)span->first);
    span->last = (zeno_tick)zeno_code_word(stream, (uint64_t)span->last);
    zeno_stream_require(stream, span->first >= 0 && span->first <= span->last && span->last <= INT64_C(1) << 42);
}

zeno_view_entry zeno_code_view_entry(zeno_stream *stream, zeno_view_entry entry)
{
    return (zeno_view_entry)zeno_code_count(stream, entry, ZENO_VIEW_EVENT);
}

void zeno_code_view_event(zeno_stream *stream, zeno_view_event *event)
{
    event->type = zeno_code_count(stream, event->type, UINT32_MAX);
    event->tick = zeno_code_tick(stream, event->tick);
    event->player = zeno_code_signed(stream, event->player);
    event->other = zeno_code_signed(stream, event->other);
    event->arrow = zeno_code_count(stream, event->arrow, UINT32_MAX);
    event->kind = zeno_code_count(stream, event->kind, UINT8_MAX);
    for (size_t axis = 0; axis < 3; axis++)
        event->position[axis] = zeno_code_signed(stream, event->position[axis]);
    zeno_code_text(stream, event->name, sizeof event->name);
    zeno_code_text(stream, event->other_name, sizeof event->other_name);
}

void zeno_code_differences(zeno_stream *stream, int32_t *numbers, const int32_t *before, uint32_t changed)
{
    for (; changed != 0; changed &= changed - 1) {
        int i = __builtin_ctz(changed);
        int32_t difference = zeno_code_signed(stream, (int32_t)((uint32_t)numbers[i] - (uint32_t)before[i]));
        numbers[i] = (int32_t)((uint32_t)before[i] + (uint32_t)difference);
    }
}

/* A mask has a bit for each number that changed, and after those one for the name. */
static void code_item(zeno_stream *stream, zeno_view_item *item, const zeno_view_item *before, uint32_t count)
{
    uint32_t changed = 0;
    if (zeno_stream_is_reading(stream)) {
        memcpy(item->numbers, before->numbers, sizeof item->numbers);
        memcpy(item->name, before->name, sizeof item->name);
    } else {
        for (uint32_t i = 0; i < count; i++)
            changed |= (uint32_t)(item->numbers[i] != before->numbers[i]) << i;
        changed |= (uint32_t)(strcmp(item->name, before->name) != 0) << count;
    }
    changed = zeno_code_count(stream, changed, (2U << count) - 1);
    zeno_code_differences(stream, item->numbers, before->numbers, changed & ((1U << count) - 1));
    if (changed >> count != 0)
        zeno_code_text(stream, item->name, sizeof item->name);
}

static void code_list(zeno_stream *stream, size_t type, zeno_view_list *list, const zeno_view_list *before)
{
    static const zeno_view_item nothing = {0};
    list->count = zeno_code_count(stream, list->count, LISTS[type].capacity);
    uint64_t least_id = 0;
    uint32_t old = 0;
    for (uint32_t i = 0; i < list->count && !stream->failed; i++) {
        zeno_view_item *item = &list->items[i];
        uint64_t id = least_id + zeno_code_number(stream, item->id - least_id, UINT32_MAX);
        zeno_stream_require(stream, id <= UINT32_MAX);
        item->id = (uint32_t)id;
        least_id = id + 1;

        while (old < before->count && before->items[old].id < id)
            old++;
        bool was_there = old < before->count && before->items[old].id == id;
        code_item(stream, item, was_there ? &before->items[old] : &nothing, LISTS[type].number_count);
    }
}

void zeno_code_view_frame(zeno_stream *stream, zeno_view_frame *frame, const zeno_view_frame *before)
{
    static const zeno_view_frame empty = {0};
    frame->tick = zeno_code_tick(stream, frame->tick);
    for (size_t type = 0; type < ZENO_VIEW_LIST_COUNT; type++)
        code_list(stream, type, &frame->lists[type], &(before != NULL ? before : &empty)->lists[type]);
    zeno_stream_require(stream, frame->lists[ZENO_VIEW_MATCH].count == 1);
}
