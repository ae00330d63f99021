/* The rules by their keys: to read, to ask the server to change, and to save. */
#include "library/instance.h"

#include "base/locale_scope.h"
#include "rules/rule_table.h"
#include "rules/rules_output.h"

#include <stdlib.h>
#include <string.h>

static const zeno_option TIME_SCALE = {.key = ZENO_TIME_SCALE_KEY, .type = ZENO_OPTION_FLOAT, .least = 0, .most = 1};

static const zeno_option *find_option(const char *key)
{
    return strcmp(key, ZENO_TIME_SCALE_KEY) == 0 ? &TIME_SCALE : zeno_rule_find(key);
}

bool zeno_client_get_rule(const zeno_client *client, const char *key, zeno_client_rule *rule)
{
    const zeno_option *option = find_option(key);
    if (option == NULL || !client->has_played)
        return false;
    const zeno_timeline *timeline = &client->tick_rules.timeline;
    zeno_time_scale base = client->prediction.tick >= timeline->base_start ? timeline->base : timeline->earlier_base;
    *rule = (zeno_client_rule){
        .value = option == &TIME_SCALE ? (double)base / ZENO_FULL_SPEED
                                       : (double)zeno_option_get(option, zeno_prediction_rules(&client->prediction)),
        .least = (double)option->least,
        .most = (double)option->most,
        .is_whole = option->type != ZENO_OPTION_FLOAT,
    };
    return true;
}

bool zeno_client_tune(zeno_client *client, const char *key, double value)
{
    const zeno_option *option = find_option(key);
    return client->session.welcome.may_tune && option != NULL && fabs(value) < 1e30 &&
           zeno_option_allows(option, (float)value) && zeno_outbox_add_tuning(&client->outbox, key, (float)value);
}

size_t zeno_client_write_config(const zeno_client *client, char *text, size_t capacity)
{
    ZENO_USE_C_LOCALE;
    char *whole = NULL;
    size_t length = 0;
    FILE *stream = client->has_played ? open_memstream(&whole, &length) : NULL;
    if (stream != NULL) {
        const zeno_rules *rules = &client->tick_rules.latest.rules;
        fprintf(stream, "{\n  \"tick_rate\": %u", rules->tick_rate);
        zeno_rules_write_member(rules, stream);
        fputs("\n}\n", stream);
        if (fclose(stream) != 0)
            length = 0;
    }
    (void)snprintf(text, capacity, "%s", length > 0 ? whole : "");
    free(whole);
    return length;
}
