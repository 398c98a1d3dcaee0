"""Assembles a page from its draft and its results."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import parse_qsl

from markupsafe import Markup, escape

from explorable.document.book import Page
from explorable.document.results import Control, Figure, Results, Text, no_results
from explorable.faults import suggestion
from explorable.placeholders import MARK
from explorable.site.articles import (
    Article,
    Cell,
    Definition,
    LabelledControl,
    LooseControls,
    Part,
    PlacedFigure,
    Run,
    Section,
    has_drawing,
)
from explorable.site.prose.addresses import Addresses
from explorable.site.prose.cells import cell_of, followed, offered
from explorable.site.prose.draft import Draft, Placement, Slot, Term
from explorable.site.prose.filling import Filled, Filler
from explorable.site.prose.footnotes import footnote_list, sidenote
from explorable.site.prose.glossary import GLOSSARY
from explorable.site.prose.snippets import Snippets, fixed_runs
from explorable.site.prose.steps import setting
from explorable.site.prose.values import prose_value, rich_value
from explorable.sources.contents import COVER


def write_article(
    page: Page, draft: Draft, results: Results | None, snippets: Snippets, addresses: Addresses
) -> Article:
    return _Assembler(page, draft, results or no_results(), snippets, addresses).article()


class _Assembler:
    def __init__(
        self, page: Page, draft: Draft, results: Results, snippets: Snippets, addresses: Addresses
    ) -> None:
        self.page, self.draft, self.results = page, draft, results
        self.snippets, self.addresses, self.targets = snippets, addresses, addresses.targets
        self.filler = Filler(
            draft,
            page.name,
            page.source,
            addresses,
            chapter=page.number,
            values=results["values"],
            links=results["links"],
            labels=draft["labels"],
        )
        self.notes = [str(self.filler.html(note)) for note in draft["footnotes"]]
        self._add_sidenotes()
        self.controls = self._labelled_controls()
        self._describe_steps()
        figures = {figure["tag"]: figure for figure in results["figures"]}
        self.figures = {
            str(index): self._figure(placement, figures[placement["tag"]])
            for index, placement in enumerate(draft["figures"])
            if placement["tag"] in figures and placement["tag"] not in draft["withheld"]
        }
        in_figures = {c.control["name"] for f in self.figures.values() for c in f.controls}
        self.unshown = self.controls.keys() - in_figures - self._placed_controls()
        self.unshown -= {name for output in results["outputs"] for name in offered(output)}

    def article(self) -> Article:
        draft, filler = self.draft, self.filler
        title_text = filler.text(draft["title"]["text"]) or self._default_title()
        sections = [
            Section(
                section["level"],
                section["anchor"],
                filler.still(section["heading"]["html"]),
                filler.text(section["heading"]["text"]),
                filler.text(section["text"]),
            )
            for section in draft["sections"]
        ]
        return Article(
            page=self.page,
            title=filler.html(draft["title"]["html"]) or escape(title_text),
            title_text=title_text,
            title_anchor=draft["title_anchor"],
            summary=filler.html(draft["summary"]["html"]),
            summary_text=filler.text(draft["summary"]["text"]),
            teaser=filler.still(draft["summary"]["html"]),
            body=(body := list(self._body())),
            sections=sections,
            mentions=[m._replace(section=sections[at].heading_text) for m, at in filler.mentions],
            figure_titles={f["tag"]: filler.still(f["title"]["html"]) for f in draft["figures"]},
            graph=self.results["graph"],
            extras=draft["extras"] + ["readouts"] * has_drawing(body),
            terms=[self._definition(term) for term in draft["terms"]],
        )

    def _definition(self, term: Term) -> Definition:
        name, filler = term["name"], self.filler
        labels = (label for label in self.draft["labels"] if label["anchor"] == term["anchor"])
        return Definition(
            filler.still(name["html"]),
            filler.text(name["text"]),
            term["anchor"],
            filler.still(term["definition"]),
            next((self.targets.labels.name(label, self.page.number) for label in labels), ""),
        )

    def _default_title(self) -> str:
        if self.page.name == COVER:
            return self.targets.book.settings.title
        if self.page.name == GLOSSARY:
            return self.targets.words["glossary"]
        name = self.page.name.removesuffix(f"/{COVER}").rpartition("/")[2]
        words = re.sub(r"[-_\s]+", " ", re.sub(r"^[\d._]+", "", name)).strip()
        return words[:1].upper() + words[1:] or name

    def _add_sidenotes(self) -> None:
        filled = self.filler.filled
        for index, slot in enumerate(self.draft["slots"]):
            if slot["kind"] == "footnote":
                copy = sidenote(self.notes[int(slot["key"]) - 1])
                filled[index] = filled[index]._replace(html=filled[index].html + copy)

    def _labelled_controls(self) -> dict[str, LabelledControl]:
        controls = {}
        for control in self.results["controls"]:
            label, *entries = (
                self._label(control, text) for text in (control["label"], *control["labels"])
            )
            readouts = [Markup(prose_value(readout)) for readout in control["readouts"]]
            controls[control["name"]] = LabelledControl(control, *label, readouts, entries)
        return controls

    def _label(self, control: Control, text: str) -> tuple[Markup, str]:
        label = self.snippets.markdown(text)
        filler = Filler(
            label, self.page.name, control["file"], self.addresses, line=control["line"]
        )
        return filler.still(label["html"]), filler.text(label["text"])

    def _describe_steps(self) -> None:
        """Say what each step sets, for readers on paper and for those who do not scroll."""
        links = self.results["links"]
        for index, slot in enumerate(self.draft["slots"]):
            if slot["kind"] == "setting" and int(slot["key"]) < len(links):
                html, text = setting(links[int(slot["key"])], self.controls, self.targets.words)
                shown = escape(text) if slot["within"] == "attribute" else html
                self.filler.filled[index] = Filled(shown, "")

    def _placed_controls(self) -> set[str]:
        """Return the controls that the author put in the text, and report those that cannot be."""
        placed: set[str] = set()
        slots = [(k, s) for k, s in enumerate(self.draft["slots"]) if "control" in s["kind"]]
        in_body = set(MARK.findall("".join(self.draft["blocks"]))) if slots else ()
        for index, slot in slots if self.targets.tags_known else ():
            for name in slot["key"].split() or [""]:
                if str(index) not in in_body:
                    message = "a control cannot stand here; move it into the running text"
                elif name in placed:
                    message = f"the control {name} is placed twice; drop one"
                elif name not in self.controls and not self.targets.book.handout:
                    remedy = suggestion(name, self.controls, "show a value that depends on it")
                    message = f"nothing on this page follows a control named '{name}'; {remedy}"
                else:
                    placed.add(name)
                    continue
                self.targets.report(self.page.source, slot["line"], message)
        return placed

    def _figure(self, placement: Placement, figure: Figure) -> PlacedFigure:
        title, caption, filler = placement["title"], placement["caption"], self.filler
        live = [text for text in figure["description"] if text["slot"] is not None]
        docstring = self.snippets.with_math(*fixed_runs(figure["description"]))
        description = Filler(
            docstring,
            self.page.name,
            figure["file"],
            self.addresses,
            line=figure["line"],
            values=live,
        ).spoken(docstring["text"])
        names = {*figure["controls"], *_controls_of(live)}
        names.update(self._mentioned(title["html"] + caption["html"]))
        name = self.targets.labels.by_tag[figure["tag"]].name
        svg_title = filler.spoken(title["text"]) or escape(name)
        return PlacedFigure(
            figure,
            name,
            filler.html(title["html"]),
            filler.html(caption["html"]),
            svg_title,
            description or filler.spoken(caption["text"]) or svg_title,
            [control for name, control in self.controls.items() if name in names],
        )

    def _body(self) -> Iterator[Part]:
        draft = self.draft
        yield from self._loose(self._mentioned(draft["title"]["html"] + draft["summary"]["html"]))
        # Only loose controls need the gaps between blocks.
        for block in draft["blocks"] if self.unshown else ["\n".join(draft["blocks"])]:
            yield from self._parts(block + "\n")
            yield from self._loose(self._mentioned(block))
        yield from self._loose(self.controls)
        if self.notes:
            yield Markup(footnote_list(self.notes, self.targets.words["back_to_text"]))

    def _parts(self, block: str) -> Iterator[Part]:
        """Split a block at its figures and runs, which may stand inside a callout or a list."""
        start = 0
        for found in MARK.finditer(block):
            if part := self._embedded(self.draft["slots"][int(found[1])]):
                yield from filter(None, [self.filler.html(block[start : found.start()]), part])
                start = found.end()
        yield self.filler.html(block[start:])

    def _embedded(self, slot: Slot) -> PlacedFigure | LooseControls | Run | Cell | None:
        if slot["kind"] in ("control", "controls"):
            known = [self.controls[name] for name in slot["key"].split() if name in self.controls]
            return LooseControls(known, slot["kind"] == "control") if known else None
        if slot["kind"] == "figure":
            return self.figures.get(slot["key"])
        if slot["kind"] != "run" or not self.results["outputs"]:
            return None
        output = self.results["outputs"][int(slot["key"])]
        code = Markup(self.draft["runs"][int(slot["key"])])
        if "items" in output:
            tags = self.page.requests.blocks[int(slot["key"])].tags
            return cell_of(code, tags, output["items"], self.controls)
        if display := next((text for text in output["value"] if "markup" in text), None):
            return Run(
                code, _joined(output["printed"]), Markup(), output, Markup(rich_value(display))
            )
        return Run(code, _joined(output["printed"]), _joined(output["value"]), output)

    def _loose(self, names: Iterable[str]) -> Iterator[LooseControls]:
        if self.unshown and (due := self.unshown.intersection(names)):
            self.unshown -= due
            yield LooseControls([control for name, control in self.controls.items() if name in due])

    def _mentioned(self, template: str, follow_notes: bool = True) -> Iterator[str]:
        """Yield the controls that a text shows a value of, or sets."""
        results = self.results
        for index in MARK.findall(template) if self.controls else ():
            slot = self.draft["slots"][int(index)]
            match slot["kind"]:
                case "value":
                    yield from results["values"][int(slot["key"])]["controls"]
                case "set":
                    yield from dict(parse_qsl(results["links"][int(slot["key"])]))
                case "run":
                    output = results["outputs"][int(slot["key"])]
                    yield from _controls_of(output["printed"] + output["value"])
                    yield from output["controls"]
                    yield from followed(output)
                case "footnote" if follow_notes:
                    yield from self._mentioned(self.draft["footnotes"][int(slot["key"]) - 1], False)


def _controls_of(texts: list[Text]) -> Iterator[str]:
    return (name for text in texts for name in text["controls"])


def _joined(texts: list[Text]) -> Markup:
    return Markup("".join(map(prose_value, texts)))
