/* A program's command line, read by table. The same table gives the range checks and `--help`. A flag takes its value
 * as `--flag VALUE` or `--flag=VALUE`, the last of a repeated flag wins, and `--` ends the flags. */
#ifndef ZENO_PROGRAM_FLAGS_H
#define ZENO_PROGRAM_FLAGS_H

#include "base/error.h"
#include "program/exit_code.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define ZENO_ROWS(table) (sizeof(table) / sizeof((table)[0]))

enum {
    ZENO_MOST_FLAG_GROUPS = 4,
    ZENO_MOST_LISTED_FLAGS = 256,
};

/* Each comment names the type of the field at the flag's offset. */
typedef enum zeno_flag_type {
    ZENO_FLAG_SWITCH, /* bool; takes no value */
    ZENO_FLAG_TEXT,   /* const char *; never empty */
    ZENO_FLAG_WHOLE,  /* uint32_t, from `least` to `most` */
    ZENO_FLAG_NUMBER, /* double, from `least` to `most` */
    ZENO_FLAG_CHOICE, /* uint32_t: the index of the value in `choices` */
    ZENO_FLAG_LISTED, /* zeno_flag_list, which several flags may share */
} zeno_flag_type;

typedef struct zeno_flag {
    const char *name;       /* with its dashes */
    const char *value_name; /* such as FILE */
    zeno_flag_type type;
    size_t offset;
    const char *help;
    double least, most;
    const char *const *choices; /* ends with NULL */
    const char *key;            /* the caller's own name for a listed flag */
} zeno_flag;

typedef struct zeno_flag_use {
    const zeno_flag *flag;
    const char *value;
} zeno_flag_use;

/* In the order given. */
typedef struct zeno_flag_list {
    size_t count;
    zeno_flag_use uses[ZENO_MOST_LISTED_FLAGS];
} zeno_flag_list;

/* A table and the struct that it fills. A flag that is not given leaves its field alone. */
typedef struct zeno_flag_group {
    const char *heading;
    const zeno_flag *flags;
    size_t count;
    void *values;
} zeno_flag_group;

typedef struct zeno_command_line {
    const char *program;
    const char *subcommand; /* optional */
    const char *summary;
    zeno_flag_group groups[ZENO_MOST_FLAG_GROUPS];
    const char *operand_name; /* of the one argument that is required and is not a flag; NULL if there is none */
    const char **operand;
    void (*print_more_help)(FILE *stream); /* optional */
} zeno_command_line;

typedef enum zeno_flags_outcome {
    ZENO_FLAGS_READ,
    ZENO_FLAGS_WANT_HELP,
    ZENO_FLAGS_WANT_VERSION,
    ZENO_FLAGS_BAD,
} zeno_flags_outcome;

/* `arguments` does not hold the program's name, and outlives the values. Prints nothing. */
zeno_flags_outcome zeno_flags_parse(const zeno_command_line *line, int count, char *const *arguments,
                                    zeno_error *error);

void zeno_flags_print_help(const zeno_command_line *line, FILE *stream);

/* Parses, and prints the help, the version or what is wrong. Returns false if the program should now exit. */
bool zeno_flags_read(const zeno_command_line *line, int count, char *const *arguments, zeno_exit_code *exit_code);

#endif
