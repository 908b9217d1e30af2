"""A configuration whose `oid_section` gives Picnic's object identifiers names of its own."""

import pytest
from conftest import KKW_ARC
from handshakes import handshake
from stack import ProgramError

SET, OID = "picnic-L1-FS", "1.3.6.1.4.1.22554.2.6.1.1"
PROVIDERS, OIDS = "providers = providers\n", "oid_section = oids\n"


def configure(stack, order, entry):
    config = stack.folder / "openssl.cnf"
    config.write_text(config.read_text().replace(PROVIDERS, order) + f"\n[oids]\n{entry}\n")


@pytest.mark.parametrize(
    "entry",
    [
        f"ours = {OID}",
        f"ours = Our signing key, {OID}",
        f"{SET} = Our signing key, {OID}",
        f"{SET} = {OID}",
        f"{SET.upper()} = {OID}",
    ],
)
def test_an_identifier_may_be_named_before_the_provider_is_loaded(stack, entry):
    configure(stack, OIDS + PROVIDERS, entry)
    stack.identity("server", SET, stack.identity("ca", SET))
    assert "OK" in stack.openssl("verify -check_ss_sig -CAfile ca.pem server.pem")
    public = stack.openssl("x509 -in server.pem -pubkey -noout")
    assert stack.openssl("pkey -pubin", stdin=public) == public
    stack.openssl("pkcs8 -topk8 -in server.key -passout pass:sesame -out locked")
    assert stack.openssl("pkey -in locked -passin pass:sesame -pubout") == public


@pytest.mark.parametrize(("name", "oid"), [(SET, OID), ("picnic-L3-KKW", f"{KKW_ARC}.3")])
def test_tls_with_an_identifier_of_another_name(new, name, oid):
    configure(new, OIDS + PROVIDERS, f"ours = Our signing key, {oid}")
    new.identity("server", name, new.identity("ca", name))
    assert "Verification: OK" in handshake(new, client_options=f"-sigalgs {name}")


def test_openssl_does_not_rename_an_identifier_afterwards(stack):
    configure(stack, PROVIDERS + OIDS, f"ours = {OID}")
    with pytest.raises(ProgramError, match="oid exists"):
        stack.openssl(f"genpkey -algorithm {SET}")


def test_nor_does_the_section_that_req_reads(stack):
    stack.openssl(f"genpkey -algorithm {SET} -out key")
    (stack.folder / "req.cnf").write_text(f"{OIDS}[oids]\nours = {OID}\n")
    with pytest.raises(ProgramError, match="problem creating object"):
        stack.openssl("req -config req.cnf -new -key key -subj /CN=a")
