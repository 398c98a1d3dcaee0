"""The example books, in a browser, against the same models worked out in plain NumPy."""

import re
import shutil
from ast import literal_eval
from pathlib import Path

import numpy as np
import pytest
from books import move
from oracle import Plain, ascii_of
from playwright.sync_api import expect
from scipy.integrate import odeint

from explorable.pipeline import build
from explorable.run.jobs import Options

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
GALLERY = sorted(path.stem for path in (EXAMPLES / "gallery" / "content").glob("[0-9]*.md"))


def built(name, chapter, folder):
    shutil.copytree(EXAMPLES / name / "content", folder / "content")
    build(folder, None, Options())
    return (folder / "site" / chapter).as_uri()


@pytest.fixture(scope="module")
def epidemic(tmp_path_factory):
    return built("epidemic", "01-outbreak.html", tmp_path_factory.mktemp("epidemic"))


@pytest.fixture(scope="module")
def fourier(tmp_path_factory):
    return built("fourier", "01-sums.html", tmp_path_factory.mktemp("fourier"))


def outbreak(r0, duration, vaccinated):
    """Return the number infectious on each day, and the number of cases in the year."""

    def change(groups, t):
        s, i = groups
        new = r0 / duration * s * i / 100_000
        return -new, new - i / duration

    s, i = odeint(change, [1000 * (100 - vaccinated) - 10, 10], range(366), rtol=1e-11).T
    return i, 10 + s[0] - s[-1]


@pytest.mark.parametrize(
    ("r0", "duration", "vaccinated", "course"),
    [
        (2.5, 7, 0, "rises and then falls"),
        (5, 3, 0, "rises and then falls"),
        (1.8, 10, 20, "rises and then falls"),
        (2.5, 7, 60, "never takes off"),
        (1.1, 14, 0, "is still growing when the year ends"),
    ],
)
def test_the_epidemic_agrees_with_numpy(page, epidemic, r0, duration, vaccinated, course):
    page.goto(epidemic)
    move(page, R0=r0, duration=duration, vaccinated=vaccinated)
    infectious, cases = outbreak(r0, duration, vaccinated)
    day, peak = infectious.argmax(), infectious.max()
    expect(page.locator("main strong .live")).to_have_text(
        [f"{day}", f"{peak:,.0f}", f"{cases:,.0f}"]
    )
    expect(page.locator("main")).to_contain_text(f"the outbreak {course}.")
    expect(page.locator("main")).to_contain_text(f"that is {100 - 100 / r0:.0f}%.")
    expect(page.locator("#FIG-002 .panel")).to_contain_text(f"peak, on day {day}")
    expect(page.locator("#FIG-003 .panel")).to_contain_text(f"cases in the year: {cases:,.0f}")


# The coefficients come from integrating these, so that the example's formulas are tested too.
X = (np.arange(-50_000, 50_000) + 0.5) * np.pi / 50_000
WAVES = {
    "square": np.sign(X),
    "sawtooth": X / np.pi,
    "triangle": np.interp(X / np.pi, [-1, -0.5, 0.5, 1], [0, -1, 1, 0]),
}


def partial_sum(wave, n):
    return sum(2 * np.mean(wave * np.sin(k * X)) * np.sin(k * X) for k in range(1, n + 1))


@pytest.mark.parametrize(
    ("name", "n"),
    [("square", 5), ("square", 40), ("sawtooth", 1), ("sawtooth", 22), ("triangle", 3)],
)
def test_the_fourier_sums_agree_with_numpy(page, fourier, name, n):
    page.goto(fourier)
    move(page, wave=name, n=n)
    wave, total = WAVES[name], partial_sum(WAVES[name], n)
    power, captured = round(np.mean(wave**2), 4), round(np.mean(total**2), 4)
    error, share = power - captured, captured / power
    assert error == pytest.approx(np.mean((wave - total) ** 2), abs=1e-4)
    crest = partial_sum(WAVES["square"], n).max()
    expect(page.locator("main strong .live")).to_have_text(
        [f"{error:.4f}", f"{share:.1%}", f"{crest:.3f}"]
    )
    expect(page.locator("#FIG-001 .panel")).to_contain_text(f"{name} wave")


@pytest.mark.parametrize("example", ["epidemic", "fourier"])
def test_an_example_fits_a_phone_and_is_accessible(new_page, axe, request, example):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(request.getfixturevalue(example))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(page) == []


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return built("gallery", "", tmp_path_factory.mktemp("gallery"))


def settled(page):
    page.wait_for_function("!document.querySelector('main').ariaBusy")


def state_of(link):
    pairs = (pair.split("=") for pair in link.split(","))
    return {name: text if text[-1].isalpha() else literal_eval(text) for name, text in pairs}


@pytest.mark.parametrize("name", GALLERY)
def test_a_page_of_the_gallery_says_what_its_code_gives_at_each_link(page, gallery, name):
    source = (EXAMPLES / "gallery" / "content" / f"{name}.md").read_text(encoding="utf-8")
    text, code = re.fullmatch(r"(.*)```python run\n(.*)```\n", source, re.S).groups()
    values = ["".join(found) for found in re.findall(r"{{ (.*?) }}|\\val{(.*?)}", text)]
    links, state = re.findall(r"\(set:(.*?)\)", text), {}
    assert values and links
    page.goto(f"{gallery}/{name}.html")
    for link, element in zip(links, page.locator("main a.set").all(), strict=True):
        state |= state_of(link)
        plain = Plain(state)
        plain.names |= {"claim": lambda *_, **__: None, "figure": lambda tag: id}
        plain.run(re.sub("from explorable import .*", "", code))
        element.click()
        settled(page)
        shown = page.locator("main .live:not(figure *)").all_text_contents()
        assert [ascii_of(value).strip("()") for value in shown] == list(map(plain.text, values))


@pytest.mark.parametrize("name", GALLERY)
def test_a_page_of_the_gallery_fits_a_phone_and_its_figure_follows(new_page, axe, gallery, name):
    page = new_page(viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto(f"{gallery}/{name}.html")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe(page) == []
    for slider in page.locator("figure [type=range]").all():
        before = page.locator(".panel").evaluate_all("all => all.map((p) => p.innerHTML)")
        ends = {slider.get_attribute("min"), slider.get_attribute("max")} - {slider.input_value()}
        slider.fill(max(ends, key=float))
        page.wait_for_function(
            "old => [...document.querySelectorAll('.panel')].some((p, k) => p.innerHTML !== old[k])",
            arg=before,
        )
