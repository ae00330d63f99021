#include "transport/bind_list.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#define SPACES " \t\r\n"

/* Returns where the item ends, or NULL. */
static const char *parse_item(const char *text, zeno_bind_address *address, zeno_error *error)
{
    text += strspn(text, SPACES);
    int length = (int)strcspn(text, "," SPACES);
    const char *end = text + length + strspn(text + length, SPACES);
    snprintf(address->name, sizeof address->name, "%.*s", length, text);
    address->is_known = inet_pton(AF_INET, address->name, &address->host) == 1;
    if (length == 0)
        zeno_fail(error, "bind has an empty item; give addresses with commas between, as in 192.0.2.7,192.0.2.8");
    else if (*end != ',' && *end != '\0')
        zeno_fail(error, "bind needs a comma after \"%s\"", address->name);
    else if (strpbrk(address->name, ":/") != NULL)
        zeno_fail(error, "bind has \"%s\"; it takes IPv4 addresses, with no port or range; IPv6 is not supported",
                  address->name);
    else
        return end;
    return NULL;
}

static bool check_distinct(const zeno_bind_list *list, zeno_error *error)
{
    for (const zeno_bind_address *one = list->addresses; one < list->addresses + list->count; one++) {
        if (list->count > 1 && one->is_known && one->host == htonl(INADDR_ANY))
            return zeno_fail(error, "bind has %s, which is all addresses, and others too; choose one or the other",
                             one->name);
        for (const zeno_bind_address *other = list->addresses; other < one; other++)
            if (one->is_known && other->is_known ? one->host == other->host : strcmp(one->name, other->name) == 0)
                return zeno_fail(error, "bind has the same address twice: %s and %s", other->name, one->name);
    }
    return true;
}

bool zeno_bind_list_parse(const char *text, zeno_bind_list *list, zeno_error *error)
{
    list->count = 0;
    for (const char *next = text && text[0] ? text : "0.0.0.0";; next++) {
        if (list->count == ZENO_MOST_BIND_ADDRESSES)
            return zeno_fail(error, "bind has more than %d addresses, which is the most", ZENO_MOST_BIND_ADDRESSES);
        next = parse_item(next, &list->addresses[list->count++], error);
        if (next == NULL)
            return false;
        if (*next == '\0')
            return check_distinct(list, error);
    }
}

bool zeno_bind_list_resolve(const char *text, zeno_bind_list *list, zeno_error *error)
{
    if (!zeno_bind_list_parse(text, list, error))
        return false;
    for (zeno_bind_address *address = list->addresses; address < list->addresses + list->count; address++) {
        if (!address->is_known && !zeno_address_of_host(address->name, &address->host, error))
            return zeno_fail_at(error, "bind");
        address->is_known = true;
    }
    return check_distinct(list, error);
}
