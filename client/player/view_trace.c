#include "player/view_trace.h"

#include "player/trace_events.h"
#include "program/output_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_VIEW = 4096
};

struct zeno_view_trace {
    const char *path;
    const zeno_step *step;
    zeno_output output;
    zeno_client_player others[MOST_IN_VIEW];
    zeno_client_arrow arrows[MOST_IN_VIEW];
    zeno_entity entities[ZENO_MOST_ENTITIES];
};

zeno_view_trace *zeno_view_trace_create(const char *path, const zeno_step *step)
{
    zeno_view_trace *trace = calloc(1, sizeof *trace);
    if (trace == NULL)
        return NULL;
    trace->path = path;
    trace->step = step;
    trace->entities[0].size = sizeof *trace->entities;
    return trace;
}

static void write_integers(zeno_json_writer *writer, const char *key, const int32_t *values, size_t count)
{
    zeno_write_array(writer, key);
    for (size_t i = 0; i < count; i++)
        zeno_write_integer(writer, NULL, values[i]);
    zeno_write_array_end(writer);
}

static void write_status(zeno_json_writer *writer, const char *text)
{
    if (text[0] != '\0')
        zeno_write_text(writer, "status", text);
}

static void write_player_fields(zeno_json_writer *writer, const zeno_client *client, const zeno_client_player *player,
                                zeno_xyz position)
{
    zeno_write_count(writer, "id", player->id);
    zeno_write_text(writer, "name", player->name);
    zeno_trace_write_xyz(writer, "position", position);
    zeno_trace_write_xyz(writer, "velocity", player->velocity);
    zeno_write_bool(writer, "grounded", player->grounded);
    zeno_write_integer(writer, "health", player->health);
    zeno_write_integer(writer, "score", player->score);
    zeno_write_bool(writer, "alive", player->alive);
    zeno_write_number(writer, "yaw", (double)player->yaw_degrees);
    zeno_write_number(writer, "pitch", (double)player->pitch_degrees);
    zeno_write_bool(writer, "moving", player->moving);
    zeno_write_bool(writer, "out_of_control", player->out_of_control);
    zeno_write_number(writer, "drawn_tick", player->drawn_tick);
    zeno_write_count(writer, "team", player->team);
    write_integers(writer, "fields", player->fields, ZENO_CLIENT_PLAYER_FIELDS);

    zeno_client_player_details details = {.size = sizeof details};
    zeno_client_get_details(client, player->id, &details);
    zeno_write_number(writer, "height", (double)details.height);
    zeno_write_number(writer, "radius", (double)details.radius);
    write_integers(writer, "vars", details.vars, ZENO_STEP_VARS);
    zeno_write_count(writer, "known_vars", details.known_vars);
    if (player->grounded && details.mount != ZENO_NO_ENTITY)
        zeno_write_count(writer, "mount", details.mount);
}

static void write_self(zeno_json_writer *writer, const zeno_client *client, const zeno_client_self *self)
{
    zeno_write_object(writer, NULL);
    write_player_fields(writer, client, &self->player, self->exact_position);
    write_status(writer, zeno_client_get_own_text(client));
    zeno_trace_write_xyz(writer, "server_position", self->server_position);
    zeno_write_number(writer, "time_scale", self->time_scale);
    zeno_write_bool(writer, "running", self->running);
    zeno_write_bool(writer, "jumping", self->jumping);
    zeno_write_bool(writer, "on_steep_slope", self->on_steep_slope);
    zeno_trace_write_xyz(writer, "ground_normal", self->ground_normal);

    zeno_client_footing footing;
    if (zeno_client_get_footing(client, &footing)) {
        zeno_write_number(writer, "ground_distance", (double)footing.ground_distance);
        zeno_write_number(writer, "ground_slope", (double)footing.ground_slope_degrees);
        zeno_write_number(writer, "forward_slope", (double)footing.forward_slope_degrees);
        zeno_write_number(writer, "slope_factor", (double)footing.slope_factor);
        zeno_write_bool(writer, "forward_blocked", footing.forward_blocked);
    }
    zeno_write_object_end(writer);
}

static void write_others(zeno_json_writer *writer, const zeno_client *client, zeno_client_player *others)
{
    size_t count = zeno_client_get_others(client, others, MOST_IN_VIEW);
    for (size_t i = 0; i < count && i < MOST_IN_VIEW; i++) {
        zeno_write_object(writer, NULL);
        write_player_fields(writer, client, &others[i], others[i].position);
        zeno_write_object_end(writer);
    }
}

static void write_bubble(zeno_json_writer *writer, const zeno_entity *entity)
{
    zeno_write_object(writer, "bubble");
    zeno_write_number(writer, "radius", 0.5 * entity->extent.x);
    zeno_write_number(writer, "time_scale", entity->time_scale);
    if (entity->caster != ZENO_NO_CASTER)
        zeno_write_count(writer, "caster", entity->caster);
    zeno_write_number(writer, "seconds_until_start", entity->seconds_until_start);
    if (entity->seconds_until_end != ZENO_FOR_EVER)
        zeno_write_number(writer, "seconds_until_end", entity->seconds_until_end);
    zeno_write_object_end(writer);
}

static void write_entities(zeno_json_writer *writer, const zeno_client *client, double drawn_tick,
                           zeno_entity *entities)
{
    size_t count = zeno_client_get_entities(client, entities, ZENO_MOST_ENTITIES);
    for (const zeno_entity *entity = entities; entity < entities + count; entity++) {
        zeno_write_object(writer, NULL);
        zeno_write_count(writer, "id", entity->id);
        zeno_write_count(writer, "kind", entity->kind);
        zeno_write_text(writer, "name", entity->name);
        zeno_trace_write_xyz(writer, "position",
                             (zeno_xyz){entity->position.x, entity->position.y, entity->position.z});
        zeno_write_number(writer, "yaw", entity->yaw_degrees);
        write_integers(writer, "fields", entity->fields, ZENO_ENTITY_FIELDS);
        if (entity->carrier != ZENO_NO_CARRIER)
            zeno_write_count(writer, "carrier", entity->carrier);
        if (entity->solid) {
            zeno_write_bool(writer, "solid", true);
            zeno_write_number(writer, "drawn_tick", drawn_tick);
        }
        if (entity->bubble)
            write_bubble(writer, entity);
        zeno_write_object_end(writer);
    }
}

static void write_match(zeno_json_writer *writer, const zeno_client *client)
{
    int32_t fields[ZENO_CLIENT_MATCH_FIELDS];
    for (uint32_t i = 0; i < ZENO_CLIENT_MATCH_FIELDS; i++)
        fields[i] = zeno_client_get_match_field(client, i);
    write_status(writer, zeno_client_get_match_text(client));
    write_integers(writer, "fields", fields, ZENO_CLIENT_MATCH_FIELDS);
}

static void write_arrows(zeno_json_writer *writer, const zeno_client *client, zeno_client_arrow *arrows)
{
    size_t count = zeno_client_get_arrows(client, arrows, MOST_IN_VIEW);
    for (size_t i = 0; i < count && i < MOST_IN_VIEW; i++) {
        const zeno_client_arrow *arrow = &arrows[i];
        zeno_write_object(writer, NULL);
        zeno_write_count(writer, "id", arrow->id);
        zeno_trace_write_id(writer, "owner", arrow->owner);
        zeno_trace_write_arrow_kind(writer, client, arrow->kind);
        zeno_trace_write_xyz(writer, "position", arrow->position);
        zeno_trace_write_xyz(writer, "direction", arrow->direction);
        zeno_write_number(writer, "t", arrow->t);
        zeno_write_array(writer, "curve");
        for (size_t point = 0; point < 3; point++)
            zeno_trace_write_xyz(writer, NULL, arrow->curve[point]);
        zeno_write_array_end(writer);
        zeno_write_bool(writer, "confirmed", arrow->confirmed);
        zeno_write_object_end(writer);
    }
}

bool zeno_view_trace_write(zeno_view_trace *trace, const zeno_client *client, uint64_t tick,
                           const zeno_tick_events *heard, zeno_error *error)
{
    zeno_client_self self;
    if (!zeno_client_get_self(client, &self))
        return true;
    if (trace->output.stream == NULL && !zeno_output_open(&trace->output, trace->path, ZENO_OUTPUT_GROWING, error))
        return false;

    zeno_json_writer writer = {.stream = trace->output.stream};
    zeno_write_object(&writer, NULL);
    zeno_write_count(&writer, "tick", tick);
    zeno_write_integer(&writer, "server_tick", self.tick);
    zeno_write_number(&writer, "time_scale", self.world_time_scale);
    zeno_write_count(&writer, "self", self.player.id);
    write_match(&writer, client);
    zeno_write_array(&writer, "players");
    write_self(&writer, client, &self);
    write_others(&writer, client, trace->others);
    zeno_write_array_end(&writer);
    zeno_write_array(&writer, "entities");
    write_entities(&writer, client, self.player.drawn_tick, trace->entities);
    zeno_write_array_end(&writer);
    zeno_write_array(&writer, "arrows");
    write_arrows(&writer, client, trace->arrows);
    zeno_write_array_end(&writer);
    zeno_write_array(&writer, "events");
    zeno_trace_write_events(&writer, client, trace->step, heard);
    zeno_write_array_end(&writer);
    zeno_write_object_end(&writer);
    return fflush(writer.stream) == 0 || zeno_fail(error, "%s: cannot be written: %s", trace->path, strerror(errno));
}

bool zeno_view_trace_close(zeno_view_trace *trace, zeno_error *error)
{
    bool closed = trace->output.stream == NULL || zeno_output_close(&trace->output, error);
    free(trace);
    return closed;
}
