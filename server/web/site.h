/* The TCP side of the web port. It is open to the internet, so it runs on threads of its own, where no visitor can hold
 * up a tick, and it shares nothing with the match. */
#ifndef ZENO_WEB_SITE_H
#define ZENO_WEB_SITE_H

#include "web/routes.h"

typedef struct zeno_site zeno_site;

typedef struct zeno_site_options {
    const char *address;          /* a list for zeno_bind_list_parse */
    const char *exempt_addresses; /* from the limit on connections from one address */
    const zeno_page_files *page;  /* outlives the site */
    zeno_web_facts facts;         /* a port of 0 picks a free one */
} zeno_site_options;

zeno_site *zeno_site_open(const zeno_site_options *options, zeno_error *error);
void zeno_site_close(zeno_site *site);

uint16_t zeno_site_port(const zeno_site *site);
void zeno_site_rename(zeno_site *site, const char *name);

#endif
