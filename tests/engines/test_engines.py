"""One small book in Chromium, Firefox and WebKit. Math is judged by the pixels that are painted."""

import json
import zlib
from itertools import groupby

import numpy as np
import pytest
from engines.drivers import eventually

EM = 60
DARK = "getComputedStyle(document.documentElement).backgroundColor === 'rgb(22, 24, 28)'"


def ink(tab, selector):
    """Return where a formula is dark, drawn large and alone."""
    tab.value(
        f"""$({json.dumps(selector)}).style.cssText =
        'display: inline-block; font-size: {EM}px; padding: 0.3em; background: #fff'"""
    )
    tab.settle()
    return np.asarray(tab.picture(selector).convert("L")) < 150


def runs(line):
    """Return the start and end of each stretch of ink along a line."""
    groups = (list(run) for dark, run in groupby(range(len(line)), line.__getitem__) if dark)
    return [(run[0], run[-1] + 1) for run in groups]


def height(pixels):
    rows = runs(pixels.any(axis=1))
    return (rows[-1][1] - rows[0][0]) / EM


def shows(tab, selector, text):
    tab.until(f"$({json.dumps(selector)}).textContent === {json.dumps(text)}")


def test_accents_sit_just_above_their_letters(tab, disk):
    tab.open(f"{disk}01-math.html")
    for accent in ("#hat", "#bar", "#vec", "#dot"):
        mark, letter = runs(ink(tab, accent).any(axis=1))
        assert 0 < letter[0] - mark[1] < 0.2 * EM, accent


def test_boxes_bars_brackets_and_fractions_have_their_shapes(tab, disk):
    tab.open(f"{disk}01-math.html")
    boxed = ink(tab, "#boxed")
    top, bottom = runs(boxed.any(axis=1))[0]
    assert len(runs(boxed.sum(axis=1) > 0.9 * boxed.any(axis=0).sum())) == 2 < bottom - top
    for bars in ("#norm", "#size"):
        pixels = ink(tab, bars)
        left, right = runs(pixels.any(axis=0))[0]
        assert 1.7 < height(pixels[:, left:right]) < 2.4, bars
    left, plain = (ink(tab, call) for call in ("#left", "#plain"))
    assert height(left) == pytest.approx(height(plain), abs=0.03)
    assert max(height(ink(tab, fraction)) for fraction in ("#half", "#small")) < 1.55


def test_a_function_has_a_thin_space_on_each_side(tab, disk):
    tab.open(f"{disk}01-math.html")
    for formula in ("#log", "#aligned"):
        *_, minus, name, _, last, letter = runs(ink(tab, formula).any(axis=0))
        assert 0.18 < (name[0] - minus[1]) / EM < 0.3, formula
        assert 0.18 < (letter[0] - last[1]) / EM < 0.3, formula


def test_a_live_number_is_centred_in_its_formula(tab, disk):
    tab.open(f"{disk}01-math.html")
    pixels = ink(tab, "#live")
    above, bar, _ = (runs(pixels[a:b].any(axis=0))[0] for a, b in runs(pixels.any(axis=1)))
    assert bar[1] - bar[0] > 3 * (above[1] - above[0])
    assert np.mean(above) == pytest.approx(np.mean(bar), abs=0.06 * EM)


def test_a_link_that_sets_controls_is_underlined_in_amber(tab, disk):
    tab.open(f"{disk}02-controls.html")
    red, green, blue = np.asarray(tab.picture("a.set", 4), int).transpose(2, 0, 1)
    amber = (red - blue > 90) & (green - blue > 50)
    assert amber.any(axis=0).mean() > 0.6


def test_every_control_moves_the_page_and_the_address(tab, root):
    tab.open(f"{root}02-controls.html")
    tab.click("a.set")
    tab.click("[name=shape][value=root]")
    tab.click("[name=grid]")
    tab.click("[data-press]")
    for name in ("ys", "rate"):
        tab.value(f"$('input[name={name}]').focus()")
        tab.press("Right")
    state = "3; 2, 2; root; True; 1; 0.1"
    shows(tab, "#state", state)
    tab.open(tab.until("location.search.includes('rate=0.1') && location.href"))
    shows(tab, "#state", state)
    tab.click("#FIG-001 [type=reset]")
    shows(tab, "#state", "1; 1, 2; square; True; 1; 0.1")


def test_dragging_moves_a_number_and_a_point_and_selects_nothing(tab, disk):
    tab.open(f"{disk}02-controls.html")
    for dragged, across, end in (("p [data-drags]", 300, "4"), ("#FIG-001 .handle", -520, "0")):
        tab.drag(dragged, across, -70)
        shows(tab, "p [data-drags]", end)
        assert tab.value("`${getSelection()}`") == ""
    tab.drag("input[name=w]", 100, 0)
    assert tab.value("$('input[name=w]').valueAsNumber") > 2


def test_compiled_steps_tables_and_frames_follow(tab, root):
    tab.open(f"{root}02-controls.html?start=77031")
    assert "compiled" in tab.value("$('#site-graph').textContent")
    shows(tab, "#compiled", "350")  # the longest Collatz path from below 100,000
    tab.click("[data-play]")
    tab.until("$('#FIG-002 svg').textContent.includes('4 slices')")
    tab.until(f"$('#table').textContent.replaceAll(',', '') === '{zlib.crc32(bytes(4))}'")


def test_search_opens_the_passage_that_teaches_a_word(tab, root):
    tab.open(f"{root}02-controls.html")
    tab.press("/")
    tab.until("document.activeElement.type === 'search'")
    tab.press(*"ovretones", "Enter")
    tab.until("location.pathname.endsWith('01-math.html') && $('main strong > mark')")
    assert tab.value("location.search") == ""


def test_a_claim_on_another_page_is_previewed(tab, root):
    tab.open(f"{root}02-controls.html")
    tab.hover("a.claim")
    tab.until("$('.preview')?.textContent.includes('is an octave')")


def test_the_controls_survive_back_and_a_visit_to_the_notes(tab, root):
    tab.open(f"{root}02-controls.html")
    tab.click("#FIG-002 .tag")
    tab.click("a.set")
    tab.back()
    tab.until("location.hash === '' && location.search === '?w=3'")
    tab.click("a.claim")
    tab.until("$('.uses') && document.readyState === 'complete'")
    tab.click(".uses [aria-current]")
    tab.until("location.hash.startsWith('#mention') && $('#state')?.textContent.startsWith('3;')")
    tab.settle()
    assert not tab.value("!!$('.preview')")


def test_dark_holds_on_the_next_page_after_back_and_on_the_404_page(tab, root):
    if tab.engine == "chromium" and root.startswith("file:"):
        pytest.skip("on a busy machine, Chromium now and then gives a file an empty localStorage")
    tab.open(f"{root}index.html")
    tab.click("a[rel=next]")
    tab.until("$('#hat') && document.readyState === 'complete'")
    tab.click("#site-scheme")
    try:
        tab.until(DARK)
        tab.back()
        tab.until(f"!$('#hat') && {DARK} && $('#site-scheme').ariaPressed === 'true'")
        for page in ("02-controls.html", "404.html"):
            tab.open(root + page)
            assert tab.value(DARK), page
    finally:
        tab.open(f"{root}01-math.html")
        tab.click("#site-scheme")
        tab.until(f"!({DARK})")


def test_the_404_page_finds_the_book_from_any_depth(tab, host):
    tab.open(f"{host}no/such/page.html")
    tab.click("main a")
    eventually(lambda: tab.value("location.href") == f"{host}index.html")
