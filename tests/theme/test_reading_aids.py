"""The page script: the switch, the menu, sections, previews, search and copying."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from books import Project
from playwright.sync_api import expect


def test_the_switch_overrides_the_system_for_figures_too_and_is_remembered(visit):
    page = visit(color_scheme="light")
    label = page.locator("#FIG-001 text").first
    light = label.evaluate("text => getComputedStyle(text).fill")
    page.click("#site-scheme")
    expect(label).not_to_have_css("fill", light)
    page.click("a[rel=next]")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.click("#site-scheme[aria-pressed=true]")
    expect(page.locator("html")).to_have_css("color-scheme", "light dark")


def test_the_menu_closes_on_escape_and_on_a_click_elsewhere(visit):
    page = visit()
    for close in (lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(20, 600)):
        page.click(".menu summary")
        expect(page.locator(".menu nav")).to_be_visible()
        close()
        expect(page.locator(".menu nav")).to_be_hidden()


def test_the_current_section_is_marked_and_gives_way_to_a_wide_figure(visit):
    page = visit()
    page.click(".rail >> text=Example")
    expect(page.locator(".rail [aria-current]")).to_have_text("Example")
    page.locator("#FIG-002").evaluate("figure => figure.scrollIntoView()")
    expect(page.locator(".rail [aria-current]")).to_contain_text("Three views")
    expect(page.locator(".rail")).to_have_css("opacity", "0")


@pytest.mark.parametrize(
    ("name", "link", "shown"),
    [
        ("01-errors.html", "a.claim", "text=mean squared error of 3.75"),
        ("01-errors.html", "a.cite", "text=Robust estimation"),
        ("01-errors.html", "a.figure-ref", "svg"),
        ("02 more code.html", "a.figure-ref", "svg"),
        ("02 more code.html", "a.equation-ref", "mfrac"),
    ],
)
def test_a_preview_shows_on_hover_and_on_focus(visit, name, link, shown):
    page = visit(name)
    link, card = page.locator(link).first, page.locator(".preview")
    link.hover()
    expect(card.locator(shown).first).to_be_visible()
    assert card.locator("input").count() == 0
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    assert len(ids) == len(set(ids))
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    link.focus()
    expect(card.locator(shown).first).to_be_visible()


def test_search_loads_on_first_use_and_works_by_keyboard(visit, axe):
    page = visit("index.html")
    assert page.evaluate("window.siteIndex") is None
    page.keyboard.press("/")
    page.keyboard.type("WIDE sentence")
    expect(page.locator("#site-search li")).to_have_count(1)
    expect(page.locator("#site-search mark")).to_contain_text(["Wide", "sentence"])
    assert axe(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/01-errors.html#wide-things")


def test_search_ignores_accents_and_treats_markup_and_patterns_as_text(visit):
    page = visit("index.html")
    page.click("#site-search-open")
    for query in ("poincare", "POINCARÉ", "<img onerror=alert(1)>"):
        page.fill("#site-search input", ".* [")
        expect(page.locator("#site-search [role=status]")).to_have_text("Nothing found.")
        page.fill("#site-search input", query)
        expect(page.locator("#site-search li")).to_contain_text("<img src=x onerror=alert(1)>")
    assert page.locator("#site-search img").count() == 0


def test_previews_search_and_copying_work_when_served_under_a_path(site, new_page):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            page = new_page(permissions=["clipboard-read", "clipboard-write"])
            page.goto(f"http://127.0.0.1:{server.server_port}/site/02%20more%20code.html")
            page.hover("a.claim")
            expect(page.locator(".preview")).to_contain_text("outlier")
            page.keyboard.press("Escape")
            page.locator(".copy").last.press("Enter")
            expect(page.locator(".copy").last).to_have_text("Copied")
            assert page.evaluate("navigator.clipboard.readText()") == "if a < b:\n    pass"
            page.keyboard.press("Control+k")
            page.keyboard.type("residual")
            page.click("#site-search li a")
            page.wait_for_url("**/site/glossary.html")
        finally:
            server.shutdown()


def test_a_link_that_is_only_math_has_a_name(page, tmp_path):
    text = r"""
    [$x^2$](#y) [**$n = \val{n}$**](#y), [$a < \val{a}$](set:a=2), [see $z$](#y) and {{ a }}.

    ## $y_1$ {#y}

    ## Two

    ## Three
    """
    page.goto(Project(tmp_path, text, "n, a = 3, slider(1, 0, 2, step=1)").url())
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = {node["name"]["value"] for node in nodes if node["role"]["value"] == "link"}
    assert {"x²", "n = 3", "a < …", "y₁"} <= names and "" not in names
    assert page.locator("a", has_text="see").get_attribute("aria-label") is None
