"""A whole page in one of the dialects."""

import re

from explorable.sources.cells import cells
from explorable.sources.dialects import DIRECTIVE, Dialect, has_myst_matter
from explorable.sources.dialects.myst import LANGUAGES, MYST_RULES, Myst
from explorable.sources.dialects.quarto import CELL_OPTION, Quarto, quarto_cell
from explorable.sources.dialects.reading import Reader, cell, leaf, own_lines
from explorable.sources.folder import Problems
from explorable.sources.front_matter import BLOCK, FrontMatter, front_matter
from explorable.sources.outline import Outline
from explorable.sources.pieces import Pieces

IMPORTS_US = re.compile(r"^[ \t]*(?:from|import) explorable\b", re.MULTILINE)
FENCE = re.compile(r"^[ \t>]*(```++|~~~++|:::++)[ \t]*+([^`\n]*)$", re.MULTILINE)


def read_dialect(
    dialect: Dialect, text: str, pieces: Pieces, faults: Problems
) -> tuple[FrontMatter, list[Outline], bool]:
    """Return a page's front matter and blocks, and whether it was written for another tool."""
    lines, ours = text.split("\n"), bool(IMPORTS_US.search(text))
    reader = (Quarto if dialect == "quarto" else Myst)(lines, pieces, faults)
    is_myst = dialect != "quarto" and (has_myst_matter(text) or _has_directives(text))
    if is_myst:
        reader.rules = MYST_RULES
    runs = dialect != "myst" or has_myst_matter(text) or (is_myst and "{code-cell}" in text)
    pieces.ours = ours or not runs
    pieces.cites = pieces.ours or dialect != "jupyter"
    pieces.mathjax = runs or is_myst
    if isinstance(reader, Myst) and dialect == "jupyter":
        matter, nodes = _notebook(reader)
    else:
        matter = _front(reader, text, 1)
        nodes = reader.parse(own_lines(lines)[matter.length :], matter.length + 1)
    for node in nodes:  # other tools show a footnote that nothing refers to
        if node.kind == "footnote" and text.count(f"[^{node.info}]") == 1:
            node.kind = "quote"
    if runs and not ours:
        titled = next((k + 1 for k, node in enumerate(nodes[:3]) if node.level == 1), 0)
        nodes[titled:titled] = _credits(reader)
    return matter, nodes + getattr(reader, "notes", []), not ours and (runs or is_myst)


def _has_directives(text: str) -> bool:
    """One that a block of code only quotes does not count."""
    quoting = ""
    for fence, info in FENCE.findall(text):
        if quoting:
            quoting = "" if fence.startswith(quoting) and not info else quoting
        elif (found := re.match(DIRECTIVE, info)) and found[1] not in LANGUAGES:
            return True
        elif fence[0] != ":":
            quoting = fence
    return False


def _front(reader: Reader, text: str, line: int) -> FrontMatter:
    matter = front_matter("\n" * (line - 1) + text, reader.pieces.problems)
    if found := BLOCK.match(text):
        known = len(reader.faults)
        reader.matter = reader.options([found[1]], line)
        del reader.faults[known:]  # our own reading of it has said what is wrong
    given = reader.matter
    if isinstance(summary := given.get("subtitle") or given.get("description"), str):
        matter.entries.setdefault("summary", (" ".join(summary.split()), line))
    if isinstance(macros := given.get("math"), dict):
        named = {name.lstrip("\\"): body for name, body in macros.items() if isinstance(body, str)}
        reader.pieces.macros = reader.pieces.macros | named
    return matter


def _credits(reader: Reader) -> list[Outline]:
    """Return the authors, date and abstract that the front matter gives."""
    given = reader.matter
    authors = given.get("author") or given.get("authors") or []
    authors = authors if isinstance(authors, list) else [authors]
    names = [author.get("name") if isinstance(author, dict) else author for author in authors]
    names = [
        " ".join(map(str, name.values())) if isinstance(name, dict) else name for name in names
    ]
    date = str(given.get("date", ""))  # a word such as `today` would change with every build
    parts = [", ".join(map(str, filter(None, names))), date if re.search(r"\d", date) else ""]
    nodes = reader.parse([" · ".join(filter(None, parts))], 1)
    if isinstance(abstract := given.get("abstract"), str):
        nodes.append(quote := Outline("quote", 1))
        quote.children = reader.parse(abstract.split("\n"), 1)
    return nodes


def _notebook(reader: Myst) -> tuple[FrontMatter, list[Outline]]:
    matter, nodes = FrontMatter({}, 0), list[Outline]()
    reader.gates_wait = True
    for position, (kind, tags, span) in enumerate(cells(reader.lines)):
        lines, line = reader.lines[span.start : span.stop], span.start + 1
        if not position and kind != "code" and BLOCK.match(text := "\n".join([*lines, ""])):
            matter = _front(reader, text, line)
            lines, line = lines[matter.length - span.start :], matter.length + 1
        if not "".join(lines).strip():
            continue
        if kind == "code":
            optioned = CELL_OPTION.match(lines[0]) and re.match(r".*\|\s*[\w-]+:", lines[0])
            found = (
                quarto_cell(reader, lines, line - 1, tags) if optioned or reader.matter else None
            )
            nodes += [cell(lines, line - 1, tags)] if found is None else found
        elif not {"remove-cell", "remove-input"} & {*tags}:
            blocks = _prose(reader, kind, tags, lines, line)
            folded = {"hide-cell", "hide-input"} & {*tags}
            nodes += [reader.callout("note-", "", "", line, blocks)] if folded else blocks
    return matter, reader.gated(nodes)


def _prose(
    reader: Reader, kind: str, tags: list[str], lines: list[str], line: int
) -> list[Outline]:
    if kind == "markdown" or "text/markdown" in tags:
        return reader.parse(lines, line)
    if "text/html" in tags or "text/plain" in tags:
        return [leaf("html" if "text/html" in tags else "code", line, lines)]
    return reader.leave_out(line, f"this raw cell is meant for {tags[-1]}, so it is left out")
