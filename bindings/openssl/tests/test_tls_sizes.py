"""The limits on size that docs/tls.md gives, and its ways round them, on OpenSSL 3.6."""

import ssl
from pathlib import Path

import pytest
from conftest import LARGE_SETS, compile_against
from handshakes import CLIENT, MUTUAL, PAGE, handshake, s_server
from servers import nginx
from stack import HOST, ProgramError


@pytest.mark.parametrize("name", LARGE_SETS)
def test_large_sets_are_refused_when_the_server_starts(new, name):
    new.identity("server", name, new.identity("ca", "picnic-L1-FS"))
    with pytest.raises(ProgramError, match="unknown certificate type"):
        handshake(new)


@pytest.mark.parametrize("name", LARGE_SETS)
def test_large_sets_as_issuers(new, name):
    new.identity("server", "picnic-L1-FS", new.identity("ca", name))
    if name in ("picnic-L3-FS", "picnic-L3-full"):
        assert "Verification: OK" in handshake(new)
    else:
        with pytest.raises(ProgramError, match="excessive message size"):
            handshake(new)


def test_a_program_can_accept_a_longer_list(new):
    new.identity("server", "picnic-L1-FS", new.identity("ca", "picnic-L5-UR"))
    client = compile_against(new, Path(__file__).parent / "long_list.c", "-lssl")
    with s_server(new) as address:
        new.run(client, address, "220000")
        with pytest.raises(ProgramError, match="excessive message size"):
            new.run(client, address, "200000")


def der_len(stack, name):
    return len(ssl.PEM_cert_to_DER_cert((stack.folder / f"{name}.pem").read_text()))


def chain(stack, name, length):
    """A server under intermediate CAs of its own set, which go into chain.pem. Returns the bytes
    that the certificates take in the list."""
    issuer, middle = stack.identity("ca", name), [f"middle{n}" for n in range(1, length)]
    for each in middle:
        issuer = stack.identity(each, name, issuer, is_ca=True)
    stack.identity("server", name, issuer)
    pems = [(stack.folder / f"{each}.pem").read_text() for each in reversed(middle)]
    (stack.folder / "chain.pem").write_text("".join(pems))
    return sum(der_len(stack, each) + 5 for each in ["server", *middle])


@pytest.mark.parametrize(("name", "length"), [("picnic-L1-KKW", 6), ("picnic-L3-KKW", 3)])
def test_the_longest_chain_that_always_fits(new, name, length):
    chain(new, name, length)
    both = "-cert_chain chain.pem"
    assert PAGE in handshake(new, f"{MUTUAL} {both}", f"-cert server.pem -key server.key {both}")


def test_two_level_5_certificates_fit_only_if_their_signatures_are_short(new):
    """The length of a signature is drawn anew each time, and neither outcome is rare."""
    outcomes = set()
    for _ in range(100):
        fits = chain(new, "picnic-L5-KKW", 2) <= 102_400 - 4
        if fits:
            assert PAGE in handshake(new, "-cert_chain chain.pem")
        else:
            with pytest.raises(ProgramError, match="excessive message size"):
                handshake(new, "-cert_chain chain.pem")
        outcomes.add(fits)
        if len(outcomes) == 2:
            return
    pytest.fail(f"whether the chain fits is always {outcomes}")


def pad(stack, name, size):
    """Issues a leaf again under an Ed25519 CA, whose signatures have one length, in `size` bytes."""

    def issue(padding):
        extensions = f"subjectAltName=IP:{HOST}\nnsComment={'x' * padding}\n"
        (stack.folder / "extensions").write_text(extensions)
        request = f"x509 -req -in {name}.csr -extfile extensions -set_serial 2"
        stack.openssl(f"{request} -CA ca.pem -CAkey ca.key -out {name}.pem")
        return der_len(stack, name)

    # The first try learns what the rest of the certificate takes.
    guess = size - 500
    assert issue(guess + size - issue(guess)) == size


def identities(stack, issuer):
    """A CA of the algorithm `issuer`, with a server and a client under it."""
    ca = stack.identity("ca", issuer)
    return ca, *(stack.identity(name, "picnic-L1-FS", ca) for name in ("server", "client"))


def test_the_longest_certificate_of_a_server(new):
    identities(new, "ED25519")
    pad(new, "server", 102_391)
    assert PAGE in handshake(new)
    pad(new, "server", 102_392)
    with pytest.raises(ProgramError, match="excessive message size"):
        handshake(new)


def test_the_longest_certificate_of_a_client_with_tickets(new):
    """A ticket holds 0xFF00 bytes. The rest of the session varies, so the edge is not sharp."""
    identities(new, "ED25519")
    pad(new, "client", 65_000)
    assert PAGE in handshake(new, MUTUAL, CLIENT)
    pad(new, "client", 0xFF00)
    with pytest.raises(ProgramError, match="alert internal error"):
        handshake(new, MUTUAL, CLIENT)


@pytest.mark.parametrize("issuer", ["picnic-L3-FS", "picnic-L3-full"])
def test_a_level_3_client_certificate_needs_tickets_off(new, issuer):
    identities(new, issuer)
    with pytest.raises(ProgramError, match="alert internal error"):
        handshake(new, MUTUAL, CLIENT)
    for way_round in "-no_ticket", "-num_tickets 0":
        assert PAGE in handshake(new, f"{MUTUAL} {way_round}", CLIENT)


def test_curl_sends_a_level_3_client_certificate_unless_it_knows_the_root(new):
    """This nginx has `ssl_session_tickets off`."""
    client_ca, server, client = identities(new, "picnic-L3-FS")
    credentials = "--cert", client.certificate, "--key", client.key
    with nginx(new, server, {"page": b"."}, client_ca) as running, pytest.raises(ProgramError):
        new.curl(client_ca, f"{running.url}/page", *credentials)

    server_ca = new.identity("other", "picnic-L3-FS")
    server = new.identity("server", "picnic-L1-FS", server_ca)
    with nginx(new, server, {"page": b"."}, client_ca) as running:
        assert new.curl(server_ca, f"{running.url}/page", *credentials)[0] == "."


@pytest.mark.parametrize(
    ("issuer", "options", "failure"),
    [
        ("picnic-L1-KKW", "", None),
        ("picnic-L3-KKW", "", None),
        ("picnic-L5-KKW", "", "alert internal error"),
        ("picnic-L1-full", "", None),
        ("picnic-L1-FS", "", "alert internal error"),
        ("picnic-L1-FS", "-resp_no_certs", None),
        ("picnic-L1-UR", "-resp_no_certs", "excessive message size"),
        ("picnic-L3-full", "-resp_no_certs", "alert internal error"),
    ],
)
def test_stapled_ocsp_responses(new, issuer, options, failure):
    identities(new, issuer)
    serial = new.openssl("x509 -in server.pem -noout -serial").strip().removeprefix("serial=")
    (new.folder / "index").write_text(f"V\t491231235959Z\t\t{serial}\tunknown\t/CN=server\n")
    new.openssl("ocsp -issuer ca.pem -cert server.pem -no_nonce -reqout request")
    responder = "ocsp -index index -CA ca.pem -rsigner ca.pem -rkey ca.key -ndays 1"
    new.openssl(f"{responder} {options} -reqin request -respout response")
    check = "ocsp -respin response -CAfile ca.pem -issuer ca.pem -cert server.pem -no_nonce"
    assert "server.pem: good" in new.openssl(check)

    if failure:
        with pytest.raises(ProgramError, match=failure):
            handshake(new, "-status_file response", "-status")
    else:
        assert "Cert Status: good" in handshake(new, "-status_file response", "-status")
