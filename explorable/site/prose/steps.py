"""What a step sets, in the words of the controls' labels."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from markupsafe import Markup

from explorable.site.articles import LabelledControl
from explorable.words import Words
from explorable.words.numbers import in_language, spellings

LONGEST = 12


def setting(
    query: str, controls: Mapping[str, LabelledControl], words: Words
) -> tuple[Markup, str]:
    """Return it as HTML and as plain text."""
    parts = []
    for name, value in parse_qsl(query):
        if not (labelled := controls.get(name)):  # the page has a fault
            continue
        if labelled.control["widget"] == "toggle":
            value = words["on" if value == "true" else "off"]
        elif labelled.control["widget"] != "choice":
            numbers = ", ".join(map(_short, value.split(",")))
            value = in_language(numbers.replace("-", "−"), spellings(words))
        parts.append((labelled.label or name, labelled.label_text or name, value))
    html = Markup(" · ").join(Markup("{}: {}").format(label, value) for label, _, value in parts)
    return html, " · ".join(f"{text}: {value}" for _, text, value in parts)


def _short(number: str) -> str:
    """A logarithmic slider's step may have endless digits, of which three name it."""
    return f"{float(f'{float(number):.3g}'):g}" if len(number) > LONGEST else number
