/* Holds each platform's files to the same promises. It is a plain program because Criterion does not run under Wine.
 * It works in the current folder, and expects the text below as its argument and in ZENO_CHECK_TEXT. */
#include "base/clock.h"
#include "base/file.h"
#include "base/locale_scope.h"
#include "base/thread.h"
#include "program/output_file.h"
#include "program/process.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define TEXT "Zo\xC3\xAB \xE5\xBC\x93 \xF0\x9F\x8F\xB9"
#define BYTES "a\r\nb\n\x1A\xFF"
#define EXPECT(condition) expect(condition, #condition, __LINE__)

enum {
    THREADS = 4,
    ROUNDS = 20000,
};

static int failures;

static void expect(bool holds, const char *condition, int line)
{
    if (!holds)
        fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, line, condition);
    failures += !holds;
}

static bool holds(const char *path, const char *text)
{
    zeno_file file;
    zeno_error error;
    bool is_same = zeno_file_read(path, 1000, &file, &error) && strcmp(file.bytes, text) == 0;
    free(file.bytes);
    return is_same;
}

static void count_name(void *context, const char *name)
{
    *(int *)context += strcmp(name, TEXT) == 0 ? 1 : name[0] != '.' ? 100 : 0;
}

static void arguments_and_environment_are_utf8(const char *argument)
{
    EXPECT(strcmp(argument, TEXT) == 0);
    EXPECT(strcmp(zeno_program_name(), "zeno-platform-check") == 0);
    int found = 0;
    for (char *const *variable = zeno_program_environment(); *variable != NULL; variable++)
        found += strcmp(*variable, "ZENO_CHECK_TEXT=" TEXT) == 0;
    EXPECT(found == 1);
}

static void write_over(const char *path, const char *text, const char *old_text)
{
    zeno_output output;
    zeno_error error;
    bool is_open = zeno_output_open(&output, path, ZENO_OUTPUT_WHOLE, &error);
    EXPECT(is_open);
    if (!is_open)
        return;
    fputs(text, output.stream);
    fflush(output.stream);
    EXPECT(old_text == NULL || holds(path, old_text));
    EXPECT(zeno_output_close(&output, &error));
    EXPECT(holds(path, text));
}

/* The path is longer than Windows's MAX_PATH. */
static void a_file_is_binary_and_replaced_whole(void)
{
    char folder[400];
    char path[500];
    snprintf(folder, sizeof folder, TEXT "/%0150d/%0150d", 1, 2);
    snprintf(path, sizeof path, "%s/" TEXT, folder);
    EXPECT(zeno_make_directories(folder, 0700) && zeno_make_directories(folder, 0700));
    write_over(path, "old", NULL);
    write_over(path, BYTES, "old");

    zeno_path_status status;
    zeno_error error;
    int names = 0;
    EXPECT(zeno_path_get_status(path, &status) && status.is_file && status.size == strlen(BYTES));
    EXPECT(zeno_list_directory(folder, count_name, &names) && names == 1);
    EXPECT(!zeno_make_directories(path, 0700) && errno == ENOTDIR);
    EXPECT(!zeno_output_check(path, (const char *[]){path}, 1, &error));
    EXPECT(!zeno_output_check(folder, NULL, 0, &error));
    EXPECT(zeno_file_remove(path));
    EXPECT(zeno_file_open(path, 'r') == NULL && errno == ENOENT);
}

static void numbers_are_written_as_in_c(void)
{
    ZENO_USE_C_LOCALE;
    zeno_memory_stream memory;
    if (zeno_memory_stream_open(&memory))
        fprintf(memory.stream, "%zu %g %g\n", SIZE_MAX, 1.5, 1e21);
    EXPECT(zeno_memory_stream_close(&memory) && strcmp(memory.bytes, "18446744073709551615 1.5 1e+21\n") == 0);
    free(memory.bytes);
    EXPECT(strtod("2.25", NULL) == 2.25);
}

static zeno_mutex mutex = ZENO_MUTEX_INITIALIZER;
static zeno_once once = ZENO_ONCE_INITIALIZER;
static int set_ups;

static void set_up(void)
{
    zeno_clock_sleep(ZENO_MILLISECOND);
    set_ups++;
}

static void *add_up(void *context)
{
    zeno_run_once(&once, set_up);
    for (int i = 0; i < ROUNDS; i++) {
        zeno_mutex_lock(&mutex);
        *(int *)context += set_ups;
        zeno_mutex_unlock(&mutex);
    }
    return NULL;
}

static void threads_take_turns(void)
{
    zeno_thread threads[THREADS];
    int total = 0;
    int started = 0;
    while (started < THREADS && zeno_thread_create(&threads[started], add_up, &total))
        started++;
    while (started > 0)
        zeno_thread_join(&threads[--started]);
    EXPECT(total == THREADS * ROUNDS);
}

static void a_sleep_is_not_short(void)
{
    zeno_nanoseconds before = zeno_clock_now();
    zeno_clock_sleep(20 * ZENO_MILLISECOND);
    EXPECT(zeno_clock_now() - before >= 19 * ZENO_MILLISECOND);
}

int main(int count, char **arguments)
{
    arguments = zeno_program_start_up(&count, arguments);
    if (count < 2 || (count > 2 && setlocale(LC_ALL, arguments[2]) == NULL)) {
        fputs("usage: zeno-platform-check TEXT [LOCALE], with a locale that this system has\n", stderr);
        return 2;
    }
    arguments_and_environment_are_utf8(arguments[1]);
    a_file_is_binary_and_replaced_whole();
    numbers_are_written_as_in_c();
    threads_take_turns();
    a_sleep_is_not_short();
    return failures > 0;
}
