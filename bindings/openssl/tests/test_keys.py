"""Keys: genpkey, pkey, pkcs8 and pkcs12, and exchange with the `picnic` command."""

import pytest
from conftest import BROKEN_SETS, KKW_ARC, KKW_SETS, SETS, der
from stack import ProgramError

ENCRYPTED = "-----BEGIN ENCRYPTED PRIVATE KEY-----"


@pytest.mark.parametrize("name", SETS + BROKEN_SETS)
def test_keys_from_openssl_are_the_commands_byte_for_byte(stack, picnic, name):
    stack.openssl(f"genpkey -algorithm {name} -out key")
    assert f"\nset: {name}\n" in picnic("inspect key").stdout
    for part, option in ("private", ""), ("public", "-pubout"):
        for form in "pem", "der":
            stack.openssl(f"pkey -in key {option} -outform {form} -out theirs")
            flag = "--public" if option else "--no-passphrase"
            picnic(f"key export -k key {flag} --format {form} -o {part}.{form}")
            ours = (stack.folder / f"{part}.{form}").read_bytes()
            assert (stack.folder / "theirs").read_bytes() == ours
    if name not in BROKEN_SETS:
        assert "Key is valid" in stack.openssl("pkey -inform der -in private.der -check -noout")
    public = stack.openssl("pkey -pubin -inform der -in public.der")
    assert public == (stack.folder / "public.pem").read_text()


@pytest.mark.parametrize("name", KKW_SETS)
def test_a_kkw_key_is_bare_under_its_own_identifier(stack, picnic, name):
    stack.openssl(f"genpkey -algorithm {name} -out key")
    picnic("key export -k key --no-passphrase --format raw -o raw")
    private = (stack.folder / "raw").read_bytes()
    public = private[:1] + private[1 + len(private) // 3 :]
    stack.openssl(f"asn1parse -genstr OID:{KKW_ARC}.{name[8]} -out oid")
    algorithm = der(0x30, (stack.folder / "oid").read_bytes())
    for option, expected in [
        ("-pubout", der(0x30, algorithm, der(3, b"\0", public))),
        ("", der(0x30, der(2, b"\0"), algorithm, der(4, private))),
    ]:
        stack.openssl(f"pkey -in key {option} -outform der -out encoded")
        assert (stack.folder / "encoded").read_bytes() == expected


def test_text_shows_the_raw_keys(stack, picnic):
    stack.openssl("genpkey -algorithm PICNIC-l1-FULL -out key")
    picnic("key export -k key --no-passphrase --format raw -o private")
    picnic("key export -k key --public --format raw -o public")
    private, public = (
        (stack.folder / name).read_bytes().hex(":") for name in ("private", "public")
    )
    text = "".join(stack.openssl("pkey -in key -text -noout").split())
    assert text == f"picnic-L1-fullPrivate-Key:priv:{private}pub:{public}"
    text = "".join(stack.openssl("pkey -in key -text_pub -noout").split())
    assert text == f"picnic-L1-fullPublic-Key:pub:{public}"


@pytest.mark.parametrize(
    "command",
    [
        "pkey -in key -aes256 -passout pass:sesame -out",
        "pkey -in key -aes128 -passout pass:sesame -out",
        "pkey -in key -des3 -passout pass:sesame -out",
        "genpkey -algorithm picnic-L1-FS -aes256 -pass pass:sesame -out",
        "genpkey -algorithm picnic-L5-KKW -aes256 -pass pass:sesame -out",
        "req -newkey picnic-L1-FS -subj /CN=a -passout pass:sesame -keyout",
        "pkcs8 -topk8 -in key -passout pass:sesame -out",
    ],
)
def test_encrypted_keys_open_in_both_programs(stack, picnic, command):
    stack.openssl("genpkey -algorithm picnic-L1-FS -out key")
    stack.openssl(command, "locked")
    assert (stack.folder / "locked").read_text().startswith(ENCRYPTED)
    (stack.folder / "passphrase").write_text("sesame\n")
    picnic("key export -k locked --passphrase-file passphrase --public -o public")
    public = stack.openssl("pkey -in locked -passin pass:sesame -pubout")
    assert public == (stack.folder / "public").read_text()
    with pytest.raises(ProgramError):
        stack.openssl("pkey -in locked -passin pass:wrong")


def test_openssl_opens_the_commands_encrypted_key(stack, picnic):
    (stack.folder / "passphrase").write_text("sesame\n")
    picnic("keygen --passphrase-file passphrase -o made")
    public = stack.openssl("pkey -in made.key -passin file:passphrase -pubout")
    assert public == (stack.folder / "made.pub").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-camellia256 -passout pass:sesame", 'cannot encrypt with "CAMELLIA-256-CBC"'),
        ("-aes256 -passout pass:", "passphrase"),
        ("-aes256 -passout pass:sesame -traditional", "unsupported public key type"),
    ],
)
def test_a_key_that_cannot_be_encrypted_is_not_written(stack, options, cause):
    stack.openssl("genpkey -algorithm picnic-L1-FS -out key")
    with pytest.raises(ProgramError, match=cause):
        stack.openssl(f"pkey -in key {options} -out locked")
    assert (stack.folder / "locked").read_bytes() == b""


@pytest.mark.parametrize("name", ["picnic-L1-FS", "picnic-L3-KKW"])
def test_pkcs12_carries_a_key(stack, name):
    key = stack.identity("ca", name).key.read_text()
    stack.openssl(
        "pkcs12 -export -inkey ca.key -in ca.pem -keysig -passout pass:sesame -out ca.p12"
    )
    assert key in stack.openssl("pkcs12 -in ca.p12 -passin pass:sesame -noenc")


def test_open_quantum_safe_keys_are_read(stack, picnic):
    picnic("keygen --set picnic-L1-full --no-passphrase -o made")
    picnic("key export -k made.key --no-passphrase --format raw -o raw")
    private = (stack.folder / "raw").read_bytes()
    public = private[:1] + private[18:]
    algorithm = der(0x30, der(6, bytes.fromhex("2b06010401823759020107")))
    for option, file, encoded in [
        ("-pubin", "made.pub", der(0x30, algorithm, der(3, b"\0", public))),
        ("", "made.key", der(0x30, der(2, b"\0"), algorithm, der(4, der(4, private, public)))),
    ]:
        (stack.folder / "oqs").write_bytes(encoded)
        converted = stack.openssl(f"pkey {option} -inform der -in oqs")
        assert converted == (stack.folder / file).read_text()


@pytest.mark.parametrize("offset", [-49, -48, -1], ids=["id", "secret", "plaintext"])
def test_a_damaged_key_is_refused(stack, offset):
    stack.openssl("genpkey -algorithm picnic-L1-FS -outform der -out key")
    key = bytearray((stack.folder / "key").read_bytes())
    key[offset] ^= 3
    (stack.folder / "key").write_bytes(key)
    with pytest.raises(ProgramError, match="Could not (find|read)"):
        stack.openssl("pkey -in key")


@pytest.mark.parametrize("algorithm", ["ED25519", "EC -pkeyopt group:P-256"])
def test_other_algorithms_are_left_alone(stack, algorithm):
    stack.openssl(f"genpkey -algorithm {algorithm} -outform der -out key")
    assert "picnic" not in stack.openssl("pkey -in key -text -noout")
