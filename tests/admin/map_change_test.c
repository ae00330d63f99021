#include "admin/host.h"
#include "end_to_end/sample_maps.h"

#include <cJSON.h>
#include <signal.h>
#include <sodium.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HIGH_FLOOR_MAP \
    "{\"shapes\": [{\"box\": {\"center\": [0, 99.5, 0], \"size\": [200, 1, 200]}}], \"spawns\": [[0, 100, 0]]}"

TestSuite(map_change, .init = scratch_enter, .fini = scratch_remove);

Test(map_change, everybody_moves_to_the_new_map_and_nobody_is_dropped)
{
    scratch_write("high.json", HIGH_FLOOR_MAP);
    host running = HOST("--bots", "1", "--record", "match.zrec");
    process bots = START(BOTS(running.server.address), "--count", "4", "--latency", "40", "--report", "bots.json");
    await_players(&running, "playing", 4);

    cr_expect_eq(json_number(api(&running, 200, "PUT /v1/map", "{\"path\": \"high.json\"}"), "triangles"), 12);
    await_players(&running, "playing", 4);
    await_number(&running, "/v1/players", "players.0.position.1", 99, 103);
    await_number(&running, "/v1/players", "players.4.position.1", 99, 103);
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"map\": {\"name\": \"high\", \"path\": \"high.json\"");

    api(&running, 200, "PUT /v1/map", "{\"path\": \"\"}");
    api(&running, 200, "PUT /v1/map", "{\"path\": \"high.json\"}");
    await_players(&running, "playing", 4);
    await_ticks(&running, 30);
    process_stop(&bots);
    cr_expect_eq(json_file_number("bots.json", "connected"), 4);
    cr_expect_eq(json_file_number("bots.json", "disconnected"), 0);
    cr_expect_eq(json_file_number("bots.json", "corrections.unexplained"), 0);
    process_stop(&running.server);
    RUN(0, "zeno-server", "replay", "match.zrec");
}

Test(map_change, a_map_that_cannot_be_played_is_explained_and_changes_nothing)
{
    scratch_write("broken.json", "{\"shapes\": [\n{\"box\": 3}]}");
    scratch_write("empty.json", FLOOR_WITHOUT_SPAWNS);
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    host running = PLAIN_HOST();
    expect_text(api(&running, 400, "PUT /v1/map", "{\"path\": \"broken.json\"}"), "broken.json:2:");
    expect_text(api(&running, 400, "PUT /v1/map", "{\"path\": \"empty.json\"}"), "no spawn points");
    expect_text(api(&running, 400, "PUT /v1/map", "{\"path\": \"absent.json\"}"), "cannot open it");
    expect_text(api(&running, 400, "PUT /v1/map", "{\"path\": \"pipe\"}"), "ordinary file");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"arena\"");
    process_stop(&running.server);
}

Test(map_change, the_match_ticks_on_while_a_map_loads)
{
    scratch_write("slow.json", FLOOR_MAP);
    host running = HOST("--bots", "1");
    int holder = hold_file("slow.json");
    int change = http_begin(&running, "PUT /v1/map", BEARER, "{\"path\": \"slow.json\"}");
    process_await(&running.server, "asked for the map");

    await_ticks(&running, 30);
    expect_text(api(&running, 409, "PUT /v1/map", "{\"path\": \"\"}"), "another map is being loaded");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"arena\"");
    cr_expect_eq(api_number(&running, "/v1/status", "map_loading"), 1);
    close(holder);
    cr_expect_eq(http_finish(change).status, 200);
    cr_expect_eq(api_number(&running, "/v1/status", "map_loading"), 0);
    process_stop(&running.server);
}

/* A server blocks SIGTERM once it has left its loop, and then waits for the jobs that are still running. */
static bool has_ticked_for_the_last_time(const process *server)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", server->id);
    FILE *status = fopen(line, "re");
    cr_assert_not_null(status);
    unsigned long long blocked = 0;
    while (fgets(line, sizeof line, status) != NULL)
        if (strncmp(line, "SigBlk:", 7) == 0)
            blocked = strtoull(line + 7, NULL, 16);
    fclose(status);
    return (blocked >> (SIGTERM - 1) & 1) != 0;
}

Test(map_change, a_stop_during_the_load_is_clean_and_the_caller_is_told)
{
    scratch_write("slow.json", FLOOR_MAP);
    host running = PLAIN_HOST();
    int holder = hold_file("slow.json");
    int change = http_begin(&running, "PUT /v1/map", BEARER, "{\"path\": \"slow.json\"}");
    process_await(&running.server, "asked for the map");
    kill(running.server.id, SIGTERM);
    process_await(&running.server, "stopping");
    for (time_t deadline = time(NULL) + 90; !has_ticked_for_the_last_time(&running.server); usleep(10000))
        cr_assert_lt(time(NULL), deadline, "the server did not stop ticking");
    close(holder);
    reply answer = http_finish(change);
    cr_expect_eq(answer.status, 400);
    expect_text(answer.body, "the server is stopping");
    cr_expect_null(strstr(process_finish(&running.server, 0).messages, "the map is now"));
}

Test(map_change, the_picture_gives_heights_from_above_and_follows_the_map)
{
    static uint8_t heights[512 * 256];
    scratch_write("tower.json",
                  "{\"shapes\": [{\"box\": {\"center\": [-15, 0.5, 0], \"size\": [10, 1, 20]}},"
                  "{\"box\": {\"center\": [15, 5, -5], \"size\": [10, 10, 10]}}], \"spawns\": [[-15, 1, 0]]}");
    host running = PLAIN_HOST();
    int of_the_arena = http_begin(&running, "GET /v1/map", "", "");
    api(&running, 200, "PUT /v1/map", "{\"path\": \"tower.json\"}");
    cr_expect_eq(http_finish(of_the_arena).status, 200);

    const char *picture = api(&running, 200, "GET /v1/map", "");
    cr_expect_str_eq(api(&running, 200, "GET /v1/map", ""), picture);
    cr_assert(json_number(picture, "columns") == 512 && json_number(picture, "rows") == 256);
    cJSON *root = cJSON_Parse(picture);
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(root, "heights"));
    cr_assert_eq(sodium_base642bin(heights, sizeof heights, text, strlen(text), NULL, NULL, NULL,
                                   sodium_base64_VARIANT_ORIGINAL),
                 0);
    cJSON_Delete(root);
    cr_expect_eq(heights[64 * 512 + 64], 26, "the slab is a tenth as high as the tower");
    cr_expect_eq(heights[64 * 512 + 256], 0, "there is nothing between them");
    cr_expect_eq(heights[64 * 512 + 448], 255);
    cr_expect_eq(heights[192 * 512 + 448], 0, "the tower is in the half of lower z");
    process_stop(&running.server);
}
