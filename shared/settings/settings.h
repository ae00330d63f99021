/* A server's settings. One table gives their parsing, ranges, `--set` keys, environment names and help. */
#ifndef ZENO_SETTINGS_SETTINGS_H
#define ZENO_SETTINGS_SETTINGS_H

#include "base/file.h"
#include "rules/limits.h"
#include "rules/rules_output.h"

#include <stdio.h>

typedef enum zeno_log_format {
    ZENO_LOG_FORMAT_TEXT,
    ZENO_LOG_FORMAT_JSON,
} zeno_log_format;

typedef struct zeno_settings {
    char name[ZENO_SERVER_NAME_CAPACITY];
    char bind[256];
    uint32_t port;
    uint32_t max_players;
    uint32_t bots;
    uint32_t snapshot_rate;       /* at most the tick rate is used */
    uint32_t snapshot_bytes;      /* `snapshot_budget`: one datagram's UDP payload, 200 to 1200 */
    float view_distance;          /* 5 to 1000 */
    float timeout_seconds;        /* `timeout`: silence after which a connection counts as lost */
    float resume_grace_seconds;   /* `resume_grace`: how long a lost player is kept for their client */
    float idle_timeout_seconds;   /* `idle_timeout`: 0 for never */
    char map[ZENO_PATH_CAPACITY]; /* empty for the built-in arena */
    char maps_dir[ZENO_PATH_CAPACITY];
    bool spectators;
    bool hide_unseen;
    float camera_distance, reveal_speed, hearing_distance;
    char mode[ZENO_PATH_CAPACITY]; /* empty for the program's own */
    char mode_config[ZENO_PATH_CAPACITY];
    char step[ZENO_PATH_CAPACITY]; /* empty for the program's own, if it has one */

    char state_dir[ZENO_PATH_CAPACITY];
    char password_file[ZENO_PATH_CAPACITY];
    char tuning_password_file[ZENO_PATH_CAPACITY];
    char token_keys_file[ZENO_PATH_CAPACITY];
    uint32_t connections_per_address;
    uint32_t attempts_per_address;
    char exempt_addresses[512];

    int32_t web_port; /* -1 for none */
    char web_root[ZENO_PATH_CAPACITY];

    char admin_bind[64];
    int32_t admin_port; /* -1 for none */
    char admin_token_file[ZENO_PATH_CAPACITY];
    bool answer_queries;
    float allocation_timeout_seconds;
    uint32_t log_format; /* a zeno_log_format */
    char record[ZENO_PATH_CAPACITY];
    float record_split_seconds;
    float record_split_megabytes;
    float record_limit_megabytes;

    zeno_rules rules; /* `tick_rate` is in here */
} zeno_settings;

/* The top level of a config. Offsets are within a zeno_settings; rule_table.h has the rest. */
extern const zeno_option_table ZENO_SERVER_OPTIONS;

zeno_settings zeno_settings_default(void);

/* Each of these leaves the settings as they were when it fails. */
bool zeno_settings_read_file(zeno_settings *settings, const char *path, zeno_error *error);
bool zeno_settings_read_environment(zeno_settings *settings, char *const *environment, zeno_error *error);
bool zeno_settings_set(zeno_settings *settings, const char *key, const char *value, zeno_error *error);

/* Checks what involves more than one setting, once all sources have been read. */
bool zeno_settings_check(const zeno_settings *settings, zeno_error *error);

/* Prints a config that loads back as the same settings, wherever it is saved: paths are made absolute. */
void zeno_settings_write_json(const zeno_settings *settings, FILE *stream);

/* Prints the JSON Schema of a config. */
void zeno_settings_write_schema(FILE *stream);

/* Prints the JSON Schema of `rules`, for the skills, arrows and step that these rules have. */
void zeno_settings_write_rules_schema(const zeno_rules *rules, FILE *stream);

/* Prints every key with its meaning, default and range. */
void zeno_settings_write_help(FILE *stream);

#endif
