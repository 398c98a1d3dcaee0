"""Reads a Jupyter notebook's cells. Its stored outputs are not looked at."""

import json
import re
from typing import Any
lazy from urllib.parse import unquote

lazy import nbformat

from explorable.cache import digest
from explorable.sources.cells import cell_text
from explorable.sources.folder import LARGEST_FILE, Folder, Problems

LARGEST_NOTEBOOK = 1_000_000_000
TAGS = (
    *("remove-cell", "remove-input", "remove-output"),
    *("hide-cell", "hide-input", "hide-output", "raises-exception"),
)
_RESAVE = "open it in Jupyter and save it again"


def notebook_text(folder: Folder, name: str) -> str:
    """Return a notebook's cells as one text, or nothing if it is at fault."""
    data = folder.data(name, LARGEST_NOTEBOOK)
    if data is None:
        return ""
    text, problems = folder.parse_quietly(f"{name} cells", digest(data), lambda p: _text(data, p))
    for _, message in problems:
        folder.give_up(name, 0, message)
    return text


def known_tags(tags: Any) -> list[str]:
    spelt = [str(tag).strip().replace("_", "-") for tag in tags if isinstance(tags, list)]
    return [tag for tag in TAGS if tag in spelt]


def _text(data: bytes, problems: Problems) -> str:
    try:
        notebook = _notebook(json.loads(data))
        metadata = notebook.metadata
        kernel = metadata.get("kernelspec", {})
        language = kernel.get("language") or metadata.get("language_info", {}).get("name")
        texts = [_cell(cell) for cell in notebook.cells]
    except json.JSONDecodeError as error:
        cause = f"the file is not valid JSON ({error.msg}, at line {error.lineno})"
        message = f"{cause}; look there for a merge conflict, or for where it was cut short"
    except UnicodeDecodeError:
        message = f"the file is not UTF-8 text; {_RESAVE}"
    except (
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        RecursionError,
        nbformat.ValidationError,
    ):
        message = f"the file is JSON, but not a notebook of a known format; {_RESAVE}"
    else:
        if language and not re.match(r"i?python", str(language), re.IGNORECASE):
            message = f"the notebook's kernel runs {language}; only Python notebooks can be built"
        elif sum(map(len, texts)) > 20 * LARGEST_FILE:
            message = "the cells hold over 100 MB, outputs aside; split the notebook"
        else:
            return "".join(texts)
    problems.append((0, message))
    return ""


def _notebook(raw: Any) -> Any:
    for sheet in raw.get("worksheets", [raw]):
        for cell in sheet["cells"]:
            cell["outputs"] = []
    major, minor = nbformat.reader.get_version(raw)
    return nbformat.convert(nbformat.versions[major].to_notebook_json(raw, minor=minor), 4)


def _cell(cell: Any) -> str:
    metadata, source = cell.get("metadata", {}), cell.source
    tags = known_tags(metadata.get("tags", []))
    folded = {"source_hidden": "hide-input", "outputs_hidden": "hide-output"}
    tags += [tag for key, tag in folded.items() if metadata.get("jupyter", {}).get(key)]
    if cell.cell_type == "raw":
        kind = metadata.get("raw_mimetype") or metadata.get("format") or "text/plain"
        tags += [re.sub(r"\s", "", kind)]

    def attached(found: re.Match[str]) -> str:
        for kind, data in cell.get("attachments", {}).get(unquote(found[1]), {}).items():
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return found[0]

    if cell.cell_type == "markdown":
        names = [re.escape(name) for name in cell.get("attachments", {})]
        source = re.sub(rf"""attachment:({"|".join([*names, r"[^\s)\"'>]+"])})""", attached, source)
    return cell_text(
        {"code": "code", "markdown": "markdown"}.get(cell.cell_type, "raw"), tags, source
    )
