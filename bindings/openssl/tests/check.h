/* What the programs that drive the provider through libcrypto share. OPENSSL_CONF must load it. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/err.h>
#include <openssl/evp.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "line %d: %s\n", __LINE__, #condition);                                \
            ERR_print_errors_fp(stderr);                                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* Whether a call failed, and left `cause` on the error queue. Empties the queue. */
static inline int refused(int status, const char *cause)
{
    const char *text;
    int found = 0;

    while (ERR_get_error_all(NULL, NULL, NULL, &text, NULL))
        found |= strstr(text, cause) != NULL;
    return status <= 0 && found;
}

static inline EVP_PKEY *generate(const char *algorithm)
{
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, algorithm, NULL);
    OSSL_PARAM nothing[] = {OSSL_PARAM_END};
    EVP_PKEY *key = NULL;

    CHECK(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_CTX_set_params(context, nothing) == 1);
    CHECK(EVP_PKEY_generate(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
    return key;
}
