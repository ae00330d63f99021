/* Prints all that replay.h shows of a recording: its maps, its events, and the match four times a second. */
#include <zeno/replay.h>

#include <inttypes.h>
#include <stdio.h>

#define XYZ "[%.3f %.3f %.3f]"
#define PARTS(xyz) (xyz).x, (xyz).y, (xyz).z

enum {
    CAPACITY = 64
};

static void describe_map(const zeno_replay *replay)
{
    zeno_client_map map = zeno_replay_get_map(replay);
    for (uint32_t i = 0; i < 3 * map.triangle_count; i++) {
        const float *corner = &map.vertices[3 * map.indices[i]];
        printf("%s " XYZ "%s", i % 3 == 0 ? "triangle" : "", (double)corner[0], (double)corner[1], (double)corner[2],
               i % 3 == 2 ? "\n" : "");
    }
    for (uint32_t i = 0; zeno_replay_get_arrow_kind_name(replay, i) != NULL; i++)
        printf("arrow kind %s\n", zeno_replay_get_arrow_kind_name(replay, i));
    for (uint32_t i = 0; zeno_replay_get_skill_name(replay, i) != NULL; i++)
        printf("skill %s\n", zeno_replay_get_skill_name(replay, i));
}

static void describe_events(zeno_replay *replay)
{
    for (zeno_client_event event; zeno_replay_next_event(replay, &event);)
        printf("event %s tick %" PRId64 " player %d \"%s\" other %d \"%s\" arrow %d kind %u " XYZ "\n",
               zeno_client_event_name(event.type), event.tick, (int)event.player, event.name, (int)event.other,
               event.other_name, (int)event.arrow, event.kind, PARTS(event.position));
}

static void describe_moment(const zeno_replay *replay)
{
    zeno_client_player players[CAPACITY];
    size_t count = zeno_replay_get_players(replay, players, CAPACITY);
    for (const zeno_client_player *player = players; player < players + count; player++)
        printf("player %u \"%s\" " XYZ " yaw %.1f health %d score %d alive %d grounded %d\n", player->id, player->name,
               PARTS(player->position), (double)player->yaw_degrees, player->health, player->score, player->alive,
               player->grounded);

    zeno_client_arrow arrows[CAPACITY];
    count = zeno_replay_get_arrows(replay, arrows, CAPACITY);
    for (const zeno_client_arrow *arrow = arrows; arrow < arrows + count; arrow++)
        printf("arrow %u owner %d kind %u " XYZ "\n", arrow->id, (int)arrow->owner, arrow->kind,
               PARTS(arrow->position));

    zeno_client_effect effects[CAPACITY];
    count = zeno_replay_get_effects(replay, effects, CAPACITY);
    for (const zeno_client_effect *effect = effects; effect < effects + count; effect++)
        printf("effect %u caster %d ends in %.3f\n", effect->skill, (int)effect->caster, effect->seconds_until_end);
}

int main(int count, char **arguments)
{
    zeno_replay_error error = {"usage: describe_recording FILE"};
    zeno_replay *replay = count == 2 ? zeno_replay_open(arguments[1], &error) : NULL;
    if (replay == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    zeno_replay_status status = zeno_replay_get_status(replay);
    printf("\"%s\" from %" PRId64 " for %.3f s at %u Hz\n", status.server_name, status.started_unix_seconds,
           status.length_seconds, status.tick_rate);
    for (uint32_t map_serial = 0;; zeno_replay_advance(replay, 0.25)) {
        status = zeno_replay_get_status(replay);
        printf("at %.3f s: time scale %.2f, full health %d, problem \"%s\"\n", status.seconds, status.time_scale,
               status.full_health, status.problem);
        if (status.map_serial != map_serial)
            describe_map(replay);
        map_serial = status.map_serial;
        describe_events(replay);
        describe_moment(replay);
        if (status.seconds >= status.length_seconds)
            break;
    }
    zeno_replay_close(replay);
    return 0;
}
