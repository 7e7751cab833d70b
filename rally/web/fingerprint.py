import hashlib


def fingerprint(*shown: object) -> str:
    """A form carries this, so that the server can tell whether what the visitor saw still holds."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
