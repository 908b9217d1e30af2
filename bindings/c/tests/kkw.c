/* Signs and verifies the files of the current folder in every way, for programs.rs to compare.
 *
 * It reads "key", "message", "context" and "signature". It prints what picnic_verify,
 * picnic_verify_with_context and picnic_stream_verify return, and writes the signatures of their
 * counterparts to "deterministic", "whole" and "streamed". */

#undef NDEBUG

#include <assert.h>
#include <picnic.h>
#include <stdio.h>

static struct file {
  uint8_t data[4 << 20];
  size_t len;
} key, message, context, signature, out;

static void load(const char *name, struct file *into) {
  FILE *file = fopen(name, "rb");
  assert(file);
  into->len = fread(into->data, 1, sizeof into->data, file);
  assert(feof(file) && fclose(file) == 0);
}

/* Saves what `call` signs into `out`. */
#define SAVE(name, call)                                                                           \
  do {                                                                                             \
    out.len = sizeof out.data;                                                                     \
    FILE *file = fopen(name, "wb");                                                                \
    assert(file && call == 0 && fwrite(out.data, out.len, 1, file) && fclose(file) == 0);          \
  } while (0)

#define BYTES(file) file.data, file.len

int main(void) {
  picnic_privatekey_t sk;
  picnic_publickey_t pk;
  load("key", &key);
  load("message", &message);
  load("context", &context);
  load("signature", &signature);
  assert(picnic_read_private_key(&sk, BYTES(key)) == 0 && picnic_sk_to_pk(&sk, &pk) == 0);

  /* The pieces have 0, 1, 4, 13 bytes and so on, and so end anywhere in the hash's blocks. */
  picnic_stream_t *stream = picnic_stream_new(picnic_get_private_key_param(&sk));
  for (size_t done = 0, len = 0; done < message.len; done += len, len = 3 * len + 1) {
    const size_t rest = message.len - done;
    assert(picnic_stream_update(stream, message.data + done, len < rest ? len : rest) == 0);
  }

  printf("%d %d %d", picnic_verify(&pk, BYTES(message), BYTES(signature)),
         picnic_verify_with_context(&pk, BYTES(message), BYTES(context), BYTES(signature)),
         picnic_stream_verify(&pk, stream, BYTES(context), BYTES(signature)));
  SAVE("deterministic", picnic_sign(&sk, BYTES(message), out.data, &out.len));
  SAVE("whole", picnic_sign_with_context(&sk, BYTES(message), BYTES(context), out.data, &out.len));
  SAVE("streamed", picnic_stream_sign(&sk, stream, BYTES(context), out.data, &out.len));
  picnic_stream_free(stream);
  return 0;
}
