#include <picnic.h>
#include <stdio.h>

int main(void) {
  const uint8_t message[] = "meet at noon";
  uint8_t signature[PICNIC_SIGNATURE_SIZE(Picnic_L1_FS)];
  size_t length = sizeof signature; /* in: the room; out: the signature's length */
  picnic_publickey_t pk;
  picnic_privatekey_t sk;

  int failed = picnic_keygen(Picnic_L1_FS, &pk, &sk) ||
               picnic_sign_hedged(&sk, message, sizeof message, signature, &length);
  picnic_clear_private_key(&sk);

  if (failed || picnic_verify(&pk, message, sizeof message, signature, length)) {
    fputs("failed\n", stderr);
    return 1;
  }
  printf("valid signature of %zu bytes\n", length);
  return 0;
}
