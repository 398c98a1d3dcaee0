import shutil

import pytest
from books import ROOT
from text.conftest import book, chapter  # noqa: F401

from explorable.cli import main


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The built example course."""
    project = tmp_path_factory.mktemp("course")
    shutil.copytree(ROOT / "examples" / "course" / "content", project / "content")
    assert main(["build", str(project)]) == 0
    return project / "site"


@pytest.fixture
def read(course, new_page):
    """Open one of its pages from disk."""

    def open_page(address, width=1280, height=720, **options):
        page = new_page(viewport={"width": width, "height": height}, **options)
        page.goto(f"{course.as_uri()}/{address}")
        return page

    return open_page
