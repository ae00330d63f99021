#include "fuzz/script.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t MARK[] = {0xA5, 0x5A, 0xC3};

bool fuzz_script_next(fuzz_script_reader *reader, size_t most_payload_bytes, fuzz_step *step)
{
    free(reader->payload);
    reader->payload = NULL;
    if (reader->size == 0)
        return false;
    uint8_t head = *reader->rest++;
    reader->size--;
    const uint8_t *mark = memmem(reader->rest, reader->size, MARK, sizeof MARK);
    size_t length = mark != NULL ? (size_t)(mark - reader->rest) : reader->size;
    size_t size = length < most_payload_bytes ? length : most_payload_bytes;

    reader->payload = malloc(size + 1);
    FUZZ_REQUIRE(reader->payload != NULL);
    memcpy(reader->payload + 1, reader->rest, size);
    *step = (fuzz_step){head & 7U, head >> 3 & 3U, head >> 5, reader->payload + 1, size};
    length += mark != NULL ? sizeof MARK : 0;
    reader->rest += length;
    reader->size -= length;
    return true;
}

void fuzz_script_add(fuzz_script *script, fuzz_step step)
{
    if (script->size + 1 + step.size + sizeof MARK > sizeof script->bytes)
        return;
    uint32_t ticks = step.ticks < FUZZ_MOST_STEP_TICKS ? step.ticks : FUZZ_MOST_STEP_TICKS;
    script->bytes[script->size++] = (uint8_t)(step.action | step.actor << 3 | ticks << 5);
    if (step.size > 0)
        memcpy(script->bytes + script->size, step.bytes, step.size);
    memcpy(script->bytes + script->size + step.size, MARK, sizeof MARK);
    script->size += step.size + sizeof MARK;
}
