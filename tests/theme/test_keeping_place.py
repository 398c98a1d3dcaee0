"""What the reader has done is not lost, and what the reader opens can be read whole."""

import re

import pytest
from books import Project, move
from playwright.sync_api import expect

TEXT = f"""
A long note[^long] and a claim (CL-001) at {{{{ w }}}}.

[^long]: {"It goes on for a good while. " * 45} The end.

FIG-001

> [!QUESTION]- Why?
> The claim again (CL-001).

> [!QUESTION]- And then?
> A **ripple** is folded away.
"""
CODE = """
w = slider(1, -5, 5, step=1, label="slope", play=True)
claim("CL-001", "The squares rise.", np.arange(3) ** 2 >= 0)

@figure("FIG-001")
def point(ax):
    ax.plot(w, 1, "o")
    ax.set(xlim=(-2, 2))
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("place"), TEXT, CODE)
    project.build()
    return project.site


@pytest.fixture
def opened(page, book):
    page.goto((book / "01-a.html").as_uri())
    return page


def test_every_mention_is_linked_and_leads_back_to_the_page_as_it_was_left(opened):
    move(opened, w=4)
    for fold in opened.locator("main summary").all():
        fold.click()
    opened.locator("a.claim").last.press("Enter")
    expect(opened.locator("#CL-001 .uses a")).to_have_count(2)
    opened.locator(".uses a[aria-current]").press("Enter")
    opened.wait_for_url("**/01-a.html?w=4#mention-2")
    expect(opened.locator("p [data-drags]")).to_have_text("4")
    expect(opened.locator("main details[open]")).to_have_count(2)
    expect(opened.locator("#mention-2")).to_be_in_viewport()
    opened.wait_for_timeout(400)
    expect(opened.locator(".preview, iframe")).to_have_count(0)


def test_back_keeps_the_folds_and_a_fresh_visit_starts_afresh(opened, book):
    move(opened, w=4)
    opened.locator("main summary").first.click()
    opened.click("a[rel=next]")
    opened.go_back()
    expect(opened.locator("main details[open]")).to_have_count(1)
    expect(opened.locator("p [data-drags]")).to_have_text("4")
    opened.goto((book / "01-a.html").as_uri())
    expect(opened.locator("main details[open]")).to_have_count(0)
    expect(opened.locator("p [data-drags]")).to_have_text("1")


def test_a_result_on_this_page_is_unfolded_and_keeps_the_controls(opened):
    move(opened, w=4)
    opened.keyboard.press("/")
    opened.keyboard.type("ripples\n")
    expect(opened.locator("main mark")).to_have_text("ripple")
    expect(opened.locator("main mark")).to_be_in_viewport()
    assert opened.url.endswith("01-a.html?w=4")


def test_a_handle_driven_off_its_axes_waits_at_the_edge_with_the_focus(opened):
    handle = opened.locator(".handle")
    handle.press("ArrowRight")
    edge = handle.bounding_box()
    for key in ("ArrowRight", "End"):
        opened.keyboard.press(key)
        assert handle.bounding_box() == pytest.approx(edge, abs=1)
    expect(handle).to_be_focused()
    expect(handle).to_have_attribute("aria-valuenow", "5")


def test_reset_stops_a_slider_that_plays(opened):
    opened.clock.install()
    opened.clock.pause_at(4_000_000_000)
    for played_ms in (0, 1000):
        opened.click("[data-play]")
        opened.clock.run_for(played_ms)
        opened.click("[type=reset]")
        expect(opened.locator("[data-play]")).to_have_attribute("aria-pressed", "false")
        opened.clock.run_for(2000)
        expect(opened.locator("p [data-drags]")).to_have_text("1")


@pytest.mark.parametrize("size", [(1000, 600), (700, 420)])
def test_a_long_note_near_the_top_is_shown_whole(opened, size):
    opened.set_viewport_size({"width": size[0], "height": size[1]})
    opened.hover("a.footnote-ref")
    card = opened.locator(".preview")
    expect(card).to_be_in_viewport(ratio=1)
    assert card.evaluate("card => card.scrollHeight <= card.clientHeight")


def test_a_note_leads_with_its_sentence_and_folds_its_check(page, book, axe):
    page.goto((book / "notes.html#CL-001").as_uri().replace("%23", "#"))
    shown = page.inner_text("#CL-001")
    assert "The squares rise." in shown and "arange" not in shown
    page.click("#CL-001 summary")
    expect(page.locator("#CL-001 .condition")).to_be_visible()
    assert axe(page) == []


def test_with_scripts_off_a_line_says_why_nothing_moves(new_page, opened, book):
    assert "Scripts are off" not in opened.inner_text("main")
    page = new_page(java_script_enabled=False)
    page.goto(opened.url)
    expect(page.locator("noscript p")).to_be_visible()
    page.goto((book / "index.html").as_uri())
    expect(page.locator("noscript")).to_have_count(0)


def test_a_browser_without_light_dark_gets_the_light_colours(new_page, book):
    sheet = (book / "assets" / "style.css").read_text(encoding="utf-8")
    light = dict(re.findall(r"(--\w+):light-dark\((#\w+),", sheet))
    page = new_page(color_scheme="dark")
    page.set_content(
        f"<style>{sheet.replace('light-dark(', 'unheard-of(').replace('@font-face', '@no')}</style>"
    )
    style = "getComputedStyle(document.documentElement)"
    assert len(light) > 15
    assert {name: page.evaluate(f"{style}.getPropertyValue('{name}')") for name in light} == light
    assert page.evaluate(f"{style}.colorScheme") == "light"
