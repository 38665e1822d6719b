"""Text as a database takes it."""


def storable(text: str) -> str:
    """Without what databases refuse: NUL and lone surrogates."""
    return text.replace("\0", "").encode(errors="replace").decode()
