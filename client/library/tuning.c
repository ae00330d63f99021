/* The rules by their keys: to read, to ask the server to change, and to save. */
#include "library/instance.h"

#include "base/file_system.h"
#include "base/float_mode.h"
#include "base/locale_scope.h"
#include "rules/parameters.h"
#include "rules/rule_table.h"
#include "rules/rules_output.h"

#include <stdlib.h>
#include <string.h>

static const zeno_option TIME_SCALE = {.key = ZENO_TIME_SCALE_KEY, .type = ZENO_OPTION_FLOAT, .least = 0, .most = 1};

static bool find_option(const zeno_rules *rules, const char *key, zeno_option *option)
{
    *option = TIME_SCALE;
    return strcmp(key, ZENO_TIME_SCALE_KEY) == 0 || zeno_rule_find(rules, key, option);
}

bool zeno_client_get_rule(const zeno_client *client, const char *key, zeno_client_rule *rule)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    if (!client->has_played)
        return false;
    zeno_rules rules = zeno_rules_with_names(client->session.step, zeno_prediction_rules(&client->prediction));
    zeno_option option;
    if (!find_option(&rules, key, &option))
        return false;
    const zeno_timeline *timeline = &client->tick_rules.timeline;
    zeno_time_scale base = client->prediction.tick >= timeline->base_start ? timeline->base : timeline->earlier_base;
    *rule = (zeno_client_rule){
        .value =
            option.key == TIME_SCALE.key ? (double)base / ZENO_FULL_SPEED : (double)zeno_option_get(&option, &rules),
        .least = (double)option.least,
        .most = (double)option.most,
        .is_whole = option.type != ZENO_OPTION_FLOAT,
    };
    return true;
}

bool zeno_client_tune(zeno_client *client, const char *key, double value)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    zeno_rules rules = zeno_rules_with_names(client->session.step, &client->session.welcome.rules);
    zeno_option option;
    return client->session.welcome.may_tune && find_option(&rules, key, &option) && fabs(value) <= 1e9 &&
           zeno_option_allows(&option, (float)value) && zeno_outbox_add_tuning(&client->outbox, key, (float)value);
}

size_t zeno_client_write_config(const zeno_client *client, char *text, size_t capacity)
{
    ZENO_USE_DEFAULT_FLOAT_MODE;
    ZENO_USE_C_LOCALE;
    zeno_memory_stream whole = {0};
    if (client->has_played && zeno_memory_stream_open(&whole)) {
        zeno_rules rules = zeno_rules_with_names(client->session.step, &client->tick_rules.latest.rules);
        fprintf(whole.stream, "{\n  \"tick_rate\": %u", rules.tick_rate);
        zeno_rules_write_member(&rules, whole.stream);
        fputs("\n}\n", whole.stream);
    }
    size_t length = zeno_memory_stream_close(&whole) ? whole.size : 0;
    (void)snprintf(text, capacity, "%s", length > 0 ? whole.bytes : "");
    free(whole.bytes);
    return length;
}
