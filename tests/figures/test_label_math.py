"""Math in a figure's labels, as the browser sets it."""

from itertools import pairwise
from unicodedata import normalize

import pytest
from books import Project, move

INK = """(svg) => {
    const boxes = {}, pen = new OffscreenCanvas(1, 1).getContext("2d");
    for (const text of svg.querySelectorAll("text")) {
        const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
        for (let node, k = 0; (node = walker.nextNode()); k += node.length) {
            if (!node.data.trim()) continue;
            const style = getComputedStyle(node.parentElement), onScreen = text.getScreenCTM();
            pen.font = `${style.fontStyle} 100px ${style.fontFamily}`;
            const ink = pen.measureText(node.data), scale = parseFloat(style.fontSize) / 100 * onScreen.d;
            const start = text.getStartPositionOfChar(k).matrixTransform(onScreen);
            const end = text.getEndPositionOfChar(k + node.length - 1).matrixTransform(onScreen);
            boxes[node.data.trim()] = { left: start.x, right: end.x,
                top: start.y - scale * ink.actualBoundingBoxAscent, bottom: start.y + scale * ink.actualBoundingBoxDescent };
        }
    }
    const rule = svg.querySelector("g[style*=transform] > path");
    return { ...boxes, rule: rule?.getBoundingClientRect().toJSON(), frame: svg.getBoundingClientRect().toJSON() };
}"""
# Each chain of parts reads from the top down, or from left to right.
LAYOUTS = {
    r"p\frac{a}{b}q": {"down": ["a rule b"], "across": ["p rule q"], "spanned": "a b"},
    r"\frac{1000}{\frac{m}{g}}": {"down": ["1000 m rule g"], "spanned": "m g"},
    r"p\sqrt{mW}q": {"across": ["p rule q"], "held": "m W"},
    r"\sqrt[3]{\theta^2}": {"across": ["3 𝜃 2"], "held": "𝜃 2"},
    r"\sum_{k}^{n} x": {"down": ["n ∑ k"], "across": ["∑ x"]},
    r"\int_0^1 x": {"down": ["1 0"], "across": ["∫ 0 x", "∫ 1 x"]},
    r"\lim_{n} x": {"down": ["lim n"], "across": ["n x"]},
    r"x_i^2": {"down": ["2 i"], "across": ["x i", "x 2"]},
    r"\binom{n}{k}": {"down": ["n k"], "across": ["( n )", "( k )"]},
    r"\overline{ab}": {"down": ["rule a"], "spanned": "a b"},
}


def book(path, *bodies):
    code = "w = slider(1, 1, 1000, step=1)" + "".join(
        f'\n@figure("FIG-{k:03}")\ndef draw(ax):\n    ax.axis("off")\n    {body}'
        for k, body in enumerate(bodies)
    )
    return Project(path, "\n\n".join(f"FIG-{k:03}" for k in range(len(bodies))), code)


def ink(page, index=0):
    page.evaluate("document.fonts.ready")
    return page.locator(".panel > svg").nth(index).evaluate(INK)


def in_order(boxes, chain, start, end):
    parts = [boxes[name] for name in chain.split()]
    return all(a[end] <= b[start] + 0.5 for a, b in pairwise(parts))


def within(inner, outer, start, end):
    return outer[start] - 0.5 <= inner[start] and inner[end] <= outer[end] + 0.5


@pytest.fixture(scope="module")
def layouts(tmp_path_factory):
    bodies = (f'ax.text(0.3, 0.5, r"${latex}$")' for latex in LAYOUTS)
    return book(tmp_path_factory.mktemp("book"), *bodies).url()


@pytest.mark.parametrize("width", [360, 1280])
def test_fractions_roots_and_limits_are_set_in_two_dimensions(new_page, layouts, width):
    page = new_page(viewport={"width": width, "height": 800})
    page.goto(layouts)
    for index, (latex, wanted) in enumerate(LAYOUTS.items()):
        boxes = ink(page, index)
        assert all(in_order(boxes, c, "top", "bottom") for c in wanted.get("down", [])), latex
        assert all(in_order(boxes, c, "left", "right") for c in wanted.get("across", [])), latex
        for name in f"{wanted.get('spanned', '')} {wanted.get('held', '')}".split():
            assert within(boxes[name], boxes["rule"], "left", "right"), latex
        for name in wanted.get("held", "").split():
            assert within(boxes[name], boxes["rule"], "top", "bottom"), latex


def test_a_live_number_stays_over_its_bar(page, tmp_path):
    page.goto(book(tmp_path, r'ax.set_title(rf"$\frac{{{w}}}{{n}}$")').url())
    move(page, w=888)
    boxes = ink(page)
    assert in_order(boxes, "888 rule n", "top", "bottom")
    assert within(boxes["888"], boxes["rule"], "left", "right")


def test_a_tall_title_clears_the_edge_and_the_legend(new_page, tmp_path):
    body = r'ax.plot([1], label="Key"); ax.legend(); ax.set_title(r"$\sum_{\frac{a}{g}}^{n}$")'
    page = new_page(viewport={"width": 360, "height": 800})
    page.goto(book(tmp_path, body).url())
    boxes = ink(page)
    assert in_order(boxes, "n ∑ a g Key", "top", "bottom")
    assert within(boxes["n"], boxes["frame"], "top", "bottom")


def test_what_only_matplotlib_spells_so_is_typeset(page, tmp_path):
    read = {
        r"d\ (\AA)": "d (Å)",
        r"\mathrm{\AA}^{-1}": "Å−1",
        r"5\perthousand": "5‰",
        r"Schr\"odinger": "Schrödinger",
        r"\text{na\"ive 5%}": "naïve 5%",
        r"a\hspace{0.5}b": "a b",
        r"\widebar{y}": "ȳ",
    }
    page.goto(book(tmp_path, *(f"ax.set_title(r'${latex}$')" for latex in read)).url())
    texts = page.locator(".panel text").all_text_contents()
    assert [normalize("NFKC", text) for text in texts] == list(read.values())


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (r'ax.set_xlabel("$\theta$")', r"\theta"),
        (r'ax.set(title="slope $\beta_1$")', r"\beta"),
        (r'ax.text(0, 0, f"$\alpha$ = {w}")', r"\alpha"),
        (r'ax.annotate("$\nu$", (0, 0))', r"\nu"),
        (r'ax.set_ylabel("$x = \frac{1}{2}$")', r"\frac"),
        (r'ax.set_xticks([0], ["$\rho$"])', r"\rho"),
        ('ax.plot([w], label="$\\varphi$")\n    ax.legend()', r"\varphi"),
    ],
)
def test_math_without_the_r_is_a_fault_at_its_line(tmp_path, call, command):
    (fault,) = book(tmp_path, call).faults()
    assert fault.startswith(f"content/01-a.py:6: Python reads the {command[:2]} of {command} ")
    assert "put an r before the string" in fault


def test_a_line_break_between_prices_or_formulas_is_no_fault(tmp_path):
    text = book(tmp_path, r'ax.set_title("from $5\nto $6"); ax.text(0, 0, "$a$\nu $b$")').text()
    assert "from $5to $6" in text
    assert "au b" in text
