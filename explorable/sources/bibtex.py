"""BibTeX entries as plain text."""

import codecs
import re
from bisect import bisect
from unicodedata import normalize

import latexcodec  # noqa: F401  (registers "ulatex")
from pybtex.database import Entry, Person  # type: ignore[import-untyped]
from pybtex.database.input.bibtex import Parser  # type: ignore[import-untyped]
from pybtex.errors import capture  # type: ignore[import-untyped]
from pybtex.exceptions import PybtexError  # type: ignore[import-untyped]

from explorable.document.book import Source
from explorable.sources.folder import Problems

VERBATIM_FIELDS = ("url", "doi", "eprint")
TEXT_FIELDS = (
    *("title", "year", "date", "journal", "journaltitle", "booktitle", "volume", "number"),
    *("pages", "edition", "publisher", "school", "institution", "organization"),
    *("howpublished", "note", "archiveprefix", "eprinttype"),
)
ENTRY_START = re.compile(r"@\s*\w+\s*[{(]\s*([^\s,{}]+)\s*,")
KEPT_AS_TYPED = re.compile(r"((?<!\\)\$[^$]+\$|\\url\{[^{}]*\}|https?://[^\s{}]+)")
STYLE = re.compile(r"\\(?:emph|text(?:it|bf|sc|rm|tt|sf|sl)|mbox|em|it|bf|sc|rm|tt|relax)\b\s*")
SYMBOLS = {r"\LaTeX": "LaTeX", r"\TeX": "TeX", r"\textbackslash": "\\", r"\textquotesingle": "'"}


def parse_bibtex(text: str, problems: Problems) -> list[Source]:
    # To BibTeX, any @ starts an entry, even in what its authors take for a comment.
    text = re.sub(r"(?m)^[ \t]*%.*", "", text)
    breaks = [found.start() for found in re.finditer("\n", text)]
    lines = {found[1]: bisect(breaks, found.start()) + 1 for found in ENTRY_START.finditer(text)}
    parser = Parser()
    with capture() as errors:
        try:
            parser.parse_string(text)
        except PybtexError as error:
            errors.append(error)
    for failure in errors:
        cause = failure.args[0]
        named = (lines[word] for word in reversed(cause.split()) if word in lines)
        line = getattr(failure, "lineno", None) or next(named, 0)
        remedy = "keep only one" if re.search("repeated|duplicate", cause) else None
        remedy = remedy or "check the entry's braces and commas, and put `and` between names"
        problems.append((line, f"this is not valid BibTeX ({cause}); {remedy}"))
    entries = parser.data.entries
    return [_source(entry, entries, lines.get(entry.key, 0)) for entry in entries.values()]


def _source(entry: Entry, entries: dict[str, Entry], line: int) -> Source:
    parent = entries.get(entry.fields.get("crossref", ""))
    given = {name.lower(): value for name, value in entry.fields.items()}
    if parent:
        inherited = {name.lower(): value for name, value in parent.fields.items()}
        given = {"booktitle": inherited.get("title", ""), **inherited, **given}
    fields = {name: _text(given[name]) for name in TEXT_FIELDS if name in given}
    fields |= {
        name: re.sub(r"[\\{}]", "", given[name]) for name in VERBATIM_FIELDS if name in given
    }
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [_text(" ".join(person.prelast_names + person.last_names)) for person in people]
    return Source(entry.key, entry.type, [_name(p) for p in people], surnames, fields, line)


def _name(person: Person) -> str:
    parts = person.bibtex_first_names + person.prelast_names + person.last_names
    return _text(" ".join(parts + person.lineage_names))


def _text(latex: str) -> str:
    parts = KEPT_AS_TYPED.split(latex)
    parts[1::2] = [re.sub(r"^\\url\{(.*)\}$", r"\1", part) for part in parts[1::2]]
    parts[::2] = map(_decoded, parts[::2])
    return normalize("NFC", "".join(parts)).strip()


def _decoded(latex: str) -> str:
    latex = re.sub(r"(?<!\\)%", r"\\%", STYLE.sub("", latex))  # a percent sign, not a comment
    latex = re.sub(r"\\[A-Za-z]+", lambda found: SYMBOLS.get(found[0], found[0]), latex)
    # The braces keep spaces at the ends, which the codec would drop.
    text = codecs.decode(f"{{{latex}}}", "ulatex")  # type: ignore[call-overload]
    return re.sub(r"\\([{}])|[{}]", lambda found: found[1] or "", text)
