/* Every call of every set keeps within the header's limit, and wipes all the stack that it used.
 * This holds of the release build. Prints the deepest call. */

#include "stack.h"
#include "all_sets.h"

#include <picnic.h>
#include <stdio.h>
#include <stdlib.h>

/* The frames of this program and of the exported function are above the wipe. */
#define ABOVE_THE_WIPE 256
#define MAX_LITTER sizeof(void *)

/* The longer one is past the size that is copied, and so takes the other way through signing. It
 * also leaves a stream with several leaves of its hash still to do. */
static const size_t LENGTHS[] = {100, (16 << 20) + 50000};

static uint8_t *message, signature[PICNIC_MAX_SIGNATURE_SIZE], bytes[PICNIC_MAX_PRIVATEKEY_SIZE];
static size_t message_len, signature_len, deepest;
static picnic_params_t set;
static picnic_publickey_t pk;
static picnic_privatekey_t sk;
static picnic_stream_t *stream;
static int result;

#define CALL(name, expression)                                                                     \
  static void name(void *unused) {                                                                 \
    (void)unused;                                                                                  \
    result = expression;                                                                           \
  }

CALL(keygen, picnic_keygen(set, &pk, &sk))
CALL(sk_to_pk, picnic_sk_to_pk(&sk, &pk))
CALL(validate, picnic_validate_keypair(&sk, &pk))
CALL(write_private, picnic_write_private_key(&sk, bytes, sizeof bytes))
CALL(read_private, picnic_read_private_key(&sk, bytes, sizeof bytes))
CALL(write_public, picnic_write_public_key(&pk, bytes, sizeof bytes))
CALL(read_public, picnic_read_public_key(&pk, bytes, sizeof bytes))
CALL(sign, picnic_sign(&sk, message, message_len, signature, &signature_len))
CALL(sign_hedged, picnic_sign_hedged(&sk, message, message_len, signature, &signature_len))
CALL(verify, picnic_verify(&pk, message, message_len, signature, signature_len))

/* The message's first bytes serve as the longest context. */
#define CONTEXT message, PICNIC_MAX_CONTEXT_SIZE
CALL(sign_context, picnic_sign_with_context(&sk, message, message_len, CONTEXT, signature, &signature_len))
CALL(verify_context, picnic_verify_with_context(&pk, message, message_len, CONTEXT, signature, signature_len))
CALL(stream_new, (stream = picnic_stream_new(set)) ? 0 : -1)
CALL(stream_update, picnic_stream_update(stream, message, message_len))
CALL(stream_sign, picnic_stream_sign(&sk, stream, CONTEXT, signature, &signature_len))
CALL(stream_verify, picnic_stream_verify(&pk, stream, CONTEXT, signature, signature_len))

/* A set's own header has the same functions, for structs that lack the first byte. */
#define OWN_CALLS(SET, own)                                                                        \
  CALL(own##_signs, own##_sign((void *)(sk.data + 1), message, message_len, signature, &signature_len)) \
  CALL(own##_verifies, own##_verify((void *)(pk.data + 1), message, message_len, signature, signature_len))
FOR_EACH_SET(OWN_CALLS)

static void check(const char *name, void (*call)(void *), int succeeds) {
  const size_t depth = stack_depth(call, NULL), litter = stack_litter(ABOVE_THE_WIPE);
  const int has_key = stack_holds(sk.data + 1, picnic_get_lowmc_block_size(set));
  if ((result >= 0) != succeeds || depth > STACK_LIMIT || litter > MAX_LITTER || has_key) {
    fprintf(stderr, "%s of %s returned %d, took %zu bytes of stack, and left %zu%s\n", name,
            picnic_get_param_name(set), result, depth, litter, has_key ? " with the key" : "");
    exit(1);
  }
  deepest = depth > deepest ? depth : deepest;
}

#define CHECK(call, succeeds) check(#call, call, succeeds)

static void check_contexts_and_streams(void) {
  const int works = set > PARAMETER_SET_MAX_INDEX;
  /* This one sees neither a key nor a message, and so wipes nothing. */
  assert(stack_depth(stream_new, NULL) <= STACK_LIMIT);
  signature_len = sizeof signature;
  CHECK(sign_context, works);
  CHECK(verify_context, works);
  CHECK(stream_update, works);
  CHECK(stream_verify, works);
  signature_len = sizeof signature;
  CHECK(stream_sign, works);
  picnic_stream_free(stream);
}

static void check_set(void (*own_sign)(void *), void (*own_verify)(void *)) {
  const char *allowed = getenv("PICNIC_ALLOW_KEY_DISCLOSURE");
  const int works = allowed || set < Picnic3_L1 || set > Picnic3_L5;
  CHECK(keygen, 1);
  CHECK(sk_to_pk, 1);
  CHECK(validate, 1);
  CHECK(write_private, 1);
  CHECK(read_private, 1);
  CHECK(write_public, 1);
  CHECK(read_public, 1);
  for (size_t i = 0; i < 2; i++) {
    message_len = LENGTHS[i];
    signature_len = sizeof signature;
    CHECK(sign_hedged, works);
    signature_len = sizeof signature;
    CHECK(sign, works);
    CHECK(verify, works);
    check_contexts_and_streams();
  }
  message_len = LENGTHS[0];
  signature_len = sizeof signature;
  CHECK(own_sign, works);
  CHECK(own_verify, works);
  signature[signature_len / 2] ^= 1;
  CHECK(verify, 0);
  signature_len = 1;
  CHECK(sign, 0);
  sk.data[1] ^= 1;
  CHECK(sign, 0);
}

int main(void) {
  message = calloc(LENGTHS[1], 1);
#define CHECK_SET(SET, own)                                                                        \
  set = SET;                                                                                       \
  check_set(own##_signs, own##_verifies);
  FOR_EACH_SET(CHECK_SET)
  printf("at most %zu bytes\n", deepest);
  free(message);
  return 0;
}
