/* What the dashboard's map shows. The thread that ticks only copies; printing is left to another. */
#include "admin/routes/api.h"
#include "sim/world/bubbles.h"

/* A mover or a bubble. */
typedef struct figure {
    uint32_t id;
    uint32_t color;
    zeno_placement placement;
    zeno_bounds bounds; /* of a mover, in its own frame */
    bool is_bubble;
    double radius, time_scale, seconds_until_start;
} figure;

typedef struct marker {
    zeno_player_id id;
    uint8_t team;
    float x, z, yaw_degrees;
} marker;

typedef struct marker_list {
    zeno_tick tick;
    uint32_t player_count;
    uint32_t count;
    marker *markers; /* the living players, then the arrows; they lie after the figures */
    uint32_t figure_count;
    figure figures[];
} marker_list;

static void write_point(zeno_json_writer *reply, const char *key, zeno_position point)
{
    zeno_write_array(reply, key);
    zeno_write_rounded(reply, NULL, point.x);
    zeno_write_rounded(reply, NULL, point.z);
    zeno_write_array_end(reply);
}

static void write_outline(zeno_json_writer *reply, const figure *mover)
{
    zeno_write_array(reply, "outline");
    for (int i = 0; i < 4; i++) {
        zeno_position corner = {(double)(i == 1 || i == 2 ? mover->bounds.most.x : mover->bounds.least.x), 0.0,
                                (double)(i >= 2 ? mover->bounds.most.z : mover->bounds.least.z)};
        write_point(reply, NULL, zeno_placement_to_world(&mover->placement, corner));
    }
    zeno_write_array_end(reply);
}

static void write_figures(zeno_json_writer *reply, const char *key, const marker_list *list, bool bubbles)
{
    zeno_write_array(reply, key);
    for (const figure *shown = list->figures; shown < list->figures + list->figure_count; shown++) {
        if (shown->is_bubble != bubbles)
            continue;
        zeno_write_object(reply, NULL);
        zeno_write_count(reply, "id", shown->id);
        zeno_write_count(reply, "color", shown->color);
        if (shown->is_bubble) {
            write_point(reply, "center", shown->placement.position);
            zeno_write_rounded(reply, "radius", shown->radius);
            zeno_write_number(reply, "time_scale", shown->time_scale);
            zeno_write_rounded(reply, "seconds_until_start", shown->seconds_until_start);
        } else {
            write_outline(reply, shown);
        }
        zeno_write_object_end(reply);
    }
    zeno_write_array_end(reply);
}

static void write_markers(zeno_request *request)
{
    const marker_list *list = request->data;
    zeno_json_writer *reply = &request->reply;
    zeno_write_object(reply, NULL);
    zeno_write_integer(reply, "tick", list->tick);
    zeno_write_array(reply, "players");
    for (const marker *mark = list->markers; mark < list->markers + list->player_count; mark++) {
        zeno_write_array(reply, NULL);
        zeno_write_count(reply, NULL, mark->id);
        zeno_write_rounded(reply, NULL, (double)mark->x);
        zeno_write_rounded(reply, NULL, (double)mark->z);
        zeno_write_integer(reply, NULL, (int64_t)mark->yaw_degrees);
        zeno_write_count(reply, NULL, mark->team);
        zeno_write_array_end(reply);
    }
    zeno_write_array_end(reply);
    zeno_write_array(reply, "arrows");
    for (const marker *mark = list->markers + list->player_count; mark < list->markers + list->count; mark++)
        write_point(reply, NULL, (zeno_position){(double)mark->x, 0.0, (double)mark->z});
    zeno_write_array_end(reply);
    write_figures(reply, "movers", list, false);
    write_figures(reply, "bubbles", list, true);
    zeno_write_object_end(reply);
}

static void copy_figures(marker_list *list, const zeno_world *world)
{
    zeno_moment moment = zeno_world_moment(world);
    for (uint32_t index = 0; index < world->entities->limit; index++) {
        const zeno_entity_slot *slot = &world->entities->slots[index];
        const zeno_entity_state *state = &slot->state;
        if (!slot->present || state->disabled || !(state->solid || state->bubble) ||
            zeno_bubble_has_ended(state, world->tick))
            continue;
        zeno_entity entity = zeno_world_entity(world, state);
        list->figures[list->figure_count++] = (figure){.id = state->id,
                                                       .color = state->color,
                                                       .placement = zeno_entity_placement(state, &moment),
                                                       .bounds = zeno_entity_own_bounds(state, moment.parts),
                                                       .is_bubble = state->bubble,
                                                       .radius = 0.5 * entity.extent.x,
                                                       .time_scale = entity.time_scale,
                                                       .seconds_until_start = entity.seconds_until_start};
    }
}

void zeno_get_positions(zeno_api *api, zeno_request *request)
{
    const zeno_world *world = zeno_match_world(api->options.match);
    size_t most = (size_t)world->present_count + world->flying_count;
    marker_list *list =
        zeno_request_allocate(request, sizeof *list + world->entities->count * sizeof(figure) + most * sizeof(marker));
    if (list == NULL)
        return;
    list->tick = world->tick;
    copy_figures(list, world);
    list->markers = (marker *)&list->figures[list->figure_count];
    for (uint32_t i = 0; i < world->present_count; i++) {
        const zeno_player *player = &world->players[world->present[i]];
        zeno_position at = player->body.character.position;
        if (player->body.alive)
            list->markers[list->count++] = (marker){world->present[i], (uint8_t)player->body.team, (float)at.x,
                                                    (float)at.z, player->input.yaw_degrees};
    }
    list->player_count = list->count;
    for (uint32_t i = 0; i < world->flying_count; i++) {
        zeno_position at = world->arrows[world->flying[i]].position;
        list->markers[list->count++] = (marker){.x = (float)at.x, .z = (float)at.z};
    }
    zeno_request_defer(request, write_markers, NULL);
}
