#include "transport/webrtc/certificate.h"

#include "transport/webrtc/webrtc.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/param_build.h>
#include <openssl/sha.h>
#include <openssl/x509.h>
#include <sodium.h>

typedef struct signer {
    const uint8_t *secret_key;
    EC_GROUP *curve;
    EC_POINT *point;
    BN_CTX *numbers;
    BIGNUM *private_key;
} signer;

/* The hash has twice the bits of the curve's order, so the remainder is as good as uniform. */
static bool derive_scalar(const signer *self, const void *purpose, size_t size, BIGNUM *scalar)
{
    uint8_t wide[64];
    crypto_generichash(wide, sizeof wide, purpose, size, self->secret_key, ZENO_SERVER_KEY_BYTES);
    BN_set_flags(scalar, BN_FLG_CONSTTIME);
    bool is_made = BN_bin2bn(wide, sizeof wide, scalar) &&
                   BN_nnmod(scalar, scalar, EC_GROUP_get0_order(self->curve), self->numbers);
    sodium_memzero(wide, sizeof wide);
    return is_made;
}

static bool derive_key(const signer *self, EVP_PKEY **key)
{
    static const char purpose[] = "zeno dtls key";
    uint8_t public_key[65];
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    bool is_built = builder && derive_scalar(self, purpose, sizeof purpose - 1, self->private_key) &&
                    EC_POINT_mul(self->curve, self->point, self->private_key, NULL, NULL, self->numbers) &&
                    EC_POINT_point2oct(self->curve, self->point, POINT_CONVERSION_UNCOMPRESSED, public_key,
                                       sizeof public_key, self->numbers) &&
                    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, SN_X9_62_prime256v1, 0) &&
                    OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, self->private_key) &&
                    OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY, public_key, sizeof public_key);
    OSSL_PARAM *parameters = is_built ? OSSL_PARAM_BLD_to_param(builder) : NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL);
    bool is_made = parameters && context && EVP_PKEY_fromdata_init(context) == 1 &&
                   EVP_PKEY_fromdata(context, key, EVP_PKEY_KEYPAIR, parameters) == 1;
    EVP_PKEY_CTX_free(context);
    OSSL_PARAM_free(parameters);
    OSSL_PARAM_BLD_free(builder);
    return is_made;
}

/* Firefox refuses two certificates with one issuer and serial number, so the number differs between servers. */
static bool describe(const signer *self, X509 *x509, EVP_PKEY *key)
{
    static const char purpose[] = "zeno dtls serial";
    BIGNUM *serial = BN_CTX_get(self->numbers);
    X509_NAME *name = X509_get_subject_name(x509);
    return serial && derive_scalar(self, purpose, sizeof purpose - 1, serial) && BN_rshift(serial, serial, 192) &&
           BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(x509)) && X509_set_version(x509, X509_VERSION_3) &&
           X509_NAME_add_entry_by_txt(name, "CN", V_ASN1_UTF8STRING, (const uint8_t *)"zeno", -1, -1, 0) &&
           X509_set_issuer_name(x509, name) && ASN1_TIME_set_string(X509_getm_notBefore(x509), "200101000000Z") &&
           ASN1_TIME_set_string(X509_getm_notAfter(x509), "99991231235959Z") && X509_set_pubkey(x509, key) &&
           X509_sign(x509, key, EVP_sha256()) > 0;
}

/* ECDSA with a nonce that follows from the key and the digest. OpenSSL has that only from 3.2 on. */
static bool sign_digest(const signer *self, const uint8_t digest[SHA256_DIGEST_LENGTH], BIGNUM *r, BIGNUM *s)
{
    const BIGNUM *order = EC_GROUP_get0_order(self->curve);
    BIGNUM *nonce = BN_CTX_get(self->numbers);
    BIGNUM *message = BN_CTX_get(self->numbers);
    return message && BN_bin2bn(digest, SHA256_DIGEST_LENGTH, message) &&
           derive_scalar(self, digest, SHA256_DIGEST_LENGTH, nonce) &&
           EC_POINT_mul(self->curve, self->point, nonce, NULL, NULL, self->numbers) &&
           EC_POINT_get_affine_coordinates(self->curve, self->point, r, NULL, self->numbers) &&
           BN_nnmod(r, r, order, self->numbers) && BN_mod_mul(s, r, self->private_key, order, self->numbers) &&
           BN_mod_add(s, s, message, order, self->numbers) && BN_mod_inverse(nonce, nonce, order, self->numbers) &&
           BN_mod_mul(s, s, nonce, order, self->numbers);
}

static bool replace_random_signature(const signer *self, X509 *x509)
{
    ECDSA_SIG *signature = ECDSA_SIG_new();
    BIGNUM *r = BN_new(), *s = BN_new();
    if (!signature || !ECDSA_SIG_set0(signature, r, s)) {
        ECDSA_SIG_free(signature);
        BN_free(r);
        BN_free(s);
        return false;
    }
    union {
        const ASN1_BIT_STRING *given;
        ASN1_BIT_STRING *writable;
    } field;
    X509_get0_signature(&field.given, NULL, x509);
    uint8_t *body = NULL, *encoded = NULL, digest[SHA256_DIGEST_LENGTH];
    int body_size = i2d_re_X509_tbs(x509, &body);
    bool is_signed = body_size > 0 && SHA256(body, (size_t)body_size, digest) && sign_digest(self, digest, r, s);
    int size = is_signed ? i2d_ECDSA_SIG(signature, &encoded) : 0;
    if (size > 0)
        ASN1_STRING_set0(field.writable, encoded, size);
    OPENSSL_free(body);
    ECDSA_SIG_free(signature);
    return size > 0;
}

bool zeno_certificate_derive(zeno_certificate *certificate, const uint8_t secret_key[ZENO_SERVER_KEY_BYTES])
{
    *certificate = (zeno_certificate){.x509 = X509_new()};
    signer self = {.secret_key = secret_key,
                   .curve = EC_GROUP_new_by_curve_name(NID_X9_62_prime256v1),
                   .numbers = BN_CTX_secure_new(),
                   .private_key = BN_secure_new()};
    self.point = self.curve ? EC_POINT_new(self.curve) : NULL;
    bool is_made = certificate->x509 && self.point && self.numbers && self.private_key;
    if (is_made) {
        BN_CTX_start(self.numbers);
        is_made = derive_key(&self, &certificate->key) && describe(&self, certificate->x509, certificate->key) &&
                  replace_random_signature(&self, certificate->x509) &&
                  X509_verify(certificate->x509, certificate->key) == 1 &&
                  X509_digest(certificate->x509, EVP_sha256(), certificate->fingerprint, NULL);
        BN_CTX_end(self.numbers);
    }
    BN_clear_free(self.private_key);
    BN_CTX_free(self.numbers);
    EC_POINT_free(self.point);
    EC_GROUP_free(self.curve);
    return is_made;
}

void zeno_certificate_free(zeno_certificate *certificate)
{
    X509_free(certificate->x509);
    EVP_PKEY_free(certificate->key);
}

bool zeno_webrtc_fingerprint(const uint8_t secret_key[ZENO_SERVER_KEY_BYTES],
                             uint8_t fingerprint[ZENO_FINGERPRINT_BYTES])
{
    zeno_certificate certificate;
    bool is_made = zeno_certificate_derive(&certificate, secret_key);
    memcpy(fingerprint, certificate.fingerprint, ZENO_FINGERPRINT_BYTES);
    zeno_certificate_free(&certificate);
    return is_made;
}
