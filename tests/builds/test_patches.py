"""What workers replace in other people's code is still there, and is all listed in one place."""

import ast
import os

import pytest
from books import ROOT

from explorable.patches import Patch

SETTINGS = {"sys.argv", "tempfile.tempdir"}  # which are there to be set


@pytest.mark.parametrize("patch", Patch)
def test_no_release_has_moved_what_is_patched(patch):
    assert patch.homes()


def test_a_moved_attribute_is_named_and_not_made_anew(monkeypatch):
    monkeypatch.delattr("numpy.random.bit_generator.randbits")
    with pytest.raises(ImportError, match=r"numpy\.random\.bit_generator:randbits"):
        Patch.NUMPYS_ENTROPY.replace(None)


def test_a_passing_patch_is_taken_back():
    access = os.access
    with Patch.PROBE_FILE.meanwhile(lambda probe: lambda *a, **k: probe(*a, **k)):
        assert os.access is not access
    assert os.access is access


def test_no_other_module_assigns_to_what_it_imports_from_a_library():
    files = (ROOT / "explorable").rglob("*.py")
    assigned = {target for file in files for target in assigned_in_libraries(file.read_bytes())}
    assert assigned == SETTINGS


def assigned_in_libraries(source):
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        (alias.asname or alias.name).partition(".")[0]
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        and not getattr(node, "module", "").startswith("explorable")
        for alias in node.names
    }
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            target = ast.unparse(node)
            if target.partition(".")[0] in imported and "(" not in target:
                yield target
