import pytest

from explorable.faults import BuildFailed
from explorable.site.bundle import bundle_scripts, bundle_styles


def bundle_script(entry, read):
    return bundle_scripts(entry, read)[""]


def test_modules_join_once_each_with_dependencies_first():
    modules = {
        "main.js": 'import {\n  a,\n} from "./in/a.js";\nimport { b } from "./b.js";\nshow(a, b);',
        "in/a.js": 'import { b } from "../b.js";\n/**\n * Twice.\n */\nexport const a = 2 * b;',
        "b.js": "// One.\nexport const b = /** @type {number} */ (1);",
        "unused.js": "export const c = 3;",
    }
    assert bundle_script("main.js", modules.get).splitlines() == [
        "(() => {",
        '"use strict";',
        "const b=(1);",
        "const a=2*b;",
        "show(a,b);",
        "})();",
    ]


def test_a_module_that_is_imported_later_is_a_script_of_its_own():
    modules = {
        "main.js": 'import { b } from "./b.js";\nshow(b, () => import("./late.js"));',
        "late.js": 'import { b } from "./b.js";\nexport const c = b + 1;',
        "b.js": "export const b = 1;\nexport const unused = 2;",
    }
    scripts = bundle_scripts("main.js", modules.get)
    assert 'loadPacked("late","").then((link)=>link({b}))' in scripts[""]
    assert "c=b+1" in scripts["late"] and "c=b+1" not in scripts[""]
    assert "unused" not in scripts["late"]


@pytest.mark.parametrize(
    "line",
    [
        'address="a//b/* c */";',
        "*product;",
        "log(`a  ${b ? `c  d` : e}`);",
        "log(`two\n  lines`);",
        'log("export const, import { a }");',
    ],
)
def test_code_that_resembles_a_comment_or_an_export_is_kept(line):
    assert line in bundle_script("main.js", {"main.js": f"start()\n{line}"}.get)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('import { b } from "./b.js";', "there is no templates/b.js"),
        ('import { a as b } from "./a.js";', "one of those forms"),
        ('import * as all from "./a.js";', "one of those forms"),
        ("export default 1;", "one of those forms"),
        ("function helper() {}", "templates/a.js also declares helper"),
    ],
)
def test_what_cannot_be_bundled_is_a_fault_at_its_line(line, words):
    modules = {
        "main.js": f'import {{\n  a,\n}} from "./a.js";\n{line}',
        "a.js": "function helper() {}\nexport const a = 1;",
    }
    with pytest.raises(BuildFailed) as failure:
        bundle_script("main.js", modules.get)
    [fault] = failure.value.faults
    assert (fault.file, fault.line) == ("templates/main.js", 4)
    assert words in fault.message


def test_sheets_join_in_order_without_comments():
    sheets = {
        "main.css": '/* All. */\n@import "b.css";\n@import "a.css";\n',
        "a.css": "a {\n  top: 0;\n}\n",
        "b.css": "b {}\n",
    }
    assert bundle_styles("main.css", sheets.get) == "b {}\na{top:0}\n"
