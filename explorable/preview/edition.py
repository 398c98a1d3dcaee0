"""The site as the preview last built it, in memory: the folder that is published stays as it is."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from explorable.preview.snapshots import stamp

# A new page with this share of a lost one's words is that page, renamed.
LIKENESS = 0.5


class Edition:
    def __init__(self) -> None:
        self.moves: dict[str, str] = {}  # where each renamed page went
        self._files: Mapping[str, bytes | Path] = {}
        self._versions: dict[str, object] = {}
        self._lost: dict[str, set[bytes]] = {}

    def read(self, name: str) -> bytes | None:
        content = self._files.get(name)
        with suppress(OSError):
            return content.read_bytes() if isinstance(content, Path) else content
        return None

    def replace(self, files: Mapping[str, bytes | Path]) -> int:
        """Return how many files changed."""
        versions: dict[str, object] = {
            name: (content, stamp(content)) if isinstance(content, Path) else content
            for name, content in files.items()
        }
        names = versions.keys() | self._versions.keys()
        changed = sum(versions.get(name) != self._versions.get(name) for name in names)
        self._follow_renames(files)
        self._files, self._versions = files, versions
        return changed

    def _follow_renames(self, files: Mapping[str, bytes | Path]) -> None:
        lost = self._lost | _words(self._files, without=files)
        self._lost = {name: words for name, words in lost.items() if name not in files}
        moves = {old: new for old, new in self.moves.items() if old not in files}
        if self._lost and (added := _words(files, without=self._files)):
            for name, words in list(self._lost.items()):
                likeness = {n: len(words & w) / (len(words | w) or 1) for n, w in added.items()}
                if likeness[best := max(likeness, key=likeness.__getitem__)] >= LIKENESS:
                    moves[name] = best
                    del self._lost[name]
        self.moves = moves


def _words(
    files: Mapping[str, bytes | Path], without: Mapping[str, object]
) -> dict[str, set[bytes]]:
    return {
        name: set(re.sub(rb"(?s)^.*?<main\b|</main>.*|<[^>]*>", b" ", page).split())
        for name, page in files.items()
        if name not in without and name.endswith(".html") and isinstance(page, bytes)
    }
