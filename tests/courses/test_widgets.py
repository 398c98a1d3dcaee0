"""Toggles, buttons and logarithmic sliders, against plain Python, on each rung."""

import numpy as np
import pytest
from books import Project
from playwright.sync_api import expect

CONTROLS = """
on = toggle(False, label="damping")
seed = button("Again", count=3)
rate = slider(0.01, 0.0001, 1, step=0.5, log=True, label="rate")
"""
MODELS = {
    "traced": "y = (on + seed + 1) * rate",
    "table": "import statistics; y = statistics.fmean([rate, seed]) if on is True else -rate",
    "compiled": "y = 0 * slider(0, 0, 99999, step=1)\nfor k in range(seed + 1):\n    y += rate if on is True else -k - rate",
}


@pytest.mark.parametrize("rung", MODELS)
def test_the_page_shows_what_python_would(tmp_path, page, rung):
    book = Project(tmp_path, "**{{ y:.6f }} {{ on }} {{ seed }}**", CONTROLS + MODELS[rung])
    assert rung in {part["rung"] for part in book.build().results["01-a"]["parts"]}
    page.goto(book.url())
    rng, seed = np.random.default_rng(0), 0
    for _ in range(6):
        on, decades = bool(rng.integers(2)), -int(rng.integers(9)) / 2
        page.locator('input[type="checkbox"][name="on"]').set_checked(on)
        page.locator('input[name="rate"]').fill(f"{decades:zg}")
        page.get_by_role("button", name="Again").click()
        seed = (seed + 1) % 3
        names = {"on": on, "seed": seed, "rate": 10**decades, "slider": lambda *a, **k: 0}
        exec(MODELS[rung], names)
        expect(page.locator("main strong")).to_have_text(
            f"{names['y']:.6f} {on} {seed}".replace("-", "−")
        )


def test_the_address_holds_the_values(tmp_path, page, axe):
    book = Project(
        tmp_path, "**{{ rate }} {{ on }} {{ seed }}** [go](set:rate=0.1,on=False)", CONTROLS
    )
    page.goto(book.url() + "?rate=0.0316&on=true&seed=2")
    expect(page.locator("main strong")).to_have_text("0.0316228 True 2")
    expect(page.locator('[name="on"]')).to_be_checked()
    assert axe(page) == []
    page.get_by_text("go", exact=True).click()
    page.wait_for_url("**/01-a.html?rate=0.1&seed=2")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator("main strong")).to_have_text("0.01 False 0")


def test_a_claim_is_checked_at_every_step_of_a_log_slider(tmp_path):
    code = CONTROLS + 'claim("CL-001", "Small.", rate * (1 + on) < 0.6, always=True)'
    (fault,) = Project(tmp_path, "{{ rate }}", code).faults()
    assert "is false when" in fault
    assert "on = True, rate = 0.316228" in fault or "on = False, rate = 1:" in fault


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        ("slider(1, 0, 10, step=1, log=True)", "between numbers above 0"),
        ("slider(0.02, 0.001, 1, step=1, log=True)", "the nearest is 0.01"),
        ("slider(1, 1, 10, step=1e-5, log=True)", "give it a larger step"),
        ("slider([1, 2], 0, 5, step=1, labels=['a'])", "give it 2"),
        ("toggle('on')", "True or False"),
        ("button('Again', count=1)", "count=5"),
    ],
)
def test_a_bad_control_is_a_fault(tmp_path, call, remedy):
    (fault,) = Project(tmp_path, "{{ x }}", f"x = {call}").faults()
    assert fault.startswith("content/01-a.py:2: ")
    assert remedy in fault
