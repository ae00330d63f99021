#include "player/view_trace.h"

#include "program/output_file.h"
#include "json/json_writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_VIEW = 4096
};

struct zeno_view_trace {
    const char *path;
    zeno_output output;
    zeno_client_player others[MOST_IN_VIEW];
    zeno_client_arrow arrows[MOST_IN_VIEW];
};

zeno_view_trace *zeno_view_trace_create(const char *path)
{
    zeno_view_trace *trace = calloc(1, sizeof *trace);
    if (trace != NULL)
        trace->path = path;
    return trace;
}

static void write_xyz(zeno_json_writer *writer, const char *key, zeno_xyz value)
{
    zeno_write_array(writer, key);
    zeno_write_number(writer, NULL, value.x);
    zeno_write_number(writer, NULL, value.y);
    zeno_write_number(writer, NULL, value.z);
    zeno_write_array_end(writer);
}

static void write_id(zeno_json_writer *writer, const char *key, uint32_t id)
{
    if (id != ZENO_CLIENT_NOBODY)
        zeno_write_count(writer, key, id);
}

static void write_player_fields(zeno_json_writer *writer, const zeno_client_player *player, zeno_xyz position)
{
    zeno_write_count(writer, "id", player->id);
    zeno_write_text(writer, "name", player->name);
    write_xyz(writer, "position", position);
    write_xyz(writer, "velocity", player->velocity);
    zeno_write_bool(writer, "grounded", player->grounded);
    zeno_write_integer(writer, "health", player->health);
    zeno_write_integer(writer, "score", player->score);
    zeno_write_bool(writer, "alive", player->alive);
    zeno_write_number(writer, "yaw", (double)player->yaw_degrees);
    zeno_write_number(writer, "pitch", (double)player->pitch_degrees);
    zeno_write_bool(writer, "moving", player->moving);
    zeno_write_bool(writer, "out_of_control", player->out_of_control);
}

static void write_self(zeno_json_writer *writer, const zeno_client *client, const zeno_client_self *self)
{
    zeno_write_object(writer, NULL);
    write_player_fields(writer, &self->player, self->exact_position);
    write_xyz(writer, "server_position", self->server_position);
    zeno_write_number(writer, "time_scale", self->time_scale);
    zeno_write_bool(writer, "running", self->running);
    zeno_write_bool(writer, "jumping", self->jumping);
    zeno_write_bool(writer, "on_steep_slope", self->on_steep_slope);
    write_xyz(writer, "ground_normal", self->ground_normal);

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
        write_player_fields(writer, &others[i], others[i].position);
        zeno_write_object_end(writer);
    }
}

static void write_arrow_kind(zeno_json_writer *writer, const zeno_client *client, uint32_t index)
{
    zeno_client_ability kind;
    if (zeno_client_get_arrow_kind(client, index, &kind))
        zeno_write_text(writer, "kind", kind.name);
}

static void write_arrows(zeno_json_writer *writer, const zeno_client *client, zeno_client_arrow *arrows)
{
    size_t count = zeno_client_get_arrows(client, arrows, MOST_IN_VIEW);
    for (size_t i = 0; i < count && i < MOST_IN_VIEW; i++) {
        const zeno_client_arrow *arrow = &arrows[i];
        zeno_write_object(writer, NULL);
        zeno_write_count(writer, "id", arrow->id);
        write_id(writer, "owner", arrow->owner);
        write_arrow_kind(writer, client, arrow->kind);
        write_xyz(writer, "position", arrow->position);
        write_xyz(writer, "direction", arrow->direction);
        zeno_write_number(writer, "t", arrow->t);
        zeno_write_array(writer, "curve");
        for (size_t point = 0; point < 3; point++)
            write_xyz(writer, NULL, arrow->curve[point]);
        zeno_write_array_end(writer);
        zeno_write_bool(writer, "confirmed", arrow->confirmed);
        zeno_write_object_end(writer);
    }
}

/* A scenario's trace names the second player of an event in the same way. */
static const char *key_of_other(zeno_client_event_type type)
{
    if (type == ZENO_CLIENT_EVENT_DEATH)
        return "killer";
    return type == ZENO_CLIENT_EVENT_KNOCKBACK ? "source" : "owner";
}

static void write_event_details(zeno_json_writer *writer, const zeno_client *client, const zeno_client_full_event *full)
{
    const zeno_client_event *event = &full->event;
    zeno_client_ability skill;
    switch (event->type) {
    case ZENO_CLIENT_EVENT_ARROW_FIRED:
    case ZENO_CLIENT_EVENT_ARROW_HIT:
    case ZENO_CLIENT_EVENT_ARROW_EXPIRED:
        zeno_write_count(writer, "arrow", event->arrow);
        write_arrow_kind(writer, client, event->kind);
        write_xyz(writer, "position", event->position);
        if (full->vetoed)
            zeno_write_bool(writer, "vetoed", true);
        break;
    case ZENO_CLIENT_EVENT_RESPAWN:
        zeno_write_number(writer, "yaw", (double)full->yaw_degrees);
        break;
    case ZENO_CLIENT_EVENT_SHOT_REFUSED:
        write_arrow_kind(writer, client, event->kind);
        break;
    case ZENO_CLIENT_EVENT_CAST_REFUSED:
    case ZENO_CLIENT_EVENT_TIME_EFFECT_START:
    case ZENO_CLIENT_EVENT_TIME_EFFECT_END:
        if (zeno_client_get_skill(client, event->kind, &skill))
            zeno_write_text(writer, "skill", skill.name);
        break;
    case ZENO_CLIENT_EVENT_CORRECTION:
        zeno_write_text(writer, "cause", zeno_correction_cause_name((zeno_correction_cause)event->kind));
        break;
    default:
        break;
    }
}

static void write_events(zeno_json_writer *writer, const zeno_client *client, const zeno_client_full_event *events,
                         size_t count)
{
    for (const zeno_client_full_event *full = events; full < events + count; full++) {
        const zeno_client_event *event = &full->event;
        zeno_write_object(writer, NULL);
        zeno_write_text(writer, "type", zeno_client_event_name(event->type));
        zeno_write_integer(writer, "server_tick", event->tick);
        write_id(writer, "player", event->player);
        write_id(writer, key_of_other(event->type), event->other);
        if (event->name[0] != '\0')
            zeno_write_text(writer, "name", event->name);
        write_event_details(writer, client, full);
        zeno_write_object_end(writer);
    }
}

bool zeno_view_trace_write(zeno_view_trace *trace, const zeno_client *client, uint64_t tick,
                           const zeno_client_full_event *events, size_t event_count, zeno_error *error)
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
    zeno_write_array(&writer, "players");
    write_self(&writer, client, &self);
    write_others(&writer, client, trace->others);
    zeno_write_array_end(&writer);
    zeno_write_array(&writer, "arrows");
    write_arrows(&writer, client, trace->arrows);
    zeno_write_array_end(&writer);
    zeno_write_array(&writer, "events");
    write_events(&writer, client, events, event_count);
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
