/* Picnic post-quantum signatures: the C interface, compatible with libpicnic 3.0.18.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * Picnic is not a standard, and this library has had no audit.
 *
 * Unless its comment says otherwise, a function returns 0 on success. On failure it returns -1
 * and has written nothing. A null pointer is a failure, except for an input of length 0.
 * Buffers need no alignment, and an output may overlap an input. Inputs must not change during a
 * call. Any function may be called from any number of threads at once, except that
 * picnic_stream_update and picnic_stream_free need their stream to themselves.
 *
 * On x86-64, no call takes more than 12 KiB of stack, and none leaves a secret there. Signing and
 * verifying work in memory from the heap, which each thread keeps for its next call.
 *
 * The Picnic3 sets are broken: one signature gives away the private key, so whoever has seen one
 * can forge others. Signing and verifying with them fail, and the first refusal of each says why on
 * standard error. With PICNIC_ALLOW_BROKEN=1 in the environment they verify. For throwaway keys,
 * PICNIC_ALLOW_KEY_DISCLOSURE=1 lets them sign as well. Move to the KKW set of the same level. */

#ifndef PICNIC_H
#define PICNIC_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Empty; defined for programs that repeat them in declarations of their own. */
#ifndef PICNIC_EXPORT
#define PICNIC_EXPORT
#endif
#define PICNIC_CALLING_CONVENTION

/* ---- Parameter sets ---- */

/* The value of a set is the first byte of its serialized keys. */
typedef enum {
  PARAMETER_SET_INVALID = 0,
  Picnic_L1_FS = 1,
  Picnic_L1_UR = 2,
  Picnic_L3_FS = 3,
  Picnic_L3_UR = 4,
  Picnic_L5_FS = 5,
  Picnic_L5_UR = 6,
  Picnic3_L1 = 7, /* broken */
  Picnic3_L3 = 8, /* broken */
  Picnic3_L5 = 9, /* broken */
  Picnic_L1_full = 10,
  Picnic_L3_full = 11,
  Picnic_L5_full = 12,
  PARAMETER_SET_MAX_INDEX = 13, /* one past the last official set */

  /* Short signatures that keep their key. Since version 3.2: the official library lacks them. Their
   * format is this project's own and UNREVIEWED, and no other implementation verifies it.
   * They are above PARAMETER_SET_MAX_INDEX, so check a key's set before you index an array by it. */
  Picnic_L1_KKW = 129,
  Picnic_L3_KKW = 131,
  Picnic_L5_KKW = 133
} picnic_params_t;

/* The enumerator as a static string, or "Unknown parameter set". */
const char *picnic_get_param_name(picnic_params_t set);

/* The sizes below at run time, or 0 for an unknown set. */
size_t picnic_get_lowmc_block_size(picnic_params_t set);
size_t picnic_get_public_key_size(picnic_params_t set);
size_t picnic_get_private_key_size(picnic_params_t set);
size_t picnic_signature_size(picnic_params_t set);

/* ---- Sizes in bytes ----
 *
 * Key sizes are those of serialized keys. A signature size is room enough for any signature of
 * the set; most are shorter. */

#define LOWMC_BLOCK_SIZE_Picnic_L1_FS 16
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L1_FS 33
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L1_FS 49
#define PICNIC_SIGNATURE_SIZE_Picnic_L1_FS 34032

#define LOWMC_BLOCK_SIZE_Picnic_L1_UR 16
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L1_UR 33
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L1_UR 49
#define PICNIC_SIGNATURE_SIZE_Picnic_L1_UR 53961

#define LOWMC_BLOCK_SIZE_Picnic_L3_FS 24
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L3_FS 49
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L3_FS 73
#define PICNIC_SIGNATURE_SIZE_Picnic_L3_FS 76772

#define LOWMC_BLOCK_SIZE_Picnic_L3_UR 24
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L3_UR 49
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L3_UR 73
#define PICNIC_SIGNATURE_SIZE_Picnic_L3_UR 121845

#define LOWMC_BLOCK_SIZE_Picnic_L5_FS 32
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L5_FS 65
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L5_FS 97
#define PICNIC_SIGNATURE_SIZE_Picnic_L5_FS 132856

#define LOWMC_BLOCK_SIZE_Picnic_L5_UR 32
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L5_UR 65
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L5_UR 97
#define PICNIC_SIGNATURE_SIZE_Picnic_L5_UR 209506

#define LOWMC_BLOCK_SIZE_Picnic3_L1 17
#define PICNIC_PUBLIC_KEY_SIZE_Picnic3_L1 35
#define PICNIC_PRIVATE_KEY_SIZE_Picnic3_L1 52
#define PICNIC_SIGNATURE_SIZE_Picnic3_L1 14608

#define LOWMC_BLOCK_SIZE_Picnic3_L3 24
#define PICNIC_PUBLIC_KEY_SIZE_Picnic3_L3 49
#define PICNIC_PRIVATE_KEY_SIZE_Picnic3_L3 73
#define PICNIC_SIGNATURE_SIZE_Picnic3_L3 35024

#define LOWMC_BLOCK_SIZE_Picnic3_L5 32
#define PICNIC_PUBLIC_KEY_SIZE_Picnic3_L5 65
#define PICNIC_PRIVATE_KEY_SIZE_Picnic3_L5 97
#define PICNIC_SIGNATURE_SIZE_Picnic3_L5 61024

#define LOWMC_BLOCK_SIZE_Picnic_L1_full 17
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L1_full 35
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L1_full 52
#define PICNIC_SIGNATURE_SIZE_Picnic_L1_full 32061

#define LOWMC_BLOCK_SIZE_Picnic_L3_full 24
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L3_full 49
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L3_full 73
#define PICNIC_SIGNATURE_SIZE_Picnic_L3_full 71179

#define LOWMC_BLOCK_SIZE_Picnic_L5_full 32
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L5_full 65
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L5_full 97
#define PICNIC_SIGNATURE_SIZE_Picnic_L5_full 126286

#define LOWMC_BLOCK_SIZE_Picnic_L1_KKW 16
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L1_KKW 33
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L1_KKW 49
#define PICNIC_SIGNATURE_SIZE_Picnic_L1_KKW 14248

#define LOWMC_BLOCK_SIZE_Picnic_L3_KKW 24
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L3_KKW 49
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L3_KKW 73
#define PICNIC_SIGNATURE_SIZE_Picnic_L3_KKW 31872

#define LOWMC_BLOCK_SIZE_Picnic_L5_KKW 32
#define PICNIC_PUBLIC_KEY_SIZE_Picnic_L5_KKW 65
#define PICNIC_PRIVATE_KEY_SIZE_Picnic_L5_KKW 97
#define PICNIC_SIGNATURE_SIZE_Picnic_L5_KKW 55128

/* The same by argument, which is an enumerator or a macro that expands to one. */
#define PICNIC_CONCAT2(left, right) left##_##right
#define PICNIC_CONCAT(left, right) PICNIC_CONCAT2(left, right)
#define LOWMC_BLOCK_SIZE(set) PICNIC_CONCAT(LOWMC_BLOCK_SIZE, set)
#define PICNIC_PUBLIC_KEY_SIZE(set) PICNIC_CONCAT(PICNIC_PUBLIC_KEY_SIZE, set)
#define PICNIC_PRIVATE_KEY_SIZE(set) PICNIC_CONCAT(PICNIC_PRIVATE_KEY_SIZE, set)
#define PICNIC_SIGNATURE_SIZE(set) PICNIC_CONCAT(PICNIC_SIGNATURE_SIZE, set)

/* The largest over all sets. */
#define PICNIC_MAX_LOWMC_BLOCK_SIZE 32
#define PICNIC_MAX_PUBLICKEY_SIZE 65
#define PICNIC_MAX_PRIVATEKEY_SIZE 97
#define PICNIC_MAX_SIGNATURE_SIZE 209506

/* ---- Keys ----
 *
 * A key is a secret k and one LowMC plaintext and ciphertext under it, p and C. Never change the
 * set of a private key: its signatures under two sets can together reveal k. */

typedef struct {
  uint8_t data[PICNIC_MAX_PUBLICKEY_SIZE]; /* set || C || p, then unused bytes */
} picnic_publickey_t;

typedef struct {
  uint8_t data[PICNIC_MAX_PRIVATEKEY_SIZE]; /* set || k || C || p, then unused bytes */
} picnic_privatekey_t;

/* Draws a key pair from the operating system's generator. */
int picnic_keygen(picnic_params_t set, picnic_publickey_t *pk, picnic_privatekey_t *sk);

/* Gives the public half of sk. If the C of sk is all zeros, it is computed from k and p. */
int picnic_sk_to_pk(const picnic_privatekey_t *sk, picnic_publickey_t *pk);

/* Succeeds if k encrypts p to C, and pk is the public half of sk. */
int picnic_validate_keypair(const picnic_privatekey_t *sk, const picnic_publickey_t *pk);

/* The set of a key, or PARAMETER_SET_INVALID. */
picnic_params_t picnic_get_public_key_param(const picnic_publickey_t *pk);
picnic_params_t picnic_get_private_key_param(const picnic_privatekey_t *sk);

/* Serialize a key into the room bytes at out. They return the number of bytes written, or -1. */
int picnic_write_public_key(const picnic_publickey_t *pk, uint8_t *out, size_t room);
int picnic_write_private_key(const picnic_privatekey_t *sk, uint8_t *out, size_t room);

/* Parse the key at the start of the len bytes at in, and ignore what follows it. They refuse an
 * unknown set, a nonzero padding bit, and a private key whose k does not encrypt p to C. */
int picnic_read_public_key(picnic_publickey_t *pk, const uint8_t *in, size_t len);
int picnic_read_private_key(picnic_privatekey_t *sk, const uint8_t *in, size_t len);

/* Overwrites all of sk with zeros, in a way that the compiler cannot remove. */
void picnic_clear_private_key(picnic_privatekey_t *sk);

/* ---- Signatures ---- */

/* Signs with fresh randomness mixed in. Prefer this to picnic_sign; picnic_verify accepts both.
 * *signature_len is the room at signature on entry, and the signature's length on success.
 * Since version 3.1: the official library lacks it. */
int picnic_sign_hedged(const picnic_privatekey_t *sk, const uint8_t *message, size_t message_len,
                       uint8_t *signature, size_t *signature_len);

/* The same without randomness: one key and one message always give the same bytes. */
int picnic_sign(const picnic_privatekey_t *sk, const uint8_t *message, size_t message_len,
                uint8_t *signature, size_t *signature_len);

/* Succeeds if the signature is valid. signature_len must be its exact length. */
int picnic_verify(const picnic_publickey_t *pk, const uint8_t *message, size_t message_len,
                  const uint8_t *signature, size_t signature_len);

/* ---- Contexts and streams, for the KKW sets ----
 *
 * Since version 3.2: the official library lacks all that follows. Signing here mixes in fresh
 * randomness, and takes signature_len as picnic_sign_hedged does.
 *
 * A context names a signature's purpose. It is not in the signature, which verifies only with the
 * same one. The functions above use the empty context. A context that is too long is a failure, and
 * so is any but the empty one with a key of an official set. */

#define PICNIC_MAX_CONTEXT_SIZE 255

int picnic_sign_with_context(const picnic_privatekey_t *sk, const uint8_t *message,
                             size_t message_len, const uint8_t *context, size_t context_len,
                             uint8_t *signature, size_t *signature_len);

int picnic_verify_with_context(const picnic_publickey_t *pk, const uint8_t *message,
                               size_t message_len, const uint8_t *context, size_t context_len,
                               const uint8_t *signature, size_t signature_len);

/* A message of any length, which is hashed as it arrives. It holds no key. */
typedef struct picnic_stream picnic_stream_t;

/* An empty message for keys of this set, or NULL unless that is a KKW set. */
picnic_stream_t *picnic_stream_new(picnic_params_t set);

/* Appends to the message. After a failure, all further use of the stream fails, so that a message
 * with a gap is neither signed nor verified. It must still be freed. */
int picnic_stream_update(picnic_stream_t *stream, const uint8_t *piece, size_t piece_len);

/* The two functions with a context, for the message so far. They leave the stream as it is, so one
 * pass can serve several keys. Those must be of its set, except that levels 3 and 5 hash alike. */
int picnic_stream_sign(const picnic_privatekey_t *sk, const picnic_stream_t *stream,
                       const uint8_t *context, size_t context_len, uint8_t *signature,
                       size_t *signature_len);

int picnic_stream_verify(const picnic_publickey_t *pk, const picnic_stream_t *stream,
                         const uint8_t *context, size_t context_len, const uint8_t *signature,
                         size_t signature_len);

/* Frees a stream. NULL is ignored. */
void picnic_stream_free(picnic_stream_t *stream);

#ifdef __cplusplus
}
#endif

#endif
