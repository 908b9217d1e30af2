/* contexts calls: the context string, with every family of calls and at every moment.
 * contexts lifetime ALGORITHM: how long one lasts, which can be asked of OpenSSL's algorithms too. */

#include "check.h"

#define OCTETS(data, len)                                                                          \
    ((OSSL_PARAM[]){OSSL_PARAM_octet_string("context-string", data, len), OSSL_PARAM_END})
#define CONTEXT(text) OCTETS(text, sizeof text - 1)

enum family { PKEY, DIGEST, DIGEST_IN_PARTS, MESSAGE, MESSAGE_IN_PARTS };
enum moment { AT_INIT, BEFORE_PARTS, BETWEEN_PARTS, AFTER_PARTS };
enum direction { SIGN, VERIFY };

#if OPENSSL_VERSION_PREREQ(3, 4)
#define LAST_FAMILY MESSAGE_IN_PARTS
#else
#define LAST_FAMILY DIGEST_IN_PARTS
#endif

static const unsigned char message[] = "one two";
static unsigned char signature[1 << 16];
static size_t len;

/* An operation of any family. Only the EVP_Digest calls have `md`, which then owns `pkey`. */
struct operation {
    enum family family;
    enum direction direction;
    EVP_MD_CTX *md;
    EVP_PKEY_CTX *pkey;
};

static int start(struct operation *it, EVP_PKEY *key, const OSSL_PARAM *params)
{
    int signs = it->direction == SIGN;

    if (it->family == DIGEST || it->family == DIGEST_IN_PARTS)
        return (signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex)(
            it->md = EVP_MD_CTX_new(), &it->pkey, NULL, NULL, NULL, key, params);
    it->pkey = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
#if OPENSSL_VERSION_PREREQ(3, 4)
    if (it->family != PKEY)
        return (signs ? EVP_PKEY_sign_message_init : EVP_PKEY_verify_message_init)(it->pkey, NULL,
                                                                                   params);
#endif
    return (signs ? EVP_PKEY_sign_init_ex : EVP_PKEY_verify_init_ex)(it->pkey, params);
}

/* Does nothing in a family that takes the message whole. */
static void give_part(struct operation *it, size_t from, size_t to)
{
    int signs = it->direction == SIGN;

    if (it->family == DIGEST_IN_PARTS)
        CHECK((signs ? EVP_DigestSignUpdate : EVP_DigestVerifyUpdate)(it->md, message + from,
                                                                      to - from) == 1);
#if OPENSSL_VERSION_PREREQ(3, 4)
    if (it->family == MESSAGE_IN_PARTS)
        CHECK((signs ? EVP_PKEY_sign_message_update : EVP_PKEY_verify_message_update)(
                  it->pkey, message + from, to - from) == 1);
#endif
}

static int finish(struct operation *it)
{
    int signs = it->direction == SIGN;

    if (signs)
        len = sizeof signature;
    switch (it->family) {
    case DIGEST:
        return signs ? EVP_DigestSign(it->md, signature, &len, message, sizeof message)
                     : EVP_DigestVerify(it->md, signature, len, message, sizeof message);
    case DIGEST_IN_PARTS:
        return signs ? EVP_DigestSignFinal(it->md, signature, &len)
                     : EVP_DigestVerifyFinal(it->md, signature, len);
#if OPENSSL_VERSION_PREREQ(3, 4)
    case MESSAGE_IN_PARTS:
        CHECK(signs || EVP_PKEY_CTX_set_signature(it->pkey, signature, len) == 1);
        return signs ? EVP_PKEY_sign_message_final(it->pkey, signature, &len)
                     : EVP_PKEY_verify_message_final(it->pkey);
#endif
    default:
        return signs ? EVP_PKEY_sign(it->pkey, signature, &len, message, sizeof message)
                     : EVP_PKEY_verify(it->pkey, signature, len, message, sizeof message);
    }
}

static void release(struct operation *it)
{
    if (it->md)
        EVP_MD_CTX_free(it->md);
    else
        EVP_PKEY_CTX_free(it->pkey);
}

static void replace_by_copy(struct operation *it)
{
    struct operation original = *it;

    if (it->md) {
        CHECK(EVP_MD_CTX_copy_ex(it->md = EVP_MD_CTX_new(), original.md));
        it->pkey = EVP_MD_CTX_get_pkey_ctx(it->md);
    } else {
        CHECK((it->pkey = EVP_PKEY_CTX_dup(original.pkey)));
    }
    release(&original);
}

/* Signs or verifies, and ends on a copy. It is a caller who misses a failure to set `params`. */
static int run(enum direction direction, enum family family, enum moment moment, EVP_PKEY *key,
               const OSSL_PARAM *params)
{
    struct operation it = {family, direction};
    int status = start(&it, key, moment == AT_INIT ? params : NULL);

    if (status == 1) {
        if (moment == BEFORE_PARTS)
            EVP_PKEY_CTX_set_params(it.pkey, params);
        give_part(&it, 0, 3);
        if (moment == BETWEEN_PARTS)
            EVP_PKEY_CTX_set_params(it.pkey, params);
        give_part(&it, 3, sizeof message);
        if (moment == AFTER_PARTS)
            EVP_PKEY_CTX_set_params(it.pkey, params);
        replace_by_copy(&it);
        status = finish(&it);
    }
    release(&it);
    return status;
}

static int sign(EVP_PKEY *key, const OSSL_PARAM *params)
{
    return run(SIGN, DIGEST, AT_INIT, key, params) == 1;
}

static int verifies(EVP_PKEY *key, const OSSL_PARAM *params)
{
    return run(VERIFY, DIGEST, AT_INIT, key, params) == 1;
}

static void binds(enum family family, enum moment moment, EVP_PKEY *key)
{
    CHECK(run(SIGN, family, moment, key, CONTEXT("a\0b")) == 1);
    CHECK(verifies(key, CONTEXT("a\0b")) && !verifies(key, NULL));
    CHECK(run(VERIFY, family, moment, key, CONTEXT("a\0b")) == 1);
    CHECK(refused(run(VERIFY, family, moment, key, CONTEXT("a\0c")), "does not match"));
}

/* The signature that is there would verify if the string were ignored. */
static void is_refused(enum family family, enum moment moment, EVP_PKEY *key,
                       const OSSL_PARAM *params, const char *cause)
{
    CHECK(sign(key, NULL));
    CHECK(refused(run(VERIFY, family, moment, key, params), cause));
    CHECK(refused(run(SIGN, family, moment, key, params), cause));
}

static void every_family_and_moment(void)
{
    static char bytes[256];
    EVP_PKEY *key = generate("picnic-L1-KKW"), *standard = generate("picnic-L1-full");
    OSSL_PARAM text[] = {OSSL_PARAM_utf8_string("context-string", "use", 3), OSSL_PARAM_END};

    for (enum family family = PKEY; family <= LAST_FAMILY; family++)
        for (enum moment moment = AT_INIT; moment <= AFTER_PARTS; moment++) {
            binds(family, moment, key);
            is_refused(family, moment, standard, CONTEXT("use"), "KKW signatures take a context");
            is_refused(family, moment, key, OCTETS(bytes, 256), "at most 255");
            is_refused(family, moment, key, OCTETS(NULL, 3), "null but not empty");
            is_refused(family, moment, key, text, "wrong type");
        }

    CHECK(sign(key, OCTETS(bytes, 255)) && verifies(key, OCTETS(bytes, 255)));
    CHECK(!verifies(key, OCTETS(bytes, 254)));
    CHECK(sign(key, CONTEXT("")) && verifies(key, NULL));
    CHECK(sign(standard, CONTEXT("")) && verifies(standard, NULL));
    EVP_PKEY_free(standard);
    EVP_PKEY_free(key);
}

static int restart(struct operation *it, EVP_PKEY *key, const OSSL_PARAM *params)
{
    return EVP_DigestSignInit_ex(it->md, &it->pkey, NULL, NULL, NULL, key, params) == 1;
}

static void lifetime(EVP_PKEY *key)
{
    struct operation it = {DIGEST, SIGN};

    /* It outlasts a start without a key, other parameters, and a copy. */
    CHECK(start(&it, key, CONTEXT("first")) == 1 && finish(&it) && restart(&it, NULL, NULL));
    CHECK(EVP_PKEY_CTX_set_params(it.pkey, (OSSL_PARAM[]){OSSL_PARAM_END}) == 1);
    replace_by_copy(&it);
    CHECK(finish(&it) && verifies(key, CONTEXT("first")) && !verifies(key, NULL));

    /* Another takes its place, even a shorter or an empty one. */
    CHECK(restart(&it, NULL, CONTEXT("2nd")) && finish(&it) && verifies(key, CONTEXT("2nd")));
    CHECK(restart(&it, NULL, NULL) && EVP_PKEY_CTX_set_params(it.pkey, CONTEXT("")) == 1);
    CHECK(finish(&it) && verifies(key, NULL));

    /* A start with a key forgets it, and so does a turn from signing to verifying. */
    CHECK(restart(&it, NULL, CONTEXT("third")) && restart(&it, key, NULL));
    CHECK(finish(&it) && verifies(key, NULL));
    CHECK(restart(&it, NULL, CONTEXT("fourth")));
    CHECK(EVP_DigestVerifyInit_ex(it.md, NULL, NULL, NULL, NULL, NULL, NULL) == 1);
    CHECK(EVP_DigestVerify(it.md, signature, len, message, sizeof message) == 1);
    release(&it);
}

/* Unlike the EVP_Digest calls, these cannot start again with the settings that they had. */
static void pkey_calls_start_afresh(void)
{
    EVP_PKEY *key = generate("picnic-L1-KKW");
    struct operation it = {PKEY, SIGN};

    CHECK(start(&it, key, CONTEXT("use")) == 1 && finish(&it) && finish(&it));
    CHECK(verifies(key, CONTEXT("use")));
    CHECK(EVP_PKEY_sign_init(it.pkey) == 1 && finish(&it) && verifies(key, NULL));
    release(&it);
    EVP_PKEY_free(key);
}

/* A refusal lasts as long as the string would have. A null pointer can withdraw either. */
static void after_a_refusal(void)
{
    EVP_PKEY *key = generate("picnic-L1-KKW");
    struct operation it = {DIGEST, SIGN};

    CHECK(start(&it, key, CONTEXT("use")) == 1);
    CHECK(refused(EVP_PKEY_CTX_set_params(it.pkey, OCTETS(NULL, 3)), "null but not empty"));
    CHECK(restart(&it, NULL, NULL) && refused(finish(&it), "context string was refused"));
    CHECK(restart(&it, NULL, CONTEXT("use")) && finish(&it) && verifies(key, CONTEXT("use")));
    CHECK(restart(&it, NULL, OCTETS(NULL, 0)) && finish(&it) && verifies(key, NULL));
    release(&it);
    EVP_PKEY_free(key);
}

int main(int count, char **arguments)
{
    if (count == 3) {
        EVP_PKEY *key = generate(arguments[2]);

        lifetime(key);
        EVP_PKEY_free(key);
    } else {
        every_family_and_moment();
        pkey_calls_start_afresh();
        after_a_refusal();
    }
    puts("ok");
}
