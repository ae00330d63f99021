#include "player/trace_events.h"

void zeno_trace_write_xyz(zeno_json_writer *writer, const char *key, zeno_xyz value)
{
    zeno_write_array(writer, key);
    zeno_write_number(writer, NULL, value.x);
    zeno_write_number(writer, NULL, value.y);
    zeno_write_number(writer, NULL, value.z);
    zeno_write_array_end(writer);
}

void zeno_trace_write_id(zeno_json_writer *writer, const char *key, uint32_t id)
{
    if (id != ZENO_CLIENT_NOBODY)
        zeno_write_count(writer, key, id);
}

void zeno_trace_write_arrow_kind(zeno_json_writer *writer, const zeno_client *client, uint32_t index)
{
    zeno_client_ability kind;
    if (zeno_client_get_arrow_kind(client, index, &kind))
        zeno_write_text(writer, "kind", kind.name);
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
        zeno_trace_write_arrow_kind(writer, client, event->kind);
        zeno_trace_write_xyz(writer, "position", event->position);
        if (full->vetoed)
            zeno_write_bool(writer, "vetoed", true);
        break;
    case ZENO_CLIENT_EVENT_RESPAWN:
        zeno_write_number(writer, "yaw", (double)full->yaw_degrees);
        break;
    case ZENO_CLIENT_EVENT_SHOT_REFUSED:
        zeno_trace_write_arrow_kind(writer, client, event->kind);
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
        zeno_trace_write_id(writer, "player", event->player);
        zeno_trace_write_id(writer, key_of_other(event->type), event->other);
        if (event->name[0] != '\0')
            zeno_write_text(writer, "name", event->name);
        write_event_details(writer, client, full);
        zeno_write_object_end(writer);
    }
}

static void write_game_event(zeno_json_writer *writer, const zeno_step *step, const zeno_game_event *event)
{
    bool is_chat = event->type == ZENO_GAME_EVENT_CHAT;
    zeno_write_object(writer, NULL);
    zeno_write_text(writer, "type", is_chat ? "chat" : "action");
    zeno_write_integer(writer, "server_tick", event->tick);
    zeno_trace_write_id(writer, "player", event->player);
    if (is_chat) {
        zeno_write_text(writer, "name", event->name);
        zeno_write_text(writer, "text", event->text);
    } else {
        zeno_write_count(writer, "action", event->action);
        if (step != NULL && event->action < ZENO_STEP_ACTIONS && step->action_names[event->action] != NULL)
            zeno_write_text(writer, "name", step->action_names[event->action]);
        zeno_trace_write_xyz(writer, "position", event->position);
        zeno_trace_write_xyz(writer, "direction", event->direction);
    }
    zeno_write_object_end(writer);
}

void zeno_trace_write_events(zeno_json_writer *writer, const zeno_client *client, const zeno_step *step,
                             const zeno_tick_events *heard)
{
    write_events(writer, client, heard->events, heard->count);
    for (size_t i = 0; i < heard->game_count; i++)
        write_game_event(writer, step, &heard->game_events[i]);
}
