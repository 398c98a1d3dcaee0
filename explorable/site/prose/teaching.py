"""Drafts the blocks of a course: callouts and theorems, titled tables, quizzes and steps."""

from collections import Counter
from collections.abc import Callable
from html import escape

from explorable.placeholders import MARK
from explorable.site.prose.draft import Label, Phrase
from explorable.site.prose.phrases import Phrases
from explorable.site.prose.plain import text_of
from explorable.sources.outline import Outline

NUMBERED = ("theorem", "lemma", "proposition", "corollary", "definition", "example", "exercise")
# Any other kind gets a number if it has an id.
NEVER_NUMBERED = ("proof", "solution", "answer")


class Teaching:
    def __init__(
        self,
        phrases: Phrases,
        phrase: Callable[[Outline, str], Phrase],
        blocks: Callable[[list[Outline], bool], str],
    ) -> None:
        self.labels: list[Label] = []
        self._phrases, self._phrase, self._blocks = phrases, phrase, blocks
        self._counts: Counter[str] = Counter()

    def label(self, kind: str, node: Outline, anchor: str, numbered: bool, tag: str = "") -> str:
        """Return the slot for a block's name, such as "Theorem 1.2"."""
        self._counts[kind] += numbered
        serial = self._counts[kind] * numbered
        self.labels.append(Label(kind=kind, serial=serial, tag=tag, anchor=anchor, line=node.line))
        return self._phrases.slot("label", str(len(self.labels) - 1), node.line)

    def tagged(self, node: Outline) -> str:
        """Likewise for a figure or a table. A tag with digits is its own name."""
        kind = "table" if node.info.startswith("TAB") else "figure"
        return self.label(kind, node, node.anchor or node.info, node.info[4].isalpha(), node.info)

    def callout(self, node: Outline) -> str:
        kind = node.info.rstrip("+-")
        fold = node.info[len(kind) :] or "-" * (kind == "solution")
        numbered = kind in NUMBERED or (bool(node.anchor) and kind not in NEVER_NUMBERED)
        title, anchor, term = self._phrase(node, node.text), node.anchor, None
        if kind == "definition" and title["html"]:
            term = self._phrases.define(title, node.line, anchor)
            anchor = term["anchor"]
        name = self.label(kind, node, anchor, numbered) if numbered or anchor else ""
        if numbered:
            heading = f'<span class="block-name">{name}</span> {title["html"]}'.rstrip()
        else:
            heading = title["html"] or self._phrases.word(kind)
        body = self._blocks(node.children, False)
        if term:
            term["definition"] = body
        if numbered or kind in NEVER_NUMBERED:
            self._phrases.extras.add("course")
        attributes = f'class="callout {escape(kind)}{" numbered" * numbered}"{_id(anchor)}'
        if not fold or (node.children and not body):  # a handout may leave nothing to unfold
            return f'<div {attributes}><p class="callout-title">{heading}</p>\n{body}\n</div>'
        state = " open" * (fold == "+")
        return f"<details {attributes}{state}><summary>{heading}</summary>\n{body}\n</details>"

    def captioned(self, node: Outline) -> str:
        self._phrases.extras.add("course")
        anchor, (first_line, _, rest) = node.anchor or node.info, node.text.partition("\n")
        tag = f'<a class="tag" href="#{escape(anchor)}">{self.tagged(node)}</a>'
        title, caption = (self._phrase(node, text)["html"] for text in (first_line, rest))
        caption = caption and f'<div class="caption">{caption}</div>'
        return (
            f'<figure class="captioned"{_id(anchor)}><figcaption><p class="figure-title">{tag} '
            f"{title}</p>{caption}</figcaption>\n{self._blocks(node.children, False)}\n</figure>"
        )

    def step(self, node: Outline) -> str:
        self._phrases.extras.update(("course", "steps"))
        link = ""
        if found := MARK.fullmatch(node.text):
            _, index, line = self._phrases.pieces[int(found[1])]
            address = self._phrases.slot("set", index, line, "attribute")
            setting = self._phrases.slot("setting", index, line)
            spoken = self._phrases.slot("setting", index, line, "attribute")
            link = f'<a class="set" href="{address}" aria-label="{spoken}" data-set>{setting}</a>'
        body = self._blocks(node.children, False)
        return f'<div class="step"{_id(node.anchor)}><p class="setting">{link}</p>\n{body}\n</div>'

    def quiz(self, node: Outline, with_key: bool) -> str:
        """Styles alone show the feedback, so a quiz works without scripts and sends nothing."""
        word = self._phrases.word
        self._phrases.extras.add("course")
        self._counts["quizzes"] += 1
        name = f"site-quiz-{self._counts['quizzes']}"
        lists = [n for n in node.children if any(item.kind == "option" for item in n.children)]
        several = sum(item.info == "right" for n in lists for item in n.children) > 1
        field = f'type="{"checkbox" if several else "radio"}" name="{name}"'
        if node.anchor:
            self.label("quiz", node, node.anchor, False)
        question = self._phrase(node, node.text)["html"] or word("quiz")
        named, spoken = self._name(question, name)
        parts = [f"<legend>{question}{spoken}</legend>"]
        for child in node.children:
            if child not in lists:
                parts.append(self._blocks([child], False))
                continue
            if several and child is lists[0]:
                parts.append(f'<p class="quiz-hint">{word("choose_several")}</p>')
            options = [item for item in child.children if item.kind == "option"]
            parts += [self._option(option, field, with_key) for option in options]
        if several and with_key:
            parts.append(f'<div role="status"><p class="all-right">{word("all_right")}</p></div>')
        return f'<fieldset class="quiz"{named}{_id(node.anchor)}>{"\n".join(parts)}</fieldset>'

    def _name(self, html: str, anchor: str) -> tuple[str, str]:
        """Browsers leave math out of a name. Return an attribute and an element that mend that."""
        if "<math" not in html:
            return "", ""
        spoken = self._phrases.slot("spoken", text_of(html), 0)
        return f' aria-labelledby="{anchor}"', f'<span id="{anchor}" hidden>{spoken}</span>'

    def _option(self, option: Outline, field: str, with_key: bool) -> str:
        first = len(self._phrases.slots)
        html = self._blocks(option.children[:1], True)
        for slot in self._phrases.slots[first:]:
            if slot["kind"] == "value" and slot["within"] == "prose":
                slot["within"] = "link"  # a press on it chooses, and does not drag
        self._counts["options"] += 1
        named, name = self._name(html, f"site-option-{self._counts['options']}")
        label = f"<label><input {field}{named}><span>{html}</span></label>{name}"
        if not with_key:
            self._blocks(option.children[1:], False)  # to note what is withheld
            return f'<div class="option">{label}</div>'
        reasons = []
        for child in option.children[1:]:
            nested = [block for item in child.children for block in item.children]
            reasons += nested if child.kind == "list" else [child]
        verdict = f"<b>{self._phrases.word(option.info)}</b>"
        feedback = f'<div class="feedback">{verdict} {self._blocks(reasons, False)}</div>'
        return f'<div class="option {option.info}">{label}<div role="status">{feedback}</div></div>'


def with_stories(nodes: list[Outline]) -> list[Outline]:
    """Put each figure that steps follow in one block with them, and with the text between."""
    grouped: list[Outline] = []
    start = None  # where the latest figure, or its story, stands
    for node in nodes:
        if node.kind in ("figure", "captioned", "heading"):
            start = None if node.kind == "heading" else len(grouped)
        grouped.append(node)
        if node.kind == "step" and start is not None:
            if grouped[start].kind != "story":
                grouped.insert(start, Outline("story", node.line))
            grouped[start].children += grouped[start + 1 :]
            del grouped[start + 1 :]
    return grouped


def _id(anchor: str) -> str:
    return f' id="{escape(anchor)}"' if anchor else ""
