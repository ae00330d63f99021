/* The admin port: health, metrics, the API and the dashboard. docs/admin.md describes what it serves. Use it from the
 * thread that ticks. */
#ifndef ZENO_ADMIN_ADMIN_H
#define ZENO_ADMIN_ADMIN_H

#include "admin/routes/options.h"
#include "admin/stats/tick_stats.h"

typedef struct zeno_admin zeno_admin;

/* Whether `admin_bind` is an address. */
bool zeno_admin_check(const zeno_settings *settings, zeno_error *error);

/* The loop's owner closes the port's handles, and runs the loop dry, before closing the port. */
zeno_admin *zeno_admin_open(const zeno_admin_options *options, zeno_error *error);
void zeno_admin_close(zeno_admin *admin);

uint16_t zeno_admin_port(const zeno_admin *admin);

void zeno_admin_note_tick(zeno_admin *admin, const zeno_tick_report *report);

/* Whether an operator asked for a stop once the match had drained, and it has. */
bool zeno_admin_is_drained(const zeno_admin *admin);

#endif
