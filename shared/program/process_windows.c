#include "program/process.h"

#include "base/path_windows.h"
#include "program/exit_code.h"

#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shellapi.h>

static char name[MAX_PATH] = "zeno";
static char **environment;
static atomic_bool requested;

/* The console outlives the program, so it is left as it was found. */
static UINT outer_code_page;
static DWORD outer_console_mode;
static bool has_changed_mode;

static void *required(void *memory)
{
    if (memory == NULL) {
        fputs("out of memory\n", stderr);
        exit(ZENO_EXIT_FAILED);
    }
    return memory;
}

static char *narrow_copy(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = required(calloc((size_t)size + 1, 1));
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* Those that main is given have lost every character that the system's code page lacks. */
static char **read_arguments(int *count)
{
    wchar_t **wide = required(CommandLineToArgvW(GetCommandLineW(), count));
    char **arguments = required(calloc((size_t)*count + 1, sizeof *arguments));
    for (int i = 0; i < *count; i++)
        arguments[i] = narrow_copy(wide[i]);
    LocalFree(wide);
    return arguments;
}

static char **read_environment(void)
{
    wchar_t *block = required(GetEnvironmentStringsW());
    size_t count = 0;
    for (const wchar_t *entry = block; *entry != 0; entry += wcslen(entry) + 1)
        count++;
    char **variables = required(calloc(count + 1, sizeof *variables));
    count = 0;
    for (const wchar_t *entry = block; *entry != 0; entry += wcslen(entry) + 1)
        variables[count++] = narrow_copy(entry);
    FreeEnvironmentStringsW(block);
    return variables;
}

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(outer_code_page);
    if (has_changed_mode)
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), outer_console_mode);
}

static void prepare_console(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    outer_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    has_changed_mode = GetConsoleMode(console, &outer_console_mode) &&
                       SetConsoleMode(console, outer_console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    atexit(restore_console);
}

char **zeno_program_start_up(int *count, char **arguments)
{
    prepare_console();
    arguments = read_arguments(count);
    (void)snprintf(name, sizeof name, "%s", arguments[0] + zeno_path_folder_length(arguments[0]));
    char *extension = strrchr(name, '.');
    if (extension != NULL)
        *extension = '\0';
    return arguments;
}

const char *zeno_program_name(void)
{
    return name;
}

char *const *zeno_program_environment(void)
{
    if (environment == NULL)
        environment = read_environment();
    return environment;
}

bool zeno_user_cache_folder(char *path, size_t capacity)
{
    const wchar_t *wide = _wgetenv(L"LOCALAPPDATA");
    char folder[ZENO_SYSTEM_PATH_CAPACITY];
    return wide != NULL && zeno_path_narrow(wide, folder) && zeno_path_is_absolute(folder) &&
           (size_t)snprintf(path, capacity, "%s", folder) < capacity;
}

size_t zeno_terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    bool is_terminal = has_changed_mode && GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen);
    return is_terminal ? (size_t)screen.dwSize.X : 0;
}

uint64_t zeno_raise_file_limit(void)
{
    return UINT64_MAX; /* Only memory limits sockets. */
}

/* This runs on a thread of its own. When the console closes, the process ends as soon as it returns, so it waits for
 * main to end instead, which Windows allows five seconds. */
static BOOL WINAPI note_request(DWORD event)
{
    atomic_store(&requested, true);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void zeno_stop_request_listen(void)
{
    SetConsoleCtrlHandler(note_request, TRUE);
}

bool zeno_stop_requested(void)
{
    return atomic_load(&requested);
}
