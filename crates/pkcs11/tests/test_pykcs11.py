"""The installed module, driven by PyKCS11, with the `picnic` command as the second opinion."""

import ctypes
import os
import signal
import struct
import subprocess
import sys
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


@pytest.mark.parametrize("set_id", range(1, 13))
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
    for name, contents in {"pub": bytes(raw), "file": b"message", "file.sig": signature}.items():
        (tmp_path / name).write_bytes(contents)
    subprocess.run(["picnic", "verify", "-p", "pub", "file"], cwd=tmp_path, check=True)

    session.destroyObject(public)
    session.destroyObject(private)
    assert not session.findObjects(named)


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


def test_picnic3_does_not_sign_by_default(session):
    generate(session, 7, "weak")
    script = f"""
import os, PyKCS11 as p11
library = p11.PyKCS11Lib()
library.load(os.environ["PICNIC_PKCS11_MODULE"])
session = library.openSession(0)
session.login("user")
(key,) = session.findObjects([(p11.CKA_CLASS, p11.CKO_PRIVATE_KEY), (p11.CKA_LABEL, "weak")])
session.sign(key, b"message", p11.Mechanism({CKM_PICNIC}))
"""
    environment = os.environ | {"PICNIC_ALLOW_KEY_DISCLOSURE": ""}
    command = [sys.executable, "-c", script]
    result = subprocess.run(command, check=False, env=environment, capture_output=True)
    assert b"CKR_FUNCTION_FAILED" in result.stderr
