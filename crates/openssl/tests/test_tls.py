"""TLS 1.3, on OpenSSL 3.6."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import LARGE_SETS, TLS_SETS
from servers import nginx
from stack import GROUP, HOST, ProgramError

# With -CAfile, each end would also send the root, and the larger sets would pass the size limit.
TRUST = "-verifyCAfile ca.pem -verify_return_error"
MUTUAL = f"-Verify 1 {TRUST}"


@contextmanager
def s_server(stack, options):
    """Serves a page that describes the connection. Yields the address."""
    words = f"s_server -accept {HOST}:0 -www -cert server.pem -key server.key {options}".split()
    with subprocess.Popen(
        [stack.prefix / "bin/openssl", *words],
        cwd=stack.folder,
        env=stack.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            said = ""
            while not (listening := re.search(r"ACCEPT (\S+)", said)):
                line = server.stdout.readline()
                if not line:
                    raise ProgramError(said)
                said += line
            yield listening[1]
        finally:
            server.terminate()


def handshake(stack, server_options="", client_options=""):
    with s_server(stack, server_options) as address:
        return stack.openssl(
            f"s_client -connect {address} {TRUST} -verify_ip {HOST}",
            *f"-groups {GROUP} -ign_eof {client_options}".split(),
            stdin="GET / HTTP/1.0\r\n\r\n",
        )


@pytest.mark.parametrize("name", TLS_SETS)
def test_server_and_client_certificates(new, name):
    ca = new.identity("ca", name)
    new.identity("server", name, ca)
    new.identity("client", name, ca)
    output = handshake(new, MUTUAL, "-cert client.pem -key client.key")
    client_view, server_view = output.split("HTTP/1.0 200 ok")
    assert f"Peer signature type: {name}\n" in client_view
    assert f"group: {GROUP}\n" in client_view
    assert "Verification: OK" in client_view
    assert "Subject: CN=client" in server_view
    assert f"Public Key Algorithm: {name}\n" in server_view


def test_certificates_from_another_key_are_refused(new):
    ca = new.identity("ca", "picnic3-L1")
    new.identity("server", "picnic3-L1", ca)
    new.identity("stranger", "picnic3-L1")
    with pytest.raises(ProgramError, match="alert unknown ca"):
        handshake(new, MUTUAL, "-cert stranger.pem -key stranger.key")
    new.identity("ca", "picnic3-L1")
    with pytest.raises(ProgramError, match="certificate verify failed"):
        handshake(new)


@pytest.mark.parametrize("name", LARGE_SETS)
def test_large_sets_are_refused_when_the_server_starts(new, name):
    new.identity("server", name, new.identity("ca", "picnic3-L1"))
    with pytest.raises(ProgramError, match="unknown certificate type"):
        handshake(new)


@pytest.mark.parametrize("name", LARGE_SETS)
def test_large_sets_as_issuers(new, name):
    new.identity("server", "picnic3-L1", new.identity("ca", name))
    if name in ("picnic-L3-FS", "picnic-L3-full"):
        assert "Verification: OK" in handshake(new)
    else:
        with pytest.raises(ProgramError, match="excessive message size"):
            handshake(new)


def test_openssl_3_0_cannot_serve(old):
    old.identity("server", "picnic3-L1", old.identity("ca", "picnic3-L1"))
    with pytest.raises(ProgramError, match="error setting certificate"):
        handshake(old)


def test_a_server_does_not_grow(new):
    """With client certificates, each handshake makes the worker sign, decode a key and verify."""
    ca = new.identity("ca", "picnic-L1-full")
    server, client = (new.identity(name, "picnic-L1-full", ca) for name in ("server", "client"))
    credentials = "--cert", client.certificate, "--key", client.key

    with nginx(new, server, {"page": b"."}, client_ca=ca) as running:

        def kib_after(handshakes):
            for _ in range(handshakes // 200):
                new.fetch_times(ca, f"{running.url}/page", 200, *credentials)
            worker = Path(f"/proc/{running.pid}/task/{running.pid}/children").read_text().strip()
            status = Path(f"/proc/{worker}/status").read_text()
            return worker, int(re.search(r"RssAnon:\s*(\d+) kB", status)[1])

        (worker, before), (same_worker, after) = kib_after(200), kib_after(10_000)

    print(f"nginx's worker: {before} KiB, and {after} KiB after 10,000 more handshakes")
    assert worker == same_worker
    # Losing the smallest block that malloc gives, 32 bytes, in each handshake would be 312 KiB.
    assert after - before < 256
