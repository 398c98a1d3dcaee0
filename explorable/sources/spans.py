"""Lifts code, math, values, tags, citations, addresses and HTML out of one block's text."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property
from html.entities import html5

from explorable.document.book import TAG_NAME
from explorable.sources import raw_html
from explorable.sources.formulas import formula_at
from explorable.sources.latex import VALUE, BadLatex, expanded
from explorable.sources.links import inline_target, unescaped
from explorable.sources.pieces import Kind, Pieces
lazy from explorable.sources.math_values import lift_values

TAG = (
    r"(?:(?:(?i:fig|cl)|TAB)[-‐‑‒–—−]\d++(?![A-Za-z_])"
    rf"|(?:FIG|TAB)-{TAG_NAME})(?!\.[a-z]{{3}}\b)"
)
MATH = r"(?P<math>\$\$?|\\[(\[]|\\begin(?=\s*\{))"
# Each group is named after the method of _Spans that handles it.
_UNBRACKETED = (
    rf"(?P<code>`+)|{MATH}|(?P<val>{VALUE})|(?P<equation>\\(?:eq)?ref\{{[^{{}}]*\}})"
    r"|(?P<escape>\\[!-/:-@\[-`{-~\n])|(?P<value>\{\{)|(?P<angle><)|(?P<entity>&\w++;)"
    rf"|(?<![A-Za-z0-9/])(?:(?P<tag>{TAG})|(?P<url>(?:https?://|www\.)\w[^\s<>\[\]`|\u3000-\u303f\uff01-\uff65]*))"
)
_NOTES = r"(?P<footnote>\[\^[^\s\[\]]+\])|(?P<citation>\[(?=[^\[\]]*@)[^\[\]]*+\](?!\(|\[[^^@]))"
SPAN = re.compile(
    rf"(?=[\\`$<&{{\[\]FfCcThw])(?:{_UNBRACKETED}|{_NOTES}|(?P<open>\[)|(?P<close>\]))"
)
ONLY_MATH = re.compile(rf"{MATH}|(?P<escape>\\\$)")
CITED = re.compile(r"(?<![^\s;])(-?)@(\w(?:[\w:./+-]*\w)?)")
AUTOLINK = re.compile(
    r"<((?:[A-Za-z][\w+.-]+://|(?i:mailto|tel):)[^\s<>]+|[\w.+-]+@[\w-]+\.[\w.-]+)>"
)
EXPRESSION = re.compile(r"\{\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}\}")

Lifted = tuple[str, int] | None  # what to leave in the text and where to go on; None if mere text


def lift(text: str, line: int, pieces: Pieces, pattern: re.Pattern[str] = SPAN) -> str:
    """Return the text with a mark in place of each piece. `line` is that of its start."""
    return _Spans(text, line, pieces).lift(pattern)


class _Spans:
    def __init__(self, text: str, line: int, pieces: Pieces) -> None:
        self.text = text
        self.line = line
        self.pieces = pieces
        self.brackets: list[int] = []  # where the text after each open one starts
        self.last_link = 0  # likewise, for the latest link
        self.never_closed: set[str] = set()

    def lift(self, pattern: re.Pattern[str]) -> str:
        parts = []
        position = 0
        while found := pattern.search(self.text, position):
            start = found.start()
            self.line += self.text.count("\n", position, start)
            handle: Callable[[re.Match[str]], Lifted] = getattr(self, f"_{found.lastgroup}")
            left, end = handle(found) or (found[0], found.end())
            parts += [self.text[position:start], left]
            self.line += self.text.count("\n", start, end)
            position = end
        return "".join(parts) + self.text[position:]

    def _add(self, kind: Kind, text: str) -> str:
        return self.pieces.add(kind, text, self.line)

    @cached_property
    def _backticks(self) -> dict[str, list[int]]:
        runs: dict[str, list[int]] = {}
        for run in re.finditer("`+", self.text):
            runs.setdefault(run[0], []).append(run.start())
        return runs

    def _code(self, found: re.Match[str]) -> Lifted:
        starts = self._backticks.get(found[0], [])
        index = bisect_left(starts, found.end())
        if index == len(starts):
            return None
        code = self.text[found.end() : starts[index]].replace("\n", " ")
        if code.strip() and code[0] == code[-1] == " ":
            code = code[1:-1]
        return self._add("code", code), starts[index] + len(found[0])

    def _math(self, found: re.Match[str]) -> Lifted:
        end = len(self.text)
        try:
            formula = formula_at(self.text, found.start(), self.pieces.mathjax)
            if formula is None:
                return self._escape(found) if found[0][0] == "\\" else None
            end = formula.end
            latex = expanded(formula.latex, self.line, self.pieces)
            if self.pieces.mathjax and not latex.strip():
                return "", end
            if r"\val" in latex:
                latex = lift_values(latex, self.line, self.pieces)
        except BadLatex as error:
            line = self.line + error.lines_into(self.text[found.start() : end])
            self.pieces.fault(line, str(error))
            return self._add("code", self.text[found.start() : end]), end
        return self._add("display" if formula.display else "math", latex), end

    def _escape(self, found: re.Match[str]) -> Lifted:
        character = found[0][1]
        if self.pieces.mathjax and self.text.startswith("\\\\$", found.start()):
            return self._add("text", "$"), found.start() + 3
        return "  \n" if character == "\n" else self._add("text", character), found.end()

    def _entity(self, found: re.Match[str]) -> Lifted:
        """A browser would find the entity `&not` at the start of `&notes;`."""
        return None if found[0][1:] in html5 else (self._add("text", "&"), found.start() + 1)

    def _value(self, found: re.Match[str]) -> Lifted:
        if not self.pieces.ours:
            return None
        if expression := EXPRESSION.match(self.text, found.start()):
            return self.pieces.value(expression[1], self.line), expression.end()
        message = r"this {{ is never closed; end the value with }}, or write \{{ to show the braces"
        return self.pieces.fault(self.line, message), found.end()

    def _val(self, found: re.Match[str]) -> Lifted:
        return self.pieces.value(found[0].partition("{")[2][:-1], self.line), found.end()

    def _equation(self, found: re.Match[str]) -> Lifted:
        command, _, label = found[0][:-1].partition("{")
        return self._add("ref" if command == r"\ref" else "eqref", label.strip()), found.end()

    def _tag(self, found: re.Match[str]) -> Lifted:
        return (self._add("tag", found[0]), found.end()) if self.pieces.ours else None

    def _footnote(self, found: re.Match[str]) -> Lifted:
        return self._add("footnote", found[0][2:-1]), found.end()

    def _citation(self, found: re.Match[str]) -> Lifted:
        parts = CITED.split(found[0][1:-1])
        if len(parts) == 1 or not self.pieces.cites:
            return self._open(found)
        line = self.line
        left = [lift(parts[0], line, self.pieces)]
        for before, year_only, key, after in zip(
            parts[:-1:3], parts[1::3], parts[2::3], parts[3::3], strict=True
        ):
            line += before.count("\n")
            left.append(self.pieces.add("cite-year" if year_only else "cite", key, line))
            left.append(lift(after, line, self.pieces))
        return self._add("text", "(") + "".join(left).strip() + ")", found.end()

    def _open(self, found: re.Match[str]) -> Lifted:
        self.brackets.append(found.start() + 1)
        return "[", found.start() + 1

    def _close(self, found: re.Match[str]) -> Lifted:
        """Leave each link as `[text](mark "title")`, and nothing else that looks like one."""
        text, end = self.text, found.end()
        opened = self.brackets.pop() if self.brackets else 0
        is_image = opened > 1 and text[opened - 2] == "!" and text[opened - 3 : opened - 2] != "\\"
        link = None
        if is_image or opened > self.last_link:  # a link cannot hold another
            link = inline_target(text, end, self.line)
            link = link or self.pieces.definitions.target(text, opened, end)
        if not link:
            return ("]" + self._add("text", "("), end + 1) if text.startswith("(", end) else None
        if not is_image:
            self.last_link = opened
        (address, title, line), end = link
        address = self.pieces.address(address, line)
        if not title:
            return f"]({address})", end
        title = lift(title, line, self.pieces, re.compile(_UNBRACKETED))
        title = re.sub(r"""["'()\[\]*~]""", lambda sign: self._add("text", sign[0]), title)
        return f']({address} "{title}")', end

    def _url(self, found: re.Match[str]) -> Lifted:
        url = found[0].partition("{{")[0]
        unopened = url.count(")") - url.count("(")
        end = len(url)
        while url[end - 1] in ".,:;!?*_~'\"”’" or (url[end - 1] == ")" and unopened > 0):
            end -= 1
            unopened -= url[end] == ")"
        return self._add("url", unescaped(url[:end])), found.start() + end

    def _angle(self, found: re.Match[str]) -> Lifted:
        text, start = self.text, found.start()
        if text.startswith("<!--", start):
            if (end := text.find("-->", start + 2)) >= 0:
                return "", end + 3
            message = "this comment is never closed; end it with -->, or start it on a new line"
            return self.pieces.fault(self.line, message), len(text)
        if prologue := raw_html.PROLOGUE.match(text, start):
            return "", prologue.end()
        if link := AUTOLINK.match(text, start):
            return self._add("url", link[1]), link.end()
        tag = raw_html.TAG.match(text, start)
        if not tag or not raw_html.is_tag(tag):
            return None
        left, name = raw_html.lift_tag(tag, self.line, self.pieces), tag[2].lower()
        if tag[1] or name not in raw_html.VERBATIM or name in self.never_closed:
            return left, tag.end()
        closer = re.compile(f"</{name}", re.IGNORECASE).search(text, tag.end())
        if not closer:
            self.never_closed.add(name)
            return left, tag.end()
        inside = text[tag.end() : closer.start()]
        if name == "style":
            inside = raw_html.lift_style(inside, self.line, self.pieces)
        return left + self._add("verbatim", inside), closer.start()
