/* One tick of a match, from top to bottom. */
#include "match/state.h"

#include "base/prefetch.h"

/* What a client may add to the gap between two updates of a far player, for jitter and loss. */
#define INTERPOLATION_SLACK_SECONDS 0.1f

enum {
    SEATS_PREFETCHED = 4
};

static void end_phase(const zeno_match *match, zeno_phase phase)
{
    if (match->options.phase_ended != NULL)
        match->options.phase_ended(match->options.context, phase);
}

static zeno_input take_client_input(zeno_match *match, zeno_player_id id, float interpolation_ticks)
{
    const zeno_world *world = match->world;
    zeno_tick tick = world->tick + 1;
    zeno_seat *seat = &match->seats[id];
    zeno_taken_input taken = zeno_input_buffer_take(&seat->inputs, world, id, interpolation_ticks);
    if (!seat->is_served)
        return taken.input;

    if (taken.stood_in)
        zeno_journal_note_stand_in(&seat->journal, tick, taken.move);
    if (taken.input.move.jump)
        zeno_journal_note_jump(&seat->journal, tick);
    zeno_journal_note_scale(&seat->journal, tick, zeno_timeline_scale(&world->timeline, tick, id));
    match->counters.inputs_missed += taken.stood_in && seat->receiver.has_heard;
    return taken.input;
}

static void take_inputs(zeno_match *match)
{
    const zeno_world *world = match->world;
    float tick_rate = (float)world->rules.tick_rate;
    float interpolation_ticks =
        tick_rate * (ZENO_FAR_TURN_PERIOD / (float)match->settings.snapshot_rate + INTERPOLATION_SLACK_SECONDS);
    for (zeno_player_id id = 0; id < match->seat_limit; id++) {
        if (id + SEATS_PREFETCHED < match->seat_limit)
            zeno_prefetch(&match->seats[id + SEATS_PREFETCHED], sizeof *match->seats);
        if (match->seats[id].is_bot)
            match->inputs[id] = zeno_house_bot_think(match, id);
        else if (match->seats[id].is_served || world->players[id].present)
            match->inputs[id] = take_client_input(match, id, interpolation_ticks);
    }
}

static void journal_commands(zeno_match *match)
{
    const zeno_world *world = match->world;
    for (uint32_t i = 0; i < world->applied_count; i++) {
        const zeno_command *command = &world->applied[i];
        if (zeno_command_changes_body(command->type) && match->seats[command->player].is_served)
            zeno_journal_note_command(&match->seats[command->player].journal, world->tick, command);
    }
}

static void count_tick(zeno_match *match)
{
    const zeno_world *world = match->world;
    match->counters.ticks++;
    match->counters.player_ticks += world->present_count;
    for (uint32_t i = 0; i < world->event_count; i++) {
        match->counters.events[world->events[i].type]++;
        if (world->events[i].refusal != ZENO_REFUSAL_NONE)
            match->counters.refusals[world->events[i].refusal]++;
    }
}

void zeno_match_tick(zeno_match *match, zeno_nanoseconds now)
{
    zeno_world *world = match->world;
    match->now = now;
    zeno_world_clear_news(world);
    zeno_connections_receive(match);
    zeno_seats_expire(match);
    end_phase(match, ZENO_PHASE_RECEIVE);

    zeno_rule_changes_advance(match);
    take_inputs(match);
    zeno_referee_vet(match->referee, match->inputs);
    zeno_world_step(world, match->inputs);
    zeno_referee_judge(match->referee);
    count_tick(match);
    end_phase(match, ZENO_PHASE_SIMULATE);

    journal_commands(match);
    zeno_news_add_events(match);
    zeno_snapshots_send(match);
    zeno_bulletins_send_fields(match);
    zeno_downloads_send(match);
    ZENO_NOTIFY(&match->options.observer, stepped, world, match->inputs);
    end_phase(match, ZENO_PHASE_SNAPSHOT);

    zeno_transport_flush(match->options.transport, now);
    end_phase(match, ZENO_PHASE_SEND);
}
