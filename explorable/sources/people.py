"""The names in a bibliography's `author` and `editor` fields."""

import re
from typing import NamedTuple

from pybtex.bibtex.utils import split_name_list, split_tex_string  # type: ignore[import-untyped]
from pybtex.database import Person  # type: ignore[import-untyped]

from explorable.sources.tex_text import plain_text

# The space in `\L ukasz` or `\v Simon` only ends a command; that in `Pawe\l Nowak` ends a name.
SPACE_IN_A_WORD = re.compile(r"(\\[A-Za-z]+(?= [a-z])|\\[urHvdckb]) (\w)")
NAMED_PART = re.compile(r"([\w-]+)\s*=\s*(.*)")


class Name(NamedTuple):
    full: str
    surname: str


def names(field: str) -> list[Name]:
    """Raise ValueError, with the cause and the remedy, if the names cannot be told apart."""
    return [_name(name) for name in split_name_list(f"{field} ") if name.strip(", ")]


def _name(latex: str) -> Name:
    typed = latex.strip(", ")
    latex = SPACE_IN_A_WORD.sub(r"\1{\2}", typed)
    parts = split_tex_string(latex, ",")
    named = {found[1].lower(): found[2] for part in parts if (found := NAMED_PART.match(part))}
    if "family" in named:  # biblatex's form
        keys = {"given": "first", "prefix": "prelast", "family": "last", "suffix": "lineage"}
        person = Person(**{role: named.get(key, "") for key, role in keys.items()})
    elif len(parts) > 3:
        raise ValueError(f"the name {typed} has too many commas; put `and` between names")
    else:
        person = Person(latex)
    surname = person.prelast_names + person.last_names
    full = person.bibtex_first_names + surname + person.lineage_names
    return Name(" ".join(map(plain_text, full)), " ".join(map(plain_text, surname)))
