"""The context string: in the commands, in libcrypto's calls, and beside OpenSSL's algorithms."""

from pathlib import Path

import pytest
from conftest import KKW_SETS, compile_against
from stack import ProgramError

SOURCE = Path(__file__).parent / "contexts.c"
# Each ends with the option that takes a parameter.
SIGN = [
    "pkeyutl -sign -rawin -inkey a.key -in a.pub -out sig -pkeyopt",
    "dgst -sign a.key -out sig -sigopt",
]
VERIFY = [
    "pkeyutl -verify -rawin -pubin -inkey a.pub -in a.pub -sigfile sig -pkeyopt",
    "dgst -verify a.pub -signature sig -sigopt",
]


def run(stack, command, parameter):
    """The message is the file a.pub."""
    return stack.openssl(command, parameter, stdin=(stack.folder / "a.pub").read_text())


@pytest.mark.parametrize("name", KKW_SETS)
def test_a_signature_verifies_only_with_its_context(stack, picnic, name):
    picnic(f"keygen --set {name} --no-passphrase -o a")
    for sign, verify in zip(SIGN, reversed(VERIFY), strict=True):
        run(stack, sign, "context-string:use")
        assert "Verified" in run(stack, verify, f"hexcontext-string:{b'use'.hex()}")
        for other in "", "us", "user":
            with pytest.raises(ProgramError, match="(?i)verification failure"):
                run(stack, verify, f"context-string:{other}")


def test_it_is_the_context_of_the_picnic_command(stack, picnic):
    picnic("keygen --set picnic-L1-KKW --no-passphrase -o a")
    picnic("sign -k a.key --deterministic --context use a.pub")
    run(stack, f"{SIGN[0]} deterministic:1 -pkeyopt", "context-string:use")
    assert (stack.folder / "sig").read_bytes() == (stack.folder / "a.pub.sig").read_bytes()


@pytest.mark.parametrize(
    ("name", "length", "cause"),
    [
        ("picnic-L1-FS", 1, "KKW signatures take a context"),
        ("picnic-L1-KKW", 256, "has 256 bytes, and may have at most 255"),
    ],
)
def test_the_commands_say_why_one_is_refused(stack, picnic, name, length, cause):
    picnic(f"keygen --set {name} --no-passphrase -o a")
    for command in SIGN + VERIFY:
        run(stack, SIGN[0], "context-string:")
        with pytest.raises(ProgramError, match=cause):
            run(stack, command, f"context-string:{'x' * length}")


def test_a_certificate_with_a_context_is_not_valid_without_it(stack, picnic):
    stack.identity("leaf", "picnic-L1-KKW", stack.identity("ca", "picnic-L1-KKW"))
    issue = "x509 -req -in leaf.csr -CA ca.pem -CAkey ca.key -out leaf.pem"
    stack.openssl(f"{issue} -sigopt context-string:use")
    with pytest.raises(ProgramError, match="certificate signature failure"):
        stack.openssl("verify -CAfile ca.pem leaf.pem")
    with pytest.raises(ProgramError, match="does not verify"):
        picnic("cert verify --ca ca.pem leaf.pem")


def test_every_family_of_calls_takes_one_at_any_moment(stack):
    assert stack.run(compile_against(stack, SOURCE), "calls").stdout == "ok\n"


def test_it_lasts_as_long_as_for_openssls_own_algorithms(new, old):
    for stack, others in (new, ["ML-DSA-44", "ED448"]), (old, []):
        program = compile_against(stack, SOURCE)
        for algorithm in KKW_SETS + others:
            assert stack.run(program, "lifetime", algorithm).stdout == "ok\n"
