"""The installed module, driven by PyKCS11, with the `picnic` command as the second opinion."""

import ctypes
import os
import signal
import struct
import subprocess
import sys
import textwrap
import threading
import time

import PyKCS11 as p11
import pytest

CKK_PICNIC = 0x80504901
CKA_PARAMETER_SET = 0x61D
GENERATE = p11.Mechanism(0x80504901)
CKM_PICNIC = 0x80504902
PICNIC = p11.Mechanism(CKM_PICNIC)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    os.environ["PICNIC_TOKEN_DIR"] = str(tmp_path_factory.mktemp("token"))
    library = p11.PyKCS11Lib()
    library.load(os.environ["PICNIC_PKCS11_MODULE"])
    (slot,) = library.getSlotList(tokenPresent=True)
    library.initToken(slot, "officer", "python".ljust(32))
    session = library.openSession(slot, p11.CKF_SERIAL_SESSION | p11.CKF_RW_SESSION)
    session.login("officer", p11.CKU_SO)
    session.initPin("user")
    session.logout()
    session.login("user")
    return session


def generate(session, set_id, label):
    template = [
        (p11.CKA_TOKEN, True),
        (p11.CKA_LABEL, label),
        (CKA_PARAMETER_SET, struct.pack("L", set_id)),
    ]
    return session.generateKeyPair(template, template, GENERATE)


def verify_with_the_command(folder, raw, signature, *options):
    for name, contents in {"pub": bytes(raw), "file": b"message", "file.sig": signature}.items():
        (folder / name).write_bytes(contents)
    subprocess.run(["picnic", "verify", "-p", "pub", *options, "file"], cwd=folder, check=True)


@pytest.mark.parametrize("set_id", [*range(1, 13), 129, 131, 133])
def test_the_life_of_a_key(session, set_id, tmp_path):
    label = f"set {set_id}"
    public, private = generate(session, set_id, label)
    named = [(p11.CKA_KEY_TYPE, CKK_PICNIC), (p11.CKA_LABEL, label)]
    (found,) = session.findObjects([*named, (p11.CKA_CLASS, p11.CKO_PRIVATE_KEY)])

    signature = bytes(session.sign(found, b"message", PICNIC))
    assert session.verify(public, b"message", signature, PICNIC)
    assert not session.verify(public, b"massage", signature, PICNIC)

    (raw,) = session.getAttributeValue(public, [p11.CKA_VALUE])
    assert raw[0] == set_id
    verify_with_the_command(tmp_path, raw, signature)

    session.destroyObject(public)
    session.destroyObject(private)
    assert not session.findObjects(named)


def test_a_context_goes_in_the_parameter(session, tmp_path):
    public, private = generate(session, 129, "bound")
    context = ctypes.create_string_buffer(b"release")
    parameter = struct.pack("LPL", 0, ctypes.addressof(context), len(context.value))
    bound = p11.Mechanism(CKM_PICNIC, parameter)
    signature = bytes(session.sign(private, b"message", bound))
    assert session.verify(public, b"message", signature, bound)
    assert not session.verify(public, b"message", signature, PICNIC)

    (raw,) = session.getAttributeValue(public, [p11.CKA_VALUE])
    verify_with_the_command(tmp_path, raw, signature, "--context", "release")


def test_the_largest_signature_arrives_whole(session):
    _, private = generate(session, 6, "picnic-L5-UR")
    assert len(session.sign(private, b"message", PICNIC)) == 209_506


def test_a_private_key_stays_inside(session):
    _, private = generate(session, 1, "secret")
    wanted = [p11.CKA_VALUE, p11.CKA_SENSITIVE, p11.CKA_EXTRACTABLE]
    assert session.getAttributeValue(private, wanted) == [None, True, False]
    with pytest.raises(p11.PyKCS11Error) as refusal:
        session.setAttributeValue(private, [(p11.CKA_EXTRACTABLE, True)])
    assert refusal.value.value == p11.CKR_ATTRIBUTE_READ_ONLY


def test_a_forked_child_does_not_inherit_the_login(session):
    _, private = generate(session, 1, "forked")
    child = os.fork()
    if child == 0:
        try:
            session.sign(private, b"message", PICNIC)
        except p11.PyKCS11Error as refusal:
            os._exit(refusal.value != p11.CKR_CRYPTOKI_NOT_INITIALIZED)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    assert session.sign(private, b"message", PICNIC)


def test_a_child_forked_during_a_login_can_initialize(session):
    # PyKCS11 keeps the GIL, so the calls are made through the table of functions.
    table = ctypes.POINTER(ctypes.c_void_p)()
    ctypes.CDLL(os.environ["PICNIC_PKCS11_MODULE"]).C_GetFunctionList(ctypes.byref(table))
    number, text = ctypes.c_ulong, ctypes.c_char_p
    initialize = ctypes.CFUNCTYPE(number, ctypes.c_void_p)(table[1])
    login = ctypes.CFUNCTYPE(number, number, number, text, number)(table[19])

    session.logout()
    thread = threading.Thread(
        target=login, args=(session.session.value(), p11.CKU_USER, b"user", 4)
    )
    thread.start()
    time.sleep(0.05)
    child = os.fork()
    if child == 0:
        signal.alarm(30)
        os._exit(initialize(None))
    thread.join()
    assert os.waitpid(child, 0)[1] == 0
    assert session.getSessionInfo().state == p11.CKS_RW_USER_FUNCTIONS


def application(script, **variables):
    """Runs `script` in a process of its own, with a session. Returns its lines and its errors."""
    prelude = f"""
import os, resource, PyKCS11 as p11
library = p11.PyKCS11Lib()
library.load(os.environ["PICNIC_PKCS11_MODULE"])
session = library.openSession(0)
PICNIC = p11.Mechanism({CKM_PICNIC})

def attempt(call):
    try:
        call()
        print("CKR_OK")
    except p11.PyKCS11Error as refusal:
        print(p11.CKR[refusal.value])

def find(kind, label):
    (key,) = session.findObjects([(p11.CKA_CLASS, kind), (p11.CKA_LABEL, label)])
    return key
"""
    environment = os.environ | {"PICNIC_ALLOW_KEY_DISCLOSURE": ""} | variables
    command = [sys.executable, "-c", prelude + textwrap.dedent(script)]
    result = subprocess.run(command, check=False, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split(), result.stderr


def test_picnic3_needs_permission_and_the_refusal_says_why(session, tmp_path):
    _, private = generate(session, 7, "weak")
    signature = tmp_path / "signature"
    signature.write_bytes(bytes(session.sign(private, b"message", PICNIC)))
    script = f"""
        session.login("user")
        signature = open({str(signature)!r}, "rb").read()
        attempt(lambda: session.sign(find(p11.CKO_PRIVATE_KEY, "weak"), b"message", PICNIC))
        public = find(p11.CKO_PUBLIC_KEY, "weak")
        attempt(lambda: print(session.verify(public, b"message", signature, PICNIC)))
    """
    refused = "CKR_KEY_FUNCTION_NOT_PERMITTED"
    answers, reasons = application(script)
    assert answers == [refused, refused]
    signing, verifying = reasons.splitlines()
    assert 'key "weak"' in signing and "PICNIC_ALLOW_KEY_DISCLOSURE=1" in signing
    assert 'key "weak"' in verifying and "PICNIC_ALLOW_BROKEN=1" in verifying
    assert application(script, PICNIC_ALLOW_BROKEN="1")[0] == [refused, "True", "CKR_OK"]


def test_memory_that_is_refused_is_an_error(session):
    generate(session, 1, "hungry")
    script = """
        def spare(mebibytes):
            used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + (mebibytes << 20), -1))

        def send(mebibytes):
            raw, handle = session.lib, session.session
            assert raw.C_SignInit(handle, PICNIC.to_native(), key) == p11.CKR_OK
            for _ in range(mebibytes):
                if result := raw.C_SignUpdate(handle, part):
                    raise p11.PyKCS11Error(result)

        spare(64)
        attempt(lambda: session.login("user"))
        spare(192)
        attempt(lambda: session.login("user"))
        key, part = find(p11.CKO_PRIVATE_KEY, "hungry"), p11.ckbytelist(bytes(1 << 20))
        attempt(lambda: send(256))
        attempt(lambda: send(64))
    """
    assert application(script)[0] == ["CKR_HOST_MEMORY", "CKR_OK"] * 2
