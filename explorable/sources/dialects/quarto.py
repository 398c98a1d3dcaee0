"""Quarto's cells, divs, attributes and cross-references."""

import re
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from explorable.sources.blocks import RULES
from explorable.sources.dialects.pandoc import (
    DEFINITION_RULE,
    GRID,
    GRID_RULE,
    grid_table,
    with_breaks,
    with_definitions,
)
from explorable.sources.dialects.reading import (
    COLON_FENCE,
    COLONS,
    NOT_PROSE,
    Options,
    Reader,
    anchor,
    cell,
    image,
    is_true,
    leaf,
    target,
)
from explorable.sources.links import inline_target
from explorable.sources.outline import Outline

ATTRIBUTES = r"""\{(?=\s*(?:[#.-]|[\w-]+=))(?:[^{}"']|"[^"]*"|'[^']*')*+\}"""
ATTRIBUTE = re.compile(r"""([#.]?)([\w:.-]+)(?:=("[^"]*"|'[^']*'|[^\s,}]+))?""")
BRACKETED = r"(?:[^\[\]]|\[[^\[\]]*+\])*+"
IMAGE = rf"!\[(?P<alt>{BRACKETED})\](?P<address>\([^()]*\))(?P<looks>{ATTRIBUTES})"
LONE_IMAGE = re.compile(rf"{IMAGE}?\s*")
CAPTION = re.compile(rf"(?:Table)?: +(.*?)\s*({ATTRIBUTES})?\s*", re.DOTALL)
KINDS = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"},
    **{"cnj": "conjecture", "def": "definition", "exm": "example", "exr": "exercise"},
    **{"sol": "solution", "rem": "remark", "alg": "algorithm"},
}
REFERRED = "|".join(["fig", "tbl", "sec", "eq", "lst", "nte", "tip", "wrn", "imp", "cau", *KINDS])
KEY = r"\w(?:[\w:./+-]*\w)?"
PHRASE = re.compile(
    rf"`\{{python\}}\s+(?P<value>[^`]+)`|{NOT_PROSE}(?:{ATTRIBUTES})?"
    rf"|\$\$(?P<math>(?s:.+?))\$\$(?:\s*\{{#(?:eq-)?(?P<label>[^\s{{}}]+)\}})?"
    r"|(?P<kept>\$[^\s$][^$]*\$|<[^<>\s][^<>]*>|https?://[^\s)]+)"
    rf"|\{{\{{<\s*(?P<shortcode>\w+).*?>\}}\}}|{IMAGE}|\^\[(?P<note>{BRACKETED})\]"
    rf"|\[(?P<span>{BRACKETED})\](?P<styles>{ATTRIBUTES})|(?<=\))(?P<dropped>{ATTRIBUTES})"
    rf"|(?P<group>\[(?:[^\[\]@]*\s)?-?@(?i:{REFERRED})-[^\[\]]*\])(?!\()"
    rf"|(?P<cited>\[[^\[\]@]*@[^\[\]]*\])|(?<![\w/])-?@(?P<key>{KEY})"
    r"|(?<![~\[])(?P<shift>[~^])(?P<shifted>[^\s~^\]]+)(?P=shift)(?!~)"
)
INCLUDE = re.compile(r"""\{\{<\s*include\s+"?([^\s"]+)"?\s*>\}\}\s*""")
PAGE_BREAK = re.compile(r"\\(?:newpage|clearpage|pagebreak)\s*")
VALUE = re.compile(r"`\{python\}\s+([^`]+)`")
CELL_OPTION = re.compile(r"#\s?\|(.*)")


class Attributes(NamedTuple):
    label: str
    classes: list[str]
    values: Options


def attributes(text: str) -> Attributes:
    found = ATTRIBUTE.findall(text)
    return Attributes(
        next((name for sign, name, _ in found if sign == "#"), ""),
        [name for sign, name, value in found if sign != "#" and not value],
        {name: value.strip("\"'") for _, name, value in found if value},
    )


def quarto_cell(reader: Reader, lines: list[str], line: int, tags: list[str]) -> list[Outline]:
    """Return a cell whose lines, the first of them after `line`, may open with `#|` options."""
    given = [found[1] for found in takewhile(bool, map(CELL_OPTION.match, lines)) if found]
    formats: Any = reader.matter.get("format")
    layers = [reader.matter, isinstance(formats, dict) and formats.get("html")]
    layers += [reader.matter.get("execute"), given and reader.options(given, line + 1)]
    options = {k: v for layer in layers if isinstance(layer, dict) for k, v in layer.items()}
    blank = len(given) + len(list(takewhile(lambda text: not text.strip(), lines[len(given) :])))
    off = {name for name, value in options.items() if str(value).lower() == "false"}
    if "eval" in off:
        return [] if off & {"echo", "include"} else [leaf("code", line, lines[blank:], "python")]
    meanings = {"echo": "remove-input", "output": "remove-output", "include": "remove-cell"}
    tags = [*tags, *(tag for name, tag in meanings.items() if name in off)]
    tags += ["hide-input"] * is_true(options.get("code-fold"))
    tags += ["raises-exception"] * is_true(options.get("error"))
    tags += ["asis"] * (options.get("output") == "asis")
    node, label = cell(lines[blank:], line + blank, tags), str(options.get("label", ""))
    kind = "tbl" if "tbl-cap" in options or label.startswith("tbl-") else "fig"
    caption = options.get(f"{kind}-cap", "")
    caption = "; ".join(map(str, caption)) if isinstance(caption, list) else str(caption)
    if isinstance(parts := options.get(f"{kind}-subcap"), list):
        caption += "".join(f" ({_letter(k)}) {words}" for k, words in enumerate(parts, 1))
    if "include" in off or not (caption or label.startswith(f"{kind}-")):
        return [node]
    return [reader.captioned("TAB" if kind == "tbl" else "FIG", caption, label, line, [node])]


class Quarto(Reader):
    rules = (COLON_FENCE, DEFINITION_RULE, GRID_RULE, *RULES)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.notes: list[Outline] = []
        self._labels = {*re.findall(r"(?:label: *|#)((?:fig|tbl)-[\w-]+)", "\n".join(self.lines))}

    def blocks(self, nodes: list[Outline]) -> list[Outline]:
        result: list[Outline] = []
        start = 0  # of what the block above has become
        for above, node in pairwise([Outline("rule", 0), *nodes]):
            caption = node.kind == "paragraph" and CAPTION.fullmatch("\n".join(node.lines))
            if not (caption and above.kind == "table"):
                start = len(result)
                result += self.block(node)
            elif (label := attributes(caption[2] or "").label) or caption[1]:
                result[start:] = [
                    self.captioned("TAB", caption[1], label, above.line, result[start:])
                ]
        return with_definitions(result)

    def block(self, node: Outline) -> list[Outline]:
        text = "\n".join(node.lines)
        if node.kind == "code":
            return self._div(node) if node.info.startswith(COLONS) else self._code(node)
        if node.info == GRID:
            return grid_table(self, node)
        if node.kind == "paragraph" and PAGE_BREAK.fullmatch(text):
            return []
        if node.kind == "paragraph" and all(found_all := list(map(INCLUDE.fullmatch, node.lines))):
            return [n for m in found_all if m for n in self.include(m[1], node.line)]
        if node.kind == "heading" and (found := re.search(rf"\s*{ATTRIBUTES}$", text.rstrip())):
            label = anchor(attributes(found[0]).label)
            node.lines = [
                self.phrase(text[: found.start()], node.line) + f" {{#{label}}}" * bool(label)
            ]
            return [node]
        if node.kind == "paragraph" and (found := LONE_IMAGE.fullmatch(text)):
            label = attributes(found["looks"] or "").label
            if label.startswith("fig-"):
                shown = [leaf("paragraph", node.line, [_image(found)])]
                return [self.captioned("FIG", found["alt"], label, node.line, shown)]
            caption = self.parse([f"*{found['alt']}*"] if found["alt"] else [], node.line)
            return [leaf("paragraph", node.line, [_image(found)]), *caption]
        if node.kind == "paragraph":
            node.lines = with_breaks(node.lines)
        return super().block(node)

    def _code(self, node: Outline) -> list[Outline]:
        if not (found := re.fullmatch(r"\{(=?)([A-Za-z]\w*)[\s,]*(.*)\}", node.info)):
            return [node]
        if found[1]:
            if found[2] == "html":
                return [leaf("html", node.line + 1, node.lines)]
            return self.leave_out(node.line, f"this is meant for {found[2]}, so it is left out")
        if found[2] != "python":
            remedy = f"write ```{found[2]} to show its code"
            return self.refuse(node.line, f"only Python cells can run, not {found[2]}; {remedy}")
        inline = [f"#| {name}: {value}" for name, value in attributes(found[3]).values.items()]
        return quarto_cell(self, [*inline, *node.lines], node.line - len(inline), [])

    def _div(self, node: Outline) -> list[Outline]:
        label, classes, values = attributes(node.info.removeprefix(COLONS))
        wanted = "html" in values.get("when-format", "html") and "html" not in values.get(
            "unless-format", ""
        )
        hidden = "hidden" in classes or ("content-hidden" in classes and wanted)
        if hidden or ("content-visible" in classes and not wanted):
            return []
        prefix, lines, first = label.partition("-")[0], node.lines, node.line + 1
        if prefix in ("fig", "tbl"):
            rest, _, caption = "\n".join(lines).rstrip().rpartition("\n\n")
            body = self.parse((rest or caption).split("\n"), first)
            kind = "FIG" if prefix == "fig" else "TAB"
            return [self.captioned(kind, caption * bool(rest), label, node.line, body)]
        kinds = [name.removeprefix("callout-") for name in classes if name.startswith("callout-")]
        kinds += [name for name in classes if name in ("proof", *KINDS.values())]
        kinds += ["note"] * ("callout" in classes)
        if not (kind := KINDS.get(prefix) or next(iter(kinds), "")):
            return [*[target(label, node.line)] * bool(label), *self.parse(lines, first)]
        title = values.get("title") or values.get("name", "")
        if not title and (heading := re.match(r"\s*#+ +(.*)", "\n".join(lines))):
            skipped = heading[0].count("\n") + 1
            title, lines, first = heading[1], lines[skipped:], first + skipped
        kind += {"true": "-", "false": "+"}.get(values.get("collapse", ""), "")
        return [self.callout(kind, title, label, node.line, self.parse(lines, first))]

    def phrase(self, text: str, line: int) -> str:
        return self.rewritten(PHRASE, text, line, self._span)

    def _span(self, found: re.Match[str], line: int) -> str:
        if found["value"]:
            return rf"\val{{str({found['value']})}}"
        if found["math"] or found["kept"]:
            label = rf"\label{{{found['label']}}}" * bool(found["label"])
            math = found["kept"] or f"$${found['math']}{label}$$"
            return VALUE.sub(r"\\val{str(\1)}", math)
        if found["shortcode"] and found["shortcode"] != "pagebreak":
            self.refuse(
                line, f"unknown shortcode {found['shortcode']}; write out what it stands for"
            )
        if found["shortcode"] or found["dropped"]:
            return ""
        if found["address"]:
            return _image(found)
        if found["note"]:
            self.notes.append(note := Outline("footnote", line, f"inline-{len(self.notes)}"))
            note.children = self.parse(found["note"].split("\n"), line)
            return f"[^{note.info}]"
        if found["styles"]:
            label, classes, _ = attributes(found["styles"])
            tag = next(
                (t for c, t in (("underline", "u"), ("mark", "mark")) if c in classes), "span"
            )
            named = f' id="{anchor(label)}"' if label else ""
            return f"<{tag}{named}>{self.phrase(found['span'], line)}</{tag}>"
        if found["group"]:
            return self.phrase(found["group"][1:-1].replace(";", ","), line)
        if found["shifted"]:
            tag = "sub" if found["shift"] == "~" else "sup"
            return f"<{tag}>{found['shifted']}</{tag}>"
        return self._reference(found["key"], line) if found["key"] else found[0]

    def _reference(self, key: str, line: int) -> str:
        if not re.match(rf"(?i:{REFERRED})-", key):
            return self.cite([key], line, in_text=True)
        whole, _, part = key.rpartition("-")
        if part.isdecimal() and len(part) < 3 and whole in self._labels and key not in self._labels:
            return f"[](#{anchor(whole)}) ({_letter(int(part))})"
        return rf"\eqref{{{key[3:]}}}" if key.lower().startswith("eq-") else f"[](#{anchor(key)})"


def _letter(number: int) -> str:
    return chr(ord("a") + (number - 1) % 26)


def _image(found: re.Match[str]) -> str:
    values, link = attributes(found["looks"] or "").values, inline_target(found["address"], 0, 0)
    address = link[0].address if link else found["address"][1:-1]
    return image(address, values.get("fig-alt") or found["alt"], values)
