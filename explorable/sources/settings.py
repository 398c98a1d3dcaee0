"""book.toml."""

import re
from typing import Any
lazy import tomllib

from explorable.document.book import Settings
from explorable.faults import suggestion
from explorable.sources.folder import Folder, Problems
from explorable.words import BLANK, built_in

FILE = "book.toml"
DEFAULTS = Settings("Untitled", "", "", "en", "", 300, {})
BACKSLASH_REMEDY = r"put text with backslashes in single quotes, as in R = '\mathbb{R}'"


def read_settings(folder: Folder) -> Settings:
    if FILE not in folder.names:
        folder.give_up(FILE, 0, 'the file is missing; create it with the line title = "My book"')
        return DEFAULTS
    text = folder.text(FILE)
    if f"content/{FILE}" in folder.unread:
        return DEFAULTS
    given, sound = folder.parse(FILE, text, lambda problems: _parse(text, problems))
    if not sound and "macros" not in given:
        folder.unread.add(f"content/{FILE}")
    return DEFAULTS._replace(**given)


def _parse(text: str, problems: Problems) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        problems.append(_syntax_problem(str(error), text))
        return {}

    def checked(entries: dict[str, Any], check: Any) -> dict[str, Any]:
        sound = {}
        for key, value in entries.items():
            try:
                sound[key.removeprefix("\\")] = check(key, value)
            except ValueError as error:
                problems.append((_line_of(key, text), str(error)))
        return sound

    given = checked(table, _setting)
    macros = given.pop("macros", {})
    if len(sound_macros := checked(macros, _macro)) == len(macros):
        given["macros"] = sound_macros
    if "words" in given:
        given["words"] = checked(given["words"], _word)
    if "chapters" in given:
        given["chapters"] = [(entry, _line_of_entry(entry, text)) for entry in given["chapters"]]
    if "title" not in table and not problems:
        problems.append((0, 'the book has no title; add the line title = "My book" at the top'))
    return given


def _setting(key: str, value: object) -> object:
    if key not in Settings._fields:
        known = f"the settings are {', '.join(Settings._fields)}"
        raise ValueError(f"unknown setting {key}; {suggestion(key, Settings._fields, known)}")
    if key in ("macros", "words"):
        if not isinstance(value, dict):
            raise ValueError(
                f"{key} must be a table; write [{key}], with one {key[:-1]} a line below"
            )
        return value
    if key == "chapters":
        if not (isinstance(value, list) and value and all(isinstance(v, str) for v in value)):
            raise ValueError(
                'chapters must list files, as in chapters = ["intro.md", "waves/*.md"]'
            )
        return value
    if key == "timeout":
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < 1e6:
            raise ValueError("timeout must be seconds above 0, without quotes, as in timeout = 300")
        return value
    if key in ("publish_data", "show_code"):
        if not isinstance(value, bool):
            raise ValueError(f"{key} must be true or false, without quotes")
        return value
    if key == "author" and isinstance(value, list):
        return ", ".join(_text(key, name) for name in value)
    text = _text(key, value)
    if key == "title" and not text:
        raise ValueError("the title is empty; write the book's title between the quotes")
    if key == "language":
        if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", text):
            raise ValueError(f'"{text}" is not a language code; write one such as "en" or "pt-BR"')
        return text.replace("_", "-")
    if key == "url" and text:
        if not re.fullmatch(r"https?://[^\s/?#][^\s?#]*", text):
            raise ValueError('url must be the whole address, as in "https://example.org/book/"')
        return text.removesuffix("index.html").rstrip("/") + "/"
    return text


def _macro(key: str, value: object) -> str:
    if key in Settings._fields:
        raise ValueError(f"{key} stands under [macros], so it is a macro; move it above that line")
    if not re.fullmatch(r"\\?[A-Za-z]+", key):
        raise ValueError(f"the macro {key} needs a name made of letters only; rename it")
    # Between double quotes, TOML reads the \n of \nabla as a line break.
    if isinstance(value, str) and re.search(r"\n(?:abla|eq?|u|eg|ot|otin|orm)\b", value):
        raise ValueError(f"TOML reads a backslash in {key} as an escape; {BACKSLASH_REMEDY}")
    return _text(key, value)


def _word(key: str, value: object) -> str:
    english = built_in("en")
    if key in Settings._fields and key not in english:
        raise ValueError(f"{key} stands under [words], so it is a word; move it above that line")
    text = _text(key, value)
    offered = BLANK.findall(english.get(key, text))
    if unknown := [name for name in BLANK.findall(text) if name not in offered]:
        remedy = f'write it like the English "{english[key]}"'
        raise ValueError(f"nothing fills {{{unknown[0]}}} in the word {key}; {remedy}")
    return text or str(value)  # a space may part the thousands


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{key} must be text; put it in quotes")
    if re.search(r"[\0-\x08\x0b-\x1f]|\t[a-z]", value):
        raise ValueError(f"TOML reads a backslash in {key} as an escape; {BACKSLASH_REMEDY}")
    return " ".join(value.split())


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"""^[ \t\["']*\\?{re.escape(key)}["' \t]*[=\].]""", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def _line_of_entry(entry: str, text: str) -> int:
    first = _line_of("chapters", text)
    lines = enumerate(text.split("\n")[max(first - 1, 0) :], first)
    return next((n for n, line in lines if f'"{entry}"' in line or f"'{entry}'" in line), first)


def _syntax_problem(error: str, text: str) -> tuple[int, str]:
    cause, _, place = error.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", place)
    line = min(int(found[1]), len(lines)) if found else len(lines)
    if "\\" in lines[line - 1]:
        remedy = BACKSLASH_REMEDY
    elif "\xa0" in lines[line - 1]:
        remedy = "the line holds a no-break space, so retype its spaces"
    elif "overwrite" in cause or "twice" in cause:
        remedy = "give each setting once"
    else:
        remedy = 'write each setting as name = "text", with straight quotes'
    return line, f"this is not valid TOML ({cause}); {remedy}"
