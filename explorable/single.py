"""Building one notebook, or one Markdown file, into one HTML file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
lazy import tempfile

from explorable.faults import BuildFailed, Fault
from explorable.pipeline import Alone, Summary, make
from explorable.run.jobs import Options
from explorable.sources.skipped import MARKDOWN_SUFFIXES, OTHER_FORMATS
lazy from explorable.site.alone import GENERATOR

SUFFIXES = (*MARKDOWN_SUFFIXES, *OTHER_FORMATS)


def is_single(path: Path) -> bool:
    return path.is_file() or (path.suffix.lower() in SUFFIXES and not path.is_dir())


@contextmanager
def scratch_for(file: Path) -> Iterator[Path]:
    """Give the folder that stands in for a project, so that nothing is left beside the file."""
    if not file.is_file():
        raise BuildFailed([Fault(file.name, 0, "there is no such file; check its path")])
    if file.suffix.lower() not in SUFFIXES:
        remedy = "name an .ipynb, .md or .qmd file, or the folder of a book"
        raise BuildFailed([Fault(file.name, 0, f"this is not a page; {remedy}")])
    with tempfile.TemporaryDirectory(prefix="explorable-") as folder:
        yield Path(folder).resolve()


def build_single(alone: Alone, out: Path, options: Options) -> Summary:
    """Write the page to `out`, or raise BuildFailed and leave that as it was."""
    with scratch_for(alone.file) as scratch:
        _check_ours(out)
        files, summary = make(scratch, options, [], alone)
    (page,) = files.values()
    assert isinstance(page, bytes)
    _check_ours(out)  # the code may have written it meanwhile
    partial = out.with_name(f".explorable-{os.getpid()}.part")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(page)
        partial.replace(out)
    except OSError as error:
        if os.path.lexists(partial):
            partial.unlink()
        message = f"the page cannot be written: {error.strerror}; name another file with --out"
        raise BuildFailed([Fault(str(out), 0, message)]) from None
    return summary._replace(changed=1)


def _check_ours(out: Path) -> None:
    if not os.path.lexists(out):
        return
    if out.is_file() and not out.is_symlink() and os.access(out, os.R_OK):
        with out.open("rb") as file:
            if GENERATOR.encode() in file.read(1000):
                return
    remedy = "move it away, or name another file with --out"
    raise BuildFailed([Fault(str(out), 0, f"explorable did not write this; {remedy}")])
