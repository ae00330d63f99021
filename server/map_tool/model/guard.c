#include "map_tool/model/guard.h"

#include "base/text.h"
#include "program/flags.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static char crash_message[512], memory_message[512];
static long most_kibibytes;
static stack_t former_stack;

static void refuse(const char *message)
{
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    _exit(written > 0 ? ZENO_EXIT_BAD_INPUT : ZENO_EXIT_FAILED);
}

static long peak_kibibytes(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void on_signal(int number)
{
    if (number != SIGPROF)
        refuse(crash_message);
    if (peak_kibibytes() > most_kibibytes)
        refuse(memory_message);
}

static void handle_signals(void (*on_crash)(int), void (*on_timer)(int), long microseconds)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE};
    for (size_t i = 0; i < ZENO_ROWS(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK}, NULL);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

void zeno_guard_begin(const char *path, const char *library, size_t input_size)
{
    /* The handler has a stack of its own because nesting in a file can overflow the program's. */
    static char spare_stack[1 << 16];
    long allowed_mebibytes = 1024 + (long)((100 * input_size) >> 20);
    most_kibibytes = peak_kibibytes() + 1024 * allowed_mebibytes;
    char name[256];
    zeno_text_copy_plain(name, sizeof name, path);
    snprintf(crash_message, sizeof crash_message, "zeno-map: %s: %s crashed on the model\n", name, library);
    snprintf(memory_message, sizeof memory_message, "zeno-map: %s: %s needs more than the limit of %ld MiB for it\n",
             name, library, allowed_mebibytes);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, &former_stack);
    handle_signals(on_signal, on_signal, 50000);
}

void zeno_guard_end(void)
{
    handle_signals(SIG_DFL, SIG_IGN, 0);
    sigaltstack(&former_stack, NULL);
}
