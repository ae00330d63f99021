#include "base/log_limit.h"

#include <criterion/criterion.h>
#include <stdio.h>

static char last_line[512];

static void keep(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    (void)level;
    (void)snprintf(last_line, sizeof last_line, "%s", line);
}

static const zeno_logger LOGGER = {keep, NULL};

Test(log, an_argument_cannot_start_a_line_of_its_own)
{
    zeno_log(&LOGGER, ZENO_LOG_INFO, "%s joined", "a\nlistening on");
    cr_assert_str_eq(last_line, "a?listening on joined");
}

Test(log, a_flood_is_cut_short_and_then_counted)
{
    zeno_log_limit limit = {0};
    int allowed = 0;
    for (int i = 0; i < 1000; i++)
        allowed += zeno_log_limit_allows(&limit, &LOGGER, ZENO_SECOND);
    cr_assert_eq(allowed, 64);
    cr_assert(zeno_log_limit_allows(&limit, &LOGGER, 2 * ZENO_SECOND));
    cr_assert_str_eq(last_line, "936 more lines about clients were left out");
}
