#include "match/replication/courses.h"

#include "sim/world/rewind.h"
#include "wire/snapshot.h"

/* Clients draw far players late enough to have the new course before the miss has grown to this. */
#define MOST_MISS 0.25f
#define MOST_YAW_MISS_DEGREES 9.0f
#define MOST_PITCH_MISS_DEGREES 12.0f

/* Clients find a walker's height on the map. */
#define MOST_GROUND_MISS (0.7f * ZENO_GROUND_REACH)

enum {
    GROUNDED = 1,
    MOVING = 2,
    OUT_OF_CONTROL = 4,
    ALIVE = 8,
};

typedef struct course_context {
    const zeno_world *world;
    float tick_seconds;
    uint32_t turn_ticks;
    uint32_t refresh_ticks;
    uint16_t boarding_ticks;
} course_context;

/* What a player did on the last tick. */
typedef struct movement {
    zeno_vector way;
    float turn_degrees;
    float seconds; /* of their own game time */
    uint8_t flags;
    bool has_arrived;
} movement;

static movement movement_of(const course_context *context, const zeno_tracked_course *tracked,
                            const zeno_player *player)
{
    const zeno_character *character = &player->body.character;
    float turn = player->input.yaw_degrees - tracked->yaw_degrees;
    return (movement){
        .way = zeno_position_offset(tracked->position, character->position),
        .turn_degrees = fabsf(turn) > 180.0f ? remainderf(turn, 360.0f) : turn,
        .seconds = context->tick_seconds * (float)player->scale * (1.0f / ZENO_FULL_SPEED),
        .flags = (uint8_t)(character->grounded * GROUNDED | character->moving * MOVING |
                           (character->control_loss > 0) * OUT_OF_CONTROL | player->body.alive * ALIVE),
        .has_arrived = player->arrivals != tracked->arrivals,
    };
}

/* The velocity is the way that they really went, since a wall or a push is not in the character's own. */
static void set_course(const course_context *context, zeno_tracked_course *tracked, const zeno_player *player,
                       const movement *moved)
{
    zeno_course course = tracked->course;
    course.is_falling = (moved->flags & (GROUNDED | ALIVE)) == ALIVE;
    course.turn_degrees_per_second = moved->has_arrived ? 0.0f : moved->turn_degrees / context->tick_seconds;
    if (!player->body.alive) {
        course.velocity = (zeno_vector){0};
    } else if (moved->has_arrived) {
        course.velocity = player->body.character.velocity;
    } else if (moved->seconds > 0.0f) {
        course.velocity = zeno_vector_scale(moved->way, 1.0f / moved->seconds);
        course.velocity.y += course.is_falling ? 0.5f * context->world->rules.movement.gravity * moved->seconds : 0.0f;
    }
    uint32_t packed = zeno_course_pack(&course);
    tracked->course = zeno_course_unpack(packed);
    tracked->has_course = packed != ZENO_NO_COURSE && tracked->courseless_ticks == 0;
    tracked->course_flags = moved->flags;
    tracked->course_pitch_degrees = player->input.pitch_degrees;
    tracked->miss = (zeno_vector){0};
    tracked->yaw_miss_degrees = 0.0f;
    tracked->age_ticks = 0;
    tracked->has_new_profile = false;
}

static bool needs_new_course(const course_context *context, const zeno_tracked_course *tracked,
                             const zeno_player *player, const movement *moved)
{
    /* A tick that was spent partly in the air gives no velocity to go by, so the next one decides. */
    if (((moved->flags ^ tracked->flags) & GROUNDED) != 0)
        return false;
    zeno_vector miss = tracked->miss;
    miss.y *= tracked->course.is_falling ? 1.0f : MOST_MISS / MOST_GROUND_MISS;
    bool looks_elsewhere = fabsf(tracked->yaw_miss_degrees) > MOST_YAW_MISS_DEGREES ||
                           fabsf(player->input.pitch_degrees - tracked->course_pitch_degrees) > MOST_PITCH_MISS_DEGREES;
    return moved->flags != tracked->course_flags || zeno_vector_dot(miss, miss) > MOST_MISS * MOST_MISS ||
           ((looks_elsewhere || tracked->has_new_profile) && tracked->age_ticks >= context->turn_ticks);
}

/* A course knows of neither movers nor bubbles. */
static bool may_have_course(const zeno_world *world, const zeno_player *player, zeno_player_id id)
{
    return player->body.character.mount == ZENO_NO_ENTITY &&
           (player->scale == world->scale || player->scale == zeno_timeline_scale(&world->timeline, world->tick, id));
}

/* Returns whether they are due a record. */
static bool track(const course_context *context, zeno_tracked_course *tracked, zeno_player_id id)
{
    const zeno_world *world = context->world;
    const zeno_player *player = &world->players[id];
    movement moved = movement_of(context, tracked, player);
    zeno_vector expected = zeno_course_advance(&tracked->course, world->rules.movement.gravity, moved.seconds);
    tracked->miss = zeno_vector_add(tracked->miss, zeno_vector_subtract(moved.way, expected));
    tracked->yaw_miss_degrees += moved.turn_degrees - tracked->course.turn_degrees_per_second * context->tick_seconds;
    tracked->age_ticks++;
    tracked->courseless_ticks = may_have_course(world, player, id)
                                    ? (uint16_t)(tracked->courseless_ticks - (tracked->courseless_ticks > 0))
                                    : context->boarding_ticks;

    bool is_due =
        moved.has_arrived || player->scale != tracked->scale || player->body.character.mount != tracked->mount;
    if (tracked->has_course)
        is_due = is_due || tracked->age_ticks >= context->refresh_ticks || tracked->courseless_ticks > 0 ||
                 needs_new_course(context, tracked, player, &moved);
    else
        is_due = is_due || tracked->age_ticks >= context->turn_ticks;
    if (is_due)
        set_course(context, tracked, player, &moved);

    tracked->position = player->body.character.position;
    tracked->yaw_degrees = player->input.yaw_degrees;
    tracked->scale = player->scale;
    tracked->mount = player->body.character.mount;
    tracked->arrivals = player->arrivals;
    tracked->flags = moved.flags;
    return is_due;
}

void zeno_courses_update(zeno_courses *courses, const zeno_world *world, uint32_t snapshot_rate)
{
    uint32_t tick_rate = world->rules.tick_rate;
    course_context context = {
        .world = world,
        .tick_seconds = 1.0f / (float)tick_rate,
        .turn_ticks = ZENO_FAR_TURN_PERIOD * tick_rate / snapshot_rate,
        .refresh_ticks = (uint32_t)(ZENO_REFRESH_SECONDS * (float)tick_rate),
        .boarding_ticks = (uint16_t)(ZENO_BOARDING_SECONDS * tick_rate + 2.0),
    };
    zeno_player_set *changed = &courses->changed[(uint64_t)world->tick % ZENO_COURSE_CHANGE_TICKS];
    *changed = (zeno_player_set){0};
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_player_id id = world->present[i];
        zeno_tracked_course *tracked = &courses->tracked[id];
        bool is_due = track(&context, tracked, id);
        changed->words[id / 64] |= (uint64_t)is_due << (id % 64);
        /* Whoever is sent a record later gets the same course, so that this one decision holds for them too. */
        if (is_due || (tracked->has_course && tracked->course.is_falling)) {
            courses->packed[id] = tracked->has_course ? zeno_course_pack(&tracked->course) : ZENO_NO_COURSE;
            tracked->has_course = courses->packed[id] != ZENO_NO_COURSE;
        }
    }
}
