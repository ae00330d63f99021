/* Settings as a file, as `--set` and as a variable; rules in their binary form; and the file of bans. */
#include "access/ban_file.h"
#include "fuzz/target.h"
#include "rules/rule_table.h"
#include "settings/settings.h"
#include "wire/rule_codec.h"

#include <stdlib.h>
#include <string.h>

static char *print_settings(const zeno_settings *settings)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    FUZZ_REQUIRE(stream != NULL);
    zeno_settings_write_json(settings, stream);
    fclose(stream);
    return text;
}

static void require_rules_travel(const zeno_rules *rules)
{
    uint8_t sent[ZENO_RULES_MOST_BYTES];
    uint8_t sent_again[ZENO_RULES_MOST_BYTES];
    zeno_rules received;
    size_t size = zeno_rules_encode(rules, sent);
    FUZZ_REQUIRE(zeno_rules_decode(sent, size, &received));
    FUZZ_REQUIRE(zeno_rules_encode(&received, sent_again) == size && memcmp(sent, sent_again, size) == 0);
}

/* What a server accepts, it can send to clients and print as a config that means the same. */
static bool check_settings(const zeno_settings *settings)
{
    zeno_error error;
    if (!zeno_settings_check(settings, &error))
        return false;
    zeno_address_ranges ranges;
    zeno_address_ranges_parse(settings->exempt_addresses, &ranges, &error);
    require_rules_travel(&settings->rules);

    zeno_settings portable = zeno_settings_default();
    portable.rules = settings->rules;
    memcpy(portable.name, settings->name, sizeof portable.name);
    char *printed = print_settings(&portable);
    zeno_settings again = zeno_settings_default();
    FUZZ_REQUIRE(zeno_settings_read_file(&again, fuzz_file_of(printed, strlen(printed)), &error));
    char *printed_again = print_settings(&again);
    FUZZ_REQUIRE(strcmp(printed, printed_again) == 0);
    free(printed);
    free(printed_again);
    return true;
}

static bool read_as_assignment(char *text)
{
    zeno_error error;
    zeno_settings settings = zeno_settings_default();
    char *equals = strchr(text, '=');
    if (equals == NULL)
        return false;
    if (strncmp(text, "ZENO_", 5) == 0)
        return zeno_settings_read_environment(&settings, (char *[]){text, NULL}, &error) && check_settings(&settings);
    *equals = '\0';
    return zeno_settings_set(&settings, text, equals + 1, &error) && check_settings(&settings);
}

static bool run(const uint8_t *bytes, size_t size)
{
    static zeno_ban_table bans;
    zeno_error error;
    zeno_settings settings = zeno_settings_default();
    const char *path = fuzz_file_of(bytes, size);
    bool got_in = zeno_ban_file_read(path, &bans, &error);
    got_in |= zeno_settings_read_file(&settings, path, &error) && check_settings(&settings);

    zeno_rules rules;
    if (zeno_rules_decode(bytes, size, &rules)) {
        require_rules_travel(&rules);
        got_in = true;
    }
    char *text = fuzz_text_of(bytes, size);
    got_in |= read_as_assignment(text);
    free(text);
    return got_in;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static const char *const texts[] = {
        "\xEF\xBB\xBF{\"name\": \"caf\\u00e9 \\ud83c\\udff9\", // a note\r\n \"port\": 0, /* more */ \"bots\": 2,}",
        "{\"exempt_addresses\": \"192.0.2.0/24, 198.51.100.7\", \"rules\": {\"skills\": {\"slow\": null}}}",
        "rules.movement.speed=6.5",
        "rules.arrows={\"lob\": null}",
        "ZENO_RULES_MOVEMENT_MAX_JUMPS=2",
        "ZENO_SPECTATORS=off",
        ("{\"last_id\": 2, \"bans\": [{\"id\": 1, \"address\": \"192.0.2.0/24\", \"reason\": \"spam\"},"
         "{\"identity\": \"ada\", \"created_at\": 1, \"expires_at\": 2}]}"),
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        sink(texts[i], strlen(texts[i]));
    sink("\xFF\xFE{\0}\0", 6);

    zeno_settings settings = zeno_settings_default();
    char *printed = print_settings(&settings);
    sink(printed, strlen(printed));
    free(printed);

    zeno_error error;
    uint8_t rules[ZENO_RULES_MOST_BYTES];
    FUZZ_REQUIRE(zeno_settings_set(&settings, "rules.movement.speed", "7", &error) &&
                 zeno_settings_set(&settings, "rules.arrows.dart", "{}", &error));
    sink(rules, zeno_rules_encode(&settings.rules, rules));
}

const fuzz_target FUZZ_CONFIG = {run, make_seeds};
