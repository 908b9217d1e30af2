"""Fixtures. `.ci/checks/60-openssl` runs these tests, and sets the two variables read here."""

import os
import subprocess
from pathlib import Path

import pytest
from stack import temporary_stack

BROKEN, DISCLOSURE = "PICNIC_ALLOW_BROKEN", "PICNIC_ALLOW_KEY_DISCLOSURE"
# The defaults are what is tested, whatever the shell allows.
for variable in BROKEN, DISCLOSURE:
    os.environ.pop(variable, None)

INSTALLED = Path(os.environ["PICNIC_PREFIX"])
MODULE = INSTALLED / "lib/ossl-modules/picnic.so"
CONDA = Path(os.environ["OPENSSL_PREFIX"])
DEBIAN = Path("/usr")

KKW_SETS = ["picnic-L1-KKW", "picnic-L3-KKW", "picnic-L5-KKW"]
TLS_SETS = ["picnic-L1-FS", "picnic-L1-UR", "picnic-L1-full", *KKW_SETS]
LARGE_SETS = [f"picnic-L{level}-{kind}" for level in (3, 5) for kind in ("FS", "UR", "full")]
SETS = TLS_SETS + LARGE_SETS
BROKEN_SETS = ["picnic3-L1", "picnic3-L3", "picnic3-L5"]
# The identifier of a KKW set is this, and then its level.
KKW_ARC = "1.2.840.113556.1.8000.2554.47379.49414.65262.18503.47782.13563154.8122440"


@pytest.fixture
def new():
    """OpenSSL 3.6, in an empty folder."""
    with temporary_stack(CONDA, MODULE) as stack:
        yield stack


@pytest.fixture
def old():
    """OpenSSL 3.0, in an empty folder."""
    with temporary_stack(DEBIAN, MODULE) as stack:
        yield stack


@pytest.fixture(params=["new", "old"])
def stack(request):
    """Each OpenSSL in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def picnic(stack):
    """Runs the `picnic` command in the stack's folder."""
    return lambda words: stack.run(INSTALLED / "bin/picnic", *words.split())


def compile_against(stack, source, *options):
    """Builds a C program with the stack's headers and libcrypto."""
    program, lib = stack.folder / "program", stack.prefix / "lib"
    paths = [f"-I{stack.prefix}/include", f"-L{lib}", f"-Wl,-rpath,{lib}"]
    subprocess.run(
        ["cc", "-Wall", "-Werror", source, *paths, *options, "-lcrypto", "-o", program], check=True
    )
    return program


def der(tag, *parts):
    """Encodes one element."""
    body = b"".join(parts)
    length = len(body).to_bytes(max(1, (len(body).bit_length() + 7) // 8), "big")
    return bytes([tag, *([0x80 + len(length)] if len(body) > 127 else [])]) + length + body
