"""BibTeX entries as sources.

A file is often a whole library's export, so what is wrong inside an entry waits until it is cited.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from pybtex.database.input.bibtex import LowLevelParser, month_names  # type: ignore[import-untyped]
from pybtex.scanner import PybtexSyntaxError  # type: ignore[import-untyped]

from explorable.document.book import Source
from explorable.sources.folder import Problems
from explorable.sources.people import names
from explorable.sources.tex_text import address, plain_text

ADDRESS_FIELDS = ("url", "doi", "eprint")
TEXT_FIELDS = (
    *("title", "year", "date", "journal", "journaltitle", "booktitle", "volume", "number"),
    *("pages", "edition", "publisher", "school", "institution", "organization"),
    *("howpublished", "note", "archiveprefix", "eprinttype"),
)
READ_FIELDS = frozenset((*ADDRESS_FIELDS, *TEXT_FIELDS, "author", "editor", "crossref"))
COMMENT_OR_BRACE = re.compile(r"(?im)((?:^|(?<=,)[ \t])[ \t]*+%.*|@comment\b(?!\s*[{(]).*)|[{}]")
ENTRY_START = re.compile(r"(?m)^[ \t]*@")
UNDEFINED = "\0"  # stands around the name of an undefined string; no file that is read holds it


class _Entry(NamedTuple):
    key: str
    kind: str
    fields: dict[str, str]  # as typed
    line: int
    problems: Problems


class _Strings(dict[str, str]):
    """What `@string` defines, under names of any case."""

    def __getitem__(self, name: str) -> str:
        return self.get(name.lower(), f"{UNDEFINED}{name}{UNDEFINED}")

    def __setitem__(self, name: str, text: str) -> None:
        super().__setitem__(name.lower(), text)


def parse_bibtex(text: str, problems: Problems) -> list[Source]:
    """`problems` gets the errors of syntax, each of which its entry has too."""
    entries: dict[str, _Entry] = {}
    for entry in _entries(text, problems):
        first = entries.setdefault(entry.key, entry)
        if first.fields != entry.fields:
            cause = f"the key {entry.key} is also that of another entry, at line {first.line}"
            first.problems.append((entry.line, f"{cause}; keep only one, or rename this one"))
    parents = {key.lower(): entry.fields for key, entry in entries.items()}
    return [_source(entry, parents) for entry in entries.values()]


def _entries(text: str, problems: Problems) -> list[_Entry]:
    def report(error: PybtexSyntaxError) -> None:
        """An open brace takes in the entries after its own, so reading goes on from the next."""
        following = ENTRY_START.search(text, parser.command_start + 1, parser.pos + 1)
        line = line_at(parser.command_start if following else parser.pos)
        parser.pos = following.start() if following else parser.pos
        remedy = "check the entry's braces, quotes and commas"
        problems.append((line, f"this is not valid BibTeX ({error.args[0]}); {remedy}"))
        broken[parser.command_start] = problems[-1]

    def line_at(position: int) -> int:
        return bisect_left(breaks, position) + 1

    broken: dict[int, tuple[int, str]] = {}  # by where the entry starts
    text = _without_comments(text)
    breaks = [found.start() for found in re.finditer("\n", text)]
    parser = LowLevelParser(text, macros=_Strings(month_names), handle_error=report)
    entries = []
    for kind, body in parser:
        if kind.lower() in ("string", "preamble") or not body[0]:
            continue
        start = parser.command_start
        flaws = [broken[start]] if start in broken else []
        entry = _Entry(body[0], kind.lower(), {}, line_at(start), flaws)
        for name, parts in body[1]:
            value = " ".join("".join(parts).split())
            if name.lower() not in READ_FIELDS or not value:
                continue
            if entry.fields.setdefault(name.lower(), value) != value:
                entry.problems.append(
                    (entry.line, f"{entry.key} gives {name} twice; keep only one")
                )
        entries.append(entry)
    return entries


def _without_comments(text: str) -> str:
    """BibTeX has no comments, but authors write them. Inside a field's braces, % is a sign."""
    depth = 0

    def kept(found: re.Match[str]) -> str:
        nonlocal depth
        if found[1] and depth < 2:
            return ""
        depth = max(depth + found[0].count("{") - found[0].count("}"), 0)
        return found[0]

    return COMMENT_OR_BRACE.sub(kept, text)


def _source(entry: _Entry, parents: dict[str, dict[str, str]]) -> Source:
    given, problems = entry.fields, entry.problems
    if parent := parents.get(given.get("crossref", "").lower()):
        given = {"booktitle": parent.get("title", ""), **parent, **given}
    for name, value in given.items():
        if UNDEFINED in value:
            string = value.split(UNDEFINED)[1]
            remedy = f"write it in braces, or add @string{{{string} = {{its text}}}} above"
            problems.append((entry.line, f"the {name} {string} is an undefined string; {remedy}"))
    fields = {name: address(given[name]) for name in ADDRESS_FIELDS if name in given}
    for name in TEXT_FIELDS:
        if name in given:
            fields[name] = plain_text(given[name], keep_math=name == "title")
    try:
        people = names(given.get("author") or given.get("editor", ""))
    except ValueError as error:
        people = []
        problems.append((entry.line, str(error)))
    full, surnames = [name.full for name in people], [name.surname for name in people]
    return Source(entry.key, entry.kind, full, surnames, fields, entry.line, problems)
