"""The command line."""

import argparse
import gc
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from explorable.faults import BuildFailed, Fault
lazy from explorable.explanation import explanation
lazy from explorable.locking import last_turn
lazy from explorable.new import new
lazy from explorable.pipeline import Alone, build
lazy from explorable.preview import serve
lazy from explorable.run.jobs import Options, Progress
lazy from explorable.run.starting import warm_up
lazy from explorable.single import build_single, is_single, scratch_for
lazy from explorable.sources.settings import DEFAULTS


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
    # Asking the terminal for its width would load `shutil`, and with it every archive format.
    new_parser = partial(
        argparse.ArgumentParser, formatter_class=partial(argparse.HelpFormatter, width=80)
    )
    parser = new_parser(
        prog="explorable",
        description="Explorable explanations from Markdown, NumPy and matplotlib.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND", parser_class=new_parser)  # type: ignore[call-overload]
    build = commands.add_parser(
        "build", help="build a book's site, or one file's page; this runs its Python"
    )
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
            help="the folder that holds content/"
            + ", or one .ipynb, .md or .qmd file" * (command is not new),
        )
    build.add_argument(
        "--out", type=Path, metavar="PATH", help="the output folder (PROJECT/site), or file"
    )
    for command in (build, serve):
        command.add_argument(
            "--publish-data", action="store_true", help="let one file's page carry rows of its data"
        )
        command.add_argument(
            "--timeout",
            type=_count,
            metavar="S",
            help="seconds that one file's code may take (300)",
        )
    build.add_argument(
        "--jobs",
        type=_count,
        metavar="N",
        help="pages to compute at once (one more than the cores)",
    )
    build.add_argument(
        "--explain",
        action="store_true",
        help="list how each part that follows the controls is carried",
    )
    build.add_argument(
        "--no-solutions",
        action="store_true",
        help="make a handout, without solutions, folded answers and quiz keys",
    )
    new.add_argument(
        "--course", action="store_true", help="with parts, theorems, quizzes and steps"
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
    if options.project.is_file() or _has_new_script(options.project):
        warm_up()  # the workers take longest to load
    running = Options(options.jobs, _show_progress, solutions=not options.no_solutions)
    if alone := _alone(options):
        out = options.out or options.project.with_suffix(".html")
        summary = build_single(alone, out, running)
    else:
        out = options.out or options.project / "site"
        summary = build(options.project, options.out, running)
    gc.freeze()  # nor need it look for them on the way out
    for note in summary.skipped:
        print(note)
    if options.explain:
        print(summary.places.in_text(explanation(summary.results)), end="")
    made = f"{out.stat().st_size / 1000:,.0f} kB" if alone else summary
    print(f"{out}: {made} in {time.perf_counter() - started:.2f} s")


def _has_new_script(project: Path) -> bool:
    last = last_turn(project)
    with suppress(OSError), os.scandir(project / "content") as entries:
        return any(e.name.endswith(".py") and e.stat().st_mtime_ns > last for e in entries)
    return False


def _alone(options: argparse.Namespace) -> Alone | None:
    if is_single(options.project):
        timeout = options.timeout or DEFAULTS.timeout
        settings = DEFAULTS._replace(timeout=timeout, publish_data=options.publish_data)
        return Alone(options.project.resolve(), settings)
    if options.timeout or options.publish_data:
        message = "--timeout and --publish-data are for one file; a book sets them in this file"
        raise BuildFailed([Fault("content/book.toml", 0, message)])
    return None


def _show_progress(pages: Progress, states: Progress) -> None:
    if sys.stderr.isatty():
        busy = states if states.done < states.total else pages
        bar = "#" * (20 * busy.done // busy.total)
        line = f"computing {bar:.<20} {pages.done} of {pages.total} pages"
        line += f", {states.done:,} of {states.total:,} states" * (busy is states)
        print(f"{line * (pages.done < pages.total):<79}", end="\r", file=sys.stderr, flush=True)


def _serve(options: argparse.Namespace) -> None:
    if alone := _alone(options):
        with scratch_for(alone.file) as scratch:
            serve(scratch, options.port, alone)
    else:
        serve(options.project, options.port)


def _new(options: argparse.Namespace) -> None:
    command = new(options.project, options.course)
    print(f"Started a {'course' if options.course else 'book'}. See it with: {command}")
