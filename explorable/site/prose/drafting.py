"""Drafts a page: its scanned blocks become HTML with slots."""

import re
from collections.abc import Sequence
from html import escape

from explorable.document.book import Block
from explorable.placeholders import MARK
from explorable.site.prose import converter
from explorable.site.prose.answers import answers
from explorable.site.prose.code import highlight
from explorable.site.prose.draft import Draft, DraftSection, Phrase, Placement
from explorable.site.prose.headings import heading_slug, take_opening
from explorable.site.prose.passages import passages
from explorable.site.prose.phrases import Phrases
from explorable.site.prose.plain import text_of
from explorable.site.prose.teaching import Teaching, with_stories
from explorable.sources.folder import Problems
from explorable.sources.outline import Outline, walk
from explorable.sources.scan import Scan, scan

NOTHING = Phrase(html="", text="")
TAGS = ("tag", "withheld")
CONTROLS = re.compile(rf"(?:\s*\[\]\({MARK.pattern}\))+\s*")
TASK = re.compile(r"\[([ xX])\] ")


def draft_page(
    text: str, macros: dict[str, str], is_cover: bool = False, answer_titles: Sequence[str] = ()
) -> Draft:
    """Given the words that mark an answer, draft a handout."""
    scanned = scan(text, macros, [])  # reading has reported its faults
    return _Drafter(scanned, macros, answer_titles).draft(is_cover)


class _Drafter:
    def __init__(self, scanned: Scan, macros: dict[str, str], answer_titles: Sequence[str]) -> None:
        self.scanned = scanned
        self.problems: Problems = []
        self.phrases = Phrases(scanned.pieces, macros, self.problems)
        self.sections = [DraftSection(level=1, anchor="", heading=NOTHING, text="")]
        self.section_html: list[list[str]] = [[]]
        self.figures: list[Placement] = []
        self.notes: dict[str, Outline] = {}
        self.teaching = Teaching(self.phrases, self._phrase, self._blocks)
        self.with_keys = not answer_titles
        self.answers = answers(scanned.blocks, answer_titles) if answer_titles else set()
        self.answers_notes: set[str] = set()
        self.withheld: list[str] = []
        for node in walk(scanned.blocks):
            self._register(node)

    def draft(self, is_cover: bool) -> Draft:
        nodes = [node for node in self.scanned.blocks if node.text or node.kind != "html"]
        nodes = [node for node in nodes if node.kind != "footnote"]
        title_node, summary_node = take_opening(nodes, self.scanned, is_cover)
        title = self._phrase(title_node) if title_node else NOTHING
        title_anchor = self._anchor(title_node, title) if title_node else ""
        summary = self._phrase(summary_node) if summary_node else NOTHING
        self._index(summary["html"])
        blocks = [
            self._section(n) if n.kind == "heading" else self._index(self._block(n))
            for n in with_stories(nodes)
        ]
        footnotes = self._footnotes()
        for section, html in zip(self.sections, self.section_html, strict=True):
            section["text"] = passages(html)
        return Draft(
            title=title,
            title_anchor=title_anchor,
            summary=summary,
            blocks=blocks,
            footnotes=footnotes,
            runs=list(map(_listing, self.scanned.requests.blocks)),
            sections=self.sections,
            figures=self.figures,
            equations=self.phrases.equations,
            anchors=sorted(self.phrases.anchors),
            chosen=self.phrases.chosen,
            withheld=sorted(self.withheld),
            labels=self.teaching.labels,
            terms=self.phrases.terms,
            extras=sorted(self.phrases.extras),
            slots=self.phrases.slots,
            problems=self.problems,
        )

    def _register(self, node: Outline) -> None:
        """Note what may be referred to before it is reached."""
        if anchor := _chosen(node):
            self.phrases.reserve(anchor, node.line)
        elif node.kind == "footnote" and self.notes.setdefault(node.info.casefold(), node) != node:
            self.problems.append((node.line, f"[^{node.info}] is defined twice; rename one"))

    def _index(self, html: str) -> str:
        """Add to the searchable text of the current section."""
        self.section_html[self.phrases.section].append(html)
        return html

    def _converted(self, node: Outline, text: str) -> str:
        convert = converter.table if node.kind == "table" else converter.inline
        try:
            return convert(text)
        except converter.TooMuchMarkup:
            message = "this paragraph has too many links and emphases; split it with blank lines"
            self.problems.append((node.line, message))
            return ""

    def _phrase(self, node: Outline, text: str | None = None) -> Phrase:
        html = self.phrases.restore(
            self._converted(node, node.text if text is None else text.strip())
        )
        return Phrase(html=html, text=text_of(html))

    def _blocks(self, nodes: list[Outline], tight: bool = False) -> str:
        return "\n".join(
            filter(None, (self._block(node, tight=tight) for node in with_stories(nodes)))
        )

    def _block(self, node: Outline, tight: bool = False) -> str:
        if node in self.answers:
            return self._withhold(node)
        match node.kind:
            case "paragraph" if names := self._placed_controls(node):
                return self.phrases.slot("controls", " ".join(names), node.line)
            case "paragraph":
                html = self._converted(node, node.text)
                return self.phrases.restore(html if tight else self._paragraphs(html))
            case "table":
                return self.phrases.restore(self._converted(node, node.text))
            case "html":
                return self.phrases.restore(converter.escape_text(node.text))
            case "heading":
                return self._heading(node)[0]
            case "rule":
                return "<hr>"
            case "code":
                return str(highlight(node.text, node.info))
            case "run":
                if not _is_removed(self.scanned.requests.blocks[int(node.info)]):
                    self._index(escape(node.text))
                return self.phrases.slot("run", node.info, node.line)
            case "figure":
                return self._figure(node)
            case "list":
                return self._list(node)
            case "quote":
                return f"<blockquote>\n{self._blocks(node.children)}\n</blockquote>"
            case "callout":
                return self.teaching.callout(node)
            case "captioned":
                return self.teaching.captioned(node)
            case "quiz":
                return self.teaching.quiz(node, self.with_keys)
            case "step":
                return self.teaching.step(node)
            case "story":
                return self._story(node)
        return ""

    def _placed_controls(self, node: Outline) -> list[str]:
        """Return the names in a paragraph that is nothing but `[](control:name)` links."""
        marks = MARK.findall(node.text) if CONTROLS.fullmatch(node.text) else []
        parts = [self.scanned.pieces[int(index)].text.partition(":") for index in marks]
        return [name for *_, name in parts] if all(p[0] == "control" for p in parts) else []

    def _paragraphs(self, html: str) -> str:
        """Wrap in <p>, which must end before a display formula, and so must its emphasis."""
        emphasis = ["p"]

        def around(found: re.Match[str]) -> str:
            if found[2]:
                emphasis.append(found[2]) if not found[1] else emphasis.pop()
            elif self.scanned.pieces[int(found[3])].kind == "display":
                closed = "".join(f"</{name}>" for name in reversed(emphasis))
                return closed + found[0] + "".join(f"<{name}>" for name in emphasis)
            return found[0]

        html = re.sub(f"<(/?)(em|strong|del)>|{MARK.pattern}", around, html)
        return re.sub(r"<p>(?:\s|</?(?:em|strong|del|br)>)*+</p>", "", f"<p>{html}</p>")

    def _section(self, node: Outline) -> str:
        self.phrases.section = len(self.sections)
        html, section = self._heading(node)
        self.sections.append(section)
        self.section_html.append([])
        return html

    def _heading(self, node: Outline) -> tuple[str, DraftSection]:
        heading = self._phrase(node)
        level, anchor = max(node.level, 2), self._anchor(node, heading)
        label = self.phrases.word("section_link")
        link = f'<a class="heading-link" href="#{escape(anchor)}" aria-label="{label}"></a>'
        html = f'<h{level} id="{escape(anchor)}">{heading["html"]}{link}</h{level}>'
        return html, DraftSection(level=level, anchor=anchor, heading=heading, text="")

    def _anchor(self, node: Outline, heading: Phrase) -> str:
        """Return the heading's own id, or else one made from its words."""
        return node.info or self.phrases.free_anchor(heading_slug(heading["text"]))

    def _figure(self, node: Outline) -> str:
        first_line, _, rest = node.text.partition("\n")
        title, caption = self._phrase(node, first_line), self._phrase(node, rest)
        self._index(f"<b>{self.teaching.tagged(node)}</b> {title['html']} {caption['html']}")
        self.figures.append(Placement(tag=node.info, line=node.line, title=title, caption=caption))
        return self.phrases.slot("figure", str(len(self.figures) - 1), node.line)

    def _list(self, node: Outline) -> str:
        items = []
        for item in node.children:
            html = self._blocks(item.children, tight=not node.loose)
            start = 3 if html.startswith("<p>") else 0
            if task := TASK.match(html, start):
                done = task[1] != " "
                label = self.phrases.word("done" if done else "not_done")
                state = f'aria-label="{label}"' + " checked" * done
                html = (
                    f'{html[:start]}<input type="checkbox" disabled {state}> {html[task.end() :]}'
                )
            items.append(f'<li class="task">{html}</li>\n' if task else f"<li>{html}</li>\n")
        first = node.info[:-1]
        name = "ol" if first else "ul"
        numbering = f' start="{int(first)}"' if first and int(first) != 1 else ""
        return f"<{name}{numbering}>\n{''.join(items)}</{name}>"

    def _story(self, node: Outline) -> str:
        figure, text = self._block(node.children[0]), map(self._block, node.children[1:])
        return f'<div class="story">{figure}\n<div class="steps">{"\n".join(text)}</div></div>'

    def _withhold(self, node: Outline) -> str:
        """Draft an answer and keep none of it, so that all else has the number that it would."""
        phrases, index = self.phrases, self.section_html[self.phrases.section]
        slots, terms, indexed = len(phrases.slots), len(phrases.terms), len(index)
        notes, anchors = phrases.footnotes.copy(), phrases.anchors.copy()
        self.answers.remove(node)
        self._block(node)
        for slot in phrases.slots[slots:]:
            if slot["kind"] == "figure":
                self.withheld.append(self.figures[int(slot["key"])]["tag"])
            slot["kind"], slot["key"] = "withheld", slot["key"] * (slot["kind"] in TAGS)
        self.withheld += [*(phrases.anchors - anchors), *filter(None, map(_chosen, walk([node])))]
        self.answers_notes |= phrases.footnotes.keys()
        phrases.footnotes = notes
        del phrases.terms[terms:], index[indexed:]
        return ""

    def _footnotes(self) -> list[str]:
        notes: list[str] = []
        # A note may refer to further notes.
        while waiting := list(self.phrases.footnotes.items())[len(notes) :]:
            for name, reference in waiting:
                self.phrases.section = reference["section"]
                note = self.notes.pop(name, None)
                if not note:
                    remedy = f"add a line `[^{name}]: its text`, or put it in backticks"
                    self.problems.append((reference["line"], f"unknown footnote; {remedy}"))
                notes.append(self._index(self._blocks(note.children)) if note else "")
        for note in (note for name, note in self.notes.items() if name not in self.answers_notes):
            message = f"nothing refers to this footnote; put [^{note.info}] in the text, or drop it"
            self.problems.append((note.line, message))
        return notes


def _is_removed(block: Block) -> bool:
    return "remove-input" in block.tags or "remove-cell" in block.tags


def _listing(block: Block) -> str:
    language = "ipython3" if re.search(r"(?m)^\s*[%!]", block.code) else "python"
    return "" if _is_removed(block) or not block.code else highlight(block.code, language)


def _chosen(node: Outline) -> str:
    """Return the id that the author gave a block."""
    return node.anchor or (node.info if node.kind in ("heading", "captioned") else "")
