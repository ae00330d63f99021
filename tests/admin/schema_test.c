#include "admin/host.h"
#include "settings/settings.h"

#include <cJSON.h>

TestSuite(schema, .init = scratch_enter, .fini = scratch_remove);

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static bool is_taken(const char *key, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.9g", number);
    zeno_settings settings = zeno_settings_default();
    zeno_error error;
    return zeno_settings_set(&settings, key, text, &error);
}

static void expect_same_range(const cJSON *schema, const char *key)
{
    double least = cJSON_GetNumberValue(member(schema, "minimum"));
    double most = cJSON_GetNumberValue(member(schema, "maximum"));
    bool is_whole = strcmp(cJSON_GetStringValue(member(schema, "type")), "integer") == 0;
    double step = is_whole ? 1 : 0.001 * (most - least);
    cr_expect(is_taken(key, least) && is_taken(key, most), "%s", key);
    cr_expect(!is_taken(key, least - step) && !is_taken(key, most + step), "%s", key);
    cr_expect_eq(is_taken(key, least + step / 2), !is_whole, "%s", key);
}

/* Returns how many settings it has compared. */
static int expect_described(const cJSON *schema, const cJSON *value, const char *key)
{
    cr_assert_not_null(schema, "the schema lacks %s", key);
    if (!cJSON_IsObject(value)) {
        cr_expect(cJSON_Compare(member(schema, "default"), value, true), "the default of %s", key);
        cr_expect(cJSON_IsString(member(schema, "description")), "%s", key);
        if (cJSON_IsNumber(value))
            expect_same_range(schema, key);
        return 1;
    }
    const cJSON *properties = member(schema, "properties");
    cr_expect(cJSON_IsFalse(member(schema, "additionalProperties")), "%s", key);
    int unprinted = key[0] == '\0' || strcmp(key, "rules") == 0; /* $schema; and rules.step, without a step */
    cr_expect_eq(cJSON_GetArraySize(properties), cJSON_GetArraySize(value) + unprinted, "%s", key);
    int count = 0;
    for (const cJSON *child = value->child; child != NULL; child = child->next) {
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", key, key[0] != '\0' ? "." : "", child->string);
        count += expect_described(member(properties, child->string), child, path);
    }
    return count;
}

Test(schema, it_has_the_keys_defaults_and_ranges_that_the_server_has)
{
    scratch_write("server.json", "{\"$schema\": \"config.schema.json\"}");
    cJSON *defaults = cJSON_Parse(RUN(0, "zeno-server", "check", "server.json").data);
    cJSON *schema = cJSON_Parse(RUN(0, "zeno-server", "schema").data);
    cr_assert(defaults != NULL && schema != NULL);
    cr_expect_gt(expect_described(schema, defaults, ""), 90);
    cJSON_Delete(schema);
    cJSON_Delete(defaults);
}

Test(schema, the_copy_in_docs_is_current)
{
    cr_expect(strcmp(scratch_read(DOCS_FOLDER "/config.schema.json"), RUN(0, "zeno-server", "schema").data) == 0,
              "run: zeno-server schema > docs/config.schema.json");
}
