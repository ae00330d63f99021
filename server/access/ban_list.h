/* The bans that a server holds. One thread reads and changes them, and another may save. */
#ifndef ZENO_ACCESS_BAN_LIST_H
#define ZENO_ACCESS_BAN_LIST_H

#include "access/ban.h"

typedef struct zeno_ban_list zeno_ban_list;

/* `path` outlives the list. NULL keeps it in memory alone. */
zeno_ban_list *zeno_ban_list_open(const char *path, zeno_error *error);
void zeno_ban_list_close(zeno_ban_list *list);

/* Gives it an id, and drops any ban of the same address or identity. */
const zeno_ban *zeno_ban_list_add(zeno_ban_list *list, const zeno_ban *ban, zeno_error *error);
bool zeno_ban_list_remove(zeno_ban_list *list, uint32_t id, zeno_unix_seconds now);
const zeno_ban *zeno_ban_list_in_force(zeno_ban_list *list, zeno_unix_seconds now, size_t *count);

/* Of the bans in force that cover this player, the one that lasts longest; NULL if none does. */
const zeno_ban *zeno_ban_list_find(const zeno_ban_list *list, uint32_t host, const char *identity,
                                   zeno_unix_seconds now);

/* Writes the list if it has changed. */
bool zeno_ban_list_save(zeno_ban_list *list, zeno_error *error);

#endif
