"""A thumb on a small screen: what scrolls, what moves, and what stays in view."""

import pytest
from books import Project
from playwright.sync_api import expect

FILLER = "Some words to scroll past. " * 60
TEXT = f"""
{FILLER}

FIG-001

{FILLER}

The height is {{{{ h }}}} (CL-001), or [at the top](set:h=4). [Add one](set:spare=2).

{FILLER}

Twice the spare is {{{{ 2 * spare }}}}.
"""
CODE = """
h = slider(2, 0, 4, step=0.1, label="height")
level = slider(3, 0, 4, step=0.1, label="level")
spare = slider(1, 0, 9, step=1)
claim("CL-001", "It starts in the middle.", h == 2)

@figure("FIG-001")
def point(ax):
    ax.plot(1, h, "o")
    ax.axhline(level)
    ax.set(xlim=(0, 2), ylim=(0, 4))
"""


class Thumb:
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def on(self, selector, across=0.5):
        element = self.page.locator(selector).first
        element.evaluate("element => element.scrollIntoView({block: 'center'})")
        box = element.bounding_box()
        return box["x"] + across * box["width"], box["y"] + box["height"] / 2

    def swipe(self, start, across, down):
        """Return how far the page scrolled. The thumb rests before it lifts, so nothing coasts."""
        before = self.page.evaluate("scrollY")
        for k in (0, *range(1, 9), 8):
            point = {"x": start[0] + across * k / 8, "y": start[1] + down * k / 8}
            self.touch("touchMove" if k else "touchStart", point)
            self.page.wait_for_timeout(120 if k == 8 else 16)
        self.touch("touchEnd")
        self.page.evaluate("new Promise(requestAnimationFrame)")
        return self.page.evaluate("scrollY") - before

    def touch(self, kind, *points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("phone"), TEXT, CODE).url()


@pytest.fixture
def phone(new_page, url):
    viewport = {"width": 360, "height": 640}
    page = new_page(has_touch=True, is_mobile=True, viewport=viewport, reduced_motion="reduce")
    page.goto(url)
    page.evaluate("document.fonts.ready")
    return page


def state(page):
    return page.locator("[type=range]").evaluate_all("all => all.map(input => +input.value)")


@pytest.mark.parametrize(
    ("selector", "across"),
    [
        ("[name=h]", 0.9),
        ("[name=h]", 0.5),
        (".handle:not(.line)", 0.97),
        (".handle.line", 0.3),
        ("p [data-drags]", 0.5),
    ],
)
def test_a_swipe_that_starts_on_or_near_a_control_scrolls(phone, selector, across):
    thumb = Thumb(phone)
    assert thumb.swipe(thumb.on(selector, across), 20, -120) > 60
    assert state(phone) == [2, 3, 1]
    assert "?" not in phone.url


def test_a_thumb_still_slides_taps_and_drags(phone):
    thumb = Thumb(phone)
    assert thumb.swipe(thumb.on("[name=h]"), -200, 5) == 0
    expect(phone.locator("p [data-drags]")).to_have_text("0")
    phone.touchscreen.tap(*thumb.on("[name=h]", 0.97))
    expect(phone.locator("p [data-drags]")).to_have_text("4")
    assert thumb.swipe(thumb.on(".handle.line .ring"), 0, 80) == 0
    assert state(phone)[1] < 2


def test_the_bar_returns_on_the_way_up(phone):
    thumb, search = Thumb(phone), phone.locator("#site-search-open")
    thumb.swipe((180, 500), 0, -300)
    expect(search).not_to_be_in_viewport()
    thumb.swipe((180, 300), 0, 80)
    expect(search).to_be_in_viewport(ratio=1)
    assert phone.evaluate("scrollY") > 100


def test_a_first_tap_previews_and_the_card_leads_on(phone, axe):
    phone.tap("a.claim")
    expect(phone.locator(".preview .statement")).to_be_in_viewport(ratio=1)
    assert axe(phone) == []
    phone.touchscreen.tap(5, 600)
    expect(phone.locator(".preview")).to_have_count(0)
    phone.tap("a.claim")
    phone.tap(".preview .onward")
    phone.wait_for_url("**/notes.html#CL-001")


def test_dragging_a_number_brings_its_figure_and_leaves_the_text_still(phone, axe):
    thumb, drawing = Thumb(phone), phone.locator("#FIG-001 .panel > svg")
    start = thumb.on("p [data-drags]")
    where = phone.locator("a.claim").bounding_box()
    expect(drawing).not_to_be_in_viewport()
    assert thumb.swipe(start, 60, 0) == 0
    expect(drawing).to_be_in_viewport(ratio=1)
    assert phone.locator("a.claim").bounding_box() == where
    assert drawing.bounding_box()["y"] + drawing.bounding_box()["height"] < start[1]
    assert axe(phone) == []
    thumb.swipe((180, 600), 0, -40)
    expect(drawing).not_to_be_in_viewport()


def test_a_slider_whose_figure_has_scrolled_away_brings_it_back(phone):
    slider = phone.locator("[name=level]")
    slider.evaluate("input => scrollBy(0, input.getBoundingClientRect().top - 40)")
    slider.press("ArrowLeft")
    expect(phone.locator("#FIG-001 .panel > svg")).to_be_in_viewport(ratio=1)
    phone.keyboard.press("Escape")
    expect(phone.locator(".pinned")).to_have_count(0)


def test_a_link_that_changes_only_text_shows_that_text(phone):
    phone.get_by_role("link", name="Add one").tap()
    expect(phone.get_by_text("Twice the spare is 4.")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("link", name="Add one")).to_be_in_viewport(ratio=1)
