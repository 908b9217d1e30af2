import multiprocessing

import pytest
from picnic_signatures import (
    PARAMETER_SETS,
    InvalidSignature,
    PrivateKey,
    is_broken,
    verify_any,
    verify_batch,
)


def test_sets_can_be_mixed():
    keys = [PrivateKey.generate(name) for name in PARAMETER_SETS if not is_broken(name)]
    assert verify_batch([(key.public_key(), key.sign(b"a"), b"a") for key in keys]) is None
    assert verify_batch([]) is None


@pytest.mark.parametrize("threads", [None, 1, 2, 10**6])
def test_every_invalid_item_is_reported(key, public, threads):
    signature, valid = key.sign(b"a"), {0, 127, 128, 256, 598}
    items = ((public, signature if i in valid else b"", b"a") for i in range(600))
    with pytest.raises(InvalidSignature, match="595 of 600, the first at index 1") as caught:
        verify_batch(items, threads=threads)
    assert caught.value.indices == tuple(i for i in range(600) if i not in valid)


def test_bad_arguments_are_refused(key, public):
    with pytest.raises(TypeError):
        verify_batch([(key, b"", b"")])
    with pytest.raises(ValueError, match="length"):
        verify_batch([(public, b"")])
    with pytest.raises(ValueError, match="at least 1"):
        verify_batch([], threads=0)


def test_verify_any_finds_the_key_among_those_of_all_sets():
    keys = [PrivateKey.generate(name) for name in PARAMETER_SETS if "L1" in name for _ in range(2)]
    public = [key.public_key() for key in keys]
    for key in keys[1], keys[-1]:
        assert verify_any(iter(public), key.sign(b"a"), b"a") == key.public_key()
    for others in public[:-1], []:
        with pytest.raises(InvalidSignature):
            verify_any(others, keys[-1].sign(b"a"), b"a")
    with pytest.raises(TypeError):
        verify_any(keys, b"", b"")


def test_a_forked_process_can_verify_and_report(key, public):
    items = [(public, key.sign(b"a"), b"a")] * 4
    verify_batch(items)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(verify_batch, [[*items, (public, b"", b"a")]])
        with pytest.raises(InvalidSignature) as caught:
            result.get(timeout=120)
    assert caught.value.indices == (4,)
