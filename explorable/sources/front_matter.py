"""The YAML block that may open a page."""

import json
import re
from typing import NamedTuple
lazy from difflib import get_close_matches

lazy import yaml

from explorable.sources.folder import Problems

KEYS = ("title", "summary", "draft")
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
OPENING = re.compile(rf"\s*+---[ \t]*\n(?:[\w-]+ *:.*\n)*?(?:{'|'.join(KEYS)}) *:")
BLOCK = re.compile(
    r"\s*+---[ \t]*\n((?:(?:#.*)?\n)*+[\w-]+ *:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)"
)
# YAML would cut an unquoted "Loss #1" short, and refuse "Loss: a guide".
UNQUOTED = re.compile(
    r"""^((?:title|summary) *:)[ \t\xa0]*+([^\s"'|>].*)$(?!\n+[ \t]+\S)""", re.MULTILINE
)


class FrontMatter(NamedTuple):
    entries: dict[str, tuple[str, int]]  # the text and line of the title and the summary
    length: int  # in lines
    draft: bool = False


def front_matter(text: str, problems: Problems) -> FrontMatter:
    found = BLOCK.match(text)
    if not found:
        if OPENING.match(text):
            line = text.count("\n", 0, text.index("---")) + 1
            problems.append((line, "the front matter is never closed; end it with a line of ---"))
        return FrontMatter({}, 0)
    first_line = text.count("\n", 0, found.start(1)) + 1
    source = UNQUOTED.sub(lambda m: f"{m[1]} {json.dumps(m[2], ensure_ascii=False)}", found[1])
    entries = _entries(source, first_line, problems)
    word, line = entries.pop("draft", ("false", 0))
    if (draft := TRUTHS.get(word.lower())) is None:
        problems.append((line, f"draft cannot be {word}; write draft: true, or draft: false"))
    return FrontMatter(entries, found[0].rstrip().count("\n") + 1, bool(draft))


def _entries(source: str, first_line: int, problems: Problems) -> dict[str, tuple[str, int]]:
    try:
        # Composing builds no objects, and leaves 1.10 and "no" as they were typed.
        mapping = yaml.compose(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        place = getattr(error, "problem_mark", None)
        message = "the front matter is not valid YAML; put this value in single quotes"
        problems.append((first_line + (place.line if place else 0), message))
        return {}
    if not isinstance(mapping, yaml.MappingNode):
        problems.append((first_line, "the front matter needs a space after each colon; add it"))
        return {}
    entries = {}
    for key, value in mapping.value:
        name, line = str(key.value), first_line + key.start_mark.line
        if name not in KEYS:
            # Other keys belong to other programs, unless they look like slips.
            if near := get_close_matches(name.lower(), KEYS, cutoff=0.8):
                problems.append((line, f"unknown front matter {name}; did you mean {near[0]}?"))
        elif name in entries:
            problems.append((line, f"the front matter gives {name} twice; keep only one"))
        elif not isinstance(value.value, str) or re.search(
            r"[\0-\x08\x0b-\x1f]|\t[a-z]", value.value
        ):
            problems.append((line, f"YAML does not read this {name} as typed; use single quotes"))
        elif value.value.strip():
            entries[name] = (" ".join(value.value.split()), line)
    return entries
