"""What no rung can carry is refused, quickly and with a way out."""

import re

import pytest
from books import Project

from explorable.run.steps.runs import PageSteps
from explorable.run.steps.step import Endless, Failure

TWO = "a = slider(0, 0, 3, step=0.001); b = slider(0, 0, 500, step=1)\n"
REFUSED = {
    "z = slider(0, 0, 1 + b, step=1)": "depends on another control",
    "z = slider(0.3, 0, 2, step=0.5)": "the nearest is 0.5",
    "z = slider(0, 90, 45, step=1)": "its start, then its min",
    "import statistics; z = statistics.mode([a, b])": "a table of 1,503,501 states (a: 3,001, b: 501), because",
    "z = np.float32(a) if a > b else 0": "float32 is not compiled",
    "z = tabulate(max)(a, b)": "because @tabulate asks for one",
}


@pytest.mark.parametrize("line", REFUSED)
def test_a_refusal_gives_the_line_and_the_cause(tmp_path, line):
    (fault,) = Project(tmp_path, "{{ z }}", TWO + line).faults()
    assert "01-a.py:3" in fault
    assert REFUSED[line] in fault


def test_the_steps_that_a_refusal_suggests_do_fit(tmp_path):
    project = Project(tmp_path, "Is {{ z }}.", code := TWO + "z = np.float32(a) if a > b else 7")
    steps = dict(re.findall(r"(\w) with step=([\d.]+)", project.faults()[0]))
    code = code.replace("step=0.001", f"step={steps['a']}").replace(
        "step=1)", f"step={steps['b']})"
    )
    project.chapter(code=code)
    assert "Is 7." in project.text()


@pytest.mark.parametrize(
    ("count", "line", "cause"),
    [
        (5000, "ax.violinplot([1, 2, n])", "frames of 5,000 states"),
        (1000, "time.sleep(0.05); ax.violinplot([1, 2, n])", "past `timeout`"),
    ],
)
def test_too_much_work_is_refused_before_it_is_done(tmp_path, count, line, cause):
    code = f"""
        import time
        n = slider(1, 1, {count}, step=1)
        @figure("FIG-001")
        def draw(ax): {line}
        """
    project = Project(tmp_path, "FIG-001", code)
    project.write("book.toml", 'title = "Book"\ntimeout = 25')
    (fault,) = project.faults(workers=1)
    assert cause in fault
    assert "would fit" in fault


def test_a_formatted_value_in_math_is_pointed_to_val(tmp_path):
    assert r"\val{T:.2f}" in Project(tmp_path, "$T = {{ T:.2f }}$", "T = 1").faults()[0]


@pytest.mark.parametrize(
    ("link", "remedy"),
    [
        ("w=0.3", "the nearest is 0.5"),
        ("ww=1", "did you mean w?"),
        ("c=Hubr", "did you mean Huber?"),
        ("w=one", "a number"),
    ],
)
def test_a_set_link_must_fit_its_control(tmp_path, link, remedy):
    code = 'w = slider(1, 0, 2, step=0.5, label="w")\nc = choice({"L2": 1, "Huber": 2}, label="c")'
    (fault,) = Project(tmp_path, f"{{{{ w * c }}}}\n[go](set:{link})", code).faults()
    assert fault.startswith("content/01-a.md:6: ")
    assert remedy in fault


def test_only_a_state_that_was_given_up_on_is_tried_again():
    page = PageSteps({}, None)
    for line, error in enumerate([Endless("the code does not end"), ValueError("Endless night")]):
        page.note_failure(Failure.of(error, {}, ("content/a.py", line)))
    page.forget_endless()
    assert list(page.failures) == [("content/a.py", 1)]
