#include "fair_play/scene.h"
#include "match/connections/departures.h"

Test(departures, a_flood_neither_grows_the_table_nor_pushes_out_a_longer_wait)
{
    zeno_world world = {.rules = rig_default_options().settings.rules};
    zeno_tables tables = {0};
    zeno_departures departures;
    zeno_departures_open(&departures, 16, &tables);
    zeno_carryover carryover = {.health = 100, .skills_ready = {1800}};
    zeno_departures_add(&departures, &world, &(zeno_player_key){.host = 1}, &carryover);
    carryover.skills_ready[0] = 600;
    for (uint32_t host = 2; host < 3000; host++)
        zeno_departures_add(&departures, &world, &(zeno_player_key){.host = host}, &carryover);
    cr_assert_eq(departures.count, departures.capacity);
    cr_assert(zeno_departures_take(&departures, &world, &(zeno_player_key){.host = 1}, &carryover));
    cr_assert_eq(carryover.skills_ready[0], 1800);
    cr_assert_not(zeno_departures_take(&departures, &world, &(zeno_player_key){.host = 1}, &carryover));
    zeno_tables_free(&tables);
}
