/* stack MODULE KEY...: every call of the module keeps within the limit on the stack, and leaves no
 * secret there. This holds of the release build. Each KEY is a file with a raw private key, and
 * PICNIC_TOKEN_DIR must name a new directory. Prints the deepest call. */

#include "../../c/tests/stack.h"

#include <dlfcn.h>
#include <openssl/evp.h>
#include <p11-kit/pkcs11.h>
#include <picnic.h>
#include <stdio.h>
#include <stdlib.h>

#define CKK_PICNIC 0x80504901UL
#define CKM_PICNIC_KEY_PAIR_GEN 0x80504901UL
#define CKM_PICNIC 0x80504902UL
#define PARAMETER_SET 0x61dUL

/* CK_SIGN_ADDITIONAL_CONTEXT, which headers before version 3.2 lack. */
typedef struct {
  CK_ULONG hedge;
  const char *context;
  CK_ULONG context_len;
} AdditionalContext;

/* The frames of this program and of the exported function are above the wipe. Below them, all must
 * be zeros but for the return address of the wipe's own memset. */
#define ABOVE_THE_WIPE 384
#define MAX_LITTER sizeof(void *)

#define ANY_RESULT ((CK_RV)-1)
#define LEN(array) (sizeof(array) / sizeof *(array))
#define TEXT(text) (text), (sizeof(text) - 1)
#define ATTRIBUTE(type, value) {type, &(value), sizeof(value)}

static const char OFFICER_PIN[] = "the officer's own words", FIRST_PIN[] = "a first guess, soon gone",
                  USER_PIN[] = "what the user remembers";

/* What no call may leave behind. Those that are not known yet have no length. */
enum { OFFICER, FIRST, USER, OFFICER_HASH, USER_HASH, MASTER, KEY, SECRETS };
static struct {
  const char *name;
  uint8_t bytes[32];
  size_t len;
} secrets[SECRETS];

static CK_FUNCTION_LIST *module;
static CK_SESSION_HANDLE session;
static CK_BBOOL yes = CK_TRUE;
static char store_path[4096];
static const char *last_call;
static size_t deepest;

static void require(int condition, const char *what) {
  if (!condition) {
    fprintf(stderr, "%s: %s\n", last_call, what);
    exit(1);
  }
}

static void learn(int which, const char *name, const void *bytes, size_t len) {
  secrets[which].name = name;
  secrets[which].len = len;
  memcpy(secrets[which].bytes, bytes, len);
}

static void search_stack(void) {
  for (int i = 0; i < SECRETS; i++)
    require(!stack_holds(secrets[i].bytes, secrets[i].len), secrets[i].name);
}

/* Every argument in PKCS #11 is an integer or a pointer, and the 64-bit calling conventions of Unix
 * let a function be given more of those than it takes. So one type of call serves them all. */
typedef CK_RV (*Function)(CK_ULONG, CK_ULONG, CK_ULONG, CK_ULONG, CK_ULONG, CK_ULONG, CK_ULONG,
                          CK_ULONG);
typedef struct {
  void (*function)(void);
  CK_ULONG with[8];
  CK_RV result;
} Call;

static void run(void *argument) {
  Call *call = argument;
  const CK_ULONG *a = call->with;
  call->result = ((Function)call->function)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
}

static void check(const char *name, CK_RV expected, Call call) {
  const size_t depth = stack_depth(run, &call), litter = stack_litter(ABOVE_THE_WIPE);
  char outcome[100];
  snprintf(outcome, sizeof outcome, "returned %#lx, took %zu bytes of stack, and left %zu",
           call.result, depth, litter);
  last_call = name;
  search_stack();
  require(expected == ANY_RESULT || call.result == expected, outcome);
  require(depth <= STACK_LIMIT && litter <= MAX_LITTER, outcome);
  deepest = depth > deepest ? depth : deepest;
}

#define EIGHT(a, b, c, d, e, f, g, h, ...)                                                         \
  {(CK_ULONG)(a), (CK_ULONG)(b), (CK_ULONG)(c), (CK_ULONG)(d),                                     \
   (CK_ULONG)(e), (CK_ULONG)(f), (CK_ULONG)(g), (CK_ULONG)(h)}
#define EXPECT(expected, name, ...)                                                                \
  check(#name, expected,                                                                           \
        (Call){(void (*)(void))module->name, EIGHT(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0, 0), 0})
#define OK(name, ...) EXPECT(CKR_OK, name, __VA_ARGS__)

/* Opens a PIN's lock in the store with OpenSSL, to learn the PIN's hash and the master key. Both
 * depend on what the last call drew at random, so its stack is searched again. */
static void open_lock(int which, const char *pin) {
  typedef struct {
    uint8_t cost, salt[16], nonce[12], len, master[32], tag[16];
  } Lock;
  struct {
    uint8_t header[45], serial[8], label[32];
    Lock officer;
    uint8_t has_user;
    Lock user;
  } store;
  FILE *file = fopen(store_path, "rb");
  require(file && fread(&store, 1, sizeof store, file) && !fclose(file), "cannot read the store");
  Lock *lock = which == OFFICER_HASH ? &store.officer : &store.user;

  /* The seal covers the role and the PIN's length, so a matching tag shows that both are right. */
  const uint8_t context[] = {which == USER_HASH, strlen(pin)};
  uint8_t hash[32], master[32];
  int len;
  EVP_CIPHER_CTX *gcm = EVP_CIPHER_CTX_new();
  require(EVP_PBE_scrypt(pin, strlen(pin), lock->salt, 16, 1 << 17, 8, 1, 1 << 28, hash, 32) &&
              EVP_DecryptInit(gcm, EVP_aes_256_gcm(), hash, lock->nonce) &&
              EVP_DecryptUpdate(gcm, NULL, &len, context, sizeof context) &&
              EVP_DecryptUpdate(gcm, master, &len, lock->master, 32) &&
              EVP_CIPHER_CTX_ctrl(gcm, EVP_CTRL_GCM_SET_TAG, 16, lock->tag) &&
              EVP_DecryptFinal(gcm, master, &len),
          "cannot open the lock");
  EVP_CIPHER_CTX_free(gcm);
  learn(which, "left the hash of a PIN", hash, sizeof hash);
  learn(MASTER, "left the master key", master, sizeof master);
  search_stack();
}

/* Reaches the functions that are not supported too. C_Initialize and C_Finalize come first. */
static void call_all_with_nothing(void) {
  const size_t start = offsetof(CK_FUNCTION_LIST, C_GetInfo);
  for (size_t at = start; at < sizeof *module; at += sizeof module->C_GetInfo) {
    Call call = {0};
    memcpy(&call.function, (const char *)module + at, sizeof call.function);
    check("a function with zeros for arguments", ANY_RESULT, call);
  }
}

static void set_up_and_log_in(void) {
  static const char label[] = "stack                           ";
  CK_TOKEN_INFO token;
  CK_SESSION_INFO state;
  OK(C_InitToken, 0, TEXT(OFFICER_PIN), label);
  open_lock(OFFICER_HASH, OFFICER_PIN);
  OK(C_InitToken, 0, TEXT(OFFICER_PIN), label);
  open_lock(OFFICER_HASH, OFFICER_PIN);
  OK(C_GetTokenInfo, 0, &token);
  OK(C_OpenSession, 0, CKF_SERIAL_SESSION | CKF_RW_SESSION, NULL, NULL, &session);
  OK(C_Login, session, CKU_SO, TEXT(OFFICER_PIN));
  OK(C_InitPIN, session, TEXT(FIRST_PIN));
  open_lock(USER_HASH, FIRST_PIN);
  OK(C_Logout, session);
  OK(C_SetPIN, session, TEXT(FIRST_PIN), TEXT(USER_PIN));
  open_lock(USER_HASH, USER_PIN);
  EXPECT(CKR_PIN_INCORRECT, C_Login, session, CKU_USER, TEXT(FIRST_PIN));
  OK(C_Login, session, CKU_USER, TEXT(USER_PIN));
  OK(C_GetSessionInfo, session, &state);
}

static CK_OBJECT_HANDLE import(CK_OBJECT_CLASS class, uint8_t *raw, size_t len) {
  CK_KEY_TYPE type = CKK_PICNIC;
  CK_ATTRIBUTE template[] = {ATTRIBUTE(CKA_CLASS, class), ATTRIBUTE(CKA_KEY_TYPE, type),
                             ATTRIBUTE(CKA_TOKEN, yes), {CKA_VALUE, raw, len}};
  CK_OBJECT_HANDLE key;
  OK(C_CreateObject, session, template, LEN(template), &key);
  return key;
}

static void manage(CK_ULONG set, CK_OBJECT_HANDLE private) {
  CK_MECHANISM generator = {CKM_PICNIC_KEY_PAIR_GEN, NULL, 0};
  CK_ATTRIBUTE template[] = {ATTRIBUTE(CKA_TOKEN, yes), ATTRIBUTE(PARAMETER_SET, set)};
  uint8_t value[200];
  CK_ATTRIBUTE label = {CKA_LABEL, TEXT("name")}, info = ATTRIBUTE(CKA_PUBLIC_KEY_INFO, value);
  CK_OBJECT_HANDLE made[3];
  CK_ULONG count;
  OK(C_GenerateKeyPair, session, &generator, template, 2, template, 2, &made[0], &made[1]);
  OK(C_SetAttributeValue, session, private, &label, 1);
  OK(C_GetAttributeValue, session, private, &info, 1);
  OK(C_CopyObject, session, private, NULL, 0, &made[2]);
  OK(C_DestroyObject, session, made[2]);
  OK(C_FindObjectsInit, session, &info, 1);
  OK(C_FindObjects, session, made, LEN(made), &count);
  OK(C_FindObjectsFinal, session);
}

static void sign_and_verify(CK_OBJECT_HANDLE private, CK_OBJECT_HANDLE public, CK_MECHANISM picnic,
                            CK_RV begun) {
  /* The message is long enough for KangarooTwelve to hash leaves in an update and at the end. */
  static uint8_t message[100000], signature[PICNIC_MAX_SIGNATURE_SIZE];
  CK_ULONG len = sizeof signature;
  EXPECT(begun, C_SignInit, session, &picnic, private);
  if (begun != CKR_OK) {
    EXPECT(begun, C_VerifyInit, session, &picnic, public);
    return;
  }
  OK(C_Sign, session, message, sizeof message, signature, &len);
  OK(C_VerifyInit, session, &picnic, public);
  OK(C_VerifyUpdate, session, message, sizeof message);
  OK(C_VerifyFinal, session, signature, len);

  len = sizeof signature;
  OK(C_SignInit, session, &picnic, private);
  OK(C_SignUpdate, session, message, sizeof message);
  OK(C_SignFinal, session, signature, &len);
  OK(C_VerifyInit, session, &picnic, public);
  EXPECT(CKR_SIGNATURE_INVALID, C_Verify, session, message, sizeof message - 1, signature, len);
}

/* The key is imported, because the secret of one that the token made could not be searched for. */
static void use_key(const char *path) {
  uint8_t raw[128];
  FILE *file = fopen(path, "rb");
  require(file != NULL, "cannot open a key");
  const size_t len = fread(raw, 1, sizeof raw, file), block_len = len / 3;
  require(block_len && !fclose(file), "cannot read a key");
  const uint8_t set = raw[0];
  learn(KEY, "left the private key", raw + 1, block_len);
  CK_OBJECT_HANDLE private = import(CKO_PRIVATE_KEY, raw, len);
  /* A raw public key is the private one without its secret. */
  raw[block_len] = set;
  CK_OBJECT_HANDLE public = import(CKO_PUBLIC_KEY, raw + block_len, len - block_len);
  manage(set, private);

  AdditionalContext context = {0, TEXT("a purpose")};
  const CK_MECHANISM plain = {CKM_PICNIC, NULL, 0}, bound = ATTRIBUTE(CKM_PICNIC, context);
  if (set >= Picnic3_L1 && set <= Picnic3_L5 && !getenv("PICNIC_ALLOW_KEY_DISCLOSURE")) {
    sign_and_verify(private, public, plain, CKR_KEY_FUNCTION_NOT_PERMITTED);
    return;
  }
  sign_and_verify(private, public, plain, CKR_OK);
  const int is_kkw = set > 128;
  sign_and_verify(private, public, bound, is_kkw ? CKR_OK : CKR_MECHANISM_PARAM_INVALID);
}

int main(int count, char **arguments) {
  last_call = "start";
  require(count > 2 && getenv("PICNIC_TOKEN_DIR"), "give the module, keys and PICNIC_TOKEN_DIR");
  snprintf(store_path, sizeof store_path, "%s/store", getenv("PICNIC_TOKEN_DIR"));
  void *library = dlopen(arguments[1], RTLD_LAZY);
  require(library != NULL, "cannot load the module");
  CK_C_GetFunctionList get_functions;
  *(void **)&get_functions = dlsym(library, "C_GetFunctionList");
  require(get_functions(&module) == CKR_OK, "no functions");
  learn(OFFICER, "left a PIN", TEXT(OFFICER_PIN));
  learn(FIRST, "left a PIN", TEXT(FIRST_PIN));
  learn(USER, "left a PIN", TEXT(USER_PIN));

  call_all_with_nothing();
  OK(C_Initialize, NULL);
  call_all_with_nothing();
  set_up_and_log_in();
  for (int i = 2; i < count; i++)
    use_key(arguments[i]);
  uint8_t random[32];
  OK(C_GenerateRandom, session, random, sizeof random);

  FILE *damaged = fopen(store_path, "w");
  require(damaged && !fclose(damaged), "cannot empty the store");
  EXPECT(CKR_DEVICE_ERROR, C_SetPIN, session, TEXT(USER_PIN), TEXT(FIRST_PIN));
  OK(C_CloseSession, session);
  OK(C_Finalize, NULL);
  printf("at most %zu bytes\n", deepest);
  return 0;
}
