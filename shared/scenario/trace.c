#include "scenario/trace.h"

#include "base/text.h"
#include "sim/world/vec3.h"

#include <inttypes.h>

/* Which of an event's fields mean something, and the keys that they go under. */
static const struct {
    const char *other_key, *vector_key;
    bool has_arrow, has_arrow_kind, has_skill;
} EVENT_FIELDS[ZENO_EVENT_TYPE_COUNT] = {
    [ZENO_EVENT_KNOCKBACK] = {.other_key = "source", .vector_key = "impulse"},
    [ZENO_EVENT_ARROW_FIRED] = {.has_arrow = true, .has_arrow_kind = true},
    [ZENO_EVENT_ARROW_HIT] = {.other_key = "owner", .vector_key = "direction", .has_arrow = true},
    [ZENO_EVENT_ARROW_EXPIRED] = {.other_key = "owner", .has_arrow = true},
    [ZENO_EVENT_SHOT_REFUSED] = {.has_arrow_kind = true},
    [ZENO_EVENT_CAST] = {.has_skill = true},
    [ZENO_EVENT_CAST_REFUSED] = {.has_skill = true},
    [ZENO_EVENT_TIME_EFFECT_START] = {.has_skill = true},
    [ZENO_EVENT_TIME_EFFECT_END] = {.has_skill = true},
    [ZENO_EVENT_DEATH] = {.other_key = "killer"},
    [ZENO_EVENT_ACTION] = {.vector_key = "direction"},
};

/* Each of these writes a member that follows another. */
static void write_flag(FILE *trace, const char *key, bool value)
{
    fprintf(trace, ", \"%s\": %s", key, value ? "true" : "false");
}

static void write_float(FILE *trace, const char *key, float value)
{
    fprintf(trace, ", \"%s\": %.9g", key, (double)value);
}

static void write_name(FILE *trace, const char *key, const char *name)
{
    fprintf(trace, ", \"%s\": ", key);
    zeno_text_write_json(name, trace);
}

static void write_status(FILE *trace, const char *text)
{
    if (text[0] != '\0')
        write_name(trace, "status", text);
}

static void write_integers(FILE *trace, const char *key, const int32_t *values, size_t count)
{
    fprintf(trace, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++)
        fprintf(trace, "%s%" PRId32, i > 0 ? ", " : "", values[i]);
    fputc(']', trace);
}

static void write_id(FILE *trace, const char *key, zeno_player_id player)
{
    if (player != ZENO_NO_PLAYER)
        fprintf(trace, ", \"%s\": %d", key, player);
}

static void write_entity_id(FILE *trace, const char *key, uint32_t entity)
{
    if (entity != ZENO_NO_ENTITY)
        fprintf(trace, ", \"%s\": %" PRIu32, key, entity);
}

static void write_scale(FILE *trace, zeno_time_scale scale)
{
    fprintf(trace, ", \"time_scale\": %.7g", (double)scale / ZENO_FULL_SPEED);
}

static void write_vector(FILE *trace, const char *key, zeno_vector value)
{
    fprintf(trace, ", \"%s\": [%.9g, %.9g, %.9g]", key, (double)value.x, (double)value.y, (double)value.z);
}

static void write_point(FILE *trace, const char *before, zeno_position point)
{
    fprintf(trace, "%s[%.17g, %.17g, %.17g]", before, point.x, point.y, point.z);
}

static void write_position(FILE *trace, zeno_position position)
{
    write_point(trace, ", \"position\": ", position);
}

static void write_player(FILE *trace, const zeno_world *world, const zeno_mode_output *output, zeno_player_id id)
{
    const zeno_player *player = &world->players[id];
    const zeno_character *character = &player->body.character;
    zeno_move_context context = zeno_body_move_context(&player->body, &world->move_context);
    zeno_character_probe survey = zeno_character_probe_ground(character, &player->input.move, &context);
    fprintf(trace, "{\"id\": %d", id);
    write_position(trace, character->position);
    write_vector(trace, "velocity", character->velocity);
    write_flag(trace, "grounded", character->grounded);
    fprintf(trace, ", \"health\": %" PRId32 ", \"score\": %" PRId32, player->health, player->score);
    write_flag(trace, "alive", player->body.alive);
    write_float(trace, "yaw", player->input.yaw_degrees);
    write_float(trace, "pitch", player->input.pitch_degrees);
    write_flag(trace, "moving", character->moving);
    write_flag(trace, "running", character->running);
    write_flag(trace, "on_steep_slope", character->on_steep_slope);
    write_flag(trace, "jumping", character->jumping);
    write_flag(trace, "forward_blocked", survey.forward_blocked);
    write_flag(trace, "out_of_control", character->control_loss > 0);
    write_float(trace, "ground_distance", survey.ground_distance);
    write_vector(trace, "ground_normal", character->ground_normal);
    write_float(trace, "ground_slope", survey.ground_slope_degrees);
    write_float(trace, "forward_slope", survey.forward_slope_degrees);
    write_float(trace, "slope_factor", survey.slope_factor);
    write_entity_id(trace, "mount", character->riding && character->grounded ? character->mount : ZENO_NO_ENTITY);
    write_float(trace, "height", context.rules.height);
    write_float(trace, "radius", context.rules.radius);
    write_integers(trace, "vars", player->body.vars, ZENO_STEP_VARS);
    fprintf(trace, ", \"team\": %" PRIu32, player->body.team);
    write_integers(trace, "fields", player->fields, ZENO_PLAYER_FIELD_COUNT);
    write_status(trace, output ? output->players[id].status : "");
    fputc('}', trace);
}

static void write_bubble(FILE *trace, const zeno_entity_state *state)
{
    const zeno_time_effect *effect = &state->effect;
    fprintf(trace, ", \"bubble\": {\"start\": %" PRId64, effect->start);
    if (effect->end != ZENO_NEVER)
        fprintf(trace, ", \"end\": %" PRId64, effect->end);
    write_float(trace, "radius", 0.5f * state->extent.x);
    write_scale(trace, effect->scale);
    write_id(trace, "caster", effect->caster);
    fputc('}', trace);
}

static void write_entities(FILE *trace, const zeno_world *world)
{
    const char *separator = "";
    for (uint32_t index = 0; index < world->entities->limit; index++) {
        const zeno_entity_slot *slot = &world->entities->slots[index];
        if (!slot->present || slot->state.disabled)
            continue;
        zeno_entity entity = zeno_world_entity(world, &slot->state);
        fprintf(trace, "%s{\"id\": %" PRIu32 ", \"kind\": %" PRIu32, separator, entity.id, entity.kind);
        write_name(trace, "name", entity.name);
        write_position(trace, zeno_position_of_vec3(entity.position));
        write_float(trace, "yaw", (float)entity.yaw_degrees);
        write_integers(trace, "fields", entity.fields, ZENO_ENTITY_FIELDS);
        write_id(trace, "carrier", slot->state.carrier);
        if (entity.solid)
            write_flag(trace, "solid", true);
        if (entity.bubble)
            write_bubble(trace, &slot->state);
        fputc('}', trace);
        separator = ", ";
    }
}

static void write_arrow(FILE *trace, const zeno_world *world, const zeno_arrow *arrow)
{
    double t = (double)arrow->flown / (double)arrow->flight_time;
    fprintf(trace, "{\"id\": %" PRIu32, arrow->id);
    write_id(trace, "owner", arrow->owner);
    write_name(trace, "kind", world->rules.arrows[arrow->kind].name);
    write_position(trace, arrow->position);
    write_vector(trace, "direction", zeno_arrow_curve_direction(&arrow->curve, t));
    fprintf(trace, ", \"t\": %.17g", t);
    for (size_t i = 0; i < 3; i++)
        write_point(trace, i == 0 ? ", \"curve\": [" : ", ", arrow->curve.points[i]);
    fputs("]}", trace);
}

static void write_event(FILE *trace, const zeno_world *world, const zeno_event *event)
{
    const zeno_rules *rules = &world->rules;
    fprintf(trace, "{\"type\": \"%s\"", zeno_event_name(event->type));
    if (EVENT_FIELDS[event->type].has_arrow)
        fprintf(trace, ", \"arrow\": %" PRIu32, event->arrow);
    write_id(trace, "player", event->player);
    if (EVENT_FIELDS[event->type].other_key)
        write_id(trace, EVENT_FIELDS[event->type].other_key, event->other);
    if (EVENT_FIELDS[event->type].has_arrow_kind && event->kind < rules->arrow_kind_count)
        write_name(trace, "kind", rules->arrows[event->kind].name);
    if (EVENT_FIELDS[event->type].has_skill && event->kind < rules->skill_count)
        write_name(trace, "skill", rules->skills[event->kind].name);
    write_entity_id(trace, "entity", event->entity);
    if (event->refusal != ZENO_REFUSAL_NONE)
        write_name(trace, "reason", zeno_refusal_name(event->refusal));
    if (event->type == ZENO_EVENT_ACTION) {
        fprintf(trace, ", \"action\": %u", event->kind);
        if (world->step && world->step->action_names[event->kind])
            write_name(trace, "name", world->step->action_names[event->kind]);
    }
    if (EVENT_FIELDS[event->type].has_arrow || event->type == ZENO_EVENT_ACTION)
        write_position(trace, event->position);
    if (EVENT_FIELDS[event->type].vector_key)
        write_vector(trace, EVENT_FIELDS[event->type].vector_key, event->vector);
    fputc('}', trace);
}

static void write_message(FILE *trace, const zeno_mode_message *message)
{
    fprintf(trace, "{\"type\": \"%s\"", message->is_chat ? "chat" : "message");
    write_id(trace, "player", message->from);
    write_id(trace, "to", message->to);
    int32_t bytes[sizeof message->bytes];
    for (size_t i = 0; i < sizeof message->bytes; i++)
        bytes[i] = (uint8_t)message->bytes[i];
    if (message->is_chat)
        write_name(trace, "text", message->bytes);
    else
        write_integers(trace, "bytes", bytes, message->size);
    fputc('}', trace);
}

void zeno_trace_write(const zeno_world *world, FILE *trace)
{
    zeno_trace_write_with_mode(world, NULL, trace);
}

void zeno_trace_write_with_mode(const zeno_world *world, const zeno_mode_output *output, FILE *trace)
{
    fprintf(trace, "{\"tick\": %" PRId64, world->tick);
    write_scale(trace, world->scale);
    fprintf(trace, ", \"hash\": \"%016" PRIx64 "\"", zeno_world_hash(world));
    write_status(trace, output ? output->match_status : "");
    write_integers(trace, "fields", world->fields, ZENO_MATCH_FIELD_COUNT);
    fputs(", \"players\": [", trace);
    for (uint32_t i = 0; i < world->present_count; i++) {
        fputs(i > 0 ? ", " : "", trace);
        write_player(trace, world, output, world->present[i]);
    }
    fputs("], \"entities\": [", trace);
    write_entities(trace, world);
    fputs("], \"arrows\": [", trace);
    for (uint32_t i = 0; i < world->flying_count; i++) {
        fputs(i > 0 ? ", " : "", trace);
        write_arrow(trace, world, &world->arrows[world->flying[i]]);
    }
    fputs("], \"events\": [", trace);
    for (uint32_t i = 0; i < world->event_count; i++) {
        fputs(i > 0 ? ", " : "", trace);
        write_event(trace, world, &world->events[i]);
    }
    for (size_t i = 0; output && i < output->message_count; i++) {
        fputs(i + world->event_count > 0 ? ", " : "", trace);
        write_message(trace, &output->messages[i]);
    }
    fputs("]}\n", trace);
}
