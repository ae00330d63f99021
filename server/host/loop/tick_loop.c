#include "host/loop/tick_loop.h"

#include "host/loop/stall_watch.h"
#include "program/clocks.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define LONGEST_GOODBYE ZENO_SECOND

typedef struct tick_loop {
    zeno_tick_loop_options options;
    zeno_tick_schedule schedule;
    zeno_stall_watch stalls;
    bool stopping;
    zeno_nanoseconds give_up_at; /* on telling the clients */
    int failure;                 /* libuv's code, or 0 */

    /* libuv's own timers count whole milliseconds. */
    int timer;
    uv_loop_t events;
    uv_poll_t timer_watch;
    uv_signal_t interrupt;
    uv_signal_t terminate;
    uv_signal_t hang_up;
} tick_loop;

/* Also clears the timer's count of expiries, so it never needs to be read. */
static int arm_timer(const tick_loop *loop)
{
    struct itimerspec setting = {.it_value = zeno_timespec_of(zeno_tick_schedule_deadline(&loop->schedule))};
    return timerfd_settime(loop->timer, TFD_TIMER_ABSTIME, &setting, NULL) == 0 ? 0 : uv_translate_sys_error(errno);
}

static void begin_to_stop(tick_loop *loop, const char *cause)
{
    if (loop->stopping)
        return;
    zeno_log(&loop->options.logger, ZENO_LOG_INFO, "stopping: %s", cause);
    loop->stopping = true;
    loop->give_up_at = zeno_clock_now() + LONGEST_GOODBYE;
    zeno_match_stop(loop->options.match);
}

static void run_due_tick(tick_loop *loop)
{
    const zeno_tick_loop_options *options = &loop->options;
    zeno_nanoseconds now = zeno_clock_now();
    zeno_tick_turn turn = zeno_tick_schedule_take(&loop->schedule, now);
    if (!turn.due)
        return;
    zeno_stall_watch_note(&loop->stalls, &turn, now);
    if (options->duration > 0 && now - loop->schedule.start >= options->duration)
        begin_to_stop(loop, "the duration is over");

    zeno_tick_meter_begin(options->meter, &turn);
    zeno_match_tick(options->match, now);
    zeno_tick_meter_end(options->meter);
    const char *cause = options->after_tick(options->context, now, loop->stopping);

    if (loop->stopping && (!zeno_transport_is_closing(options->transport) || now >= loop->give_up_at))
        uv_stop(&loop->events);
    if (cause != NULL)
        begin_to_stop(loop, cause);
}

/* One tick for each turn of the loop, even when more are due, so that catching up starves no other handle. */
static void on_timer(uv_poll_t *watch, int status, int events)
{
    (void)events;
    tick_loop *loop = watch->loop->data;
    run_due_tick(loop);
    loop->failure = status < 0 ? status : arm_timer(loop);
    if (loop->failure != 0)
        uv_stop(&loop->events);
}

static void on_signal(uv_signal_t *watch, int number)
{
    tick_loop *loop = watch->loop->data;
    if (number != SIGHUP)
        begin_to_stop(loop, number == SIGINT ? "got SIGINT" : "got SIGTERM");
    else if (!loop->stopping)
        loop->options.reload(loop->options.context);
}

static int watch_signal(tick_loop *loop, uv_signal_t *watch, int number)
{
    int status = uv_signal_init(&loop->events, watch);
    return status != 0 ? status : uv_signal_start(watch, on_signal, number);
}

static int start_watching(tick_loop *loop)
{
    int status = watch_signal(loop, &loop->interrupt, SIGINT);
    if (status == 0)
        status = watch_signal(loop, &loop->terminate, SIGTERM);
    if (status == 0)
        status = watch_signal(loop, &loop->hang_up, SIGHUP);
    if (status == 0)
        status = uv_poll_init(&loop->events, &loop->timer_watch, loop->timer);
    if (status == 0)
        status = uv_poll_start(&loop->timer_watch, UV_READABLE, on_timer);
    return status;
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

static void close_events(tick_loop *loop)
{
    /* Closing restores the signals' default action, by which a second Ctrl-C would cost the report. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    uv_walk(&loop->events, close_handle, NULL);
    uv_run(&loop->events, UV_RUN_DEFAULT);
    uv_loop_close(&loop->events);
}

static bool run_events(tick_loop *loop, zeno_error *error)
{
    loop->events.data = loop;
    loop->failure = start_watching(loop);
    bool started = loop->failure == 0 && loop->options.start(loop->options.context, &loop->events, error);
    if (started) {
        loop->schedule = (zeno_tick_schedule){.start = zeno_clock_now(), .tick_rate = loop->options.tick_rate};
        loop->failure = arm_timer(loop);
    }
    if (started && loop->failure == 0)
        uv_run(&loop->events, UV_RUN_DEFAULT);
    zeno_stall_watch_flush(&loop->stalls);
    close_events(loop);
    return started;
}

bool zeno_tick_loop_run(const zeno_tick_loop_options *options, zeno_error *error)
{
    tick_loop loop = {.options = *options, .stalls = {.logger = options->logger}};
    loop.timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    if (loop.timer < 0)
        return zeno_fail(error, "cannot make the tick's timer: %s", strerror(errno));
    loop.failure = uv_loop_init(&loop.events);
    bool started = loop.failure == 0 && run_events(&loop, error);
    close(loop.timer);
    return loop.failure == 0 ? started : zeno_fail(error, "the event loop failed: %s", uv_strerror(loop.failure));
}
