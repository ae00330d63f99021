/* A list from the admin API as a table for a person. */
#ifndef ZENO_ADMIN_CTL_TABLE_H
#define ZENO_ADMIN_CTL_TABLE_H

#include <cJSON.h>
#include <stdio.h>

/* `columns` are members of each row, and end with a NULL. The last is not padded, so it suits text of any width. */
void zeno_ctl_write_table(const cJSON *rows, const char *const *columns, FILE *stream);

#endif
