"""How each live part of a page is carried, and what it costs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from explorable.document import results
from explorable.live.calls import sources_behind
from explorable.live.graph import Node
from explorable.live.states import count_states, in_order
from explorable.live.tables import Table
from explorable.run.ladder.forms import Computed
from explorable.run.ladder.tracing import Part
from explorable.run.steps.step import Step


def explain(
    parts: Mapping[Step, Part],
    traced: Sequence[Node],
    tables: Mapping[Node, Table],
    drawn: Sequence[Computed],
    graph: str,
    script_bytes: int,
) -> list[results.Part]:
    """A table counts towards the last part that it comes from; the graph and script are shared."""
    sizes: Counter[Any] = Counter()
    for node, table in tables.items():
        sources = sources_behind([node])
        owner = sources[-1] if sources else None
        sizes[(owner.step, owner.rung, owner.why) if isinstance(owner, Computed) else None] += (
            table.size
        )
    sources = [*sources_behind(list(tables)), *drawn]
    in_page = sum(table.size for table in tables.values() if not table.files)
    per_node = (len(graph.encode()) - in_page + sizes[None]) / max(len(traced), 1)
    compiled = sum(part.compiled for part in parts.values())
    found: list[results.Part] = []
    for step, part in parts.items():
        own = {(s.rung, s.why): s for s in sources if isinstance(s, Computed) and s.step is step}
        if not part.controls:
            continue
        if part.traced and not any(rung == "frames" for rung, _ in own):
            size = per_node * sum(map(part.made, traced))
            found.append(_entry(step, part, "traced", "", size))
        elif part.compiled and not any(not source.script for source in own.values()):
            found.append(_entry(step, part, "compiled", part.why, script_bytes / compiled))
            continue
        elif not own:
            found.append(_entry(step, part, "table", part.why, 0))
        found += [
            _entry(step, s, rung, why, sizes[step, rung, why]) for (rung, why), s in own.items()
        ]
    return found


def _entry(step: Step, part: Any, rung: str, why: str, size: float) -> results.Part:
    return results.Part(
        file=step.place[0],
        lines=[step.place[1], step.last_line],
        rung=rung,
        why=why,
        controls=[control.name for control in in_order(part.controls)],
        states=count_states(part.controls),
        bytes=round(size),
    )
