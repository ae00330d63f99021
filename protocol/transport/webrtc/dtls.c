#include "transport/webrtc/dtls.h"

#include "transport/operations.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

enum {
    HANDSHAKE_DATAGRAM_BYTES = 1200,
    /* These two also size OpenSSL's buffers for reassembly and for writing. */
    MOST_CERTIFICATE_BYTES = 4096,
    MOST_RECORD_BYTES = 2048,
    /* OpenSSL keeps a whole read buffer for each sealed record that comes before the keys. */
    MOST_EARLY_RECORDS = 8,
    FIRST_RESEND_MICROSECONDS = ZENO_HANDSHAKE_RETRY / 1000,
};

struct zeno_dtls_context {
    SSL_CTX *settings;
    BIO_METHOD *method;
    bool is_server;
};

static int read_record(BIO *bio, char *bytes, int capacity)
{
    zeno_dtls *dtls = BIO_get_data(bio);
    const zeno_dtls_record *record = dtls->unread;
    dtls->unread = NULL;
    BIO_clear_retry_flags(bio);
    if (!record || record->size > (size_t)capacity) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(bytes, record->bytes, record->size);
    return (int)record->size;
}

static int write_datagram(BIO *bio, const char *bytes, int size)
{
    const zeno_dtls *dtls = BIO_get_data(bio);
    dtls->send(dtls->owner, (const uint8_t *)bytes, (size_t)size);
    return size;
}

static long control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static int trust_checked_cookie(SSL *ssl, const unsigned char *cookie, unsigned size)
{
    (void)ssl, (void)cookie, (void)size;
    return 1;
}

static unsigned next_resend_wait(SSL *ssl, unsigned last_microseconds)
{
    (void)ssl;
    return last_microseconds == 0 ? FIRST_RESEND_MICROSECONDS : 2 * FIRST_RESEND_MICROSECONDS;
}

/* RFC 8827 requires this cipher suite and this SRTP profile of every browser. No media follows, but they all offer
 * SRTP. No client is asked for a certificate: the server would have no fingerprint to check it against. */
static bool configure(SSL_CTX *settings, const zeno_certificate *certificate)
{
    SSL_CTX_set_options(settings, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
    SSL_CTX_set_mode(settings, SSL_MODE_NO_AUTO_CHAIN);
    SSL_CTX_set_session_cache_mode(settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_max_cert_list(settings, MOST_CERTIFICATE_BYTES);
    SSL_CTX_set_cookie_verify_cb(settings, trust_checked_cookie);
    return SSL_CTX_set_min_proto_version(settings, DTLS1_2_VERSION) &&
           SSL_CTX_set_max_proto_version(settings, DTLS1_2_VERSION) &&
           SSL_CTX_set_max_send_fragment(settings, MOST_RECORD_BYTES) &&
           SSL_CTX_set_cipher_list(settings, "ECDHE-ECDSA-AES128-GCM-SHA256") &&
           SSL_CTX_set1_groups_list(settings, "X25519:P-256") &&
           SSL_CTX_set_tlsext_use_srtp(settings, "SRTP_AES128_CM_SHA1_80") == 0 &&
           (!certificate || (SSL_CTX_use_certificate(settings, certificate->x509) &&
                             SSL_CTX_use_PrivateKey(settings, certificate->key)));
}

zeno_dtls_context *zeno_dtls_context_create(const zeno_certificate *certificate)
{
    zeno_dtls_context *context = malloc(sizeof *context);
    if (!context)
        return NULL;
    *context = (zeno_dtls_context){.settings = SSL_CTX_new(certificate ? DTLS_server_method() : DTLS_client_method()),
                                   .method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "zeno"),
                                   .is_server = certificate != NULL};
    if (context->settings && context->method && configure(context->settings, certificate) &&
        BIO_meth_set_read(context->method, read_record) && BIO_meth_set_write(context->method, write_datagram) &&
        BIO_meth_set_ctrl(context->method, control))
        return context;
    zeno_dtls_context_destroy(context);
    return NULL;
}

void zeno_dtls_context_destroy(zeno_dtls_context *context)
{
    if (!context)
        return;
    SSL_CTX_free(context->settings);
    BIO_meth_free(context->method);
    free(context);
}

static zeno_dtls_result continue_handshake(zeno_dtls *dtls)
{
    dtls->is_secure = SSL_do_handshake(dtls->ssl) == 1;
    return dtls->is_secure || SSL_want_read(dtls->ssl) ? ZENO_DTLS_NOTHING : ZENO_DTLS_FAILED;
}

bool zeno_dtls_start(zeno_dtls *dtls, const zeno_dtls_context *context)
{
    dtls->ssl = SSL_new(context->settings);
    BIO *bio = dtls->ssl ? BIO_new(context->method) : NULL;
    if (!bio)
        return false;
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, 1);
    SSL_set_bio(dtls->ssl, bio, bio);
    SSL_set_mtu(dtls->ssl, HANDSHAKE_DATAGRAM_BYTES);
    DTLS_set_timer_cb(dtls->ssl, next_resend_wait);
    dtls->awaits_hello = context->is_server;
    if (context->is_server)
        return true;
    SSL_set_connect_state(dtls->ssl);
    return continue_handshake(dtls) == ZENO_DTLS_NOTHING;
}

void zeno_dtls_stop(zeno_dtls *dtls)
{
    SSL_free(dtls->ssl);
    ERR_clear_error();
    *dtls = (zeno_dtls){0};
}

/* This is how OpenSSL learns that the exchange of the cookie is behind it. */
static bool take_hello(zeno_dtls *dtls)
{
    dtls->awaits_hello = false;
    BIO_ADDR *unused = BIO_ADDR_new();
    bool is_taken = unused && DTLSv1_listen(dtls->ssl, unused) == 1;
    BIO_ADDR_free(unused);
    return is_taken;
}

static zeno_dtls_result shake_hands(zeno_dtls *dtls, const zeno_dtls_record *record)
{
    if (record->type == ZENO_DTLS_APPLICATION_DATA ||
        (record->is_sealed && dtls->early_records++ >= MOST_EARLY_RECORDS))
        return ZENO_DTLS_NOTHING;
    if (dtls->awaits_hello && !take_hello(dtls))
        return ZENO_DTLS_FAILED;
    return continue_handshake(dtls);
}

static zeno_dtls_result open_record(zeno_dtls *dtls, const zeno_dtls_record *record, uint8_t *plain, size_t *size)
{
    if (!record->is_sealed)
        return ZENO_DTLS_NOTHING;
    if (SSL_read_ex(dtls->ssl, plain, ZENO_DTLS_MOST_DATAGRAM_BYTES, size)) {
        if (record->sequence > dtls->newest_sequence)
            dtls->newest_sequence = record->sequence;
        return ZENO_DTLS_OPENED;
    }
    if (!SSL_want_read(dtls->ssl))
        return SSL_get_shutdown(dtls->ssl) & SSL_RECEIVED_SHUTDOWN ? ZENO_DTLS_CLOSED : ZENO_DTLS_FAILED;
    if (record->type != ZENO_DTLS_APPLICATION_DATA)
        return ZENO_DTLS_NOTHING;
    return record->sequence > dtls->newest_sequence ? ZENO_DTLS_FORGED : ZENO_DTLS_REPLAYED;
}

zeno_dtls_result zeno_dtls_take(zeno_dtls *dtls, const zeno_dtls_record *record,
                                uint8_t plain[ZENO_DTLS_MOST_DATAGRAM_BYTES], size_t *size)
{
    dtls->unread = record;
    zeno_dtls_result result = dtls->is_secure ? open_record(dtls, record, plain, size) : shake_hands(dtls, record);
    dtls->unread = NULL;
    return result;
}

bool zeno_dtls_resend(zeno_dtls *dtls)
{
    return dtls->is_secure || DTLSv1_handle_timeout(dtls->ssl) >= 0;
}

void zeno_dtls_send(zeno_dtls *dtls, const uint8_t *plain, size_t size)
{
    SSL_write(dtls->ssl, plain, (int)size);
}

void zeno_dtls_send_close(zeno_dtls *dtls)
{
    SSL_shutdown(dtls->ssl);
}

bool zeno_dtls_server_fingerprint(const zeno_dtls *dtls, uint8_t fingerprint[ZENO_FINGERPRINT_BYTES])
{
    const X509 *certificate = SSL_get0_peer_certificate(dtls->ssl);
    return certificate && X509_digest(certificate, EVP_sha256(), fingerprint, NULL);
}
