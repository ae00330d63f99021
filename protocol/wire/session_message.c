#include "wire/session_message.h"

#include "base/text.h"
#include "rules/rule_table.h"
#include "wire/record.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_WAIT_MS = 24 * 3600 * 1000
};

zeno_step_identity zeno_step_identity_of(const zeno_step *step)
{
    zeno_step_identity identity = {0};
    if (step != NULL) {
        zeno_text_copy_plain(identity.name, sizeof identity.name, step->name);
        zeno_text_copy_plain(identity.source_hash, sizeof identity.source_hash, step->source_hash);
    }
    return identity;
}

/* Returns whether they are ours. If not, nothing more of the message can be understood. */
static bool code_versions(zeno_stream *stream, uint32_t *protocol, uint32_t *simulation)
{
    *protocol = zeno_code_bits(stream, *protocol, 16);
    *simulation = zeno_code_bits(stream, *simulation, 16);
    if (*protocol == ZENO_PROTOCOL_VERSION && *simulation == ZENO_SIMULATION_VERSION)
        return true;
    if (zeno_stream_is_reading(stream))
        stream->position_bits = stream->capacity_bytes * 8;
    return false;
}

static void code_hello(zeno_stream *stream, zeno_hello *hello)
{
    if (!code_versions(stream, &hello->protocol_version, &hello->simulation_version))
        return;
    zeno_code_text(stream, hello->name, sizeof hello->name);
    zeno_code_text(stream, hello->credential, sizeof hello->credential);
    hello->spectates = zeno_code_flag(stream, hello->spectates);
    hello->predicts = zeno_code_flag(stream, hello->predicts);
    zeno_code_text(stream, hello->step.name, sizeof hello->step.name);
    zeno_code_text(stream, hello->step.source_hash, sizeof hello->step.source_hash);
    hello->resumed_player = zeno_code_player(stream, hello->resumed_player);
    if (hello->resumed_player != ZENO_NO_PLAYER)
        zeno_code_bytes(stream, hello->resume_secret, sizeof hello->resume_secret);
}

static void code_welcome(zeno_stream *stream, zeno_welcome *welcome)
{
    if (!code_versions(stream, &welcome->protocol_version, &welcome->simulation_version))
        return;
    zeno_code_text(stream, welcome->server_name, sizeof welcome->server_name);
    welcome->player = zeno_code_player(stream, welcome->player);
    welcome->resumed = zeno_code_flag(stream, welcome->resumed);
    welcome->may_tune = zeno_code_flag(stream, welcome->may_tune);
    welcome->takes_chat = zeno_code_flag(stream, welcome->takes_chat);
    welcome->takes_messages = zeno_code_flag(stream, welcome->takes_messages);
    welcome->shown_vars = (uint16_t)zeno_code_bits(stream, welcome->shown_vars, ZENO_STEP_VARS);
    welcome->map_edition = (uint8_t)zeno_code_bits(stream, welcome->map_edition, 8);
    welcome->tick = zeno_code_tick(stream, welcome->tick);
    zeno_code_bytes(stream, welcome->resume_secret, sizeof welcome->resume_secret);
    welcome->snapshot_rate = zeno_code_count(stream, welcome->snapshot_rate, ZENO_MOST_TICK_RATE);
    welcome->position_bits = zeno_code_count(stream, welcome->position_bits, ZENO_MOST_POSITION_BITS);
    welcome->timeout_ms = zeno_code_count(stream, welcome->timeout_ms, MOST_WAIT_MS);
    welcome->resume_grace_ms = zeno_code_count(stream, welcome->resume_grace_ms, MOST_WAIT_MS);
    zeno_code_bytes(stream, welcome->map_hash, sizeof welcome->map_hash);
    welcome->map_size = zeno_code_count(stream, welcome->map_size, ZENO_MAP_MOST_BYTES);
    welcome->rules_revision = zeno_code_count(stream, welcome->rules_revision, UINT32_MAX);
    zeno_code_rules(stream, &welcome->rules);

    zeno_stream_require(stream, welcome->player != ZENO_NO_PLAYER && welcome->map_size > 0);
    zeno_stream_require(stream, welcome->snapshot_rate > 0 && welcome->snapshot_rate <= welcome->rules.tick_rate);
    zeno_stream_require(stream, welcome->position_bits >= ZENO_LEAST_POSITION_BITS);
}

static void code_message(zeno_stream *stream, zeno_session_message *message)
{
    message->type = (zeno_message_type)zeno_code_bits(stream, message->type, 8);
    switch (message->type) {
    case ZENO_MESSAGE_HELLO:
        code_hello(stream, &message->hello);
        break;
    case ZENO_MESSAGE_WELCOME:
        code_welcome(stream, &message->welcome);
        break;
    case ZENO_MESSAGE_FAREWELL:
        message->farewell.reason = (zeno_farewell_reason)zeno_code_bits(stream, message->farewell.reason, 8);
        zeno_code_text(stream, message->farewell.text, sizeof message->farewell.text);
        break;
    case ZENO_MESSAGE_MAP_REQUEST:
    case ZENO_MESSAGE_READY:
        message->map_edition = (uint8_t)zeno_code_bits(stream, message->map_edition, 8);
        break;
    default:
        stream->failed = true;
    }
}

size_t zeno_session_message_write(const zeno_session_message *message, uint8_t *bytes, size_t capacity)
{
    zeno_session_message copy = *message;
    zeno_stream stream = zeno_stream_writer(bytes, capacity);
    code_message(&stream, &copy);
    return zeno_stream_size(&stream);
}

bool zeno_session_message_read(zeno_session_message *message, const uint8_t *bytes, size_t size)
{
    memset(message, 0, sizeof *message);
    zeno_stream stream = zeno_stream_reader(bytes, size);
    code_message(&stream, message);
    return zeno_stream_finish(&stream);
}

bool zeno_step_identity_equal(const zeno_step_identity *a, const zeno_step_identity *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->source_hash, b->source_hash) == 0;
}

zeno_step_text zeno_step_identity_text(const zeno_step_identity *step)
{
    zeno_step_text result = {"no step"};
    if (step->name[0] != '\0')
        (void)snprintf(result.text, sizeof result.text, "the step \"%s\" (%s)", step->name, step->source_hash);
    return result;
}
