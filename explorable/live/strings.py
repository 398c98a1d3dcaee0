"""Strings made from live values."""

import re
from collections.abc import Iterable
from functools import reduce
from string import Formatter
from typing import Any

from explorable.live import tokens
from explorable.live.formatting import script_knows
from explorable.live.graph import Node, exact_value
from explorable.live.value import RULES, Traced, apply, is_live, lift, plain, replaced
from explorable.refusal import Untraceable

_PERCENT = re.compile(r"%([+ ]?0?\d*(?:\.\d+)?)([a-zA-Z%])")


def shown(value: Any, spec: str, bracket: bool = False) -> Node:
    """Return the text of `{{ value:spec }}`."""
    traced = lift(value)
    if traced.node.kind == "str" and not traced.ndim and not spec:
        return apply("true_minus", traced).node if traced.node.controls else traced.node
    if spec and (traced.node.kind == "str" or not _is_certain(traced, spec)):
        raise Untraceable(f"the format '{spec}' is not traced")
    return apply("format", traced, params=(spec, traced.node.kind, bracket), kind="str").node


def field(value: Any, spec: Any = "") -> Any:
    """Return `format(value, spec)`."""
    if not is_live([value, spec]):
        return format(plain(value), plain(spec))
    if not isinstance(value, Traced) or value.ndim or not isinstance(spec, str):
        raise Untraceable("it formats a live array or list, or uses a live format")
    if value.node.kind == "str" and not spec:
        return Traced(value.node, python=True)
    if isinstance(value.loose, Node) and not spec:
        texts = (apply("string", value, params=("", kind), kind="str") for kind in ("int", "float"))
        return Traced(apply("where", Traced(value.loose), *texts, kind="str").node, python=True)
    if value.node.kind == "str" or not _is_certain(value, spec):
        raise Untraceable(f"the format '{spec}' is not traced")
    text = apply("string", value, params=(spec, value.node.kind), kind="str")
    return Traced(text.node, python=True)


def _is_certain(value: Traced, spec: str) -> bool:
    """Whether the script can apply a format, and will need no type that varies to do so."""
    return script_knows(spec) and not (value.loose and not spec.endswith(tuple("efgEG%")))


def joined(parts: Iterable[Any]) -> Any:
    parts = [part if is_live(part) else plain(part) for part in parts]
    if not is_live(parts):
        return "".join(parts)
    whole = reduce(lambda a, b: a + b, (p for p in parts if is_live(p) or p))
    return Traced(whole.node, python=True)


def join(separator: Any, items: Iterable[Any]) -> Any:
    return joined([part for item in items for part in (separator, item)][1:])


def percent(template: str, values: Any) -> Any:
    """Return `template % values`."""
    rest = iter(values if isinstance(values, tuple) else [values])
    first, *pieces = _PERCENT.split(template)
    parts = [first]
    for spec, letter, after in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if letter in "efg":
            parts.append(field(next(rest), spec + letter))
        elif letter in "di" and "." not in spec:
            parts.append(field(RULES[int](next(rest)), f"{spec}d"))
        elif letter in "s%" and not spec:
            parts.append("%" if letter == "%" else field(next(rest)))
        else:
            raise Untraceable(f"the format '%{spec}{letter}' is not traced")
        parts.append(after)
    if "%" in _PERCENT.sub("", template):
        raise Untraceable("this form of % is not traced")
    return joined(parts)


def _format_method(template: str, /, *args: Any, **keywords: Any) -> Any:
    parts, positions, formatter = [], iter(range(len(args))), Formatter()
    for text, name, spec, conversion in formatter.parse(template):
        parts.append(text)
        if name is not None:
            if conversion or "{" in (spec or ""):
                raise Untraceable("this form of format() is not traced")
            value, _ = formatter.get_field(name or str(next(positions)), args, keywords)
            parts.append(field(value, spec))
    return joined(parts)


def _repr(value: Any) -> Any:
    if (
        not isinstance(value, Traced)
        or value.node.kind == "str"
        or not is_live(value)
        or value.loose
    ):
        return repr(value)
    around = {"bool": ("np.", "_"), "int": ("np.int64(", ")"), "float": ("np.float64(", ")")}
    before, after = ("", "") if value.python else around[value.node.kind]
    return joined([before, field(value), after])


RULES[repr] = _repr
RULES.update({format: field, str: lambda x: field(x), str.join: join, str.format: _format_method})


def as_labels(value: Any) -> Any:
    """Turn the live strings in a call's arguments into text that matplotlib can hold."""

    def label(traced: Traced) -> Any:
        if traced.node.kind != "str" or traced.ndim:
            return traced
        return "".join(map(_label_part, _parts(traced.node)))

    return replaced(value, label)


def _label_part(node: Node) -> str:
    return tokens.token(shown(Traced(node), "")) if node.controls else str(exact_value(node).item())


def parts_of(text: str | Traced) -> list[str | Traced]:
    nodes = _parts(text.node) if isinstance(text, Traced) else []
    return [Traced(n) if n.controls else str(exact_value(n).item()) for n in nodes] or [text]


def _parts(node: Node) -> list[Node]:
    """Return what a string was joined from, so that its fixed parts may hold math."""
    found, pending = [], [node]
    while pending:
        if (node := pending.pop()).op == "join":
            pending += reversed(node.args)
        else:
            found.append(node)
    return found
