"""MyST's roles, such as {ref}`intro`, as our own Markdown."""

import re
from collections.abc import Callable
from html import escape
from typing import NamedTuple

from explorable.faults import suggestion
from explorable.sources.dialects import DIRECTIVE
from explorable.sources.dialects.reading import NOT_PROSE, Reader, anchor

ROLE = re.compile(
    rf"{NOT_PROSE}|{DIRECTIVE.replace('(', '(?P<name>', 1)}"
    r"(?P<fence>`++)(?P<text>(?s:.+?))(?P=fence)"
)
TITLED = re.compile(r"(.*?)\s*<([^<>]+)>\s*", re.DOTALL)


class Role(NamedTuple):
    name: str
    text: str
    line: int

    @property
    def parts(self) -> tuple[str, str]:
        """The title, which may be empty, and the target."""
        found = TITLED.fullmatch(self.text)
        return (found[1].strip(), found[2].strip()) if found else ("", self.text.strip())


def with_roles(reader: Reader, text: str, line: int) -> str:
    def replace(found: re.Match[str], line: int) -> str:
        name = found["name"].lower().removeprefix("py:").removeprefix("std:")
        if name not in ROLES:
            remedy = suggestion(name, ROLES, "write it in Markdown, or take it out")
            reader.refuse(line, f"unknown role {{{name}}}; {remedy}")
            return ""
        return ROLES[name](reader, Role(name, found["text"], line))

    return reader.rewritten(ROLE, text, line, replace) if "}`" in text else text


def _reference(reader: Reader, role: Role) -> str:
    title, label = role.parts
    # A title such as "Fig. %s" only rewords the number that the link shows anyway.
    return f"[{'' if re.search(r'%s|\{n\w+\}', title) else title}](<#{anchor(label)}>)"


def _link(reader: Reader, role: Role) -> str:
    title, address = role.parts
    return f"[{title or f'`{address}`' * (role.name == 'download')}](<{address}>)"


def _cite(reader: Reader, role: Role) -> str:
    keys = re.sub(r"\{[^{}]*\}", "", role.text).replace(",", " ").split()
    return reader.cite(keys, role.line, in_text=":t" in role.name)


def _element(tag: str) -> Callable[[Reader, Role], str]:
    return lambda reader, role: f"<{tag}>{reader.pieces.add('text', role.text, role.line)}</{tag}>"


def _abbreviation(reader: Reader, role: Role) -> str:
    short, _, long = role.text.partition("(")
    return f'<abbr title="{escape(long.rstrip(") "))}">{escape(short.strip())}</abbr>'


def _code(reader: Reader, role: Role) -> str:
    title, name = role.parts
    name = name.rpartition(".")[2] if name.startswith("~") else name
    return reader.pieces.add("code", title or name, role.line)


ROLES: dict[str, Callable[[Reader, Role], str]] = {
    **dict.fromkeys(("ref", "numref", "prf:ref", "any"), _reference),
    **dict.fromkeys(("doc", "download"), _link),
    **dict.fromkeys(("eq", "math:numref"), lambda r, role: rf"\eqref{{{role.parts[1]}}}"),
    **{
        f"{foot}cite{how}": _cite for foot in ("", "foot") for how in ("", ":p", ":ps", ":t", ":ts")
    },
    **dict.fromkeys(("index", "term"), lambda reader, role: role.parts[0] or role.text),
    **dict.fromkeys(("code", "literal", "file", "samp", "command", "envvar", "program"), _code),
    **dict.fromkeys(("func", "class", "meth", "mod", "attr", "obj", "data", "exc"), _code),
    **{tag: _element(tag) for tag in ("sub", "sup", "kbd", "strong", "dfn", "u", "del")},
    **{"subscript": _element("sub"), "superscript": _element("sup"), "emphasis": _element("em")},
    **dict.fromkeys(("guilabel", "menuselection"), _element("strong")),
    "abbr": _abbreviation,
    "math": lambda reader, role: rf"\({role.text}\)",
    "eval": lambda reader, role: rf"\val{{str({role.text})}}",
}
