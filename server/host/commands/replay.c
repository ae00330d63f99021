#include "host/commands/subcommands.h"
#include "program/console.h"
#include "program/flags.h"
#include "replay/verifier.h"
#include "scenario/trace.h"
#include "step/step_loader.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

typedef struct replay_options {
    const char *step_path;
    bool trace;
} replay_options;

static const zeno_flag REPLAY_FLAGS[] = {
    {"--step", "FILE", ZENO_FLAG_TEXT, offsetof(replay_options, step_path),
     .help = "The shared library of the step that the match was played with"},
    {"--trace", NULL, ZENO_FLAG_SWITCH, offsetof(replay_options, trace),
     .help = "Print a line of JSON for the start and one for each tick"},
};

static void trace_world(void *context, const zeno_world *world)
{
    zeno_trace_write(world, context);
}

static zeno_exit_code tell(const char *path, zeno_verification *result)
{
    if (result->ticks > 0)
        zeno_console_say("%s: verified %" PRIu64 " ticks (%.1f s), up to tick %" PRId64, path, result->ticks,
                         (double)result->ticks / result->heading.tick_rate, result->last_tick);
    if (result->outcome == ZENO_VERIFY_CUT_SHORT)
        zeno_console_say("%s: %s, as when the server is still running, was killed or ran out of disk", path,
                         result->why.message);
    if (result->outcome == ZENO_VERIFY_VERIFIED || result->outcome == ZENO_VERIFY_CUT_SHORT)
        return zeno_console_finish_stdout();
    zeno_fail_at(&result->why, "%s", path);
    return zeno_console_fail(result->outcome == ZENO_VERIFY_DIFFERS ? ZENO_EXIT_FAILED : ZENO_EXIT_BAD_INPUT,
                             &result->why);
}

zeno_exit_code zeno_verify(int count, char *const *arguments, zeno_linked_game linked)
{
    const char *path = NULL;
    replay_options options = {0};
    zeno_command_line line = {
        .program = ZENO_SERVER_PROGRAM,
        .subcommand = "replay",
        .summary = "Simulates a recording again and verifies the hash of every tick. Exits 1 if one differs.",
        .groups = {{"Flags", REPLAY_FLAGS, ZENO_ROWS(REPLAY_FLAGS), &options}},
        .operand_name = "FILE",
        .operand = &path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count, arguments, &exit_code))
        return exit_code;

    zeno_error error;
    const zeno_step *step = linked.step;
    if (options.step_path != NULL && (step = zeno_step_open(options.step_path, &error)) == NULL)
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        zeno_fail(&error, "%s: %s", path, strerror(errno));
        return zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    }
    zeno_verification result = zeno_verify_recording(file, step, options.trace ? trace_world : NULL, stdout);
    return tell(path, &result);
}
