"""What the `openssl` command does not reach: the headers' constants, and libcrypto's C calls."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import MODULE, compile_against

HERE = Path(__file__).parent


def test_constants_agree_with_the_headers(new):
    rust = (HERE / "../src/abi/constants.rs").read_text()
    constants = re.findall(r"const (\w+): \S+ =\s+(\S+);", rust)
    assert len(constants) == rust.count("pub(crate) const")
    headers = "core", "core_dispatch", "core_names", "core_object", "prov_ssl"
    lines = ["#include <assert.h>", "#include <string.h>"]
    lines += [f"#include <openssl/{header}.h>" for header in headers]
    lines += ["int main(void) {"]
    for name, value in constants:
        is_text = value.startswith("c")
        lines += [
            f"assert(!strcmp({name}, {value[1:]}));" if is_text else f"assert({name} == {value});"
        ]
    source = new.folder / "constants.c"
    source.write_text("\n".join([*lines, "}"]))
    subprocess.run(compile_against(new, source), check=True)


def test_the_module_has_one_export_and_needs_no_libcrypto():
    def output(*command):
        return subprocess.run([*command, MODULE], check=True, capture_output=True, text=True).stdout

    assert output("nm", "-Dj", "--defined-only").split() == ["OSSL_provider_init"]
    assert "libcrypto" not in output("readelf", "-d")


def test_the_c_interface_under_valgrind(stack):
    options = "--quiet", "--error-exitcode=9", "--leak-check=full"
    program = compile_against(stack, HERE / "evp.c")
    assert stack.run(shutil.which("valgrind"), *options, program).stdout == "ok\n"


@pytest.mark.parametrize(
    ("stack", "name"), [("new", "picnic-L1-KKW"), ("old", "picnic-L5-KKW")], indirect=["stack"]
)
def test_a_kkw_key_takes_any_number_of_parts_and_keeps_none(stack, picnic, name):
    picnic(f"keygen --set {name} --no-passphrase -o a")
    with (stack.folder / "message").open("wb") as message:
        message.seek(256 << 20)
        message.write(b"more than a standard set takes")
    program = compile_against(stack, HERE / "long_message.c")
    stack.run(program, "a.key", "message", "message.sig")
    picnic("verify -p a.pub message")


def test_a_message_that_changes_is_not_signed(stack):
    program = compile_against(stack, HERE / "changing.c")
    assert "the message changed" in stack.run(program, "").stdout
