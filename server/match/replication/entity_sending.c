/* Puts the entities that a receiver is owed into its snapshot, and takes note when it has them. Within a queue they
 * take turns, and each queue leaves a share of the bytes to those after it, so that none waits for ever. */
#include "match/replication/entity_view.h"

#include "base/min_max.h"

#include <string.h>

#define NO_INDEX UINT16_MAX

static zeno_sent_entities *sent_at(const zeno_entity_sender *sender, int64_t number)
{
    return &sender->view->sent[(uint64_t)number % sender->sent_capacity];
}

void zeno_entity_view_acknowledge(const zeno_entity_sender *sender, zeno_tick tick, int64_t number)
{
    zeno_entity_view *view = sender->view;
    if (number <= view->acknowledged_number)
        return;
    view->acknowledged_number = number;
    if (!zeno_entity_view_is_owed_any(view) || sent_at(sender, number)->tick != tick)
        return;
    const zeno_sent_entities *sent = sent_at(sender, number);
    for (const uint16_t *index = sent->indices; index < sent->indices + sent->count; index++) {
        if (*index == NO_INDEX)
            continue;
        const zeno_listed_entity *entity = &sender->grid->listed[*index];
        bool is_known = zeno_entity_view_knows(view, *index);
        bool is_wanted = zeno_entity_view_wants(sender, *index);
        if (is_wanted && entity->described_tick <= tick)
            zeno_bit_set_put(view->needs_whole.words, *index, false);
        if (is_wanted == is_known && (!is_known || entity->changed_tick <= tick))
            zeno_entity_view_dequeue(view, *index);
    }
}

typedef struct entity_writer {
    const zeno_entity_sender *sender;
    int64_t number;
    zeno_sent_entities *sent;
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} entity_writer;

/* An entity has entered the view or left it, so the snapshots on their way no longer prove anything about it. */
static void forget_sent(const entity_writer *writer, uint32_t index)
{
    const zeno_entity_sender *sender = writer->sender;
    int64_t first = ZENO_MAX(sender->view->acknowledged_number, writer->number - sender->sent_capacity) + 1;
    for (int64_t number = first; number < writer->number; number++) {
        zeno_sent_entities *sent = sent_at(sender, number);
        for (uint32_t i = 0; i < sent->count; i++)
            sent->indices[i] = sent->indices[i] == index ? NO_INDEX : sent->indices[i];
    }
}

/* Returns false if the record would end past `most_bytes`. */
static bool add_record(entity_writer *writer, uint32_t index, size_t most_bytes)
{
    const zeno_entity_sender *sender = writer->sender;
    zeno_entity_view *view = sender->view;
    const zeno_listed_entity *entity = &sender->grid->listed[index];
    bool is_known = zeno_entity_view_knows(view, index);
    bool is_wanted = zeno_entity_view_wants(sender, index);
    bool is_whole = !zeno_bit_set_has(view->known[entity->layer].words, index) ||
                    zeno_bit_set_has(view->needs_whole.words, index) ||
                    entity->described_tick > view->scans[entity->layer].tick;
    zeno_entity_form form = is_whole ? ZENO_ENTITY_WHOLE : ZENO_ENTITY_MOVED;
    uint8_t record[ZENO_MOST_ENTITY_RECORD_BYTES];
    size_t size =
        zeno_entity_grid_write(sender->grid, sender->world, index, is_wanted ? form : ZENO_ENTITY_GONE, record);
    if (writer->size + size > most_bytes)
        return false;
    memcpy(writer->bytes + writer->size, record, size);
    writer->size += size;
    writer->sent->indices[writer->sent->count++] = (uint16_t)index;

    if (is_wanted != is_known)
        forget_sent(writer, index);
    for (uint32_t layer = 0; layer < ZENO_LAYER_COUNT; layer++)
        zeno_bit_set_put(view->known[layer].words, index, is_wanted && layer == entity->layer);
    zeno_bit_set_put(view->needs_whole.words, index, is_whole);
    return true;
}

/* The first member from `start` on, wrapping around. There is one. */
static uint32_t next_member(const zeno_entity_set *set, uint32_t word_count, uint32_t start)
{
    uint32_t index = start;
    if (!zeno_bit_set_find(set->words, word_count, &index)) {
        index = 0;
        zeno_bit_set_find(set->words, word_count, &index);
    }
    return index;
}

static void add_queue(entity_writer *writer, uint32_t queue, size_t most_bytes, uint32_t most_records)
{
    zeno_entity_view *view = writer->sender->view;
    uint32_t word_count = zeno_bit_set_words(writer->sender->world->entities->limit);
    for (uint32_t i = 0; i < view->owed_counts[queue] && writer->sent->count < most_records; i++) {
        uint32_t index = next_member(&view->owed[queue], word_count, view->next_turns[queue]);
        /* Now and then each queue gets a record in whatever its size, so that a large one blocks nothing. */
        bool is_assured = i == 0 && (writer->size == 0 || view->writes % ZENO_ENTITY_QUEUES == queue);
        if (!add_record(writer, index, is_assured ? writer->capacity : most_bytes))
            return;
        view->next_turns[queue] = (uint16_t)(index + 1);
    }
}

size_t zeno_entity_view_write(const zeno_entity_sender *sender, int64_t number, size_t allowance, uint8_t *bytes,
                              size_t capacity)
{
    zeno_entity_view *view = sender->view;
    if (!zeno_entity_view_is_owed_any(view))
        return 0;
    entity_writer writer = {sender, number, sent_at(sender, number), bytes, 0, capacity};
    writer.sent->tick = sender->world->tick;
    writer.sent->count = 0;
    view->writes++;
    size_t most_bytes = ZENO_MIN(allowance, capacity);
    uint32_t last = ZENO_ENTITY_QUEUES - 1;
    while (view->owed_counts[last] == 0)
        last--;
    for (uint32_t queue = 0; queue <= last; queue++) {
        size_t bytes_left = most_bytes - ZENO_MIN(most_bytes, writer.size);
        uint32_t records_left = ZENO_MOST_ENTITY_RECORDS - writer.sent->count;
        uint32_t thirds = queue == last ? 3 : 2;
        add_queue(&writer, queue, writer.size + bytes_left * thirds / 3,
                  writer.sent->count + records_left * thirds / 3);
    }
    return writer.size;
}
