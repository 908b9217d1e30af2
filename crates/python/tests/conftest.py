import os

import pytest
from picnic_signatures import PrivateKey

# No key of these tests is a secret.
os.environ["PICNIC_ALLOW_KEY_DISCLOSURE"] = "1"


@pytest.fixture
def key():
    return PrivateKey.generate()


@pytest.fixture
def public(key):
    return key.public_key()
