/* stack MODULE SET: makes every call that the provider offers for a set, each on a stack of its own.
 * Fails if one takes more than STACK_LIMIT or leaves a secret there. Prints the deepest.
 *
 * Link with -rdynamic, so that the provider draws its randomness from `getrandom` below. */

#undef NDEBUG

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <openssl/core_names.h>
#include <openssl/params.h>

#include "../../c/tests/stack.h"
#include "shallow_core.h"

enum { HEDGE_LEN = 64, MAX_SIGNATURE_LEN = 209506, MAX_ARGUMENTS = 7, MAX_FUNCTIONS = 256 };

typedef void function(void);
typedef const void *word;

/* The secrets that no call may leave behind. Those that are not known yet have no length. */
static struct buffer secret, hedge, key_as_pem;
static const char passphrase[] = "a passphrase of some length";

static const char *set;
static word provider;
static const OSSL_DISPATCH *base;
static function *called[MAX_FUNCTIONS];
static size_t deepest;
static const char *deepest_name;
static int failed;

/* The system's own, but it notes the last hedge. */
ssize_t getrandom(void *out, size_t len, unsigned flags)
{
    long result = syscall(SYS_getrandom, out, len, flags);

    if (result == HEDGE_LEN)
        memcpy(hedge.bytes, out, hedge.len = HEDGE_LEN);
    return result;
}

static void search_stack(const char *name)
{
    const struct {
        const char *name;
        const void *bytes;
        size_t len;
    } secrets[] = {
        {"key", secret.bytes, secret.len},
        {"hedge", hedge.bytes, hedge.len},
        {"key's PEM", key_as_pem.bytes, key_as_pem.len},
        {"passphrase", passphrase, sizeof passphrase - 1},
    };

    for (size_t i = 0; i < sizeof secrets / sizeof *secrets; i++)
        if (stack_holds(secrets[i].bytes, secrets[i].len))
            failed = fprintf(stderr, "%s leaves the %s on the stack\n", name, secrets[i].name);
}

/* Seeds, shares and the key that a passphrase gives cannot be searched for. So the last call must
 * have left nothing at all below the provider's outer frames, but for the wipe's own return address. */
static void expect_wiped(const char *name)
{
    enum { OUTER_FRAMES = 2048, MAX_LITTER = 16 };
    size_t litter = stack_litter(OUTER_FRAMES);

    if (litter > MAX_LITTER)
        failed = fprintf(stderr, "%s leaves %zu bytes unwiped\n", name, litter);
}

/* Where `wanted` is among those that were called, or else the first free place. */
static function **place_of(function *wanted)
{
    function **place = called;

    while (*place && *place != wanted)
        assert(++place < called + MAX_FUNCTIONS);
    return place;
}

/* Every argument and result of a provider is a pointer or an integer. The calling conventions that
 * this runs on pass both as words, and let a function ignore those that it does not take. */
struct call {
    function *function;
    const word *arguments;
    word result;
};

static void make_call(void *opaque)
{
    struct call *call = opaque;
    const word *a = call->arguments;
    word (*function)(word, word, word, word, word, word, word) = (void *)call->function;

    call->result = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
}

static word measure(const char *name, function *function, const word *arguments)
{
    struct call call = {function, arguments, NULL};
    size_t depth = stack_depth(make_call, &call);

    if (depth > STACK_LIMIT)
        failed = fprintf(stderr, "%s takes %zu bytes of stack\n", name, depth);
    if (depth > deepest) {
        deepest = depth;
        deepest_name = name;
    }
    search_stack(name);
    *place_of(function) = function;
    return call.result;
}

static function *find(const OSSL_DISPATCH *table, int id)
{
    while (table->function_id != id)
        assert(table++->function_id != 0);
    return table->function;
}

#define ARGUMENTS(...) ((word[MAX_ARGUMENTS]){__VA_ARGS__})
#define NUMBER(number) ((word)(uintptr_t)(number))
#define CALL(table, id, ...) measure(#id, find(table, OSSL_FUNC_##id), ARGUMENTS(__VA_ARGS__))
#define STATUS(...) ((int)(uintptr_t)CALL(__VA_ARGS__))
#define OK(...) assert(STATUS(__VA_ARGS__) == 1)
#define KEY_PAIR NUMBER(OSSL_KEYMGMT_SELECT_KEYPAIR)

static void assert_all_called(const OSSL_DISPATCH *table)
{
    for (; table->function_id != 0; table++)
        if (!*place_of(table->function))
            failed = fprintf(stderr, "function %d was not measured\n", table->function_id);
}

/* The set's first algorithm from `entry` on, or NULL. */
static const OSSL_ALGORITHM *of_set(const OSSL_ALGORITHM *entry)
{
    for (; entry->algorithm_names; entry++)
        if (strncmp(entry->algorithm_names, set, strlen(set)) == 0)
            return entry;
    return NULL;
}

static const OSSL_ALGORITHM *query(int operation)
{
    int no_store;

    return of_set(CALL(base, PROVIDER_QUERY_OPERATION, provider, NUMBER(operation), &no_store));
}

static int give_passphrase(char *out, size_t room, size_t *len)
{
    memcpy(out, passphrase, *len = strlen(passphrase));
    return 1;
}

/* A raw private key is an id and then three fields of one length, of which the first is the secret. */
static int note_secret(const OSSL_PARAM *params, struct buffer *raw)
{
    const OSSL_PARAM *private = OSSL_PARAM_locate_const(params, OSSL_PKEY_PARAM_PRIV_KEY);

    memcpy(raw->bytes, private->data, raw->len = private->data_size);
    memcpy(secret.bytes, raw->bytes + 1, secret.len = raw->len / 3);
    return 1;
}

static word manage_keys(const OSSL_DISPATCH *manager)
{
    static struct buffer raw;
    int (*export)(word, word, word, word) = (void *)find(manager, OSSL_FUNC_KEYMGMT_EXPORT);
    word generator = CALL(manager, KEYMGMT_GEN_INIT, provider, KEY_PAIR), key, copy;
    OSSL_PARAM params[] = {OSSL_PARAM_END, OSSL_PARAM_END};

    CALL(manager, KEYMGMT_GEN_SETTABLE_PARAMS, generator, provider);
    OK(manager, KEYMGMT_GEN_SET_PARAMS, generator, params);
    key = CALL(manager, KEYMGMT_GEN, generator);
    /* The secret is only known now. It is fetched on this stack, which leaves the other as it is. */
    assert(export(key, KEY_PAIR, note_secret, &raw));
    search_stack("KEYMGMT_GEN");
    expect_wiped("KEYMGMT_GEN");
    CALL(manager, KEYMGMT_GEN_CLEANUP, generator);

    params[0] = OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PRIV_KEY, raw.bytes, raw.len);
    CALL(manager, KEYMGMT_GETTABLE_PARAMS, provider);
    OK(manager, KEYMGMT_GET_PARAMS, key, params);
    CALL(manager, KEYMGMT_EXPORT_TYPES, KEY_PAIR);
    OK(manager, KEYMGMT_EXPORT, key, KEY_PAIR, succeed);
    OK(manager, KEYMGMT_HAS, key, KEY_PAIR);
    OK(manager, KEYMGMT_VALIDATE, key, KEY_PAIR);
    CALL(manager, KEYMGMT_FREE, CALL(manager, KEYMGMT_DUP, key, KEY_PAIR));
    CALL(manager, KEYMGMT_FREE, CALL(manager, KEYMGMT_LOAD, key));

    /* First with a damaged plaintext, which is only found out by encrypting it under the secret. */
    copy = CALL(manager, KEYMGMT_NEW, provider);
    raw.bytes[raw.len - 2] ^= 1;
    assert(STATUS(manager, KEYMGMT_IMPORT, copy, KEY_PAIR, params) == 0 && errors_raised--);
    raw.bytes[raw.len - 2] ^= 1;
    OK(manager, KEYMGMT_IMPORT, copy, KEY_PAIR, params);
    expect_wiped("KEYMGMT_IMPORT");
    OK(manager, KEYMGMT_MATCH, key, copy, KEY_PAIR);
    CALL(manager, KEYMGMT_FREE, copy);
    return key;
}

static void sign_and_verify(const OSSL_DISPATCH *table, word key)
{
    /* The message is long enough for the KKW sets to hash it in all lanes, whole and in parts. */
    static unsigned char signature[MAX_SIGNATURE_LEN], message[200000], string[255];
    word context = CALL(table, SIGNATURE_NEWCTX, provider), room = NUMBER(sizeof signature);
    word whole = NUMBER(sizeof message);
    OSSL_PARAM params[] = {OSSL_PARAM_octet_string("algorithm-id", NULL, 0), OSSL_PARAM_END};
    OSSL_PARAM settings[] = {
        OSSL_PARAM_octet_string("context-string", string, strstr(set, "KKW") ? sizeof string : 0),
        OSSL_PARAM_END};
    size_t len;

    OK(table, SIGNATURE_SIGN_INIT, context, key, settings);
    CALL(table, SIGNATURE_GETTABLE_CTX_PARAMS, context, provider);
    OK(table, SIGNATURE_GET_CTX_PARAMS, context, params);
    OK(table, SIGNATURE_SIGN, context, signature, &len, room, message, whole);
    assert(hedge.len == HEDGE_LEN);
    expect_wiped("SIGNATURE_SIGN");
    OK(table, SIGNATURE_VERIFY_INIT, context, key, settings);
    OK(table, SIGNATURE_VERIFY, context, signature, NUMBER(len), message, whole);
    assert(STATUS(table, SIGNATURE_VERIFY, context, signature, NUMBER(len), "two", NUMBER(3)) == 0
           && errors_raised--);

    OK(table, SIGNATURE_DIGEST_SIGN_INIT, context, NULL, key, settings);
    OK(table, SIGNATURE_DIGEST_SIGN_UPDATE, context, message, whole);
    CALL(table, SIGNATURE_FREECTX, CALL(table, SIGNATURE_DUPCTX, context));
    OK(table, SIGNATURE_DIGEST_SIGN_FINAL, context, signature, &len, room);
    expect_wiped("SIGNATURE_DIGEST_SIGN_FINAL");
    OK(table, SIGNATURE_DIGEST_VERIFY_INIT, context, NULL, key, settings);
    OK(table, SIGNATURE_DIGEST_VERIFY_UPDATE, context, message, whole);
    OK(table, SIGNATURE_DIGEST_VERIFY_FINAL, context, signature, NUMBER(len));

    params[0] = OSSL_PARAM_construct_octet_string(OSSL_SIGNATURE_PARAM_SIGNATURE, signature, len);
    CALL(table, SIGNATURE_SETTABLE_CTX_PARAMS, context, provider);
    OK(table, SIGNATURE_SET_CTX_PARAMS, context, params);
    OK(table, SIGNATURE_VERIFY_MESSAGE_FINAL, context);
    CALL(table, SIGNATURE_FREECTX, context);
}

static int count_key(const OSSL_PARAM *object, int *count)
{
    return ++*count;
}

/* Offers `der` to each of the set's decoders. Exactly one must find a key in it. */
static void decode(struct buffer *der, word key)
{
    int keys = 0;

    for (const OSSL_ALGORITHM *entry = query(OSSL_OP_DECODER); entry; entry = of_set(entry + 1)) {
        const OSSL_DISPATCH *table = entry->implementation;
        word decoder = CALL(table, DECODER_NEWCTX, provider);

        der->read = 0;
        CALL(table, DECODER_DOES_SELECTION, provider, KEY_PAIR);
        OK(table, DECODER_DECODE, decoder, der, KEY_PAIR, count_key, &keys);
        OK(table, DECODER_EXPORT_OBJECT, decoder, key, NUMBER(0), succeed);
        CALL(table, DECODER_FREECTX, decoder);
    }
    assert(keys == 1);
}

static void encode(const OSSL_ALGORITHM *entry, word key)
{
    static struct buffer out;
    const OSSL_DISPATCH *table = entry->implementation;
    const char *properties = entry->property_definition;
    OSSL_PARAM cipher[] = {OSSL_PARAM_utf8_string("cipher", "AES256", 6), OSSL_PARAM_END};
    word encoder = CALL(table, ENCODER_NEWCTX, provider);
    int encrypts = strstr(properties, "=Encrypted") != NULL;

    CALL(table, ENCODER_SETTABLE_CTX_PARAMS, provider);
    OK(table, ENCODER_SET_CTX_PARAMS, encoder, encrypts ? cipher : NULL);
    out.len = 0;
    OK(table, ENCODER_ENCODE, encoder, &out, key, NULL, KEY_PAIR, give_passphrase);
    if (strstr(properties, "PrivateKeyInfo"))
        expect_wiped("ENCODER_ENCODE");
    if (strstr(properties, "pem,structure=PrivateKeyInfo")) {
        /* The secret starts about 26 bytes into the DER, which is 35 characters after the header.
         * With a KKW set's longer identifier, the second line starts within it. */
        const char *start = strchr((char *)out.bytes, '\n') + (strstr(set, "KKW") ? 66 : 36);

        memcpy(key_as_pem.bytes, start, key_as_pem.len = secret.len);
        search_stack("ENCODER_ENCODE");
    }
    if (strstr(properties, "output=der") && !encrypts)
        decode(&out, key);
    CALL(table, ENCODER_FREECTX, encoder);
}

int main(int count, char **arguments)
{
    const int operations[] = {OSSL_OP_KEYMGMT, OSSL_OP_SIGNATURE, OSSL_OP_ENCODER, OSSL_OP_DECODER};
    const OSSL_DISPATCH *manager;
    const OSSL_ALGORITHM *entry;
    function *init;
    word key;

    assert(count == 3);
    set = arguments[2];
    assert((init = (function *)dlsym(dlopen(arguments[1], RTLD_NOW), "OSSL_provider_init")));
    measure("OSSL_provider_init", init, ARGUMENTS(NULL, shallow_core, &base, &provider));
    CALL(base, PROVIDER_GETTABLE_PARAMS, provider);
    CALL(base, PROVIDER_GET_REASON_STRINGS, provider);
    OK(base, PROVIDER_GET_PARAMS, provider);
    OK(base, PROVIDER_GET_CAPABILITIES, provider, "TLS-SIGALG", succeed);

    manager = query(OSSL_OP_KEYMGMT)->implementation;
    key = manage_keys(manager);
    sign_and_verify(query(OSSL_OP_SIGNATURE)->implementation, key);
    for (entry = query(OSSL_OP_ENCODER); entry; entry = of_set(entry + 1))
        encode(entry, key);
    CALL(manager, KEYMGMT_FREE, key);

    for (size_t i = 0; i < sizeof operations / sizeof *operations; i++)
        for (entry = query(operations[i]); entry; entry = of_set(entry + 1))
            assert_all_called(entry->implementation);
    CALL(base, PROVIDER_TEARDOWN, provider);
    assert_all_called(base);

    printf("%zu bytes in %s\n", deepest, deepest_name);
    return failed || errors_raised;
}
