/* The map's markers and their properties, as a client reads them. */
#include "entities/stage.h"

static zeno_client_marker marker = {.size = sizeof marker};
static zeno_client_property property = {.size = sizeof property};

Test(markers, can_be_read_once_the_map_has_arrived)
{
    zeno_error error;
    zeno_map *floor = rig_floor_with(NULL, 0);
    rig_options options = stage_options();
    options.map = zeno_map_create(&floor->mesh, floor->spawns, 1, &(zeno_marker){"shop", {5, 1, 6}, 90}, 1, &error);
    zeno_map_destroy(floor);
    rig *rig = rig_create(&options);
    const zeno_client *client = rig_connect(rig, CLEAR_LINK, NULL)->client;
    cr_assert_not(zeno_client_get_marker(client, 0, &marker) || zeno_client_get_property(client, 0, 0, &property) ||
                  zeno_client_find_property(client, 0, "price", &property));
    rig_run(rig, 1);
    cr_assert(zeno_client_get_marker(client, 0, &marker));
    cr_assert_str_eq(marker.name, "shop");
    cr_assert(marker.position.z == 6 && marker.yaw_degrees == 90 && marker.property_count == 0);
    cr_assert_not(zeno_client_get_marker(client, 1, &marker));
    rig_destroy(rig);
}

Test(markers, give_their_own_properties_by_index_and_by_key)
{
    const zeno_marker markers[] = {{.name = "door"}, {.name = "shop"}};
    zeno_property properties[] = {
        {0, "locked", "true", true, 1}, {1, "price", "2.5", true, 2.5}, {1, "sells", "boots", false, 0}};
    const zeno_map map = {.markers = markers, .marker_count = 2, .properties = properties, .property_count = 3};
    cr_assert(zeno_marker_get(&map, 1, &marker) && marker.property_count == 2);
    cr_assert(zeno_marker_find_property(&map, 1, "price", &property) && property.is_number && property.number == 2.5);
    cr_assert(zeno_marker_get_property(&map, 1, 1, &property) && !property.is_number);
    cr_assert_str_eq(property.key, "sells");
    cr_assert_str_eq(property.text, "boots");
    cr_assert_not(zeno_marker_get_property(&map, 0, 1, &property) ||
                  zeno_marker_get_property(&map, ZENO_NO_MARKER, 0, &property) ||
                  zeno_marker_find_property(&map, 1, "locked", &property) ||
                  zeno_marker_find_property(&map, 1, NULL, &property));
}
