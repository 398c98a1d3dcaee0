"""Formulas."""

import re

import pytest
from text.handmade import Written

from explorable.site.prose.draft import CHOOSE
from explorable.site.prose.mathml import typeset
from explorable.site.prose.plain import text_of

MACROS = {
    "book.toml": r"""title = "Book"
[macros]
R = '\mathbb{R}'
'\sq' = '#1^2'
pair = '\langle#1, #2\rangle'
target = '\textcolor{C1}{#1}'
slope = '\target{\val{w}}'
loop = 'a\loop'
"""
}


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"$\hat{y}_i - \bar{y}_{j}$", "ŷᵢ − ȳⱼ"),
        (r"$\frac{{a}}{b}$ and \(a*b*c\)", "a/b and a∗b∗c"),
        (r"$\frac{1}{2}x + 2\frac{a}{b} = \frac{c}{d}$", "(1/2)x + 2(a/b) = c/d"),
        (r"$\frac{a}{b}^2$, $(\frac{a}{b})^2$, $\frac1n \sum x$", "(a/b)², (a/b)², (1/n)∑x"),
        (r"$\binom{n}{k}$", f"(n {CHOOSE} k)"),
        ("$ y = wx $, $`x`$, the $n$th", "y = wx, x, the nth"),
        (r"It costs $5, and $x$ is $6.", "It costs $5, and x is $6."),
        (r"$\text{if $x<0$ or \val{3}}$", "if x < 0 or 3"),
        (r"$$a \\ b \newline c$$", "a; b; c"),
        (r"$$\begin{aligned}[t] a \end{aligned}$$", "a"),
        (r"$\text{the \target{true} one}$", "the true one"),
        (r"$$a &= b \\[2pt] c &= d \\$$", "a = b; c = d"),
        (r"$$\begin{split} a &= b \\ &= c \end{split}$$", "a = b; = c"),
        (r"\begin{align} a &= b \nonumber \\ c &= d \end{align}", "a = b; c = d"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "a = b"),
        (r"\begin{alignat}{2} a &= b \end{alignat}", "a = b"),
        (r"$\begin{smallmatrix} a & b \\ c & d \end{smallmatrix}$", "a b; c d"),
        (r"$\sum_{\substack{i \\ j}} \mbox{a}$", "∑_(i; j) a"),
        ("$$\na % why\n\n+ b\n=\nc\n$$", "a + b = c"),
        ("```math\nx^2\n```", "x²"),
        (r"$\pair x{\sq{y}} \in \R$", "⟨x, y²⟩ ∈ ℝ"),
    ],
)
def test_formulas_read_as_written(chapter, text, reading):
    html = chapter(text, MACROS).html()
    assert "<math" in html
    assert text_of(html) == reading


def test_a_display_formula_parts_its_paragraph(chapter):
    assert chapter("*So\n$$L$$\nholds.*").html() == (
        '<p><em>So\n</em></p><div class="equation"><div class="scroll"><math display="block">'
        "<mi>L</mi></math></div></div><p><em>\nholds.</em></p>"
    )


def test_numbers_and_references(chapter):
    text = r"""$$a \label{one}$$
\begin{align} b &= 1 \label{two} \\ c &= 2 \\
d &= 3 \tag{*} \label{star} \\ e &= 4 \label{eq:3} \end{align}
"""
    later = (
        "# B\n\nb\n\n\\eqref{two} $\\ref{eq:3}$ $x \\overset{\\eqref{star}}= y$ $$z \\label{z}$$"
    )
    written = chapter(text, {"2-b.md": later})
    numbers = r'id="(.*?)">.*?class="equation-number">(.*?)<'
    assert re.findall(numbers, written.html() + written.html(2)) == [
        ("eq-one", "(1.1)"),
        ("eq-two", "(1.2)"),
        ("eq-star", "(*)"),
        ("eq-eq:3", "(1.3)"),
        ("eq-z", "(2.1)"),
    ]
    assert re.findall('"equation-ref" href="1-a.html#(.*?)">(.*?)<', written.html(2)) == [
        ("eq-two", "(1.2)"),
        ("eq-eq:3", "1.3"),
        ("eq-star", "(*)"),
    ]


def test_a_coloured_operator_keeps_its_room(chapter):
    html = chapter(r"$a \target{=} b \target{+ c} \cdot \target{-d}$", MACROS).html()
    assert re.findall("<mo([^>]*)>([=+−])", html) == [
        ("", "="),
        ("", "+"),
        (' lspace="0" rspace="0"', "−"),
    ]


@pytest.mark.parametrize(
    ("latex", "spaced"),
    [
        (r"\log\textcolor{C0}{p}", True),
        (r"\log_{a_1}^2{x}", True),
        (r"\max_i\text{cost}", True),
        (r"\sum_{i}^{n}{x}", True),
        (r"\log{-x}", True),
        (r"\log{(p)}", False),
        (r"\log_2(p)", False),
        (r"\log, x", False),
    ],
)
def test_an_operator_in_an_environment_keeps_a_thin_space_before_its_operand(latex, spaced):
    html = typeset(rf"\begin{{aligned}} {latex} \end{{aligned}}", True, ())
    assert ('rspace="0.1667em"' in html) == spaced


def test_colours_and_values_work_inside_macros(chapter):
    assert chapter(r"$\slope{\color{C7}x}$", MACROS).html() == (
        '<p><math><mrow style="color:var(--c1);">'
        '<mn class="live" style="--width:4.5ch"><span data-text="0">0.5</span></mn></mrow>'
        '<mrow style="color:var(--c7);"><mi>x</mi></mrow></math></p>'
    )


@pytest.mark.parametrize(
    "latex",
    [
        r"N + Y - Y \cdot Y \times Y",
        r"a = N, \quad N \le N",
        r"Y^2 + (N)^2 + \left(N\right)^2 + |N| + |a| Y",
        r"2Y + \frac{1}{2} Y + a \, Y + x^2 Y",
        r"\frac{N}{N + Y} + \sqrt{N} + e^{N} + x_N",
        r"a - \target{Y} = \target{N} = \target{Y}^2 = \sq{Y}",
        r"\begin{pmatrix} N & N \\ N & -Y \end{pmatrix} \text{ at } N",
    ],
)
def test_negative_values_get_brackets_where_they_need_them(chapter, latex):
    """Y stands for a value that needs them, and N for one that does not."""
    text = re.sub("[YN]", r"\\val{\g<0>}", f"$${latex}$$")
    values = chapter(text, MACROS).book.pages[1].requests.values
    assert ["Y" if value.bracket else "N" for value in values] == re.findall("[YN]", latex)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (r"$\alhpa$", r"5: unknown LaTeX command \alhpa; did you mean \alpha?"),
        (
            "$$\na\n\\targte{b} \\label{b}\n$$\n\\eqref{b}",
            r"7: unknown LaTeX command \targte; did you mean \target?",
        ),
        ("$50% x$", "5: % starts a comment"),
        ("$$\na\n\\val{p}% of x\n$$", "7: % starts a comment"),
        (r"\eqref{nowhere}", "5: unknown equation label nowhere"),
        ("$$a \\label{a}$$\n$$b \\label{a}$$", "6: duplicate label a"),
        (r"$a \label{a}$", "5: only a display formula"),
        (r"$\frac{a \\ b}{c}$", r"5: \\ cannot break"),
        (r"$x^$", "5: bad LaTeX"),
        (r"$\pair{a}$", "5: an argument"),
        (r"$\val x$", r"5: \val needs"),
        (r"$\loop$", "5: a macro here expands for ever"),
        ("$$\na\n\nwords", "5: this $$ is never closed"),
        (r"\begin{align} a", r"5: this \begin is never closed"),
        ("$" + r"\hat" * 10_000 + " x$", "5: the formula has over 1,500 commands"),
    ],
    ids=lambda text: text[:30],
)
def test_faults(chapter, text, fault):
    assert chapter(text, MACROS).fault().startswith(f"1-a.md:{fault}")


NAMES = {"1-a.py": "import numpy as np\nrate = x = a = b = 2\ndef f(inner): '\\d'"}


@pytest.mark.parametrize(
    ("text", "line", "source"),
    [
        ("$r = {{ rate }}$", 5, "rate"),
        ("$${{x}}$$", 5, "x"),
        ("$$\nr =\n\\frac{{{ x:d }}}{2}\n$$", 7, "x:d"),
        (r"$e^{{rate}}$", 5, "rate"),
        (r"\(r = {{ round(np.pi * f(1)) }}\)", 5, "round(np.pi * f(1))"),
        ("$r = {{ late }}$\n```python run\nlate = 1\n```", 5, "late"),
    ],
)
def test_a_value_in_braces_is_not_set_as_letters(chapter, text, line, source):
    fault = chapter(text, NAMES).fault()
    assert fault.startswith(f"1-a.md:{line}: in math ")
    assert rf"write \val{{{source}}}" in fault


@pytest.mark.parametrize(
    "latex", ["{{ inner }}", "{{ max }}", "{{x + y}}", r"\frac{{a + b}}{{x}} e^{{x}} {{x}^{2}}"]
)
def test_other_double_braces_are_latex(chapter, latex):
    assert chapter(f"$r = {latex}$", NAMES).html().startswith("<p><math>")


def test_a_name_that_the_script_gains_is_noticed(tmp_path):
    files = {"1-a.md": "$r = {{ rate }}$", "1-a.py": "rate = ("}
    assert Written(tmp_path, files).faults == []
    assert r"\val{rate}" in Written(tmp_path, files | NAMES).fault()
