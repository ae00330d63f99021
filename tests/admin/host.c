#include "admin/host.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_MICROSECONDS = 20000,
    MOST_POLLS = 3000,
};

host host_await(process server)
{
    static const char label[] = "admin port: http://127.0.0.1:";
    host running = {.server = process_await_listening(server)};
    const char *port = process_await(&server, label) + strlen(label);
    snprintf(running.port, sizeof running.port, "%.*s", (int)strcspn(port, "/"), port);
    return running;
}

void kill_outright(const process *running)
{
    kill(running->id, SIGKILL);
    waitpid(running->id, NULL, 0);
}

int hold_file(const char *path)
{
    signal(SIGIO, SIG_IGN);
    int holder = open(path, O_RDONLY | O_CLOEXEC);
    cr_assert_eq(fcntl(holder, F_SETLEASE, F_WRLCK), 0, "the scratch folder's file system has no leases");
    return holder;
}

int http_connect(const host *running)
{
    struct sockaddr_in address = {
        AF_INET, htons((uint16_t)strtol(running->port, NULL, 10)), {htonl(INADDR_LOOPBACK)}, {0}};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60}, sizeof(struct timeval));
    cr_assert_eq(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

int http_begin(const host *running, const char *line, const char *headers, const char *body)
{
    char host_header[64] = "";
    char length_header[64] = "";
    if (strstr(headers, "Host:") == NULL)
        snprintf(host_header, sizeof host_header, "Host: 127.0.0.1:%s\r\n", running->port);
    if (strstr(headers, "Content-Length:") == NULL && strstr(headers, "Transfer-Encoding:") == NULL)
        snprintf(length_header, sizeof length_header, "Content-Length: %zu\r\n", strlen(body));
    char *text = NULL;
    int size = asprintf(&text, "%s HTTP/1.1\r\nConnection: close\r\n%s%s%s\r\n%s", line, host_header, length_header,
                        headers, body);
    cr_assert_gt(size, 0);
    int connection = http_connect(running);
    send(connection, text, (size_t)size, MSG_NOSIGNAL);
    free(text);
    return connection;
}

reply http_finish(int connection)
{
    FILE *file = fopen("reply", "we");
    cr_assert_not_null(file);
    char bytes[8192];
    for (ssize_t size; (size = recv(connection, bytes, sizeof bytes, 0)) > 0;)
        fwrite(bytes, 1, (size_t)size, file);
    fclose(file);
    close(connection);

    const char *whole = scratch_read("reply");
    const char *gap = strstr(whole, "\r\n\r\n");
    if (gap == NULL)
        return (reply){0, whole, ""};
    return (reply){(int)strtol(whole + strlen("HTTP/1.1 "), NULL, 10), whole, gap + 4};
}

reply http(const host *running, const char *line, const char *headers, const char *body)
{
    return http_finish(http_begin(running, line, headers, body));
}

const char *api(const host *running, int status, const char *line, const char *body)
{
    reply answer = http(running, line, BEARER, body);
    cr_assert_eq(answer.status, status, "%s %.200s gave:\n%.900s", line, body, answer.whole);
    return answer.body;
}

double api_number(const host *running, const char *url, const char *path)
{
    char line[128];
    snprintf(line, sizeof line, "GET %s", url);
    reply answer = http(running, line, "", "");
    cr_assert_eq(answer.status, 200, "%s gave:\n%.900s", line, answer.whole);
    return json_number(answer.body, path);
}

void await_number(const host *running, const char *url, const char *path, double least, double most)
{
    double number = NAN;
    for (int poll = 0; poll < MOST_POLLS; poll++) {
        number = api_number(running, url, path);
        if (number >= least && number <= most)
            return;
        usleep(POLL_MICROSECONDS);
    }
    cr_assert_fail("%s of %s stayed at %g, and never came between %g and %g", path, url, number, least, most);
}

void await_players(const host *running, const char *state, int count)
{
    char path[64];
    snprintf(path, sizeof path, "players.%s", state);
    await_number(running, "/v1/status", path, count, count);
}

void await_ticks(const host *running, int count)
{
    await_number(running, "/v1/status", "tick", api_number(running, "/v1/status", "tick") + count, INFINITY);
}

double metric_in(const char *text, const char *series)
{
    char start[160];
    int length = snprintf(start, sizeof start, "\n%s ", series);
    const char *line = strstr(text, start);
    cr_assert_not_null(line, "there is no series %s", series);
    return line != NULL ? strtod(line + length, NULL) : NAN;
}

double metric(const host *running, const char *series)
{
    return metric_in(http(running, "GET /metrics", "", "").body, series);
}
