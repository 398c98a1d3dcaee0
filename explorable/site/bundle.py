"""Joins the theme's modules into one script and its sheets into one sheet, without Node.

A page on disk may not load modules, and one file compresses better than many.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import partial

lazy from rjsmin import jsmin  # type: ignore[import-untyped]

from explorable.faults import BuildFailed, Fault

Reader = Callable[[str], str | None]

_SCRIPT_IMPORT = (
    r"""(?m)^import\s*\{\s*(?:[\w$]+\s*(?:,\s*|(?=\})))*\}\s*from\s*["'](\.[^"']+)["'];?"""
)
_LATER = r"""\bimport\(["'](\.[^"']+)["']\)(?!\.[A-Z])"""
_STYLE_IMPORT = r"""(?m)^@import\s+["']([^"':]+)["'];"""
_EXPORT = r"(?m)^export (?=(?:async )?function|const |let |class )"
_DECLARATION = r"(?m)^(?:export )?(?:async )?(?:function\*?|const|let|class) ([\w$]+)"
_COMMENT_LINES = r"(?m)^[ \t]*(?://.*|/\*(?:[^*]|\*(?!/))*\*/)[ \t]*$"
_SLACK_IN_STYLES = r"(?m)^([\w-]+:) | (\{)\n|;\n(?=\})|([,;])\n"
_TYPE_CAST = r"/\*\* @type \{.*?\} \*/ "


def bundle_scripts(entry: str, read: Reader) -> dict[str, str]:
    """Return a script under the name "", and under its own each module that it imports later.

    Such a part is a function from what it imports of the script to what it exports.
    """
    modules, made = _gather(entry, read, _SCRIPT_IMPORT), {}
    _check_shared_scope(modules)

    def fetched(importer: str, found: re.Match[str]) -> str:
        target, name = _target(importer, found[1]), posixpath.basename(found[1]).removesuffix(".js")
        every = _gather(target, read, _SCRIPT_IMPORT)
        _check_shared_scope(every)
        code = _joined(text for path, text in every.items() if path not in modules)
        shared = (n for path in every if path in modules for n in _exports(modules[path]))
        lent = ",".join(n for n in shared if re.search(rf"\b{re.escape(n)}\b", code))
        given = ",".join(_exports(every[target]))
        body = f'"use strict";\n{code}\nreturn{{{given}}};'
        made[name] = (
            f"document.currentScript.packed=lent=>{{const{{{lent}}}=lent;return(()=>{{{body}}})()}}\n"
        )
        return f'loadPacked("{name}", "").then((link) => link({{{lent}}}))'

    code = _joined(re.sub(_LATER, partial(fetched, path), text) for path, text in modules.items())
    return {"": f'(() => {{\n"use strict";\n{code}\n}})();\n', **made}


def _exports(code: str) -> list[str]:
    return [found[1] for found in re.finditer(_DECLARATION, code) if found[0].startswith("export")]


def _joined(modules: Iterable[str]) -> str:
    return "\n".join(map(_lean, modules)).strip()


def _target(importer: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))


def bundle_styles(entry: str, read: Reader) -> str:
    sheet = re.sub(_COMMENT_LINES, "", "\n".join(_gather(entry, read, _STYLE_IMPORT).values()))
    return re.sub(_SLACK_IN_STYLES, r"\1\2\3", re.sub(r"\n\s+", "\n", sheet)).lstrip()


def _lean(code: str) -> str:
    for needless in (_COMMENT_LINES, _TYPE_CAST, _EXPORT):
        code = re.sub(needless, "", code)
    # The minifier does not know a template inside another, and would change its text.
    return code if re.search(r"\$\{[^}]*`", code) else str(jsmin(code))


def _gather(entry: str, read: Reader, statement: str) -> dict[str, str]:
    """Return the files that the entry imports, dependencies first, with their imports blanked."""
    files: dict[str, str] = {}
    seen = {entry}

    def visit(name: str, if_missing: Fault) -> None:
        text = read(name)
        if text is None:
            raise BuildFailed([if_missing])
        for match in re.finditer(statement, text):
            target = _target(name, match[1])
            if target not in seen:
                seen.add(target)
                message = f"there is no templates/{target}; add it, or mend this import"
                visit(target, _fault(name, match, message))
        files[name] = re.sub(statement, lambda match: "\n" * match[0].count("\n"), text)

    visit(entry, Fault(f"templates/{entry}", 0, "this file is missing; install explorable again"))
    return files


def _check_shared_scope(modules: dict[str, str]) -> None:
    """Refuse what works between modules but would break, or change meaning, in one script."""
    faults = []
    owners: dict[str, str] = {}
    for name, code in modules.items():
        for match in re.finditer(r"(?m)^(?:import|export)\b", code):
            if not re.match(_EXPORT, code[match.start() :]):
                message = 'only `import { a, b } from "./x.js"` and exported declarations bundle'
                faults.append(_fault(name, match, f"{message}; write it in one of those forms"))
        for match in re.finditer(_DECLARATION, code):
            owner = owners.setdefault(match[1], name)
            if owner != name:
                message = f"templates/{owner} also declares {match[1]}; rename one of the two"
                faults.append(_fault(name, match, message))
    if faults:
        raise BuildFailed(faults)


def _fault(name: str, match: re.Match[str], message: str) -> Fault:
    return Fault(f"templates/{name}", match.string.count("\n", 0, match.start()) + 1, message)
