/* What picnic.h promises beyond the official library. Meant to run under AddressSanitizer, which
 * sees the library's copies into these exactly sized heap buffers. */

#define _POSIX_C_SOURCE 200809L
#undef NDEBUG

#include "all_sets.h"

#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FILL = 0xa5, COPY_LIMIT = 16 << 20 };

static const uint8_t message[] = "message";

static uint8_t *filled(size_t len) { return memset(malloc(len), FILL, len); }

static int untouched(const void *bytes, size_t len) {
  for (size_t i = 0; i < len; i++)
    if (((const uint8_t *)bytes)[i] != FILL) return 0;
  return 1;
}

/* What picnic.h and the header of a set have in common. The rest is keygen's first argument. */
#define BAD_ARGUMENTS(SET, p, ...)                                                                 \
  {                                                                                                \
    p##_publickey_t pk;                                                                            \
    p##_privatekey_t sk;                                                                           \
    uint8_t key[PICNIC_PRIVATE_KEY_SIZE(SET)];                                                     \
    size_t len = PICNIC_SIGNATURE_SIZE(SET);                                                       \
    uint8_t *signature = malloc(len);                                                              \
    memset(&pk, FILL, sizeof pk);                                                                  \
    assert(p##_keygen(__VA_ARGS__ &pk, NULL) == -1 && untouched(&pk, sizeof pk));                  \
    assert(p##_keygen(__VA_ARGS__ NULL, &sk) == -1);                                               \
    assert(p##_keygen(__VA_ARGS__ &pk, &sk) == 0);                                                 \
    assert(p##_sign(&sk, message, sizeof message, signature, &len) == 0);                          \
                                                                                                   \
    /* A signature fits its exact length, and one byte less is left alone. */                      \
    size_t room = len - 1;                                                                         \
    uint8_t *tight = filled(len);                                                                  \
    assert(p##_sign(&sk, message, sizeof message, tight + 1, &room) == -1);                        \
    assert(room == len - 1 && untouched(tight, len));                                              \
    room = len;                                                                                    \
    assert(p##_sign(&sk, message, sizeof message, tight, &room) == 0);                             \
    assert(room == len && memcmp(tight, signature, len) == 0);                                     \
                                                                                                   \
    assert(p##_sign(NULL, message, sizeof message, tight, &room) == -1);                           \
    assert(p##_sign(&sk, NULL, 1, tight, &room) == -1);                                            \
    assert(p##_sign(&sk, message, (size_t)-1, tight, &room) == -1);                                \
    assert(p##_sign(&sk, message, sizeof message, NULL, &room) == -1);                             \
    assert(p##_sign(&sk, message, sizeof message, tight, NULL) == -1);                             \
    assert(p##_verify(NULL, message, sizeof message, signature, len) == -1);                       \
    assert(p##_verify(&pk, NULL, 1, signature, len) == -1);                                        \
    assert(p##_verify(&pk, message, sizeof message, NULL, len) == -1);                             \
    assert(p##_verify(&pk, message, sizeof message, NULL, 0) == -1);                               \
    assert(p##_sk_to_pk(NULL, &pk) == -1 && p##_sk_to_pk(&sk, NULL) == -1);                        \
    assert(p##_validate_keypair(NULL, &pk) == -1 && p##_validate_keypair(&sk, NULL) == -1);        \
    assert(p##_write_public_key(NULL, key, sizeof key) == -1);                                     \
    assert(p##_write_public_key(&pk, NULL, sizeof key) == -1);                                     \
    assert(p##_write_private_key(NULL, key, sizeof key) == -1);                                    \
    assert(p##_write_private_key(&sk, NULL, sizeof key) == -1);                                    \
    assert(p##_write_public_key(&pk, key, sizeof key) > 0);                                        \
    assert(p##_read_public_key(NULL, key, sizeof key) == -1);                                      \
    assert(p##_read_public_key(&pk, NULL, sizeof key) == -1);                                      \
    assert(p##_read_public_key(&pk, key + sizeof key, 0) == -1);                                   \
    assert(p##_write_private_key(&sk, key, sizeof key) > 0);                                       \
    assert(p##_read_private_key(NULL, key, sizeof key) == -1);                                     \
    assert(p##_read_private_key(&sk, NULL, sizeof key) == -1);                                     \
    p##_clear_private_key(NULL);                                                                   \
                                                                                                   \
    /* A private key whose parts disagree is neither read nor used. */                             \
    key[1] ^= 0x80;                                                                                \
    assert(p##_read_private_key(&sk, key, sizeof key) == -1);                                      \
    assert(p##_validate_keypair(&sk, &pk) == 0);                                                   \
    sk.data[1] ^= 0x80;                                                                            \
    assert(p##_validate_keypair(&sk, &pk) == -1 && p##_sk_to_pk(&sk, &pk) == -1);                  \
    assert(p##_sign(&sk, message, sizeof message, tight, &room) == -1);                            \
    free(tight);                                                                                   \
    free(signature);                                                                               \
  }

#define BAD_ARGUMENTS_BOTH_WAYS(SET, p) BAD_ARGUMENTS(SET, p, ) BAD_ARGUMENTS(SET, picnic, SET, )

static void bad_arguments(void) {
  FOR_EACH_SET(BAD_ARGUMENTS_BOTH_WAYS)
  assert(picnic_get_public_key_param(NULL) == PARAMETER_SET_INVALID);
  assert(picnic_get_private_key_param(NULL) == PARAMETER_SET_INVALID);
}

static void key_of_another_set(void) {
  picnic_publickey_t pk;
  picnic_privatekey_t sk;
  picnic_l1_ur_publickey_t ur_pk;
  picnic_l1_ur_privatekey_t ur_sk;
  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0);
  assert(picnic_l1_ur_read_public_key(&ur_pk, pk.data, sizeof pk) == -1);
  assert(picnic_l1_ur_read_private_key(&ur_sk, sk.data, sizeof sk) == -1);
}

#define SIZES_AND_NAMES(SET, p)                                                                    \
  assert(strcmp(picnic_get_param_name(SET), #SET) == 0 && strcmp(p##_get_param_name(), #p) == 0);  \
  assert(picnic_get_lowmc_block_size(SET) == LOWMC_BLOCK_SIZE(SET));                               \
  assert(picnic_get_public_key_size(SET) == PICNIC_PUBLIC_KEY_SIZE(SET));                          \
  assert(picnic_get_private_key_size(SET) == PICNIC_PRIVATE_KEY_SIZE(SET));                        \
  assert(picnic_signature_size(SET) == PICNIC_SIGNATURE_SIZE(SET));                                \
  assert(p##_get_public_key_size() == PICNIC_PUBLIC_KEY_SIZE(SET));                                \
  assert(p##_get_private_key_size() == PICNIC_PRIVATE_KEY_SIZE(SET));                              \
  assert(p##_signature_size() == PICNIC_SIGNATURE_SIZE(SET));

static void sizes_and_names_of_the_kkw_sets(void) { FOR_EACH_KKW_SET(SIZES_AND_NAMES) }

static void contexts(void) {
  enum { MAX = PICNIC_MAX_CONTEXT_SIZE, N = sizeof message };
  static uint8_t out[PICNIC_MAX_SIGNATURE_SIZE];
  uint8_t *context = filled(MAX + 1);
  size_t len = sizeof out;
  picnic_publickey_t pk;
  picnic_privatekey_t sk;

  assert(picnic_keygen(Picnic_L1_KKW, &pk, &sk) == 0);
  memset(out, FILL, sizeof out);
  assert(picnic_sign_with_context(&sk, message, N, context, MAX + 1, out, &len) == -1);
  assert(picnic_sign_with_context(&sk, message, N, context, (size_t)-1, out, &len) == -1);
  assert(picnic_sign_with_context(&sk, message, N, NULL, 1, out, &len) == -1);
  assert(picnic_sign_with_context(&sk, NULL, N, context, MAX, out, &len) == -1);
  assert(picnic_sign_with_context(NULL, message, N, context, MAX, out, &len) == -1);
  assert(picnic_sign_with_context(&sk, message, N, context, MAX, NULL, &len) == -1);
  assert(picnic_sign_with_context(&sk, message, N, context, MAX, out, NULL) == -1);
  assert(len == sizeof out && untouched(out, sizeof out));
  assert(picnic_sign_with_context(&sk, message, N, context, MAX, out, &len) == 0);
  assert(picnic_verify_with_context(&pk, message, N, context, MAX, out, len) == 0);
  assert(picnic_verify_with_context(&pk, message, N, context, MAX - 1, out, len) == -1);
  assert(picnic_verify_with_context(&pk, message, N, context, MAX + 1, out, len) == -1);
  assert(picnic_verify_with_context(&pk, message, N, NULL, MAX, out, len) == -1);
  assert(picnic_verify_with_context(&pk, NULL, N, context, MAX, out, len) == -1);
  assert(picnic_verify_with_context(NULL, message, N, context, MAX, out, len) == -1);
  assert(picnic_verify_with_context(&pk, message, N, context, MAX, NULL, len) == -1);

  /* An official set takes the empty context, and ignores no other. */
  len = sizeof out;
  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0);
  assert(picnic_sign_with_context(&sk, message, N, context, 1, out, &len) == -1);
  assert(picnic_sign_with_context(&sk, message, N, NULL, 0, out, &len) == 0);
  assert(picnic_verify_with_context(&pk, message, N, NULL, 0, out, len) == 0);
  assert(picnic_verify_with_context(&pk, message, N, context, 1, out, len) == -1);
  free(context);
}

static void streams(void) {
  static uint8_t out[PICNIC_MAX_SIGNATURE_SIZE];
  size_t len = 1, room = sizeof out;
  picnic_publickey_t pk, other_pk;
  picnic_privatekey_t sk, other_sk;
  assert(picnic_keygen(Picnic_L3_KKW, &pk, &sk) == 0);
  for (int set = 0; set <= PARAMETER_SET_MAX_INDEX; set++)
    assert(picnic_stream_new((picnic_params_t)set) == NULL);
  assert(picnic_stream_update(NULL, message, 1) == -1);
  assert(picnic_stream_sign(&sk, NULL, NULL, 0, out, &room) == -1);
  picnic_stream_free(NULL);

  /* Neither signing nor its failure ends the message. */
  picnic_stream_t *stream = picnic_stream_new(Picnic_L3_KKW);
  assert(picnic_stream_update(stream, NULL, 0) == 0);
  assert(picnic_stream_update(stream, message, 3) == 0);
  assert(picnic_stream_sign(&sk, stream, NULL, 0, out, &len) == -1 && len == 1);
  assert(picnic_stream_sign(NULL, stream, NULL, 0, out, &room) == -1);
  assert(picnic_stream_sign(&sk, stream, NULL, 1, out, &room) == -1);
  len = sizeof out;
  assert(picnic_stream_sign(&sk, stream, NULL, 0, out, &len) == 0);
  assert(picnic_verify(&pk, message, 3, out, len) == 0);
  assert(picnic_stream_update(stream, message + 3, 2) == 0);
  assert(picnic_stream_verify(&pk, stream, NULL, 0, out, len) == -1);
  len = sizeof out;
  assert(picnic_sign(&sk, message, 5, out, &len) == 0);
  assert(picnic_stream_verify(&pk, stream, NULL, 0, out, len) == 0);
  assert(picnic_stream_verify(&pk, NULL, NULL, 0, out, len) == -1);
  assert(picnic_stream_verify(NULL, stream, NULL, 0, out, len) == -1);
  assert(picnic_stream_verify(&pk, stream, NULL, 0, NULL, len) == -1);

  assert(picnic_keygen(Picnic_L1_KKW, &other_pk, &other_sk) == 0);
  assert(picnic_stream_sign(&other_sk, stream, NULL, 0, out, &room) == -1);

  /* A piece that was refused leaves a gap. */
  assert(picnic_stream_update(stream, message, (size_t)-1) == -1);
  assert(picnic_stream_update(stream, NULL, 0) == -1);
  assert(picnic_stream_sign(&sk, stream, NULL, 0, out, &room) == -1);
  assert(picnic_stream_verify(&pk, stream, NULL, 0, out, len) == -1);
  picnic_stream_free(stream);
}

static void padding_bits(void) {
  picnic_publickey_t pk, copy;
  picnic_privatekey_t sk;
  assert(picnic_keygen(Picnic3_L1, &pk, &sk) == 0);
  pk.data[17] |= 1;
  assert(picnic_read_public_key(&copy, pk.data, sizeof pk) == -1);
  memset(sk.data + 18, 0, 17);
  assert(picnic_sk_to_pk(&sk, &copy) == 0);
  sk.data[17] |= 1;
  assert(picnic_sk_to_pk(&sk, &copy) == -1);
}

static void signature_over_its_message(void) {
  picnic_publickey_t pk;
  picnic_privatekey_t sk;
  size_t len = PICNIC_SIGNATURE_SIZE(Picnic_L1_FS);
  uint8_t *buffer = memcpy(malloc(len), message, sizeof message);
  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0);
  assert(picnic_sign(&sk, buffer, sizeof message, buffer, &len) == 0);
  assert(picnic_verify(&pk, message, sizeof message, buffer, len) == 0);
  free(buffer);
}

/* Whether the frames of calls that have returned hold the eight bytes at word. */
__attribute__((noinline, no_sanitize_address)) static int is_on_dead_stack(const uint8_t *word) {
  const volatile uint8_t *top = __builtin_frame_address(0);
  for (const volatile uint8_t *place = top - (48 << 10); place < top - 8; place++) {
    int same = 0;
    while (same < 8 && place[same] == word[same]) same++;
    if (same == 8) return 1;
  }
  return 0;
}

/* The keys are static, so that any copy of k on the stack is the library's. */
static void no_secret_stays_on_the_stack(void) {
  static picnic_publickey_t pk;
  static picnic_privatekey_t sk;
  static uint8_t out[PICNIC_SIGNATURE_SIZE(Picnic_L1_FS)];
  const uint8_t *k = sk.data + 1;
  size_t len = sizeof out;
  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0 && !is_on_dead_stack(k));
  assert(picnic_sign(&sk, message, sizeof message, out, &len) == 0 && !is_on_dead_stack(k));
  assert(picnic_sk_to_pk(&sk, &pk) == 0 && !is_on_dead_stack(k));
  assert(picnic_validate_keypair(&sk, &pk) == 0 && !is_on_dead_stack(k));
  assert(picnic_write_private_key(&sk, out, sizeof out) > 0 && !is_on_dead_stack(k));
  assert(picnic_read_private_key(&sk, out, sizeof out) == 0 && !is_on_dead_stack(k));
}

static atomic_bool stop;

static void *keep_changing(void *word) {
  while (!stop) atomic_fetch_add((atomic_ullong *)word, 1);
  return NULL;
}

/* A message past the limit for copying is signed in place, but not if it changes meanwhile. The
 * thread stands in for a process that writes to a mapped file. */
static void long_message(void) {
  picnic_publickey_t pk;
  picnic_privatekey_t sk;
  uint8_t signature[PICNIC_SIGNATURE_SIZE(Picnic_L1_FS)], *data = calloc(COPY_LIMIT + 1, 1);
  size_t len = sizeof signature;
  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0);
  assert(picnic_sign(&sk, data, COPY_LIMIT + 1, signature, &len) == 0);
  assert(picnic_verify(&pk, data, COPY_LIMIT + 1, signature, len) == 0);

  pthread_t writer;
  int status = 0;
  assert(pthread_create(&writer, NULL, keep_changing, data) == 0);
  for (int attempt = 0; attempt < 20 && status == 0; attempt++) { /* the writer may be asleep */
    len = sizeof signature;
    status = picnic_sign(&sk, data, COPY_LIMIT + 1, signature, &len);
  }
  stop = 1;
  assert(pthread_join(writer, NULL) == 0 && status == -1);
  free(data);
}

static void *hedged_signatures_differ(void *set) {
  picnic_publickey_t pk;
  picnic_privatekey_t sk;
  uint8_t *signature[2];
  assert(picnic_keygen(*(picnic_params_t *)set, &pk, &sk) == 0);
  for (int i = 0; i < 2; i++) {
    size_t len = picnic_signature_size(*(picnic_params_t *)set), none = 0;
    signature[i] = malloc(len);
    assert(picnic_sign_hedged(&sk, message, sizeof message, signature[i], &none) == -1);
    assert(picnic_sign_hedged(&sk, message, sizeof message, signature[i], &len) == 0);
    assert(picnic_verify(&pk, message, sizeof message, signature[i], len) == 0);
  }
  assert(memcmp(signature[0], signature[1], 64) != 0);
  free(signature[0]);
  free(signature[1]);
  return NULL;
}

/* Runs first, so that the threads also race to whatever the library sets up on first use. */
static void all_sets_at_once(void) {
#define ENUMERATOR(SET, p) SET,
  picnic_params_t sets[] = {FOR_EACH_SET(ENUMERATOR)};
  enum { COUNT = sizeof sets / sizeof *sets };
  pthread_t threads[COUNT];
  for (int i = 0; i < COUNT; i++)
    assert(pthread_create(&threads[i], NULL, hedged_signatures_differ, &sets[i]) == 0);
  for (int i = 0; i < COUNT; i++) assert(pthread_join(threads[i], NULL) == 0);
}

int main(void) {
  all_sets_at_once();
  bad_arguments();
  key_of_another_set();
  sizes_and_names_of_the_kkw_sets();
  contexts();
  streams();
  padding_bits();
  signature_over_its_message();
  no_secret_stays_on_the_stack();
  long_message();
  return 0;
}
