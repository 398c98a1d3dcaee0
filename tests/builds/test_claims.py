"""Claims, and what the ledger says of them."""

import html
import re

import pytest
from books import Project

SLIDERS = 'w = slider(0.5, 0, 5, step=0.1, label="w"); b = slider(1, 0, 5, step=0.1, label="b")\n'


def ledger(tmp_path, call):
    project = Project(tmp_path, "See CL-001.", SLIDERS + call)
    project.write("sources.bib", "@book{k, author={A. Writer}, title={T}, year={1999}}")
    entry = re.search(r'id="CL-001".*?</main>', project.html("notes"), re.S)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", entry)).split())


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("w + 0.2 == 0.7", ["exact", "w + 0.2 == 0.7", "0.7", "starting state: w = 0.5"]),
        ("exact(77) / 30 > w", ["exact", "77/30"]),
        ("np.exp(w) > 1", ["numerical", "1.6487213"]),
        ("np.isclose(np.mean([1, 2]), 1.5)", ["numerical", "np.mean([1, 2]) 1.5"]),
        ("source='k'", ["cited", "Writer"]),
        ("(w + b) ** 2 >= w * b, always=True", ["exact", "all 2,601 positions of w, b"]),
        ("condition=np.arange(20) * w >= 0", ["exact", "20 in all"]),
    ],
)
def test_the_ledger_gives_kind_condition_and_values(tmp_path, arguments, shown):
    entry = ledger(tmp_path, f'claim("CL-001", "So it is.", {arguments})')
    assert [part for part in shown if part not in entry] == []


def many(digits, condition):
    return (
        f'p = slider([1] * {digits}, 0, 9, step=1)\nclaim("CL-001", "S.", {condition}, always=True)'
    )


def test_a_million_states_are_all_checked(tmp_path):
    entry = ledger(tmp_path, many(6, "(p / 7).sum() * 7 == p.sum()"))
    assert "exact" in entry
    assert "all 1,000,000 positions" in entry


def test_a_claim_that_is_false_at_one_state_in_a_million_is_a_fault(tmp_path):
    code = many(6, "(p != np.array([3, 1, 4, 1, 5, 9])).any()")
    assert "false when p = [3, 1, 4, 1, 5, 9]" in Project(tmp_path, "", code).faults()[0]


def test_a_search_is_called_sampled_and_gives_both_counts(tmp_path):
    entry = ledger(tmp_path, many(12, "p.sum() <= 108"))
    assert re.search(r"sampled.* among [\d,]+ of the 1,000,000,000,000", entry)
    assert "exact" not in entry


def test_the_search_closes_in_on_a_counter_example(tmp_path):
    code = many(12, "((p - np.arange(12) % 7 - 1) ** 2).sum() > 0")
    assert "p = [1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5]" in Project(tmp_path, "", code).faults()[0]


def test_a_claim_behind_real_python_is_checked_at_every_state(tmp_path):
    code = 'k = sum(range(int(10 * w)))\nclaim("CL-001", "S.", {}, always=True)'
    entry = ledger(tmp_path / "true", code.format("k + b >= 0"))
    assert "numerical" in entry
    assert "all 2,601" in entry
    faults = Project(tmp_path / "false", "", SLIDERS + code.format("k != 666 or b < 0")).faults()
    assert "false when w = 3.7" in faults[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("w == 0.6", "CL-001 is false when w = 0.5: w == 0.6 does not hold; w is 0.5"),
        ("(w != 3.7) | (b != 2.2), always=True", "false when w = 3.7, b = 2.2"),
        ("np.add(0.1, 0.2) == 0.3", "is 0.30000000000000004"),
        ("np.array([1, 2]) == 1", "is false"),
        ("w", "neither true nor false"),
        ("None, source='k'", "see that it has a return"),
        ("always=True", "nothing backs"),
    ],
)
def test_a_claim_that_fails_stops_the_build(tmp_path, arguments, cause):
    (fault,) = Project(tmp_path, "", SLIDERS + f'claim("CL-001", "S.", {arguments})').faults()
    assert fault.startswith("content/01-a.py:3: ")
    assert cause in fault


def test_a_search_includes_the_corners(tmp_path):
    assert "p = [9, 9, 9, 9," in Project(tmp_path, "", many(12, "p.sum() != 108")).faults()[0]
