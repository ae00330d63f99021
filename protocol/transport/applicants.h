/* Those who have been given keys, and have yet to show that they hold them. The table has a fixed size, and the oldest
 * give way. */
#ifndef ZENO_TRANSPORT_APPLICANTS_H
#define ZENO_TRANSPORT_APPLICANTS_H

#include "transport/handshake.h"
#include "transport/sealing.h"

enum {
    ZENO_APPLICANT_BUCKETS = 512,
    ZENO_APPLICANT_BUCKET_SIZE = 4
};

typedef struct zeno_applicant {
    zeno_udp_address address;
    zeno_nanoseconds keyed_at;
    zeno_handshake_request request;
    zeno_acceptance acceptance;
    zeno_sealing sealing;
} zeno_applicant;

/* Starts zeroed, with a random key. */
typedef struct zeno_applicants {
    uint8_t table_key[16];
    zeno_applicant places[ZENO_APPLICANT_BUCKETS][ZENO_APPLICANT_BUCKET_SIZE];
} zeno_applicants;

zeno_applicant *zeno_applicants_find(zeno_applicants *applicants, zeno_udp_address address, zeno_nanoseconds now);

/* For an address that was not found. */
zeno_applicant *zeno_applicants_make_place(zeno_applicants *applicants, zeno_udp_address address, zeno_nanoseconds now);

#endif
