"""Signatures: pkeyutl, dgst, req, x509, verify and cms, and exchange with the `picnic` command."""

import pytest
from conftest import KKW_ARC, SETS, der
from stack import ProgramError

# Longer than the buffers of `openssl`, so that 3.0 passes it in parts.
MESSAGE = bytes(range(256)) * 100


@pytest.mark.parametrize("name", SETS)
def test_signatures_pass_both_ways(stack, picnic, name):
    picnic(f"keygen --set {name} --no-passphrase -o a")
    message = stack.folder / "message"
    message.write_bytes(MESSAGE)
    stack.openssl("pkeyutl -sign -rawin -inkey a.key -in message -out pkeyutl.sig")
    stack.openssl("dgst -sign a.key -out dgst.sig message")
    picnic("verify -p a.pub -s pkeyutl.sig message")
    picnic("verify -p a.pub -s dgst.sig message")

    picnic("sign -k a.key message")
    checks = [
        "pkeyutl -verify -rawin -pubin -inkey a.pub -sigfile message.sig -in message",
        "dgst -verify a.pub -signature message.sig message",
    ]
    for check in checks:
        assert "Verified" in stack.openssl(check)
    message.write_bytes(MESSAGE[:-1])
    for check in checks:
        with pytest.raises(ProgramError, match="(?i)verification failure"):
            stack.openssl(check)


@pytest.mark.parametrize("name", ["picnic-L1-FS", "picnic-L1-KKW"])
def test_signing_is_hedged_unless_asked(stack, picnic, name):
    picnic(f"keygen --set {name} --no-passphrase -o a")
    (stack.folder / "message").write_bytes(b"")
    picnic("sign -k a.key --deterministic message")
    for file, option in ("one", ""), ("two", ""), ("fixed", "-sigopt deterministic:1"):
        stack.openssl(f"dgst -sign a.key {option} -out {file} message")
    one, two, fixed, expected = (
        (stack.folder / file).read_bytes() for file in ("one", "two", "fixed", "message.sig")
    )
    assert len({one, two, fixed}) == 3
    assert fixed == expected


@pytest.mark.parametrize("name", ["picnic-L1-FS", "picnic-L1-KKW"])
def test_a_digest_is_refused(stack, name):
    stack.openssl(f"genpkey -algorithm {name} -out key")
    with pytest.raises(ProgramError, match="signs the message itself"):
        stack.openssl("dgst -sha256 -sign key key")


@pytest.mark.parametrize("name", SETS)
def test_certificates(stack, name):
    ca = stack.identity("ca", name)
    stack.identity("leaf", name, ca)
    request = stack.run("openssl", "req", "-in", "leaf.csr", "-verify", "-noout")
    assert "verify OK" in request.stdout + request.stderr
    text = stack.openssl("x509 -in leaf.pem -text -noout")
    assert f"Signature Algorithm: {name}\n" in text
    assert f"{name} Public-Key:" in text
    assert "OK" in stack.openssl("verify -check_ss_sig -CAfile ca.pem leaf.pem")

    stack.openssl("x509 -in leaf.pem -badsig -out bad.pem")
    with pytest.raises(ProgramError, match="certificate signature failure"):
        stack.openssl("verify -CAfile ca.pem bad.pem")


@pytest.mark.parametrize(
    ("root", "leaf"),
    [
        ("picnic-L1-FS", "ED25519"),
        ("EC -pkeyopt group:P-256", "picnic-L1-FS"),
        ("picnic-L5-KKW", "picnic-L1-KKW"),
        ("picnic-L3-KKW", "picnic-L3-FS"),
        ("ED25519", "picnic-L3-KKW"),
    ],
)
def test_mixed_chains(stack, root, leaf):
    stack.identity("leaf", leaf, stack.identity("ca", root))
    assert "OK" in stack.openssl("verify -CAfile ca.pem leaf.pem")


def test_a_certificate_must_name_its_issuers_set(stack, picnic):
    """The CA's key does sign each certificate, so that only the identifier can be wrong."""

    def read(file):
        return (stack.folder / file).read_bytes()

    def issue_as(level):
        stack.openssl("asn1parse -in leaf.pem -strparse 4 -out part")
        stack.openssl(f"asn1parse -genstr OID:{KKW_ARC}.1 -out own")
        stack.openssl(f"asn1parse -genstr OID:{KKW_ARC}.{level} -out named")
        (stack.folder / "part").write_bytes(read("part").replace(read("own"), read("named")))
        stack.openssl("dgst -sign ca.key -out sig part")
        whole = der(0x30, read("part"), der(0x30, read("named")), der(3, b"\0", read("sig")))
        (stack.folder / "named.der").write_bytes(whole)

    stack.identity("leaf", "ED25519", stack.identity("ca", "picnic-L1-KKW"))
    issue_as(1)
    assert "OK" in stack.openssl("verify -CAfile ca.pem named.der")
    picnic("cert verify --ca ca.pem named.der")
    issue_as(3)
    with pytest.raises(ProgramError, match="unable to get local issuer certificate"):
        stack.openssl("verify -CAfile ca.pem named.der")
    with pytest.raises(ProgramError, match="picnic-L3-KKW does not go with the signer's key"):
        picnic("cert verify --ca ca.pem named.der")


def test_security_levels(new, old):
    leaf = new.identity("leaf", "picnic-L1-FS", new.identity("ca", "picnic-L1-FS")).certificate
    files = "-CAfile", new.folder / "ca.pem", leaf
    assert "OK" in new.openssl("verify -auth_level 3", *files)
    with pytest.raises(ProgramError, match="key too weak"):
        new.openssl("verify -auth_level 4", *files)
    with pytest.raises(ProgramError, match="digest algorithm too weak"):
        old.openssl("verify -auth_level 1", *files)


@pytest.mark.parametrize("name", SETS)
def test_cms(new, old, name):
    ca = new.identity("ca", name)
    new.identity("signer", name, ca)
    content, signed = new.folder / "content", new.folder / "signed"
    content.write_text("some content")
    sign = "cms -sign -md sha512 -signer signer.pem -inkey signer.key -binary -outform der"
    new.openssl(sign, "-in", content, "-out", signed)
    verify = "cms -verify -binary -inform der -CAfile", ca.certificate, "-content", content, "-in"
    for stack in new, old:
        assert stack.openssl(*verify, signed) == "some content"

    damaged = new.folder / "damaged"
    damaged.write_bytes(signed.read_bytes()[:-40] + bytes(40))
    for stack in new, old:
        with pytest.raises(ProgramError, match="bad signature"):
            stack.openssl(*verify, damaged)


def test_cms_never_signs_a_bare_digest(new):
    new.identity("ca", "picnic-L1-FS")
    with pytest.raises(ProgramError, match="signs the message itself"):
        new.openssl("cms -sign -md sha512 -noattr -signer ca.pem -inkey ca.key -in ca.pem")
