"""How the pages look in a browser: wide and narrow, light and dark, without scripts, on paper."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

CHAPTERS = ["01-errors.html", "02 more code.html"]
PAGES = ["index.html", *CHAPTERS, "notes.html", "book.html", "404.html"]
CONTROLS = "input:visible, button:visible, .handle:visible"


def boxes(page, selector):
    return [element.bounding_box() for element in page.locator(selector).all()]


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_a_page_is_accessible_and_fits_the_screen(visit, axe, name, width, scheme):
    page = visit(name, width, color_scheme=scheme)
    page.evaluate("document.fonts.ready")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_figure_text_stays_readable_at_every_width(visit):
    page = visit()
    for width in (360, 480, 600, 768, 1024, 1280, 1920):
        page.set_viewport_size({"width": width, "height": 720})
        sizes = page.locator(".panel text").evaluate_all(
            "all => all.map(t => parseFloat(getComputedStyle(t).fontSize)"
            " * t.ownerSVGElement.getScreenCTM().a)"
        )
        assert 11 <= min(sizes) <= max(sizes) <= 15.5, width
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_panels_stand_in_a_row_each_the_size_of_its_drawing(visit):
    page = visit()
    assert len({box["y"] for box in boxes(page, "#FIG-002 .panel")}) == 1
    assert boxes(page, ".panel") == boxes(page, ".panel > svg")


def test_on_a_phone_controls_stay_on_screen_with_the_first_of_three_panels(visit):
    page = visit(width=360)
    page.locator("#FIG-002").evaluate("figure => figure.scrollIntoView()")
    page.wait_for_selector("#FIG-002 .in-view")
    [controls], panels = boxes(page, "#FIG-002 .controls"), boxes(page, "#FIG-002 .panel")
    assert panels[0]["y"] + panels[0]["height"] < controls["y"] < 720 - controls["height"]
    assert panels[2]["y"] + panels[2]["height"] > 720


def test_only_boxes_that_overflow_are_stops_for_the_keyboard(visit):
    page = visit(width=360)
    wide = page.locator(".equation .scroll").last
    page.wait_for_selector(".equation .scroll[tabindex='0']")
    wide.press("ArrowRight")
    page.wait_for_function("box => box.scrollLeft > 0", arg=wide.element_handle())
    assert page.locator(".equation .scroll").first.get_attribute("tabindex") is None
    assert (
        page.locator("math.scroll[tabindex='0']").count()
        == page.locator("math.scroll").count()
        == 1
    )


def test_text_and_columns_keep_still_while_numbers_change(visit):
    page = visit()
    page.evaluate("document.fonts.ready")
    before = boxes(page, "a.claim, th")
    page.locator("input[name=b]").first.evaluate(
        "input => { input.value = -0.7; input.dispatchEvent(new Event('input')) }"
    )
    assert page.locator("td .live").all_inner_texts() == ["−0.2", "−1.7", "−3.2"]
    assert [box["x"] for box in boxes(page, "a.claim, th")] == pytest.approx(
        [box["x"] for box in before], abs=1
    )


def test_a_footnote_stands_in_the_margin_where_there_is_one(visit):
    page = visit()
    [note], [text] = boxes(page, ".sidenote"), boxes(page, "main")
    assert text["x"] + text["width"] < note["x"] < 1280 - note["width"]
    page.set_viewport_size({"width": 900, "height": 720})
    assert not page.locator(".sidenote").is_visible()
    assert page.locator(".footnotes").is_visible()


def test_without_scripts_values_and_the_menu_remain_but_no_control(visit):
    page = visit(java_script_enabled=False)
    assert page.locator(CONTROLS).count() == 0
    shown = " ".join(page.locator("#FIG-002 .controls").inner_text().split())
    assert "0.5" in shown and "Squared" in shown and "Absolute" not in shown
    page.click(".menu summary")
    page.click(".menu >> text=Glossary")
    assert page.inner_text("h1") == "Glossary"


def test_print_is_light_and_has_no_controls(visit):
    page = visit(color_scheme="dark")
    assert page.locator(CONTROLS).count() > 10
    page.emulate_media(media="print")
    assert page.locator(CONTROLS).count() == 0
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(31, 35, 40)"
    assert page.get_by_text("Nothing.", exact=True).evaluate("p => p.checkVisibility()")


def test_the_whole_book_has_unique_ids_working_links_and_no_controls(visit):
    page = visit("book.html")
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    links = page.locator("main a[href]:not([href^='https:'])").evaluate_all(
        "all => all.map(link => decodeURIComponent(link.getAttribute('href')))"
    )
    assert len(ids) == len(set(ids))
    assert {"#p1-example", "#p1-FIG-001", "#p4-CL-001"} <= set(links) <= {f"#{id}" for id in ids}
    assert page.locator("main h1").count() == 5
    assert page.locator("main :is(form, input, template)").count() == 0


def test_titles_and_summaries_stay_text(visit):
    page = visit("02 more code.html")
    assert page.title() == "Code & more · Lines & </title> misses"
    description = page.get_attribute("meta[name=description]", "content")
    assert "quotes" in description and description.endswith("</script>.")
    assert page.get_attribute("meta[name=author]", "content") == 'A. "Quoted" Author'


def test_fonts_styles_and_script_keep_to_their_budget(site, page):
    loaded = set()
    page.on("request", lambda request: loaded.add(Path(url2pathname(urlsplit(request.url).path))))
    page.goto((site / "01-errors.html").as_uri())
    page.evaluate("document.fonts.ready")
    # handles.js is a part of live.js, which has a budget of its own.
    theme = [path for path in loaded if path.stem not in ("01-errors", "live", "handles")]
    assert any("math-core" in path.name for path in theme)
    assert sum(len(gzip.compress(path.read_bytes())) for path in theme) < 112_000
