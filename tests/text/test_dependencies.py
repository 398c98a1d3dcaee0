"""The package allows no version of a library that is older than the one the tests run."""

import re
import tomllib

import pytest
from books import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WANTED = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["guide"]


@pytest.mark.parametrize("requirement", WANTED)
def test_each_floor_is_the_pinned_version(requirement):
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").lower().splitlines()
    assert requirement.partition(",")[0].replace(">=", "==") in pins


@pytest.mark.parametrize("library", ["markdown", "matplotlib", "pybtex"])
def test_a_library_whose_insides_we_use_stops_at_its_next_minor_release(library):
    [requirement] = (wanted for wanted in WANTED if wanted.startswith(f"{library}>="))
    major, minor = re.search(r"(\d+)\.(\d+)", requirement).groups()
    assert requirement.endswith(f",<{major}.{int(minor) + 1}")
