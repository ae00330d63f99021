/* The addresses that a server listens on, as the `bind` setting lists them. */
#ifndef ZENO_TRANSPORT_BIND_LIST_H
#define ZENO_TRANSPORT_BIND_LIST_H

#include "transport/address.h"

enum {
    ZENO_MOST_BIND_ADDRESSES = 16
};

typedef struct zeno_bind_address {
    char name[256]; /* as it was typed */
    bool is_known;  /* false for a host name that has not been looked up */
    uint32_t host;  /* in network byte order */
} zeno_bind_address;

typedef struct zeno_bind_list {
    zeno_bind_address addresses[ZENO_MOST_BIND_ADDRESSES];
    size_t count;
} zeno_bind_list;

/* Addresses or host names with commas between, and spaces around them if wished. NULL and "" mean 0.0.0.0. No name is
 * looked up. */
bool zeno_bind_list_parse(const char *text, zeno_bind_list *list, zeno_error *error);

/* Parses, and then blocks while names are looked up. */
bool zeno_bind_list_resolve(const char *text, zeno_bind_list *list, zeno_error *error);

#endif
