"""The catalogue: every word that the generator puts on a page, in each language that it has."""

import re
from functools import cache
from pathlib import Path
lazy import tomllib

from explorable.cache import Cache
from explorable.document.book import Settings

type Words = dict[str, str]

BLANK = re.compile(r"\{(\w+)\}")


def catalogue(settings: Settings, kept: Cache) -> Words:
    """Return a book's words: its own, else those of its language, else the English ones."""
    language = settings.language.partition("-")[0].lower()
    given = kept.remember("words", language, lambda: built_in("en") | built_in(language))
    return {**given, **settings.words}


@cache
def built_in(language: str) -> Words:
    file = Path(__file__).with_name(f"{language}.toml")
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def say(phrase: str, /, **blanks: object) -> str:
    """Fill in the blanks of a phrase, such as the {number} in "Chapter {number}"."""
    return BLANK.sub(lambda found: str(blanks.get(found[1], found[0])), phrase)
