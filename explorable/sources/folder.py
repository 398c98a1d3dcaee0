"""The files in content/, and in its folders that hold pages, as text."""

from collections.abc import Callable
from pathlib import Path

from explorable.cache import Cache
from explorable.faults import Fault, as_note, misnamed
from explorable.litter import is_litter

Problems = list[tuple[int, str]]  # the faults of one file, by line

LARGEST_FILE = 5_000_000


class Folder:
    def __init__(self, path: Path, cache: Cache, faults: list[Fault]) -> None:
        self.path = path
        self.names: set[str] = set()  # of files, as paths from content/
        self.unread: set[str] = set()
        self.notes: list[Fault] = []
        self._cache = cache
        self._faults = faults
        self.folders = self.enter("")

    def enter(self, inside: str) -> list[str]:
        """Add the files of a folder, named with a final slash, and return its folders likewise."""
        folders = []
        try:
            for entry in (self.path / inside).iterdir():
                if is_litter(entry.name):
                    continue
                if not entry.is_dir():
                    self.names.add(inside + entry.name)
                elif not entry.is_symlink():
                    folders.append(f"{inside}{entry.name}/")
        except OSError:
            self.give_up(inside, 0, "the folder cannot be read; check its permissions")
        return folders

    def report(self, name: str, line: int, message: str) -> None:
        self._faults.append(Fault(f"content/{name}", line, message))

    def note(self, name: str, line: int, message: str) -> None:
        self.notes.append(as_note(Fault(f"content/{name}", line, message)))

    def give_up(self, name: str, line: int, message: str) -> None:
        self.report(name, line, message)
        self.unread.add(f"content/{name}")

    def check_name(self, name: str) -> bool:
        if fault := misnamed(f"content/{name}"):
            self.give_up(fault.file.removeprefix("content/"), 0, fault.message)
        return not fault

    def parse[T](self, name: str, key: object, parser: Callable[[Problems], T]) -> tuple[T, bool]:
        """Return what `parser` gives, cached under `key`, and whether it found nothing wrong."""
        parsed, problems = self.parse_quietly(name, key, parser)
        for line, message in problems:
            self.report(name, line, message)
        return parsed, not problems

    def parse_quietly[T](
        self, name: str, key: object, parser: Callable[[Problems], T]
    ) -> tuple[T, Problems]:

        def parse() -> tuple[T, Problems]:
            problems: Problems = []
            return parser(problems), problems

        return self._cache.remember(f"read {name}", key, parse)

    def text(self, name: str) -> str:
        """Return a file's text, or nothing if it is at fault."""
        try:
            text = (self.data(name, LARGEST_FILE) or b"").decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self.give_up(name, line, "the file is not UTF-8 text; save it as UTF-8")
            return ""
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            remedy = "save the file as UTF-8, or retype this line"
            self.give_up(name, line, f"the file is not UTF-8 text, or holds a NUL; {remedy}")
            return ""
        return text

    def data(self, name: str, largest: int) -> bytes | None:
        path = self.path / name
        try:
            linked = path.is_symlink() or "/" in name
            if linked and not path.resolve().is_relative_to(self.path.resolve()):
                self.give_up(name, 0, "this links to a file outside content/; copy that file here")
            elif (size := path.stat().st_size) > largest:
                cause = f"the file has {size:,} bytes, over the {largest // 10**6:,} MB limit"
                self.give_up(name, 0, f"{cause}; split it")
            else:
                return path.read_bytes()
        except OSError:
            self.give_up(name, 0, "the file cannot be read; check its permissions, or its link")
        return None
