"""The command line."""

import argparse
import gc
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from explorable.faults import BuildFailed
lazy from explorable.explanation import explanation
lazy from explorable.new import new
lazy from explorable.pipeline import build
lazy from explorable.preview import serve
lazy from explorable.run.jobs import Options, Progress
lazy from explorable.run.pool import warm_up


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        # A fault may quote a character that the terminal's encoding lacks.
        getattr(stream, "reconfigure", dict)(errors="backslashreplace")
    try:
        options.run(options)
    except BuildFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="explorable",
        description="Explorable explanations from Markdown, NumPy and matplotlib.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    build = commands.add_parser("build", help="build a book's site; this runs its Python")
    serve = commands.add_parser("serve", help="preview a book on this computer, rebuilding on save")
    new = commands.add_parser("new", help="start a small working book")
    for command, run in ((build, _build), (serve, _serve), (new, _new)):
        command.set_defaults(run=run)
        command.add_argument(
            "project",
            type=Path,
            nargs=None if command is new else "?",
            default=Path(),
            metavar="PROJECT",
            help="the folder that holds content/",
        )
    build.add_argument("--out", type=Path, metavar="DIR", help="the output folder (PROJECT/site)")
    build.add_argument(
        "--jobs", type=_count, metavar="N", help="pages to compute at once (one per core)"
    )
    build.add_argument(
        "--explain",
        action="store_true",
        help="list how each part that follows the controls is carried",
    )
    serve.add_argument("--port", type=_count, default=8000, metavar="N", help="(8000)")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError("give a whole number, up to 65535")
    return int(text)


def _build(options: argparse.Namespace) -> None:
    gc.disable()  # the process is short and makes few cycles
    started = time.perf_counter()
    if not (options.project / ".cache").exists() and any(options.project.glob("content/*.py")):
        warm_up()  # a first build is sure to need workers, and they take longest to load
    summary = build(options.project, options.out, Options(options.jobs, _show_progress))
    gc.freeze()  # nor need it look for them on the way out
    for note in summary.skipped:
        print(note)
    if options.explain:
        print(explanation(summary.results), end="")
    out = options.out or options.project / "site"
    print(f"{out}: {summary} in {time.perf_counter() - started:.2f} s")


def _show_progress(pages: Progress, states: Progress) -> None:
    if sys.stderr.isatty():
        busy = states if states.done < states.total else pages
        bar = "#" * (20 * busy.done // busy.total)
        line = f"computing {bar:.<20} {pages.done} of {pages.total} pages"
        line += f", {states.done:,} of {states.total:,} states" * (busy is states)
        print(f"{line * (pages.done < pages.total):<79}", end="\r", file=sys.stderr, flush=True)


def _serve(options: argparse.Namespace) -> None:
    serve(options.project, options.port)


def _new(options: argparse.Namespace) -> None:
    command = new(options.project)
    print(f"Started a book. See it with: {command}")
