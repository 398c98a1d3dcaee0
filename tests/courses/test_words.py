"""The catalogue, and numbers in a language."""

import json
import random
import re

import pytest
from books import ROOT, Project, move
from playwright.sync_api import expect

from explorable.words import BLANK, built_in

LANGUAGES = ["de", "es", "fr", "zh"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_every_word_with_its_blanks(language):
    def blanks(code):
        return {key: set(BLANK.findall(text)) - {"st"} for key, text in built_in(code).items()}

    assert blanks(language) == blanks("en")


def test_every_word_on_a_page_comes_from_the_catalogue(tmp_path):
    """With each word replaced by a sign, and an author who writes none, no letters are left."""
    book = Project(tmp_path)
    words = "".join(
        f"{key} = {json.dumps('¤' + ''.join(f'{{{b}}}' for b in BLANK.findall(text) if b != 'st'))}\n"
        for key, text in built_in("en").items()
    )
    book.write("book.toml", f"title = '0'\n[words]\n{words}")
    book.write(
        "sources.bib",
        "@phdthesis{1, author={α and β}, title={0}, edition=2}\n@book{2, author={α and β and γ}, title={0}}",
    )
    book.write(
        "01-a.md",
        "# 0\n\n0[^1] [@1; @2] CL-001 {{ t }} {{ k / 0 * 0 }} [0](define:)\n\n## 1\n\nFIG-a: $\\binom{1}{2}$\n\n- [x] 0\n\n> [!NOTE]\n> 0\n\n> [!QUIZ]\n> - [x] 0\n> - [x] 1\n\n> [!STEP] t=1\n\n[^1]: 0",
    )
    book.chapter(
        code="""
        k = slider([1, 2], 0, 5, step=1, label="0", play=True)[0]
        t = toggle(label="0")
        claim("CL-001", "0", np.arange(20) + k >= 0, always=True)
        claim("CL-002", "0", k > 0)
        @figure("FIG-a")
        def f(a, b): a.plot([0, k])
    """
    )
    book.write("2-0/1-0.md", "# 0")
    book.build()
    for file in book.site.rglob("*.html"):
        html = re.sub(r"(?s)<(script|style|code)\b.*?</\1>", "", file.read_text(encoding="utf-8"))
        spoken = re.findall(
            r' (?:aria-label|title|placeholder|alt|data-(?:found|none|failed|done|link|code|close|undefined))="([^"]*)"',
            html,
        )
        text = re.sub(r"<[^>]*>|&\w+;|CL-00", " ", " ".join([html, *spoken]))
        assert re.findall("[A-Za-z]{2,}", text) == [], file


def test_no_script_or_style_holds_a_sentence():
    for file in [*(ROOT / "templates").rglob("*.js"), *(ROOT / "templates").rglob("*.css")]:
        code = re.sub(
            r"(?s)/\*.*?\*/|//[^\n]*|new \w*Error\(.*?\)|font[\w-]*:[^;]*|--(serif|sans|mono):[^;]*",
            "",
            file.read_text(encoding="utf-8"),
        )
        assert re.findall(r'"[A-Z][a-z]+ [a-z]+[^"]*"', code) == [], file


@pytest.mark.parametrize(
    ("language", "theorem", "number", "entries"),
    [
        ("en", "Theorem 1.1", "−1,234.50", "0.5, 1.5"),
        ("de-AT", "Satz 1.1", "−1.234,50", "0,5; 1,5"),
        ("es", "Teorema 1.1", "−1.234,50", "0,5; 1,5"),
        ("fr", "Théorème 1.1", "−1 234,50", "0,5; 1,5"),
        ("zh-CN", "定理 1.1", "−1,234.50", "0.5, 1.5"),
        ("nl", "Theorem 1.1", "−1,234.50", "0.5, 1.5"),
    ],
)
def test_a_language_gives_the_words_and_the_decimal_sign(
    tmp_path, language, theorem, number, entries
):
    book = Project(tmp_path, '> [!THEOREM]\n> {{ -1234.5:,.2f }} | {{ [0.5, 1.5] }} | {{ "3.15" }}')
    book.write("book.toml", f"title = 'B'\nlanguage = '{language}'")
    assert f"{theorem} {number} | {entries} | 3.15" in book.text()


def test_a_book_adds_and_overrides_words(tmp_path):
    book = Project(tmp_path, "> [!THEOREM]\n> {{ 1.5 }}\n\n> [!KERN] {#k}\n> x")
    book.write(
        "book.toml",
        "title = 'B'\nlanguage = 'nl'\n[words]\ntheorem = 'Stelling'\nkern = 'Kernpunt'\ndecimal_sign = ','\nchapter_of = 'Hoofdstuk {number}'",
    )
    assert book.text() == "Hoofdstuk 1 Title Summary. Stelling 1.1 1,5 Kernpunt 1.1 x"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "chapter = 'Kap. {n}'",
            'nothing fills {n} in the word chapter; write it like the English "Chapter {number}"',
        ),
        ("theorem = 1", "put it in quotes"),
        ("url = 'https://a.b'", "move it above that line"),
    ],
)
def test_a_bad_word_is_a_fault(book, line, message):
    fault = book({"book.toml": f"title = 'B'\n[words]\n{line}"}).fault()
    assert fault.startswith("book.toml:3: ")
    assert fault.endswith(message)


def test_live_numbers_keep_the_decimal_comma_and_printed_ones_do_not(tmp_path, page):
    text = """
        **{{ x:,.2f }}** **{{ x / 7 }}** **{{ np.array([x, 0.5]):.1f }}** **{{ x > 0 }}** $\\val{x:.1e}$

        FIG-001

        ```python run
        print(f"{x:.2f}", x > 0)
        ```
    """
    code = """
        x = slider(0.5, -5000, 5000, step=0.25)
        @figure("FIG-001")
        def f(ax):
            ax.plot([0, 1], [0, x])
            ax.set(title=f"x = {x:.2f}", xlabel="1.5 m", xticks=[0.5])
    """
    book = Project(tmp_path, text, code)
    book.write("book.toml", "title = 'B'\nlanguage = 'de'")
    assert "0,50 0,0714286 0,5; 0,5 wahr" in book.text()
    page.goto(book.url())
    rng = random.Random(0)
    for x in (rng.randint(-20_000, 20_000) / 4 for _ in range(8)):
        move(page, x=x)
        swap = str.maketrans(".,-", ",.−")
        shown = [f"{x:,.2f}", f"{x / 7:.6g}", f"{x:.1f}; 0.5", "wahr" if x > 0 else "falsch"]
        expect(page.locator("main strong")).to_have_text([text.translate(swap) for text in shown])
        expect(page.locator("mn.live")).to_have_text(f"{x:.1e}".translate(swap))
        expect(page.locator(".panel")).to_contain_text(f"x = {x:.2f}".translate(swap))
        expect(page.locator("pre.output")).to_have_text(f"{x:.2f} {x > 0}")
    assert {"0,5", "1.5 m"} <= set(page.locator(".panel text").all_text_contents())
