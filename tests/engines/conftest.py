import shutil
from pathlib import Path

import pytest
from books import served, unavailable
from engines.drivers import ENGINES

from explorable.cli import main


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("engines") / "book"
    shutil.copytree(Path(__file__).parent / "book", project)
    assert main(["build", str(project)]) == 0
    return project / "site"


@pytest.fixture(scope="module")
def host(built):
    with served(built, "/book/") as address:
        yield address


@pytest.fixture
def disk(built):
    return f"{built.as_uri()}/"


@pytest.fixture(params=["disk", "host"])
def root(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    start, packages = ENGINES[request.param]
    if missing := [package for program, package in packages.items() if not shutil.which(program)]:
        unavailable(f"no {request.param}: run `apt-get install {' '.join(missing)}`")
    with start(tmp_path_factory.mktemp(request.param)) as tab:
        yield tab


@pytest.fixture
def tab(engine):
    engine.resize(1100, 900)
    engine.mouse((1, 1))
    return engine
