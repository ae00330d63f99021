/* Zeno's real programs, run in the test's scratch folder and on loopback only. A process dies with its test. Waits are
 * long enough for a busy machine, and fail the test with the process's output when they run out. */
#ifndef ZENO_TESTS_PROCESS_H
#define ZENO_TESTS_PROCESS_H

#include "program/scratch_folder.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    char stdout_path[32];
    char stderr_path[32];
    char address[32]; /* of a server */
} process;

typedef struct outcome {
    const char *data;     /* stdout */
    const char *messages; /* stderr */
} outcome;

typedef struct start_conditions {
    unsigned closed_streams;  /* a bit for each of descriptors 0 to 2 */
    unsigned most_file_bytes; /* 0 for no limit */
} start_conditions;

/* For the processes that start from now on. */
extern start_conditions process_conditions;

/* The first argument names the program, and a NULL ends the list. */
process process_start(const char *const *arguments);

/* Returns the rest of stderr from where the text starts. */
const char *process_await(const process *running, const char *text);

/* Waits for the process to exit with this code, and with no sanitizer's report. */
outcome process_finish(const process *running, int exit_code);

/* Sends SIGTERM, which must lead to exit code 0. */
outcome process_stop(const process *running);

/* Waits until the server listens, and fills in its address. */
process process_await_listening(process server);

/* A UDP port on loopback that this test holds until it ends, and that never answers. */
const char *silent_address(void);

#define START(...) process_start((const char *[]){__VA_ARGS__, NULL})
#define RUN(exit_code, ...) process_finish(&(process[]){START(__VA_ARGS__)}[0], exit_code)

#define SERVER "zeno-server", "--bind", "127.0.0.1", "--port", "0"
#define CLIENT(address) "zeno-client", "--headless", "--connect", address
#define BOTS(address) "zeno-bots", "--connect", address
#define LISTENING(...) process_await_listening(START(__VA_ARGS__))

void expect_text(const char *text, const char *part);

#endif
