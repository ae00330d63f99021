#include "wire/play_message.h"

#include <string.h>

#define MOST_VIEWPOINT_METRES 1e5f
#define MOST_COOLDOWN (INT64_C(1) << 52)

static void code_viewpoint(zeno_stream *stream, zeno_viewpoint *viewpoint)
{
    viewpoint->position = zeno_code_vector(stream, viewpoint->position);
    viewpoint->followed = zeno_code_player(stream, viewpoint->followed);
    zeno_stream_require(stream, zeno_vector_length(viewpoint->position) <= MOST_VIEWPOINT_METRES);
}

static void code_scores(zeno_stream *stream, zeno_scores *scores)
{
    scores->player_count = zeno_code_count(stream, scores->player_count, ZENO_MOST_PLAYER_IDS);
    scores->count = zeno_code_count(stream, scores->count, ZENO_MOST_SCORE_ROWS);
    for (zeno_score_row *row = scores->rows; row < scores->rows + scores->count; row++) {
        row->id = zeno_code_player(stream, row->id);
        zeno_code_text(stream, row->name, sizeof row->name);
        row->score = zeno_code_signed(stream, row->score);
        row->deaths = zeno_code_count(stream, row->deaths, UINT32_MAX);
        row->team = (uint8_t)zeno_code_bits(stream, row->team, 8);
    }
}

static void code_chat(zeno_stream *stream, zeno_chat_line *line)
{
    line->tick = zeno_code_tick(stream, line->tick);
    line->from = zeno_code_player(stream, line->from);
    zeno_code_text(stream, line->name, sizeof line->name);
    zeno_code_text(stream, line->text, sizeof line->text);
}

static void code_cooldowns(zeno_stream *stream, zeno_cooldowns *cooldowns)
{
    cooldowns->tick = zeno_code_tick(stream, cooldowns->tick);
    for (size_t i = 0; i < ZENO_MOST_ARROW_KINDS; i++)
        cooldowns->arrows[i] = (zeno_game_time)zeno_code_number(stream, (uint64_t)cooldowns->arrows[i], MOST_COOLDOWN);
    for (size_t i = 0; i < ZENO_MOST_SKILLS; i++)
        cooldowns->skills[i] = zeno_code_tick(stream, cooldowns->skills[i]);
}

static void code_message(zeno_stream *stream, zeno_play_message *message)
{
    message->type = (zeno_message_type)zeno_code_bits(stream, message->type, 8);
    switch (message->type) {
    case ZENO_MESSAGE_GAME:
        message->game.size = zeno_code_count(stream, message->game.size, ZENO_MOST_GAME_MESSAGE_BYTES);
        zeno_code_bytes(stream, message->game.bytes, message->game.size);
        break;
    case ZENO_MESSAGE_TUNING:
        zeno_code_text(stream, message->tuning.key, sizeof message->tuning.key);
        message->tuning.value = zeno_code_float(stream, message->tuning.value);
        break;
    case ZENO_MESSAGE_VIEWPOINT:
        code_viewpoint(stream, &message->viewpoint);
        break;
    case ZENO_MESSAGE_SCORES_REQUEST:
        break;
    case ZENO_MESSAGE_SCORES:
        code_scores(stream, &message->scores);
        break;
    case ZENO_MESSAGE_MATCH_FIELDS:
        for (size_t i = 0; i < ZENO_MATCH_FIELD_COUNT; i++)
            message->match_fields[i] = zeno_code_signed(stream, message->match_fields[i]);
        break;
    case ZENO_MESSAGE_SAY:
        zeno_code_text(stream, message->said, sizeof message->said);
        zeno_stream_require(stream, message->said[0] != '\0');
        break;
    case ZENO_MESSAGE_CHAT:
        code_chat(stream, &message->chat);
        break;
    case ZENO_MESSAGE_STATUS:
        message->status.is_own = zeno_code_flag(stream, message->status.is_own);
        zeno_code_text(stream, message->status.text, sizeof message->status.text);
        break;
    case ZENO_MESSAGE_COOLDOWNS:
        code_cooldowns(stream, &message->cooldowns);
        break;
    default:
        stream->failed = true;
    }
}

size_t zeno_play_message_write(const zeno_play_message *message, uint8_t *bytes, size_t capacity)
{
    zeno_play_message copy = *message;
    zeno_stream stream = zeno_stream_writer(bytes, capacity);
    code_message(&stream, &copy);
    return zeno_stream_size(&stream);
}

bool zeno_play_message_read(zeno_play_message *message, const uint8_t *bytes, size_t size)
{
    memset(message, 0, sizeof *message);
    zeno_stream stream = zeno_stream_reader(bytes, size);
    code_message(&stream, message);
    return zeno_stream_finish(&stream);
}

zeno_score_row *zeno_scores_insert(zeno_scores *scores, int32_t score)
{
    if (scores->count == ZENO_MOST_SCORE_ROWS && score <= scores->rows[scores->count - 1].score)
        return NULL;
    uint32_t rank = scores->count < ZENO_MOST_SCORE_ROWS ? scores->count++ : scores->count - 1;
    for (; rank > 0 && scores->rows[rank - 1].score < score; rank--)
        scores->rows[rank] = scores->rows[rank - 1];
    scores->rows[rank] = (zeno_score_row){.score = score};
    return &scores->rows[rank];
}
