/* long_message KEY MESSAGE SIGNATURE: signs and verifies a file in parts, with too little memory to
 * keep it, and saves the signature. */

#include <sys/resource.h>

#include <openssl/pem.h>

#include "check.h"

enum { MEMORY_LIMIT = 16 << 20 };

static void give_file(const char *path, EVP_MD_CTX *context,
                      int update(EVP_MD_CTX *, const void *, size_t))
{
    static unsigned char part[10007]; /* A prime, so that parts end anywhere in the hash's chunks. */
    FILE *file = fopen(path, "rb");
    size_t len;

    CHECK(file);
    while ((len = fread(part, 1, sizeof part, file)))
        CHECK(update(context, part, len) == 1);
    CHECK(!ferror(file) && fclose(file) == 0);
}

int main(int count, char **arguments)
{
    static unsigned char signature[1 << 16];
    size_t len = sizeof signature;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_PKEY *key;
    FILE *out;

    CHECK(count == 4 && setrlimit(RLIMIT_DATA, &(struct rlimit){MEMORY_LIMIT, MEMORY_LIMIT}) == 0);
    CHECK((key = PEM_read_bio_PrivateKey(BIO_new_file(arguments[1], "r"), NULL, NULL, NULL)));
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
    give_file(arguments[2], context, EVP_DigestSignUpdate);
    CHECK(EVP_DigestSignFinal(context, signature, &len) == 1);
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) == 1);
    give_file(arguments[2], context, EVP_DigestVerifyUpdate);
    CHECK(EVP_DigestVerifyFinal(context, signature, len) == 1);
    CHECK((out = fopen(arguments[3], "wb")) && fwrite(signature, len, 1, out) && fclose(out) == 0);
}
