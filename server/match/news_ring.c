#include "match/news_ring.h"

#include "match/bit_set.h"

#include <stdlib.h>

enum {
    LEAST_ITEMS = 1024,
    ITEMS_PER_PLAYER = 4,
    MOST_READ_IN_FULL = 128,
};

bool zeno_news_open(zeno_news *news, uint32_t player_capacity, uint32_t arrow_capacity)
{
    *news = (zeno_news){.capacity = LEAST_ITEMS, .player_capacity = player_capacity, .arrow_capacity = arrow_capacity};
    while (news->capacity < ITEMS_PER_PLAYER * player_capacity)
        news->capacity *= 2;
    news->items = calloc(news->capacity, sizeof *news->items);
    news->latest_about = calloc(player_capacity, sizeof *news->latest_about);
    news->latest_end = calloc(arrow_capacity, sizeof *news->latest_end);
    news->picks = calloc(news->capacity, sizeof *news->picks);
    return news->items != NULL && news->latest_about != NULL && news->latest_end != NULL && news->picks != NULL;
}

void zeno_news_close(zeno_news *news)
{
    free(news->items);
    free(news->latest_about);
    free(news->latest_end);
    free(news->picks);
}

static bool is_about(const zeno_news_item *item, zeno_player_id player)
{
    return item->notice.player == player || item->notice.other == player;
}

void zeno_news_add(zeno_news *news, zeno_news_item item)
{
    zeno_news_number number = ++news->count;
    const zeno_player_id subjects[] = {item.notice.player, item.notice.other};
    for (size_t i = 0; i < 2; i++) {
        if (subjects[i] < news->player_capacity) {
            item.earlier[i] = news->latest_about[subjects[i]];
            news->latest_about[subjects[i]] = number;
        }
    }
    if (item.notice.type == ZENO_EVENT_ARROW_HIT || item.notice.type == ZENO_EVENT_ARROW_EXPIRED)
        news->latest_end[item.arrow_slot] = number;
    *zeno_news_at(news, number) = item;
}

static int compare_numbers(const void *a, const void *b)
{
    zeno_news_number first = *(const zeno_news_number *)a;
    zeno_news_number second = *(const zeno_news_number *)b;
    return (first > second) - (first < second);
}

/* Of the items after `last_read`, up to and with `last`. */
static uint32_t pick_needed(zeno_news *news, zeno_news_number last_read, zeno_news_number last, zeno_player_id player,
                            const uint64_t *known_arrows)
{
    uint32_t count = 0;
    for (zeno_news_number number = news->latest_about[player]; number > last_read;) {
        if (number <= last)
            news->picks[count++] = number;
        const zeno_news_item *item = zeno_news_at(news, number);
        number = item->earlier[item->notice.player == player ? 0 : 1];
    }
    for (uint32_t word = 0; word < zeno_bit_set_words(news->arrow_capacity); word++) {
        for (uint64_t bits = known_arrows[word]; bits != 0; bits &= bits - 1) {
            zeno_news_number end = news->latest_end[64 * word + (uint32_t)__builtin_ctzll(bits)];
            if (end > last_read && end <= last && !is_about(zeno_news_at(news, end), player))
                news->picks[count++] = end;
        }
    }
    qsort(news->picks, count, sizeof *news->picks, compare_numbers);
    return count;
}

uint32_t zeno_news_pick(zeno_news *news, zeno_news_number last_read, zeno_player_id player,
                        const uint64_t *known_arrows)
{
    if (news->count - last_read > news->capacity)
        last_read = news->count - news->capacity;
    uint32_t count = 0;
    if (news->count - last_read > MOST_READ_IN_FULL) {
        count = pick_needed(news, last_read, news->count - MOST_READ_IN_FULL, player, known_arrows);
        last_read = news->count - MOST_READ_IN_FULL;
    }
    while (last_read < news->count)
        news->picks[count++] = ++last_read;
    return count;
}
