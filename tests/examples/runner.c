#include "examples/runner.h"

#include "examples/field.h"

#include <stdio.h>
#include <string.h>

enum {
    STOPS = 11,
    PATIENCE_TICKS = 300,
};

/* Markers from one flag to the other. A "<" stands for the team whose flag is behind, and a ">" for the other.
 * The first two also lead away from the spawns. */
static const char *const ROUTES[][STOPS] = {
    {"<north_foot", "<field_north", "<roof_pad", "roof", ">roof_south", ">field_south", ">south_foot", ">stand"},
    {"<north_foot", "<field_north", "<corner_north", "<mouth", ">mouth", ">field_south", ">south_foot", ">stand"},
    {"<south_foot", "<corner_south", "gate", ">corner_south", ">south_foot", ">stand"},
    {"<south_foot", "<corner_south", "gate", ">behind_crates", ">yard_pad", ">stand"},
};

static zeno_xyz place_of_stop(const rig_player *player, const runner *self)
{
    const char *stop = ROUTES[self->route][self->stop];
    char name[64];
    if (*stop == '<' || *stop == '>')
        snprintf(name, sizeof name, "%s_%s", (*stop == '>') == self->is_bound_for_red ? "red" : "blue", stop + 1);
    else
        snprintf(name, sizeof name, "%s", stop);
    zeno_client_marker marker = {.size = sizeof marker};
    for (uint32_t i = 0; zeno_client_get_marker(player->client, i, &marker); i++)
        if (strcmp(marker.name, name) == 0)
            return marker.position;
    cr_assert_fail("the map has no marker %s", name);
    return marker.position;
}

static bool chance(runner *self, double share)
{
    return zeno_random_between(&self->random, 0, 1) < share;
}

static void set_out(runner *self, bool for_red)
{
    self->route = (uint32_t)zeno_random_between(&self->random, 0, 3.99f);
    self->stop = self->ticks_to_stop = 0;
    self->is_bound_for_red = for_red;
}

static bool waits_to_capture(const rig_player *player, const runner *self, const zeno_client_player *me)
{
    return self->is_bound_for_red == (me->team == 1) &&
           field_entity(player, me->team == 1 ? "blue_flag" : "red_flag").carrier == me->id;
}

static bool find_enemy(const rig_player *player, const zeno_client_player *me, zeno_xyz *chest)
{
    zeno_client_player others[16];
    size_t count = zeno_client_get_others(player->client, others, 16);
    zeno_xyz eye = {me->position.x, me->position.y + 0.9, me->position.z};
    double nearest = 15;
    for (size_t i = 0; i < count; i++) {
        zeno_xyz at = {others[i].position.x, others[i].position.y + 0.9, others[i].position.z};
        if (others[i].alive && others[i].team != me->team && rig_distance(eye, at) < nearest &&
            !zeno_client_cast_ray(player->client, eye, at, NULL)) {
            nearest = rig_distance(eye, at);
            *chest = at;
        }
    }
    return nearest < 15;
}

void runner_play(rig_player *player)
{
    runner *self = player->context;
    zeno_client_player me = rig_self(player).player;
    if (!me.alive || fabs(me.position.x) > 33.5) {
        set_out(self, me.team == 2);
        self->route %= 2;
    }

    zeno_xyz stop = place_of_stop(player, self), enemy = stop;
    double x = stop.x - me.position.x, z = stop.z - me.position.z, metres = hypot(x, z);
    if (metres < (me.grounded ? 0.5 : 1.5) || ++self->ticks_to_stop > PATIENCE_TICKS) {
        self->ticks_to_stop = 0;
        if (ROUTES[self->route][self->stop + 1] != NULL)
            self->stop++;
        else if (!waits_to_capture(player, self, &me))
            set_out(self, !self->is_bound_for_red);
    }

    bool has_enemy = find_enemy(player, &me, &enemy);
    zeno_client_controls controls = field_aim(player, enemy);
    controls.move_x = (float)(x / fmax(metres, 0.5));
    controls.move_z = (float)(z / fmax(metres, 0.5));
    controls.run = true;
    zeno_client_set_controls(player->client, &controls);

    bool is_at_crawl_way = fabs(me.position.x) < 7 && fabs(me.position.z) < 1.5 && me.position.y < 1;
    zeno_client_set_buttons(
        player->client, (metres > 6 && chance(self, 0.03) ? DASH : 0) | (is_at_crawl_way ? CROUCH : 0) |
                            (has_enemy && chance(self, 0.01) ? FIRE : 0) | (chance(self, 0.002) ? CHANGE_CLASS : 0));
    if (has_enemy && chance(self, 0.003))
        zeno_client_fire(player->client, LOB, (zeno_xyz){enemy.x, enemy.y - 1, enemy.z}, ZENO_CLIENT_NOBODY);
    if (chance(self, 0.005))
        rig_jump(player);
}
