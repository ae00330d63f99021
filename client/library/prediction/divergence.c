/* When the journal cannot explain a correction: says what differed, and writes the replay as a scenario that starts
 * from the last verified body and expects the server's. It fails in a build that steps as this client does. */
#include "library/prediction/prediction.h"

#include "library/platform/platform.h"
#include "rules/parameters.h"
#include "rules/rules_output.h"
#include "sim/collision/bounds.h"
#include "sim/world/body_text.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_LOGGED = 20,
    MOST_WRITTEN = 3,
};

static const float NEAR_METRES = 3.0f;

static void write_command(const zeno_command *command, zeno_tick script_tick, FILE *stream)
{
    fprintf(stream,
            ",\n    {\"tick\": %" PRId64 ", \"command\": {\"type\": \"%s\", \"index\": %u, \"number\": %" PRId32
            ", \"amount\": %.9g, "
            "\"vector\": [%.9g, %.9g, %.9g], \"position\": [%.17g, %.17g, %.17g]}}",
            script_tick, ZENO_BODY_COMMAND_NAMES[command->type], command->index, command->number,
            (double)command->amount, (double)command->vector.x, (double)command->vector.y, (double)command->vector.z,
            command->position.x, command->position.y, command->position.z);
}

/* What only a game's step reads. */
static void write_game_input(const zeno_step_input *step, FILE *stream)
{
    zeno_input input = zeno_input_unpack(&step->input);
    fprintf(stream, ", \"yaw\": %.9g, \"pitch\": %.9g, \"buttons\": %u, \"pressed\": %u, \"touching\": [",
            (double)input.yaw_degrees, (double)input.pitch_degrees, input.buttons, step->pressed);
    for (const zeno_touch *touch = step->touches.items; touch < step->touches.items + step->touches.count; touch++)
        fprintf(stream,
                "%s{\"id\": %" PRIu32 ", \"kind\": %" PRIu32
                ", \"position\": [%.9g, %.9g, %.9g], \"vector\": [%.9g, %.9g, %.9g], \"fields\": [%" PRId32 ", %" PRId32
                ", %" PRId32 ", %" PRId32 "]}",
                touch == step->touches.items ? "" : ", ", touch->id, touch->kind, (double)touch->position.x,
                (double)touch->position.y, (double)touch->position.z, (double)touch->vector.x, (double)touch->vector.y,
                (double)touch->vector.z, touch->fields[0], touch->fields[1], touch->fields[2], touch->fields[3]);
    fputc(']', stream);
}

/* A script acts before a tick and a command after one, so the script ends with a tick in which no time passes. */
static void write_script(const zeno_prediction *prediction, const zeno_snapshot_head *head,
                         const zeno_reconciliation *result, FILE *stream)
{
    fprintf(stream, "[\n    {\"tick\": %" PRId64 ", \"time_scale\": 0}", head->tick - result->from_tick + 1);
    zeno_step_input step = {.scale = result->from.scale};
    for (zeno_tick tick = result->from_tick + 1; tick <= head->tick; tick++) {
        zeno_journal_server_step(prediction, head, tick, &step);
        zeno_move_input move = zeno_move_unpack(step.input.move);
        fprintf(stream,
                ",\n    {\"tick\": %" PRId64
                ", \"move\": [%.9g, %.9g], \"run\": %s, \"jump\": %s, \"time_scale\": %.6f",
                tick - result->from_tick, (double)move.x, (double)move.z, move.run ? "true" : "false",
                step.jump ? "true" : "false", (double)step.scale / ZENO_FULL_SPEED);
        if (prediction->step != NULL)
            write_game_input(&step, stream);
        fputc('}', stream);
        for (uint32_t i = 0; i < head->entry_count; i++) {
            if (head->entries[i].tick == tick && head->entries[i].type == ZENO_JOURNAL_COMMAND)
                write_command(&head->entries[i].command, tick - result->from_tick + 1, stream);
        }
    }
    fputs("\n  ]", stream);
}

static void write_scenario(const zeno_prediction *prediction, const zeno_snapshot_head *head,
                           const zeno_reconciliation *result, const char *map_name, FILE *stream)
{
    zeno_rules rules =
        zeno_rules_with_names(prediction->step, &zeno_tick_rules_at(prediction->tick_rules, head->tick)->rules);
    fprintf(stream, "{\n  \"tick_rate\": %u,\n  \"ticks\": %" PRId64 ",\n  \"mode\": \"none\",\n  \"map\": \"%s\"",
            rules.tick_rate, head->tick - result->from_tick + 1, map_name);
    zeno_rules_write_member(&rules, stream);
    fputs(",\n  \"players\": [{\n    \"state\": ", stream);
    zeno_body_write_json(&result->from.body, stream);
    fputs(",\n    \"expect\": ", stream);
    zeno_body_write_json(&result->expected, stream);
    fputs("\n  }],\n  \"script\": ", stream);
    write_script(prediction, head, result, stream);
    fputs("\n}\n", stream);
}

static void save_scenario(const zeno_prediction *prediction, const zeno_snapshot_head *head,
                          const zeno_reconciliation *result, const zeno_map *map, const zeno_client_options *options)
{
    const char *directory = options->reproduction_directory;
    zeno_map_file_name map_name = zeno_map_file_name_of(map->hash);
    char name[64];
    (void)snprintf(name, sizeof name, "player-%u-tick-%" PRId64 ".json", prediction->player, head->tick);

    zeno_memory_stream text;
    if (zeno_memory_stream_open(&text))
        write_scenario(prediction, head, result, map_name.text, text.stream);
    if (zeno_memory_stream_close(&text) && zeno_platform_write_file(directory, map_name.text, map->bytes, map->size) &&
        zeno_platform_write_file(directory, name, (const uint8_t *)text.bytes, text.size))
        zeno_client_log(options, "to reproduce it: zeno-server simulate %s/%s%s", directory, name,
                        prediction->step != NULL ? " --step STEP" : "");
    else
        zeno_client_log(options, "cannot write a scenario to %s", directory);
    free(text.bytes);
}

/* A scenario would start the map's movers afresh, and apply its bubbles on top of the journal's time scales. */
static bool is_near_mover_or_bubble(const zeno_snapshot_head *head, const zeno_reconciliation *result,
                                    const zeno_map *map)
{
    const zeno_character *start = &result->from.body.character;
    bool is_near = start->mount != ZENO_NO_ENTITY;
    for (uint32_t i = 0; i < head->entry_count; i++)
        is_near |= head->entries[i].type == ZENO_JOURNAL_SOLIDS && head->entries[i].solids.hash != 0;

    zeno_vector feet = zeno_position_offset((zeno_position){0}, start->position);
    float way = zeno_vector_length(zeno_position_offset(start->position, result->own.character.position));
    zeno_bounds reach = zeno_bounds_grown((zeno_bounds){feet, feet}, way + NEAR_METRES);
    for (uint32_t i = 0; i < map->entity_count; i++) {
        const zeno_entity_state *entity = &map->entities[i];
        zeno_bounds range = zeno_entity_range(entity, map->parts);
        range = zeno_bounds_grown(range, entity->bubble ? 0.5f * entity->extent.x : 0.0f);
        is_near |= (entity->solid || entity->bubble) && zeno_bounds_meet(&reach, &range);
    }
    return is_near;
}

void zeno_report_divergence(zeno_prediction *prediction, const zeno_snapshot_head *head,
                            const zeno_reconciliation *result, const zeno_map *map, const zeno_client_options *options)
{
    if (prediction->divergences_reported == MOST_LOGGED)
        return;
    char differences[900];
    zeno_body_tell_apart(&result->own, &result->expected, prediction->step, differences, sizeof differences);
    zeno_client_log(options, "unexplained correction on tick %" PRId64 ", stepped from tick %" PRId64 ": %s",
                    head->tick, result->from_tick, differences);

    if (prediction->divergences_reported++ >= MOST_WRITTEN || options->reproduction_directory == NULL)
        return;
    if (zeno_tick_rules_at(prediction->tick_rules, result->from_tick + 1) !=
        zeno_tick_rules_at(prediction->tick_rules, head->tick))
        zeno_client_log(options, "no scenario can reproduce it, because the rules changed meanwhile");
    else if (is_near_mover_or_bubble(head, result, map))
        zeno_client_log(options, "no scenario can reproduce it, because the player was near a mover or a bubble");
    else
        save_scenario(prediction, head, result, map, options);
}
