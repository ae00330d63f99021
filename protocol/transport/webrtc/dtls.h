/* DTLS 1.2 from OpenSSL, without a socket: records go in one at a time, and datagrams come out through a callback. */
#ifndef ZENO_TRANSPORT_WEBRTC_DTLS_H
#define ZENO_TRANSPORT_WEBRTC_DTLS_H

#include "transport/webrtc/certificate.h"
#include "transport/webrtc/dtls_record.h"

typedef struct zeno_dtls_context zeno_dtls_context;

/* With a certificate it is a server's, and with NULL a client's. Returns NULL if memory ran out. */
zeno_dtls_context *zeno_dtls_context_create(const zeno_certificate *certificate);
void zeno_dtls_context_destroy(zeno_dtls_context *context);

/* It must not move while it is started. */
typedef struct zeno_dtls {
    void (*send)(void *owner, const uint8_t *datagram, size_t size);
    void *owner;
    SSL *ssl;
    const zeno_dtls_record *unread;
    uint64_t newest_sequence; /* of the records that have opened */
    uint32_t early_records;
    bool awaits_hello;
    bool is_secure; /* the handshake is over */
} zeno_dtls;

typedef enum zeno_dtls_result {
    ZENO_DTLS_NOTHING,
    ZENO_DTLS_OPENED,
    ZENO_DTLS_FORGED,
    ZENO_DTLS_REPLAYED,
    ZENO_DTLS_CLOSED,
    ZENO_DTLS_FAILED,
} zeno_dtls_result;

/* For a zeroed struct with `send` and `owner` set. A client sends its hello. A server's first record must be a hello
 * whose cookie the caller has checked. Stop it even if this fails. */
bool zeno_dtls_start(zeno_dtls *dtls, const zeno_dtls_context *context);
void zeno_dtls_stop(zeno_dtls *dtls);

/* `plain` and `size` are set if the record opened. */
zeno_dtls_result zeno_dtls_take(zeno_dtls *dtls, const zeno_dtls_record *record,
                                uint8_t plain[ZENO_DTLS_MOST_DATAGRAM_BYTES], size_t *size);

/* Sends the last step of the handshake again, if that is due. Returns false when OpenSSL gives up. */
bool zeno_dtls_resend(zeno_dtls *dtls);

/* These three are for one that is secure. */
void zeno_dtls_send(zeno_dtls *dtls, const uint8_t *plain, size_t size);
void zeno_dtls_send_close(zeno_dtls *dtls);
bool zeno_dtls_server_fingerprint(const zeno_dtls *dtls, uint8_t fingerprint[ZENO_FINGERPRINT_BYTES]);

#endif
