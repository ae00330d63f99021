/* A listener's DTLS certificate: self-signed, on P-256, which every browser takes. Each byte of it follows from the
 * server's key, so its fingerprint lasts as long as that key does and nothing more is stored. */
#ifndef ZENO_TRANSPORT_WEBRTC_CERTIFICATE_H
#define ZENO_TRANSPORT_WEBRTC_CERTIFICATE_H

#include "transport/webrtc/greeting.h"

#include <openssl/types.h>

typedef struct zeno_certificate {
    X509 *x509;
    EVP_PKEY *key;
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
} zeno_certificate;

/* Free it even if this fails. */
bool zeno_certificate_derive(zeno_certificate *certificate, const uint8_t secret_key[ZENO_SERVER_KEY_BYTES]);
void zeno_certificate_free(zeno_certificate *certificate);

#endif
