"""The key that signs sessions and links, where the operator gives none."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret_key(folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


def replace_secret_key(folder: Path, key: str) -> None:
    with FileLock(folder / "secret-key.lock"):
        (folder / "secret-key").touch(mode=0o600)
        (folder / "secret-key").write_text(key)
