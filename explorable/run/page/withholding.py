"""On a page that read a data file, its rows reach the site only if the page shows them."""

from collections.abc import Callable, Collection, Mapping, Sequence

from explorable.live.cutting import cut
from explorable.live.graph import Node, behind, controls_behind, has_controls
from explorable.live.limits import MAX_STATES
from explorable.live.privacy import is_plain_to_see, unshown_rows
from explorable.live.states import count_states
from explorable.refusal import Refusal
from explorable.run.ladder.tracing import Part
from explorable.run.steps.names import nested
from explorable.run.steps.step import Step

FEWEST_ROWS = 3  # single numbers, which a loop takes from the data


def steps_with_data(steps: Sequence[Step]) -> set[Step]:
    found, names = set(), set[str]()
    for step in steps:
        names -= step.definite - step.reads
        if step.reads_data or not names.isdisjoint(step.reads):
            found.add(step)
            names |= step.writes
    return found


def tabulated(
    outputs: Sequence[Node],
    parts: Mapping[Step, Part],
    private: Collection[Step],
    on_view: Callable[[], Collection[float]],
) -> list[Node]:
    """Return the nodes to carry as tables, so that nothing `private` is carried but summaries."""
    live = behind(outputs, has_controls)
    leaves = {arg for node in live for arg in node.args if not arg.controls}
    leaves |= {node for node in live if node.op == "call"}
    owners: dict[Node, Step] = {}
    for step in (step for step in parts if step in private):
        own = list(filter(parts[step].made, leaves))
        typed = {c for code in nested(step.code) for c in code.co_consts} if step.code else set()
        singles = [
            n for n in own if n.value.size == 1 and not n.controls and n.value.item() not in typed
        ]
        many = len({node.value.item() for node in singles} - {-1, 0, 1}) >= FEWEST_ROWS
        rows = [node for node in own if node.value.size > 1] + singles * (
            many and (step.branches or "sum" in step.reads)
        )
        owners |= {node: step for node in rows if not is_plain_to_see(node, on_view())}
    hidden = unshown_rows(outputs, owners.__contains__) if owners else set()
    if (tables := cut(outputs, hidden)) is not None:
        return tables
    culprit = next(output for output in outputs if cut([output], hidden) is None)
    first = next(node for node in behind([culprit]) if node in hidden and node in owners)
    controls = controls_behind([culprit])
    raise Refusal(
        "this sums up data from a file, and the page would have to carry every row of it, because "
        f"a table of {count_states(controls):,} states ({', '.join(c.name for c in controls)}) is "
        f"past the limit of {MAX_STATES:,}. Give the controls larger steps, or set "
        "publish_data = true in book.toml if anyone may read the rows",
        owners[first].place,
    )
