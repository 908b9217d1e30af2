/* Calls each of the official library's 185 functions, and prints every result and every macro.
 * transcript.sha256 is the digest of the output with the official 3.0.18 and its headers. */

#include "sets.h"

#include <stdio.h>
#include <string.h>

/* The official library exports this without declaring it. */
size_t picnic_get_lowmc_block_size(picnic_params_t set);

#define NUMBER(expression) printf("%s = %ld\n", #expression, (long)(expression))
#define STRING(expression) printf("%s = %s\n", #expression, expression)
/* The official library promises only a nonzero value for a failure of these. */
#define FAILS(expression) NUMBER((expression) != 0)

static const uint8_t message[] = "The same bytes from either library.";
static uint8_t signature[PICNIC_MAX_SIGNATURE_SIZE];

static void hex(const void *bytes, size_t len) {
  for (size_t i = 0; i < len; i++) printf("%02x", ((const uint8_t *)bytes)[i]);
  putchar('\n');
}

/* Serializes a fixed key pair, whose C comes from picnic_sk_to_pk. */
static void fixed_keys(picnic_params_t set, uint8_t *public_key, uint8_t *private_key) {
  const size_t block = picnic_get_lowmc_block_size(set);
  picnic_privatekey_t sk = {{(uint8_t)set}};
  picnic_publickey_t pk = {{0}};
  for (size_t i = 0; i + 1 < block; i++) { /* the last byte holds the padding */
    sk.data[1 + i] = (uint8_t)(set + 37 * i);
    sk.data[1 + 2 * block + i] = (uint8_t)(set + 101 * i + 7);
  }
  NUMBER(picnic_sk_to_pk(&sk, &pk));
  memcpy(sk.data + 1 + block, pk.data + 1, block);
  memcpy(public_key, pk.data, sizeof pk);
  memcpy(private_key, sk.data, sizeof sk);
}

/* What picnic.h and the header of a set have in common. The rest is keygen's first argument. */
#define KEY_FUNCTIONS(SET, p, ...)                                                                 \
  {                                                                                                \
    uint8_t public_key[PICNIC_MAX_PUBLICKEY_SIZE], private_key[PICNIC_MAX_PRIVATEKEY_SIZE];        \
    uint8_t out[PICNIC_MAX_PRIVATEKEY_SIZE] = {0};                                                 \
    p##_publickey_t pk = {{0}}, other_pk;                                                          \
    p##_privatekey_t sk = {{0}}, other_sk;                                                         \
    size_t len = sizeof signature;                                                                 \
    fixed_keys(SET, public_key, private_key);                                                      \
    NUMBER(p##_read_public_key(&pk, public_key, PICNIC_PUBLIC_KEY_SIZE(SET) - 1));                 \
    NUMBER(p##_read_public_key(&pk, public_key, sizeof public_key));                               \
    NUMBER(p##_read_private_key(&sk, private_key, PICNIC_PRIVATE_KEY_SIZE(SET) - 1));              \
    NUMBER(p##_read_private_key(&sk, private_key, sizeof private_key));                            \
    hex(&pk, sizeof pk);                                                                           \
    hex(&sk, sizeof sk);                                                                           \
    NUMBER(p##_write_public_key(&pk, out, PICNIC_PUBLIC_KEY_SIZE(SET) - 1));                       \
    NUMBER(p##_write_public_key(&pk, out, sizeof out));                                            \
    hex(out, sizeof out);                                                                          \
    NUMBER(p##_write_private_key(&sk, out, PICNIC_PRIVATE_KEY_SIZE(SET) - 1));                     \
    NUMBER(p##_write_private_key(&sk, out, sizeof out));                                           \
    hex(out, sizeof out);                                                                          \
    NUMBER(p##_keygen(__VA_ARGS__ &other_pk, &other_sk));                                          \
    NUMBER(p##_validate_keypair(&other_sk, &other_pk));                                            \
    FAILS(p##_validate_keypair(&sk, &other_pk));                                                   \
    NUMBER(p##_sk_to_pk(&sk, &other_pk));                                                          \
    NUMBER(p##_validate_keypair(&sk, &other_pk));                                                  \
    NUMBER(p##_sign(&sk, NULL, 0, signature, &len));                                               \
    hex(signature, len);                                                                           \
    len = sizeof signature;                                                                        \
    NUMBER(p##_sign(&sk, message, sizeof message, NULL, &len));                                    \
    NUMBER(p##_sign(&sk, message, sizeof message, signature, &len));                               \
    hex(signature, len);                                                                           \
    NUMBER(p##_verify(&pk, message, sizeof message, signature, len));                              \
    FAILS(p##_verify(&pk, message, sizeof message - 1, signature, len));                           \
    FAILS(p##_verify(&pk, message, sizeof message, signature, len - 1));                           \
    p##_clear_private_key(&sk);                                                                    \
    hex(&sk, sizeof sk);                                                                           \
  }

#define ONE_SET(SET, p)                                                                            \
  NUMBER(SET);                                                                                     \
  NUMBER(LOWMC_BLOCK_SIZE(SET));                                                                   \
  NUMBER(PICNIC_PUBLIC_KEY_SIZE_##SET);                                                            \
  NUMBER(PICNIC_PRIVATE_KEY_SIZE_##SET);                                                           \
  NUMBER(PICNIC_SIGNATURE_SIZE(SET));                                                              \
  STRING(p##_get_param_name());                                                                    \
  NUMBER(p##_get_public_key_size());                                                               \
  NUMBER(p##_get_private_key_size());                                                              \
  NUMBER(p##_signature_size());                                                                    \
  KEY_FUNCTIONS(SET, p, )                                                                          \
  KEY_FUNCTIONS(SET, picnic, SET, )

int main(void) {
  NUMBER(sizeof(picnic_params_t));
  NUMBER(PARAMETER_SET_INVALID);
  NUMBER(PARAMETER_SET_MAX_INDEX);
  NUMBER(PICNIC_MAX_LOWMC_BLOCK_SIZE);
  NUMBER(PICNIC_MAX_PUBLICKEY_SIZE);
  NUMBER(PICNIC_MAX_PRIVATEKEY_SIZE);
  NUMBER(PICNIC_MAX_SIGNATURE_SIZE);

  for (int i = -1; i <= 257; i++) {
    /* Only our library knows the KKW sets, so an id that neither knows takes their place. */
    const int id = i == 129 || i == 131 || i == 133 ? 128 : i;
    const picnic_params_t set = (picnic_params_t)id;
    picnic_publickey_t pk = {{(uint8_t)id}};
    picnic_privatekey_t sk = {{(uint8_t)id}};
    STRING(picnic_get_param_name(set));
    NUMBER(picnic_get_lowmc_block_size(set));
    NUMBER(picnic_get_public_key_size(set));
    NUMBER(picnic_get_private_key_size(set));
    NUMBER(picnic_signature_size(set));
    NUMBER(picnic_get_public_key_param(&pk));
    NUMBER(picnic_get_private_key_param(&sk));
    NUMBER(picnic_keygen(set, &pk, &sk));
  }

  FOR_EACH_OFFICIAL_SET(ONE_SET)
  return 0;
}
