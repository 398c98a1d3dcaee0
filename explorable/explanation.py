"""What `build --explain` prints."""

from collections.abc import Iterator, Mapping

from explorable.document.results import Part, Results


def explanation(results: Mapping[str, Results | None]) -> str:
    lines = []
    for name, page in results.items():
        if page and (page["parts"] or page["uncached"]):
            lines += [
                name,
                *(f"  {line}" for part in _merged(page["parts"]) for line in _lines(part)),
            ]
            lines += [f"  computed in every build, because {page['uncached']}"] * bool(
                page["uncached"]
            )
    return "".join(f"{line}\n" for line in lines)


def _merged(parts: list[Part]) -> Iterator[Part]:
    """Join neighbours that are traced over the same controls."""
    if not parts:
        return
    held = parts[0]
    for part in parts[1:]:
        alike = (held["file"], held["controls"]) == (part["file"], part["controls"])
        if alike and held["rung"] == part["rung"] == "traced":
            lines = held["lines"] + part["lines"]
            held = {
                **held,
                "lines": [min(lines), max(lines)],
                "bytes": held["bytes"] + part["bytes"],
            }
        else:
            yield held
            held = part
    yield held


def _lines(part: Part) -> Iterator[str]:
    first, last = part["lines"]
    place = f"{part['file']}:{first}" + f"-{last}" * (last > first)
    states = f"{part['states']:,} states of {', '.join(part['controls'])}"
    yield f"{place}  {part['rung']}  {states}  {part['bytes']:,} bytes"
    if part["why"]:
        yield f"    because {part['why']}"
