#include "admin/host.h"
#include "host/commands/join_command.h"

#include <locale.h>
#include <zeno/mode.h>

TestSuite(host_start_up, .init = scratch_enter, .fini = scratch_remove);

static char logged[2048];

static void note_line(void *context, zeno_log_level level, const char *line)
{
    (void)context, (void)level;
    snprintf(logged + strlen(logged), sizeof logged - strlen(logged), "%s\n", line);
}

static const char *log_for(const char *bind, int interface_count)
{
    uv_interface_address_t list[4] = {{.is_internal = true}};
    uv_ip4_addr("127.0.0.1", 0, &list[0].address.address4);
    uv_ip6_addr("2001:db8::7", 0, &list[1].address.address6);
    uv_ip4_addr("192.0.2.7", 0, &list[2].address.address4);
    uv_ip4_addr("192.0.2.8", 0, &list[3].address.address4);
    logged[0] = '\0';
    zeno_log_join_command(&(zeno_logger){.write = note_line}, bind, 7777, NULL, (zeno_web_link){0},
                          &(zeno_interfaces){list, interface_count});
    return logged;
}

Test(host_start_up, a_server_on_all_of_several_addresses_says_what_can_go_wrong)
{
    expect_text(log_for("0.0.0.0", 4), "this host has 2 addresses");
    expect_text(logged, "--connect 192.0.2.7:7777\n");
    cr_expect_null(strstr(log_for("0.0.0.0", 3), "this host has"));
    cr_expect_null(strstr(log_for("192.0.2.7,192.0.2.8", 4), "this host has"));
    expect_text(logged, "listening on 192.0.2.8:7777\n");
    expect_text(log_for("0.0.0.0", 0), "--connect 127.0.0.1:7777\n");
}

static void *note_locale(zeno_game *game)
{
    (void)game;
    snprintf(logged, sizeof logged, "%s %d", setlocale(LC_ALL, NULL), uselocale(NULL) == LC_GLOBAL_LOCALE);
    return logged;
}

Test(host_start_up, the_server_runs_in_the_c_locale_and_gives_the_callers_back)
{
    cr_assert_not_null(setlocale(LC_ALL, "C.UTF-8"));
    locale_t own = duplocale(LC_GLOBAL_LOCALE);
    uselocale(own);
    scratch_write("server.json", "{}");
    cr_assert_not_null(freopen("settings.json", "w", stdout));
    zeno_mode mode = {.version = ZENO_MODE_VERSION, .name = "locale", .create = note_locale};
    cr_assert_eq(zeno_server_main(3, (char *[]){"server", "check", "server.json", NULL}, &mode), 0);
    cr_expect_str_eq(logged, "C 1");
    cr_expect_str_eq(setlocale(LC_ALL, NULL), "C.UTF-8");
    cr_expect_eq(uselocale(LC_GLOBAL_LOCALE), own);
    freelocale(own);
}
