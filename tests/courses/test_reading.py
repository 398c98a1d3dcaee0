"""The example course in a browser: quizzes, steps, typed values, terms and embedding."""

import re
from html import unescape
from math import pi, sqrt

import pytest
from books import ROOT, Project, move
from playwright.sync_api import expect

from explorable.cli import main
from explorable.words import built_in

PENDULUM, RESONANCE = "1-schwingungen/1-federpendel.html", "1-schwingungen/2-resonanz.html"
STRING, SOUND = "2-wellen/1-saite.html", "2-wellen/2-klang.html"
PAGES = [
    "index.html",
    "2-wellen/index.html",
    PENDULUM,
    RESONANCE,
    STRING,
    SOUND,
    "glossary.html",
    "notes.html",
    "book.html",
    "404.html",
]
WINDOWS = [(1280, 720), (360, 640), (640, 360)]


def german(number):
    return f"{number:.2f}".replace(".", ",")


def gain(eta, d):
    return german(1 / abs(1 - eta**2 + 2j * d * eta))


def test_it_is_written_without_html():
    for file in (ROOT / "examples" / "course" / "content").rglob("*.md"):
        assert not re.search(r"</?[a-z]", file.read_text(encoding="utf-8"))


@pytest.mark.parametrize("address", PAGES)
def test_a_page_fits_a_phone_passes_axe_and_has_no_english(read, axe, address):
    page = read(address, 360, 640)
    for box in page.locator(".quiz input").all():
        box.check()
    page.evaluate("document.querySelectorAll('main details').forEach((d) => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.evaluate("scrollTo(0, 0)")
    assert axe(page) == []
    texts = page.evaluate(
        """() => [...document.querySelectorAll("*:not(script, style, pre, pre *, code)")].flatMap((e) => [
            ...[...e.childNodes].filter((n) => n.nodeType === 3).map((n) => n.data),
            ...[...e.attributes].filter((a) => /^(aria-(label|desc|valuet)\\w*$|title|placeholder|alt)/.test(a.name) && a.name !== "aria-labelledby" && a.name !== "aria-describedby").map((a) => a.value),
            getComputedStyle(e, "::after").content.replace(/^(none|normal)$/, ""),
        ])"""
    )

    def words(phrases):
        return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+\}", "", " ".join(phrases)).lower()))

    english = (
        words(built_in("en").values())
        - words(built_in("de").values())
        - {"also", "was", "name", "text"}
    )
    assert words(texts) & english == set()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_quiz_works_by_keyboard(read, scripts):
    page = read(PENDULUM, java_script_enabled=scripts)
    quiz, period = (
        page.get_by_role("group", name="Eine Periode dauert jetzt"),
        2 * pi * sqrt(0.5 / 20),
    )
    expect(quiz.locator(".feedback:visible")).to_have_count(0)
    quiz.get_by_role("radio", name=f"{german(period / 2)} s").press("Space")
    expect(quiz.get_by_role("status").locator(".feedback:visible")).to_contain_text(
        "Falsch. Das gilt"
    )
    page.keyboard.press("ArrowDown")
    expect(quiz.get_by_role("radio", name=f"{german(2 * period)} s")).to_be_checked()
    expect(quiz.locator(".feedback:visible")).to_contain_text("Richtig. Die Masse")


def test_a_quiz_follows_the_controls_and_sends_nothing(read):
    page = read(PENDULUM + "?m=1.2&D=7")
    requests, doubled = [], german(4 * pi * sqrt(1.2 / 7))
    page.on("request", lambda request: "/assets/" in request.url or requests.append(request.url))
    page.get_by_role("radio", name=f"{doubled} s").check()
    expect(page.locator(".feedback:visible mn.live").last).to_have_text(doubled)
    assert page.url.endswith("?m=1.2&D=7")
    assert requests == []


def test_a_quiz_with_several_right_options_says_when_all_are_found(read):
    page = read(RESONANCE)
    boxes, praise = page.locator(".quiz").get_by_role("checkbox"), page.locator(".all-right")
    for index, done in enumerate([False, True, False]):
        boxes.nth(index).check()
        expect(praise).to_be_visible(visible=done)


def test_quizzes_stay_apart_in_the_whole_book(read):
    page = read("book.html")
    page.get_by_role("radio").first.check()
    page.get_by_role("radio").last.check()
    expect(page.locator(".quiz :checked")).to_have_count(2)


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_steps_set_the_controls_both_ways_while_the_figure_stays(read, width, height):
    page = read(RESONANCE, width, height)
    states = [(0.2, 0.1), (1, 0.1), (1, 10**-0.5), (2.4, 10**-0.5)]
    for index in [0, 1, 2, 3, 2, 1, 3, 0]:
        step = page.locator(".step").nth(index)
        step.evaluate("(e) => scrollBy(0, e.getBoundingClientRect().top - innerHeight / 2)")
        expect(page.locator("#FIG-resonanz .caption .live").last).to_have_text(gain(*states[index]))
        expect(step).to_have_attribute("aria-current", "step")
        expect(page.locator("#FIG-resonanz .panel")).to_be_in_viewport(ratio=0.95)
        assert page.locator("#FIG-resonanz .panel").bounding_box()["width"] > 280


def test_a_step_works_by_keyboard_and_an_address_outranks_it(read):
    page = read(RESONANCE + "?eta=0.5#FIG-resonanz")
    shown = page.locator("#FIG-resonanz .caption .live").last
    expect(shown).to_have_text(gain(0.5, 0.1))
    page.get_by_role("link", name=re.compile(r"Dämpfungsgrad.*: 0,316$")).press("Enter")
    expect(shown).to_have_text(gain(1, 10**-0.5))


@pytest.mark.parametrize("medium", ["print", "no scripts"])
def test_steps_are_plain_paragraphs_where_they_cannot_move(read, medium):
    page = read(RESONANCE, java_script_enabled=medium == "print")
    page.emulate_media(media="print" if medium == "print" else "screen")
    first, second = (page.locator(".step").nth(k).bounding_box() for k in (0, 1))
    assert second["y"] - first["y"] - first["height"] < 30
    expect(page.locator(".setting").last).to_contain_text(": 2,4")
    expect(page.locator(".feedback:visible")).to_have_count(3 * (medium == "print"))


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("kk=1", "nothing on this page follows that; did you mean k?"),
        ("k=1.5", "the nearest is 2"),
        ("k=9", "the nearest is 5"),
        ("k=x", "give it a number"),
        ("on=maybe", "give it True or False"),
    ],
)
def test_a_bad_step_is_a_fault(tmp_path, setting, message):
    book = Project(
        tmp_path,
        f"{{{{ k + on }}}}\n\n> [!STEP] {setting}\n> Look.",
        "k = slider(1, 0, 5, step=1)\non = toggle()",
    )
    (fault,) = book.faults()
    assert fault.startswith("content/01-a.md:7: ")
    assert fault.endswith(message)


def test_a_typed_value_snaps_and_a_bad_one_changes_nothing(read):
    page = read(RESONANCE)
    damping, drive = page.get_by_role("textbox", name="Wert eingeben").all()
    shown = page.locator("#FIG-resonanz .caption .live").last
    drive.focus()  # which may scroll to a step
    page.wait_for_timeout(100)
    for text, eta in [
        ("1,12", 1.1),
        ("abc", 1.1),
        ("", 1.1),
        ("1,2,3", 1.1),
        ("0x2", 1.1),
        ("0.74", 0.75),
        ("1e9", 2.5),
        ("−3", 0.1),
    ]:
        drive.fill(text)
        drive.press("Enter")
        expect(shown).to_have_text(gain(eta, 0.1))
        expect(drive).to_have_value(str(eta).replace(".", ","))
    for text, d in [("0,9", 1), ("-1", 1), ("0,03", 10**-1.5)]:
        damping.fill(text)
        damping.press("Enter")
        expect(shown).to_have_text(gain(0.1, d))


def test_entries_have_labels_and_a_control_can_stand_in_the_text(read):
    read(SOUND).get_by_role("slider", name="Amplituden, Oktave").fill("0.9")
    page = read(PENDULUM)
    page.locator("p", has_text="Ziehen Sie den Körper").get_by_role("slider").fill("2.5")
    expect(page.locator('#FIG-auslenkung [name="A"]')).to_have_value("2.5")
    page = read(STRING)
    move(page, kraft=100)
    expect(page.locator("#TAB-001 .live").first).to_have_text(
        f"{sqrt(100 / 0.0034) / 1.3:.1f}".replace(".", ",")
    )


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("Periode", "nach der sich eine Schwingung wiederholt"),
        ("stehende Wellen", "Ihre Gestalt"),
        ("Satz 3.1", "Töne einer Saite"),
    ],
)
def test_a_term_or_a_theorem_is_previewed_from_another_page(read, link, words):
    page = read(SOUND)
    page.locator("main").get_by_role("link", name=link, exact=True).hover()
    expect(page.locator(".preview")).to_contain_text(words)


def test_a_figure_offers_its_link_and_frame_at_the_present_state(read, axe):
    page = read(SOUND)
    page.get_by_role("button", name="Phasen würfeln").click()
    for _ in range(2):  # the first press loads the script
        page.locator("#FIG-klang").get_by_role("button", name="Verlinken oder einbetten").press(
            "Enter"
        )
        published = f"https://example.org/schwingungen/{SOUND}"
        expect(page.get_by_label("Adresse")).to_have_value(f"{published}?wurf=1#FIG-klang")
        code = page.get_by_label("Code für").input_value()
        assert unescape(code).startswith(
            f'<iframe src="{published}?figure=FIG-klang&wurf=1" title="Abbildung 4.1 Ein'
        )
        assert axe(page) == []
        page.keyboard.press("Escape")
        expect(page.locator(".offer")).to_have_count(0)
    framed = read(f"{SOUND}?figure=FIG-klang", 720, int(re.search(r'height="(\d+)"', code)[1]))
    expect(framed.locator("#FIG-klang")).to_be_visible()
    framed.wait_for_function("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize(("width", "height"), WINDOWS)
def test_a_figure_stands_alone_with_its_controls(read, width, height):
    page = read(f"{RESONANCE}?figure=FIG-resonanz&eta=1.5", width, height)
    expect(page.locator("#FIG-resonanz .controls")).to_be_in_viewport(ratio=1)
    expect(page.locator("#FIG-resonanz .panel")).to_be_in_viewport(ratio=1)
    assert (
        page.locator("body").inner_text().strip()
        == page.locator("#FIG-resonanz").inner_text().strip()
    )
    move(page, d=0)
    expect(page.locator("#FIG-resonanz .caption .live").last).to_have_text(gain(1.5, 1))
    page.wait_for_url("**?figure=FIG-resonanz&eta=1.5&d=1")


def test_an_unknown_figure_shows_the_page(read):
    expect(read(f"{RESONANCE}?figure=FIG-none").locator("h1")).to_be_visible()


def test_a_plain_page_loads_nothing_for_courses(tmp_path, page):
    book = Project(
        tmp_path,
        "FIG-001: A",
        'k = slider(1, 0, 5, step=1)\n@figure("FIG-001")\ndef f(ax): ax.plot([0, k])',
    )
    book.chapter(
        "> [!THEOREM]\n> {{ k }}\n\n> [!STEP] k=2", "k = slider(1, 0, 5, step=1)", name="02-b"
    )
    loaded = []
    page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    page.goto(book.url())
    assert "live.js" in loaded
    assert not [name for name in loaded if name.startswith(("course", "steps", "embed"))]


def test_one_file_has_its_steps_and_its_embedding_inside(tmp_path, page):
    code = 'from explorable import *\nk = slider(1, 0, 5, step=1)\n@figure("FIG-a")\ndef f(ax): ax.plot([0, k])'
    text = f"# T\n\n```python run hide\n{code}\n```\n\nFIG-a: A\nAt {{{{ k }}}}.\n\n> [!STEP] k=4\n> Up.\n"
    (tmp_path / "a.md").write_text(text, encoding="utf-8")
    assert main(["build", str(tmp_path / "a.md")]) == 0
    page.goto((tmp_path / "a.html").as_uri())
    page.locator(".step").evaluate("(e) => e.scrollIntoView()")
    expect(page.locator(".caption")).to_have_text("At 4.")
    page.get_by_role("button", name="Link or embed").click()
    expect(page.get_by_label("Code for")).to_have_value(
        re.compile(r"a\.html\?figure=FIG-a&amp;k=4")
    )
    page.goto((tmp_path / "a.html").as_uri() + "?figure=FIG-a")
    expect(page.locator("#FIG-a")).to_be_visible()
    expect(page.locator("h1")).to_be_hidden()


def test_the_manuals_examples_build(tmp_path):
    manual = (ROOT / "docs" / "courses.md").read_text(encoding="utf-8")
    fences = re.findall(r"(?ms)^(`{3,})(\w+)\n(.*?)^\1$", manual)
    given = {
        kind: [text for _, name, text in fences if name == kind]
        for kind in ("markdown", "python", "toml")
    }
    drawing = '@figure("FIG-ramp")\ndef ramp(ax): ax.plot([0, k + damped + rate + seed + sides[0]])'
    book = Project(tmp_path, "\n".join(given["markdown"]), given["python"][0] + drawing)
    book.write("book.toml", given["toml"][1])
    assert "Use Satz 1.1 to add a row to Tabelle 1.1. Lösung 5, 12 and 13." in book.text()


def test_math_is_in_the_names_that_a_screen_reader_gets(tmp_path, page):
    text = "> [!QUIZ] $x^2$\n> - [x] $\\frac{1}{2}$\n> - [ ] $\\val{k} y$\n> - [ ] {{ k + on }}\n> - [ ] {{ k }}\n\n> [!STEP] k=2"
    book = Project(
        tmp_path, text, 'k = slider(1, 0, 5, step=1, label="$k$")\non = toggle(label="$z$")'
    )
    page.goto(book.url() + "?k=3")
    page.locator(".option .live").last.click()
    expect(page.get_by_role("radio").last).to_be_checked()
    # Playwright works names out by itself, so ask the browser.
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    names = {
        (node["role"]["value"], node["name"]["value"].replace(" ", ""))
        for node in nodes
        if "name" in node
    }
    assert {
        ("group", "x²"),
        ("radio", "1/2"),
        ("radio", "3y"),
        ("link", "k:2"),
        ("checkbox", "z"),
    } <= names


def test_a_preview_shows_a_figure_before_its_steps(tmp_path, page):
    code = 'k = slider(1, 0, 5, step=1)\n@figure("FIG-a")\ndef f(ax): ax.plot([0, k])'
    book = Project(tmp_path, "FIG-a: At {{ k }}\n\n> [!STEP] k=4\n> Up.", code)
    book.chapter("See FIG-a.", name="02-b")
    page.goto(book.url("02-b"))
    page.get_by_role("link", name="Figure 1.1").hover()
    expect(page.locator(".preview .figure-title")).to_have_text("Figure 1.1 At 1")
