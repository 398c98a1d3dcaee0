"""Jinja's settings, and its errors as faults."""

import re
from collections.abc import Mapping
from contextlib import suppress
from traceback import walk_tb
from types import SimpleNamespace

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateError, TemplateNotFound
from markupsafe import Markup, escape

from explorable.faults import BuildFailed, Fault
from explorable.site.assets import Theme
from explorable.words import Words, say
from explorable.words.numbers import spellings

FOLDER = "templates/"


def environment(theme: Theme, words: Words) -> Environment:
    def load(name: str) -> tuple[str, str, None] | None:
        source = theme.text(name)
        return None if source is None else (source, FOLDER + name, None)

    def phrase(key: str, /, **blanks: object) -> Markup:
        filled = {name: escape(value) for name, value in blanks.items()}
        return Markup(say(re.sub(r"\*(.+?)\*", r"<em>\1</em>", escape(words[key])), **filled))

    jinja = Environment(
        loader=FunctionLoader(load),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.globals.update(words=SimpleNamespace(**words), say=phrase, spellings=spellings(words))
    return jinja


def compile_all(jinja: Environment, theme: Theme) -> None:
    for name in theme.templates:
        with suppress(TemplateError, BuildFailed):  # it is reported if a page uses the template
            jinja.get_template(name)


def run_template(jinja: Environment, name: str, context: Mapping[str, object]) -> str:
    try:
        return jinja.get_template(name).render(context)
    except BuildFailed:
        raise
    except Exception as error:  # a template can raise whatever Python can
        # Jinja rewrites the traceback to pass through the templates' own lines.
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        ours = [place for place in places if place[0].startswith(FOLDER)]
        file, line = ours[-1] if ours else (FOLDER + name, 0)
        raise BuildFailed([Fault(file, line, _explain(error))]) from None


def _explain(error: Exception) -> str:
    if isinstance(error, TemplateNotFound):
        return f"there is no {FOLDER}{error.name}; add it, or mend this name"
    cause = str(getattr(error, "message", None) or error).rstrip(".")
    return f"{cause}; mend the template, or remove it to use the built-in one"
