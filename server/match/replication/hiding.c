#include "match/replication/hiding.h"

struct zeno_hiding {
    const zeno_interest *interest;
    const zeno_mode_runner *runner;
    zeno_hidden_ids announcement;
};

zeno_hiding *zeno_hiding_open(const zeno_inputs *inputs, zeno_tables *tables)
{
    (void)inputs, (void)tables;
    return NULL;
}

void zeno_hiding_end_world(zeno_hiding *hiding)
{
    hiding->interest = NULL;
}

void zeno_hiding_start(zeno_hiding *hiding, zeno_player_id id, zeno_view *view)
{
    (void)hiding, (void)id, (void)view;
}

void zeno_hiding_update(zeno_hiding *hiding, const zeno_interest *interest, const zeno_mode_runner *runner)
{
    hiding->interest = interest;
    hiding->runner = runner;
}

void zeno_hiding_prepare(zeno_hiding *hiding, zeno_player_id id, zeno_tick ack_tick, zeno_view *view)
{
    (void)id, (void)ack_tick;
    view->revealed_count = hiding->announcement.count = 0;
}

const zeno_hidden_ids *zeno_hiding_announcement(const zeno_hiding *hiding)
{
    return &hiding->announcement;
}
