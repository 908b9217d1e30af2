"""Picnic3 can be read and printed, and does nothing else unless the environment allows it."""

import copy

import pytest
from conftest import BROKEN, BROKEN_SETS, DISCLOSURE
from handshakes import CLIENT, MUTUAL, PAGE, handshake, s_client, s_server
from servers import nginx
from stack import ProgramError

SET, SAFE = "picnic3-L1", "picnic-L1-FS"
NO_SIGNING = f"refusing to sign.*picnic-L1-KKW.*{DISCLOSURE}=1"


def allowing(variable, stack):
    """The same stack, in the same folder, with a permission."""
    allowed = copy.copy(stack)
    allowed.environment = stack.environment | {variable: "1"}
    return allowed


def refused(name=SET):
    """Expects an error with the set, the reason, the KKW set of its level and the way on."""
    cause = f"a {name} key: .* can forge .*such as picnic-{name[-2:]}-KKW.*{BROKEN}=1"
    return pytest.raises(ProgramError, match=cause)


def assert_needs_permission(stack, command, name=SET):
    with refused(name):
        stack.openssl(command)
    for variable in BROKEN, DISCLOSURE:
        allowing(variable, stack).openssl(command)


@pytest.mark.parametrize("name", BROKEN_SETS)
def test_signatures_and_key_checks(stack, name):
    stack.openssl(f"genpkey -algorithm {name} -out key")
    stack.openssl("pkey -in key -pubout -out public")
    sign = "pkeyutl -sign -rawin -inkey key -in public -out signature"
    for signer in stack, allowing(BROKEN, stack):
        with pytest.raises(ProgramError, match=NO_SIGNING):
            signer.openssl(sign)
    allowing(DISCLOSURE, stack).openssl(sign)

    for command in [
        "pkeyutl -verify -rawin -pubin -inkey public -sigfile signature -in public",
        "dgst -verify public -signature signature public",
        "pkey -pubin -in public -pubcheck",
        "pkey -in key -check",
    ]:
        assert_needs_permission(stack, command, name)


def test_requests(new, old):
    ca = new.identity("ca", SAFE)
    allowing(DISCLOSURE, new).identity("leaf", SET, ca)
    request = new.folder / "leaf.csr"
    for stack in new, old:
        issue = f"x509 -req -in {request} -CA {ca.certificate} -CAkey {ca.key}"
        assert_needs_permission(stack, issue)
    assert_needs_permission(new, f"req -in {request} -verify")
    # Here OpenSSL 3.0 prints no errors and exits with 0, as it does for any bad signature.
    assert "verify failure" in old.run("openssl", "req", "-in", request, "-verify").stderr


def test_cms(new, old):
    signer = allowing(DISCLOSURE, new)
    signer.identity("signer", SET)
    signed = new.folder / "signed"
    signer.openssl("cms -sign -md sha512 -signer signer.pem -inkey signer.key -out", signed)
    for stack in new, old:
        assert_needs_permission(stack, f"cms -verify -noverify -in {signed}")


@pytest.mark.parametrize(
    ("root", "leaf"), [(SET, SET), (SET, SAFE), (SET, "ED25519"), (SAFE, SET), ("RSA", SET)]
)
def test_chains_at_every_level(new, old, root, leaf):
    issuer = allowing(DISCLOSURE, new)
    ca = issuer.identity("ca", root)
    files = f"-CAfile {ca.certificate} {issuer.identity('leaf', leaf, ca).certificate}"
    assert_needs_permission(old, f"verify {files}")
    for level in range(3):
        assert_needs_permission(new, f"verify -auth_level {level} {files}")


def test_a_certificate_that_is_itself_trusted(stack):
    """No signature is verified here, so only the key can be refused."""
    issuer = allowing(DISCLOSURE, stack)
    issuer.identity("root", SET)
    assert_needs_permission(stack, "verify -CAfile root.pem root.pem")
    issuer.identity("leaf", SET, stack.identity("ca", SAFE))
    assert_needs_permission(stack, "verify -partial_chain -CAfile leaf.pem leaf.pem")


def test_the_signature_on_a_trusted_certificate_is_out_of_reach(stack):
    issuer = allowing(DISCLOSURE, stack)
    issuer.identity("leaf", SAFE, issuer.identity("ca", SET))
    assert "OK" in stack.openssl("verify -partial_chain -CAfile leaf.pem leaf.pem")


def test_keys_and_certificates_can_be_found(stack):
    issuer = allowing(DISCLOSURE, stack)
    issuer.identity("leaf", SET, issuer.identity("ca", SET))
    for command in (
        "x509 -text -in leaf.pem",
        "req -text -in leaf.csr",
        "pkey -text_pub -in leaf.key",
    ):
        assert f"{SET} Public-Key:" in stack.openssl(command)


def test_tls_offers_it_only_when_allowed(new):
    def offered(client):
        page = s_client(client, address).split(PAGE)[1]
        return next(line for line in page.splitlines() if line.startswith("Signature Algorithms"))

    new.identity("server", SAFE, new.identity("ca", SAFE))
    with s_server(allowing(BROKEN, new)) as address:
        assert SAFE in offered(new)
        assert "picnic3" not in offered(new)
        assert all(name in offered(allowing(BROKEN, new)) for name in BROKEN_SETS)


@pytest.mark.parametrize("name", BROKEN_SETS)
def test_a_client_that_allows_it_reaches_an_old_server(new, name):
    server = allowing(DISCLOSURE, new)
    server.identity("server", name, server.identity("ca", name))
    with s_server(server) as address:
        assert f"Peer signature type: {name}\n" in s_client(allowing(BROKEN, new), address)
        with pytest.raises(ProgramError, match="alert handshake failure"):
            s_client(new, address)


def test_tls_refuses_a_safe_key_that_picnic3_certified(new):
    issuer = allowing(DISCLOSURE, new)
    ca = issuer.identity("ca", SET)
    for name in "server", "client":
        issuer.identity(name, SAFE, ca)
    with refused():
        handshake(new)
    with s_server(new, MUTUAL) as address, pytest.raises(ProgramError, match="alert decrypt error"):
        s_client(allowing(BROKEN, new), address, CLIENT)


def test_a_server_does_not_start_unless_it_may_disclose_its_key(new):
    server = allowing(DISCLOSURE, new).identity("server", SET, new.identity("ca", SAFE))
    for stack, cause in (new, "unknown certificate type"), (allowing(BROKEN, new), NO_SIGNING):
        for starting in s_server(stack), nginx(stack, server, {}):
            with pytest.raises(ProgramError, match=cause), starting:
                pass
