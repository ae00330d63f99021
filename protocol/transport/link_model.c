#include "transport/link_model.h"

/* Bursts are a chain of two states, entered just often enough to keep the mean loss. */
static double chance_of_loss(const zeno_link_model *model, const zeno_link_conditions *conditions)
{
    double loss = conditions->loss_percent / 100.0;
    if (conditions->burst_length <= 1.0 || loss <= 0.0 || loss >= 1.0)
        return loss;

    double recovery = 1.0 / conditions->burst_length;
    double onset = recovery * loss / (1.0 - loss);
    if (onset > 1.0)
        return loss;
    return model->lost_last ? 1.0 - recovery : onset;
}

static zeno_nanoseconds draw_delay(zeno_link_model *model, const zeno_link_conditions *conditions)
{
    double jitter_ms = zeno_random_between(&model->random, -conditions->jitter_ms, conditions->jitter_ms);
    double delay_ms = (conditions->latency_ms + jitter_ms) / 2.0;
    return delay_ms > 0.0 ? (zeno_nanoseconds)(delay_ms * (double)ZENO_MILLISECOND) : 0;
}

zeno_link_fate zeno_link_model_pass(zeno_link_model *model, const zeno_link_conditions *conditions, size_t size)
{
    zeno_link_fate fate = {0};
    if (conditions->most_bytes != 0 && size > conditions->most_bytes)
        return fate;

    model->lost_last = zeno_random_chance(&model->random, chance_of_loss(model, conditions));
    if (model->lost_last)
        return fate;

    fate.delays[fate.copies++] = draw_delay(model, conditions);
    if (zeno_random_chance(&model->random, conditions->duplicate_percent / 100.0))
        fate.delays[fate.copies++] = draw_delay(model, conditions);
    return fate;
}
