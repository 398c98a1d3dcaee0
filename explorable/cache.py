"""Work kept from one build to the next, as checksummed JSON under PROJECT/.cache."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class Cache:
    """Holds one entry per slot, so it is never larger than the book."""

    def __init__(self, folder: Path, toolchain: str) -> None:
        self.folder = folder
        self._toolchain = toolchain
        self._used: set[str] = set()

    def load(self, slot: str, key: object) -> Any:
        """Return what `save` stored under this key, or None if it is absent or damaged."""
        try:
            seal, _, payload = self._path(slot).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(payload) if seal == self._seal(slot, key, payload) else None

    def save(self, slot: str, key: object, value: object) -> None:
        payload = json.dumps(value, separators=(",", ":")).encode()
        # A cache that cannot be written costs time, not the build. A torn entry fails its seal.
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            path = self._path(slot)
            path.unlink(missing_ok=True)
            path.write_bytes(self._seal(slot, key, payload) + b"\n" + payload)

    def remember[T](self, slot: str, key: object, make: Callable[[], T]) -> T:
        """Return `make()`, from the cache if the key is unchanged. Both must be plain JSON."""
        value: T | None = self.load(slot, key)
        if value is None:
            value = make()
            self.save(slot, key, value)
        return value

    def keep(self, slot: str) -> None:
        """Spare an entry that this build may have no use for."""
        self._path(slot)

    def prune(self) -> None:
        """Drop the entries that this build had no use for."""
        with suppress(OSError):
            for path in self.folder.iterdir():
                if path.name.endswith(".entry") and path.name not in self._used:
                    with suppress(OSError):
                        path.unlink()

    def _path(self, slot: str) -> Path:
        self._used.add(name := f"{digest(slot.encode())[:24]}.entry")
        return self.folder / name

    def _seal(self, slot: str, key: object, payload: bytes) -> bytes:
        return digest(json.dumps([self._toolchain, slot, key]).encode() + payload).encode()
