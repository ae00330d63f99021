/* What a program that updates thousands of clients in turn needs beyond the public header. */
#ifndef ZENO_LIBRARY_LOAD_TESTING_H
#define ZENO_LIBRARY_LOAD_TESTING_H

#include "zeno/client.h"

/* Like zeno_client_destroy, but says no goodbye and so never waits. */
void zeno_client_free(zeno_client *client);

/* Starts to load what an update reads of the client itself, and waits for none of it. Call it two updates ahead. */
void zeno_client_prefetch(const zeno_client *client);

/* The same for what the client points to. Call it one update ahead. */
void zeno_client_prefetch_belongings(const zeno_client *client);

#endif
