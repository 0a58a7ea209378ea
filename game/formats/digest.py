"""Short digests of text. Stored files hold them, so they must never change."""

from hashlib import blake2b


def of_text(text: str, size: int = 8) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()
