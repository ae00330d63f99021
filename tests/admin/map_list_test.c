#include "admin/host.h"
#include "end_to_end/sample_maps.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void make_maps(void)
{
    scratch_enter();
    cr_assert(mkdir("maps", 0700) == 0 && mkdir("maps2", 0700) == 0);
    scratch_write("maps/yard.json", FLOOR_MAP);
    scratch_write("maps2/other.json", FLOOR_MAP);
}

TestSuite(map_list, .init = make_maps, .fini = scratch_remove);

static void expect_maps(const host *running, const char *table)
{
    cr_expect_str_eq(RUN(0, CTL(running), "maps").data, table);
}

Test(map_list, has_the_maps_beside_the_configured_one_and_no_other_file)
{
    scratch_write("maps/<b>.json", FLOOR_MAP);
    scratch_write("maps/line\nbreak.json", FLOOR_MAP);
    scratch_write("maps/.hidden.json", FLOOR_MAP);
    scratch_write("maps/server.json", "{\"port\": 7777}");
    scratch_write("maps/notes.txt", FLOOR_MAP);
    cr_assert(mkdir("maps/folder.zmap", 0700) == 0 && mkfifo("maps/pipe.zmap", 0600) == 0);
    cr_assert(symlink("../maps2/other.json", "maps/outside.json") == 0 && symlink("absent", "maps/broken.zmap") == 0);
    cr_assert_eq(symlink("notes.txt", "maps/link.json"), 0);
    host running = HOST("--map", "maps/yard.json");
    expect_maps(&running, "CURRENT  NAME   PATH\n"
                          "-        arena  \n"
                          "-        <b>    maps/<b>.json\n"
                          "-        link   maps/link.json\n"
                          "yes      yard   maps/yard.json\n");

    RUN(0, TOKEN_VARIABLE, CTL(&running), "map", "maps/<b>.json");
    cr_expect_eq(api_number(&running, "/v1/maps", "maps.1.current"), 1, "ctl named it by its absolute path");
    api(&running, 200, "PUT /v1/map", "{\"path\": \"maps2/other.json\"}");
    const char *list = api(&running, 200, "GET /v1/maps", "");
    cr_expect(strstr(list, "other") == NULL && strstr(list, "true") == NULL, "%s", list);
    process_stop(&running.server);
}

Test(map_list, follows_maps_dir_through_reloads)
{
    scratch_write("here.json", FLOOR_MAP);
    scratch_write("server.json", "{}");
    host running = HOST("--config", "server.json");
    expect_maps(&running, "CURRENT  NAME   PATH\nyes      arena  \n");

    scratch_write("server.json", "{\"map\": \"here.json\"}");
    api(&running, 200, "POST /v1/reload", "");
    expect_text(api(&running, 200, "GET /v1/maps", ""), "here.json\", \"name\": \"here\", \"current\": true}]");

    scratch_write("server.json", "{\"map\": \"here.json\", \"maps_dir\": \"maps2/\"}");
    api(&running, 200, "POST /v1/reload", "");
    expect_maps(&running, "CURRENT  NAME   PATH\n-        arena  \n-        other  maps2/other.json\n");

    cr_assert_eq(rename("maps2", "gone"), 0);
    expect_text(RUN(1, CTL(&running), "maps").messages, "cannot list the maps in maps2/: No such file");
    process_stop(&running.server);
}

Test(map_list, the_match_ticks_on_while_the_disk_is_slow)
{
    host running = HOST("--set", "maps_dir=maps");
    int holder = hold_file("maps/yard.json");
    int listing = http_begin(&running, "GET /v1/maps", "", "");
    for (time_t deadline = time(NULL) + 30; fcntl(holder, F_GETLEASE) == F_WRLCK; usleep(10000))
        cr_assert_lt(time(NULL), deadline, "the server never tried to open the map");
    await_ticks(&running, 10);
    cr_expect_eq(recv(listing, &(char){0}, 1, MSG_DONTWAIT | MSG_PEEK), -1, "the listing is still waiting");
    close(holder);
    expect_text(http_finish(listing).body, "maps/yard.json");
    process_stop(&running.server);
}
