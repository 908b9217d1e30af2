/* No function signs with Picnic3 unless the environment allows it to give away the key. */

#include <assert.h>
#include <picnic.h>
#include <picnic3_l1.h>

int main(void) {
  static uint8_t signature[PICNIC_MAX_SIGNATURE_SIZE];
  const uint8_t message[] = "message";
  size_t len = sizeof signature;

  picnic_publickey_t pk;
  picnic_privatekey_t sk;
  assert(picnic_keygen(Picnic3_L1, &pk, &sk) == 0);
  assert(picnic_sign(&sk, message, sizeof message, signature, &len) == -1);
  assert(picnic_sign_hedged(&sk, message, sizeof message, signature, &len) == -1);

  picnic3_l1_publickey_t own_pk;
  picnic3_l1_privatekey_t own_sk;
  assert(picnic3_l1_keygen(&own_pk, &own_sk) == 0);
  assert(picnic3_l1_sign(&own_sk, message, sizeof message, signature, &len) == -1);

  assert(picnic_keygen(Picnic_L1_FS, &pk, &sk) == 0);
  assert(picnic_sign(&sk, message, sizeof message, signature, &len) == 0);
  return 0;
}
