/* Bans as JSON, which a person can read, and may edit while the server is stopped. */
#ifndef ZENO_ACCESS_BAN_FILE_H
#define ZENO_ACCESS_BAN_FILE_H

#include "access/ban.h"

typedef struct zeno_ban_table {
    uint32_t last_id;
    size_t count;
    zeno_ban bans[ZENO_MOST_BANS]; /* oldest first */
} zeno_ban_table;

/* Takes the next id that no ban in the table has. After the last id it starts again from 1. */
uint32_t zeno_ban_table_take_id(zeno_ban_table *table);

/* No file is no bans. */
bool zeno_ban_file_read(const char *path, zeno_ban_table *table, zeno_error *error);
bool zeno_ban_file_write(const char *path, const zeno_ban_table *table, zeno_error *error);

#endif
