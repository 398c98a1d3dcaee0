"""MyST's directives, targets and comments."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from explorable.faults import suggestion
from explorable.sources.blocks import RULES, table_rule
from explorable.sources.dialects import DIRECTIVE
from explorable.sources.dialects.pandoc import DEFINITION_RULE, with_definitions
from explorable.sources.dialects.reading import (
    COLON_FENCE,
    COLONS,
    NOT_PROSE,
    Options,
    Reader,
    anchor,
    cell,
    formula,
    image,
    leaf,
    target,
)
from explorable.sources.dialects.roles import with_roles
from explorable.sources.lines import Line
from explorable.sources.nesting import DONE, Parser, Rule
from explorable.sources.notebooks import known_tags
from explorable.sources.outline import Outline

OPENING = re.compile(rf"(?:{COLONS})?{DIRECTIVE}\s*(.*)")
OPTION = re.compile(r"\s*:([\w-]+):(.*)")
LABELLED_MATH = re.compile(r"(?ms)(\$\$.+?)\$\$(?:[ \t]*\(([^\s()$]+)\)[ \t]*$)?")
DOUBLED = re.compile(rf"\\\\(?P<open>[(\[])(?P<math>(?s:.+?))\\\\(?P<close>[)\]])|{NOT_PROSE}")
# Jupyter takes a table's rule with an empty cell, and an address whose bracket is never closed.
LOOSE_TABLE = Rule(
    re.compile(r"(?=.*--)(?=.*\|\s*\|)[-:|\s]++$"),
    lambda p, line, found: table_rule(
        p, Line(re.sub(r"\|\s*(?=\|)", "|-", line.words), line.number), found
    ),
)
UNBALANCED = re.compile(r"(\]\(https?://[^\s()]*+)\((?=[^\s()]*+\)(?![^\s(]*\)))")
EXTRAS = re.compile(
    rf"{NOT_PROSE}|\$[^$]*\$|<(?:project|path):(?P<inside>[^\s<>]+)>|(?<=\]\()(?:project|path):"
    r"|(?<!\\)\{\{\s*(?P<name>\w+)\s*\}\}"
)
LANGUAGES = ("python", "r", "julia", "bash", "sh", "sql", "js")  # as R Markdown names its blocks
NOTES = ("note", "tip", "important", "warning", "caution")
CALLOUTS = {
    **{kind: kind for kind in NOTES},
    **{"hint": "tip", "attention": "important", "danger": "caution", "error": "caution"},
    **dict.fromkeys(
        ("seealso", "admonition", "margin", "sidebar", "topic", "card", "todo"), "note"
    ),
    **dict.fromkeys(("grid-item-card", "tab-item", "aside"), "note"),
    **dict.fromkeys(("dropdown", "toggle"), "note-"),
}
NAMED = {"seealso": "See also", "hint": "Hint", "danger": "Danger", "error": "Error"}
PROOFS = (
    *("theorem", "lemma", "proposition", "corollary", "definition", "example", "proof", "remark"),
    *("algorithm", "assumption", "axiom", "conjecture", "criterion", "observation", "property"),
)
TARGET, GATE = "myst target", "myst gate"  # the infos of nodes that never leave this module


class Directive(NamedTuple):
    name: str
    argument: str
    options: Options
    body: list[str]
    line: int
    body_line: int

    @property
    def label(self) -> str:
        return str(self.options.get("label") or self.options.get("name") or "")


def _target(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    parser.append("rule", line.number, TARGET).lines = [found[1]]
    return DONE


def _nothing(parser: Parser, line: Line, found: re.Match[str]) -> Line:
    parser.close(parser.depth)
    return DONE


MYST_RULES = (
    Rule(re.compile(r"\(([^()\n]+)\)=\s*$"), _target),
    Rule(re.compile(r"%|\+\+\+(?:\s|$)"), _nothing),
    COLON_FENCE,
    DEFINITION_RULE,
    *RULES,
)


class Myst(Reader):
    rules: Sequence[Rule] = (COLON_FENCE, LOOSE_TABLE, *RULES)
    gates_wait = False  # in a notebook, an exercise may start in one cell and end in another

    def phrase(self, text: str, line: int) -> str:
        if self.rules is MYST_RULES:
            text = LABELLED_MATH.sub(lambda m: rf"{m[1]}\label{{{m[2]}}}$$" if m[2] else m[0], text)
            text = self.rewritten(EXTRAS, text, line, self._extra)
        if not self.pieces.cites:  # in a notebook, \\( opens a formula
            text = UNBALANCED.sub(r"\1%28", text)
            text = self.rewritten(
                DOUBLED, text, line, lambda m, _: f"\\{m['open']}{m['math']}\\{m['close']}"
            )
        return with_roles(self, text, line)

    def _extra(self, found: re.Match[str], line: int) -> str:
        """Return what a substitution, or a link in the scheme `project:`, stands for."""
        if found["inside"]:
            return f"[]({found['inside']})"
        if not found["name"]:
            return found[0] if found[0][0] == "$" else ""
        settings = self.matter.get("myst", self.matter)
        given = settings.get("substitutions") if isinstance(settings, dict) else None
        words = given.get(found["name"]) if isinstance(given, dict) else None
        return " ".join(words.split()) if isinstance(words, str) else found[0]

    def blocks(self, nodes: list[Outline]) -> list[Outline]:
        nodes = _labelled(with_definitions(super().blocks(nodes)))
        return nodes if self.gates_wait else self.gated(nodes)

    def gated(self, nodes: list[Outline]) -> list[Outline]:
        """Move what stands between `{exercise-start}` and `{exercise-end}` into the exercise."""
        stack: list[tuple[Outline | None, list[Outline]]] = [(None, [])]
        for node in nodes:
            if node.info != GATE:
                stack[-1][1].append(node)
            elif node.children:
                stack[-1][1].append(opened := node.children[0])
                stack.append((opened, opened.children))
            elif len(stack) > 1:
                stack.pop()
            else:
                self.refuse(node.line, "this ends nothing; put a directive with -start above it")
        for unclosed in filter(None, (opened for opened, _ in stack)):
            self.refuse(unclosed.line, "this never ends; put a directive with -end below it")
        return stack[0][1]

    def block(self, node: Outline) -> list[Outline]:
        if node.info == TARGET or node.kind != "code":
            return [node] if node.info == TARGET else super().block(node)
        if not (found := OPENING.fullmatch(node.info)):
            if node.info.startswith(COLONS):
                return self.parse(node.lines, node.line + 1)
            return [node]
        name = found[1].lower()
        if name in LANGUAGES:
            note = "this code is shown but not run; write {code-cell}, or name the file .qmd"
            return [*(self.leave_out(node.line, note) if name == "python" else ()), node]
        if name not in DIRECTIVES:
            remedy = suggestion(name, DIRECTIVES, "write it in Markdown, or take it out")
            return self.refuse(node.line, f"unknown directive {{{name}}}; {remedy}")
        options, length = self._options(node.lines, node.line)
        body = node.lines[length:]
        directive = Directive(name, found[2], options, body, node.line, node.line + 1 + length)
        return DIRECTIVES[name](self, directive)

    def _options(self, lines: list[str], line: int) -> tuple[Options, int]:
        """Return a directive's options, and how many lines they take."""
        stripped = [text.strip() for text in lines]
        if stripped[:1] == ["---"] and "---" in stripped[1:]:
            end = stripped.index("---", 1)
            return self.options(lines[1:end], line), end + 1
        given = list(takewhile(bool, map(OPTION.match, lines)))
        return {found[1]: found[2].strip() for found in given if found}, len(given)

    def body(self, directive: Directive) -> list[Outline]:
        return self.parse(directive.body, directive.body_line)


def _labelled(nodes: list[Outline]) -> list[Outline]:
    """Give each `(label)=` to the block below it."""
    result: list[Outline] = []
    below = None
    for node in reversed(nodes):
        if node.info != TARGET:
            result.append(node)
            is_banner = node.kind == "html" and below and below.level == 1  # above the title
            if not is_banner:
                below = node.children[0] if node.info == GATE and node.children else node
        elif below and below.anchor == anchor(node.lines[0]):
            continue
        elif below and below.kind == "heading" and not below.lines[-1].endswith("}"):
            below.lines[-1] += f" {{#{anchor(node.lines[0])}}}"
        elif below and below.kind in ("callout", "captioned") and not below.anchor:
            below.anchor = anchor(node.lines[0])
        else:
            result.append(target(node.lines[0], node.line))
    return result[::-1]


def _callout(reader: Myst, d: Directive) -> list[Outline]:
    classes = str(d.options.get("class", "")).split()
    kind = next(
        (CALLOUTS[c] for c in classes if c in CALLOUTS and c != "dropdown"), CALLOUTS[d.name]
    )
    kind += "-" * ("dropdown" in classes and not kind.endswith("-"))
    title, body = d.argument, reader.body(d)
    # In Sphinx, what follows the name of a note is the start of its text.
    if title and CALLOUTS[d.name] != "note-" and d.name in (*NAMED, *CALLOUTS.values()):
        title, body = "", reader.parse([title, *d.body], d.body_line - 1)
    return [reader.callout(kind, title or NAMED.get(d.name, ""), d.label, d.line, body)]


def _teaching(reader: Myst, d: Directive) -> list[Outline]:
    kind, _, gate = d.name.removeprefix("prf:").partition("-")
    folds = "dropdown" in str(d.options.get("class", "")).split()
    title = "" if kind == "solution" else d.argument
    node = reader.callout(kind + "-" * folds, title, d.label, d.line, reader.body(d))
    if not gate:
        return [node]
    marker = Outline("rule", d.line, GATE)
    marker.children = [node] if gate == "start" else []
    return [marker]


def _cell(reader: Myst, d: Directive) -> list[Outline]:
    kernel = reader.matter.get("kernelspec")
    language = kernel.get("language", "") if isinstance(kernel, dict) else ""
    if not re.match(r"(?i)i?py|$", language := language or d.argument):
        return reader.refuse(d.line, f"this cell is in {language}; only Python cells can run")
    if "load" in d.options:
        return reader.refuse(d.line, "a cell cannot :load: a file; put `%run FILE` in it")
    tags = d.options.get("tags", [])
    tags = known_tags(re.findall(r"[\w-]+", tags) if isinstance(tags, str) else tags)
    if "skip-execution" in str(d.options.get("tags")):
        return [leaf("code", d.line, d.body, "python")]
    blank = len(list(takewhile(lambda text: not text.strip(), d.body)))
    node = cell(d.body[blank:], d.body_line + blank - 1, tags)
    settings = d.options.get("mystnb") or d.options.get("render")
    figure: Any = settings.get("figure") if isinstance(settings, dict) else None
    if not isinstance(figure, dict):
        figure = {"caption": d.options.get("caption"), "name": d.label}
    caption, label = str(figure.get("caption") or ""), str(figure.get("name") or "")
    return [reader.captioned("FIG", caption, label, d.line, [node]) if caption or label else node]


def _picture(reader: Myst, d: Directive) -> list[Outline]:
    caption = list(takewhile(str.strip, "\n".join(d.body).strip().split("\n")))
    alt = str(d.options.get("alt") or " ".join(caption))
    shown = [leaf("paragraph", d.line, [image(d.argument.strip(), alt, d.options)])]
    if d.name == "image" or not (caption or d.label):
        return [target(d.label, d.line)] * bool(d.label) + shown
    legend = reader.parse("\n".join(d.body).strip().split("\n")[len(caption) :], d.body_line)
    return [reader.captioned("FIG", " ".join(caption), d.label, d.line, shown + legend)]


def _table(reader: Myst, d: Directive) -> list[Outline]:
    if d.name == "table":
        body = reader.body(d)
    else:
        if d.name == "csv-table":
            given = [str(d.options.get("header", "")), *d.body]
            rows = list(csv.reader(filter(str.strip, given), skipinitialspace=True))
        else:
            texts = re.split(r"(?m)^\s*[*-] (?=\s*- )", "\n".join(d.body))[1:]
            rows = [re.split(r"(?m)^\s*-(?: |$)", text)[1:] for text in texts]
        if not rows:
            return reader.refuse(d.line, "this table has no rows; put them in the directive")
        if not (d.options.get("header") or d.options.get("header-rows", "0") != "0"):
            rows.insert(0, [""] * len(rows[0]))
        rows.insert(1, ["-"] * len(rows[0]))
        lines = [f"| {' | '.join(' '.join(text.split()) for text in row)} |" for row in rows]
        body = reader.block(leaf("table", d.line, lines))
    return [reader.captioned("TAB", d.argument, d.label, d.line, body)] if d.argument else body


def _listing(reader: Myst, d: Directive) -> list[Outline]:
    caption = reader.parse([str(d.options.get("caption", ""))], d.line)
    code = leaf("code", d.line, "\n".join(d.body).strip("\n").split("\n"), d.argument)
    return [*[target(d.label, d.line)] * bool(d.label), *caption, code]


def _quote(reader: Myst, d: Directive) -> list[Outline]:
    quote = Outline("quote", d.line)
    quote.children = reader.parse(
        [re.sub(r"^\s*---? ", "— ", text) for text in d.body], d.body_line
    )
    return [quote]


def _for_format(reader: Myst, d: Directive) -> list[Outline]:
    if not re.search(r"(?<!not )\bhtml\b|\bnot (?!html)", d.argument):
        return reader.leave_out(d.line, f"this is meant for {d.argument}, so it is left out")
    return [leaf("html", d.body_line, d.body)] if d.name == "raw" else reader.body(d)


def _math(reader: Myst, d: Directive) -> list[Outline]:
    """Sphinx sets each paragraph as a row, and aligns them at any &."""
    text = "\n".join([d.argument, *d.body]).strip()
    if r"\begin" not in text:
        text = re.sub(r"(?:\\\\)?\s*\n\s*\n", "\\\\\\\\\n", text)
        if re.search(r"(?<!\\)&", text):
            text = f"\\begin{{aligned}}{text}\n\\end{{aligned}}"
    return [formula(text.split("\n"), d.label, d.line)]


def _generated(reader: Myst, d: Directive) -> list[Outline]:
    return reader.leave_out(d.line, f"{{{d.name}}} is left out, since the site makes its own list")


DIRECTIVES: dict[str, Callable[[Myst, Directive], list[Outline]]] = {
    **dict.fromkeys(CALLOUTS, _callout),
    **dict.fromkeys([f"prf:{kind}" for kind in PROOFS], _teaching),
    **{
        f"{k}{gate}": _teaching for k in ("exercise", "solution") for gate in ("", "-start", "-end")
    },
    **dict.fromkeys(("figure", "image"), _picture),
    **dict.fromkeys(("table", "list-table", "csv-table"), _table),
    **dict.fromkeys(("code", "code-block", "sourcecode", "raw-cell"), _listing),
    **dict.fromkeys(("epigraph", "pull-quote", "highlights"), _quote),
    **dict.fromkeys(("raw", "only"), _for_format),
    **dict.fromkeys(("contents", "tableofcontents", "toctree", "bibliography"), _generated),
    **dict.fromkeys(("div", "container", "grid", "grid-item", "tab-set"), Myst.body),
    "code-cell": _cell,
    "include": lambda reader, d: reader.include(d.argument.strip(), d.line),
    "math": _math,
    "rubric": lambda reader, d: reader.parse([f"**{d.argument}**"], d.line),
    "index": lambda reader, d: [],  # it shows nothing in Sphinx either
}
