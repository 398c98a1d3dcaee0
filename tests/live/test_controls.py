"""Controls, in a real browser."""

import math

import pytest
from books import Project, move
from playwright.sync_api import expect

TEXT = r"""
Slope {{ w }} gives <b id="twice">{{ 2 * w }}</b> <i id="after">and</i> it is
<b id="word">{{ np.where(w > 1, "steep", "gentle") }}</b>. [Go](set:w=2,shape=cube it,ys=0,1.5).
<b id="rest">{{ shape.name }}: {{ shape(n) }}, {{ ys }}, {{ factorial(n) }}, {{ upto(n) }}</b>
<b id="loose">{{ np.array(size) * 2 }} {{ np.sin(turn):.3f }} {{ evil }}</b>

| cell |
|---|
| {{ w + b }} |

$$y = 1 - \val{w}$$

FIG-001: Slope {{ w }}

FIG-002

```python run
print(f"printed {w:.1f}")
```
"""
CODE = """
import math
w = slider(0.5, -2, 4, step=0.1, label="slope $w$")
b = slider(1, 0, 4, step=0.5, label="intercept")
n = slider(2, 0, 5, step=1, label="count", play=True)
ys = slider([1, 2], 0, 4, step=0.5, label="targets")
turn = slider(0, 0, np.pi / 2, step=np.pi / 12, label="turn")
shape = choice({"square": np.square, "cube it": lambda x: x**3}, label="shape")
size = choice({"small": [1], "large": [10, 20]}, label="size")
evil = np.where(w > 3, "</script><b>&", "")
factorial, upto = tabulate(math.factorial), tabulate(lambda k: list(range(k)))

@figure("FIG-001")
def first(ax):
    '''A point at {{ w }}.'''
    ax.plot(w, b, "o")
    ax.scatter([-1, 3], ys)
    ax.set(xlim=(-2, 4), ylim=(0, 4), title=f"{shape.name} {shape(n)}")

@figure("FIG-002")
def second(ax):
    ax.axvline(w)
    ax.plot([0, 1], [0, shape(w)])
    ax.set(xlim=(-2, 4))
"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("controls"), TEXT, CODE).url()


@pytest.fixture
def opened(page, url):
    page.goto(url)
    return page


def value(page, name, index=0):
    return float(page.locator(f'input[name="{name}"]').nth(index).input_value())


def centre(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, element, dx, dy):
    x, y = centre(element)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=3)
    page.mouse.up()


def test_everything_that_shows_a_value_follows_it(opened):
    move(opened, w=-1.3, n=4, shape="cube it", size="large", ys=[3, 0.5])
    shown = {
        "#twice": "−2.6",
        "#word": "gentle",
        "#rest": "cube it: 64, 3, 0.5, 24, 0, 1, 2, 3",
        "#loose": "20, 40 0.000",
        "td": "−0.3",
        ".equation mn.live": "(−1.3)",
        "#FIG-001 svg title": "Slope −1.3",
        "#FIG-001 svg desc": "A point at −1.3.",
        "#FIG-001 svg text:has([data-text])": "cube it 64",
        ".output": "printed -1.3",
    }
    for selector, text in shown.items():
        expect(opened.locator(selector)).to_have_text(text)


def test_words_stay_text(opened):
    move(opened, w=4)
    expect(opened.locator("#loose")).to_contain_text("</script><b>&")


def test_one_control_in_two_places_stays_in_step(opened):
    opened.locator('#FIG-002 input[name="w"]').fill("3")
    opened.locator('#FIG-002 input[value="cube it"]').check()
    assert value(opened, "w") == 3
    expect(opened.locator('input[value="cube it"]:checked')).to_have_count(2)


def test_a_number_does_not_move_the_text_after_it(opened):
    places = set()
    for w in (-1.7, 0, 4, 0.3):
        move(opened, w=w)
        places.add(opened.evaluate("document.querySelector('#after').offsetLeft"))
    assert len(places) == 1


def test_the_last_step_of_an_irrational_slider_can_be_reached(opened):
    opened.locator('input[name="turn"]').press("End")
    expect(opened.locator("#loose")).to_contain_text("1.000")
    assert value(opened, "turn") == pytest.approx(math.pi / 2)


def test_a_link_sets_controls_and_the_address_brings_them_back(opened, new_page):
    opened.get_by_role("link", name="Go", exact=True).click()
    expect(opened.locator("#rest")).to_contain_text("cube it: 8, 0, 1.5")
    assert opened.url.endswith("?w=2&ys=0,1.5&shape=cube+it")
    again = new_page()
    again.goto(opened.url)
    for page in (again, opened):  # the script that moves the ticks is fetched after `load`
        expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    assert again.locator("main").inner_text() == opened.locator("main").inner_text()


@pytest.mark.parametrize(
    "query", ["w=9", "w=0.55", "w=", "w=NaN&b=%", "ys=1", "shape=<b>", "__proto__=1"]
)
def test_a_malformed_address_is_ignored(opened, url, query):
    start = opened.locator("main").inner_text()
    opened.goto(f"{url}?{query}")
    assert opened.locator("main").inner_text() == start


def test_a_burst_of_changes_ends_in_the_right_address(opened):
    opened.evaluate(
        """() => { const input = document.querySelector('input[name=w]');
        for (let k = 0; k <= 500; k++) { input.value = (k % 31) / 10 + 1;
            for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, {bubbles: true})); } }"""
    )
    opened.wait_for_url("**?w=1.4")


def test_reset_returns_to_the_start(opened, url):
    start = opened.locator("main").inner_text()
    move(opened, w=3, shape="cube it")
    opened.locator("#FIG-001 [type=reset]").click()
    assert opened.locator("main").inner_text() == start
    opened.wait_for_url(url)


def test_play_runs_to_the_end_and_stops(opened):
    button = opened.locator("[data-play]")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(button).to_have_attribute("aria-pressed", "false")
    assert value(opened, "n") == 5


def test_points_lines_and_numbers_can_be_dragged(opened):
    expect(opened.locator("#FIG-001 .handle")).to_have_count(3)  # their script comes later
    both, _, second = opened.locator("#FIG-001 .handle").all()
    # The axes run from -2 to 4 and from 0 to 4, and the two targets stand 4 and 1 apart.
    (x0, y0), (x1, y1) = (centre(handle) for handle in opened.locator("#FIG-001 .handle").all()[1:])
    across, up = (x1 - x0) / 4, y1 - y0
    drag(opened, both, 2 * across, 1.5 * up)
    assert (value(opened, "w"), value(opened, "b")) == (2.5, 2.5)
    drag(opened, second, 40, -up)
    assert (value(opened, "ys", 0), value(opened, "ys", 1)) == (1, 1)
    drag(opened, opened.locator("#FIG-002 .handle"), -600, 0)
    assert value(opened, "w") == -2
    drag(opened, opened.locator("p [data-drags]").first, 500, 0)
    assert value(opened, "w") == 4


def test_handles_and_numbers_work_by_keyboard_and_have_names(opened):
    handle = opened.get_by_role("slider", name="slope w and intercept")
    handle.press("ArrowRight")
    handle.press("ArrowUp")
    opened.locator("p [data-drags]").first.press("ArrowRight")
    assert (value(opened, "w"), value(opened, "b")) == (0.7, 1.5)
    expect(handle).to_have_attribute("aria-valuetext", "0.7 and 1.5")


def test_a_finger_drags_a_point_and_scrolls_elsewhere(new_page, url):
    page = new_page(has_touch=True, is_mobile=True, viewport={"width": 360, "height": 640})
    page.goto(url)
    touch = page.context.new_cdp_session(page)

    def swipe(x, y):
        before = page.evaluate("scrollY")
        for k, kind in enumerate(["touchStart", *["touchMove"] * 6]):
            point = {"x": x, "y": y - 10 * k}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return page.evaluate("scrollY") - before

    x, y = centre(page.locator("#FIG-001 .handle").first)
    assert swipe(x, y) == 0
    assert value(page, "b") > 1
    assert swipe(x + 60, y + 20) > 0


def test_with_scripts_off_no_control_is_offered(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(url)
    expect(page.locator("#twice")).to_have_text("1")
    expect(page.locator("main :is(input, button):visible")).to_have_count(0)


def test_no_accessibility_violations(opened, axe):
    assert axe(opened) == []
