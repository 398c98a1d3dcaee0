"""The example course in Chromium, Firefox and WebKit."""

import pytest
from courses.conftest import course  # noqa: F401

GAIN = "$$('#FIG-resonanz .caption .live').at(-1).textContent"


@pytest.fixture
def resonance(course):  # noqa: F811
    return (course / "1-schwingungen" / "2-resonanz.html").as_uri()


def test_steps_typing_and_a_quiz(tab, resonance):
    tab.open(resonance)
    tab.centre(".step:nth-child(2)")
    tab.until(f"{GAIN} === '5,00'")
    assert tab.value("box('#FIG-resonanz .panel').top") > 0
    tab.value("$$('.typed')[1].focus({preventScroll: true})")
    tab.press(*"0,5", "Enter")
    tab.until(f"{GAIN} === '1,32'")
    assert tab.value("box('.feedback').height") == 0
    tab.click(".option label")
    tab.until("box('.feedback').height > 0")


def test_a_term_and_a_value_that_can_be_typed_are_dotted(tab, resonance):
    tab.open(resonance)
    for selector in ("a.term", ".readout > .live"):
        style = f"getComputedStyle($('{selector}'))"
        line = tab.value(f"[{style}.textDecorationLine, {style}.textDecorationStyle]")
        assert line == ["underline", "dotted"], selector


def test_a_figure_is_offered_and_stands_alone(tab, resonance):
    tab.open(f"{resonance}?d=1")
    tab.click(".share")
    tab.until("$$('.offer textarea')[1]?.value.includes('?figure=FIG-resonanz&amp;d=1')")
    tab.open(f"{resonance}?figure=FIG-resonanz&d=1&eta=1")
    tab.until(f"{GAIN} === '0,50' && box('h1').height === 0")
    tab.until("box('#FIG-resonanz .controls').bottom < innerHeight")
