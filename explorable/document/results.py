"""What the compute step learns by running one page's Python. All of it is plain JSON."""

from typing import Literal, NotRequired, TypedDict

type Widget = Literal["slider", "choice", "toggle", "button"]

# Of a panel's text, in its own units. With the panel 328 px wide, as on a small phone, it is 11 px.
FONT_SIZE = 13.5


class Text(TypedDict):
    """A formatted value, or a run of fixed text. Its `text` is never markup."""

    text: str  # at the starting state
    slot: int | None  # if live: its element carries data-text="slot"
    width: float  # room to keep for a live number, in ch; 0 for none
    number: bool  # False for words
    drags: str | None  # an unchanged slider: its element carries data-drags="..."
    controls: list[str]  # names of the controls that it depends on
    # A matrix has rows of text. The other two have markup, which a slot then gives instead.
    form: NotRequired[Literal["matrix", "table", "math"]]
    markup: NotRequired[str]


class Control(TypedDict):
    name: str
    file: str
    line: int
    widget: Widget
    label: str  # inline Markdown
    labels: list[str]  # likewise, of a list slider's entries, if they have their own
    options: list[str]  # a choice's names, as plain text, the first picked; empty for a slider
    min: str  # this and the next three are for <input type="range">; in decades if logarithmic
    max: str
    step: str
    starts: list[str]  # one per input: a slider over a list has several
    readouts: list[Text]  # the value to show beside each input
    play: bool


class Panel(TypedDict):
    """One Axes as SVG."""

    view_box: str  # "0 0 400 280"
    markup: str  # goes inside <svg>, after its <title> and <desc>; ids are unique in the book
    hooks: dict[str, str]  # attributes for the element that wraps the <svg>


class Figure(TypedDict):
    tag: str
    file: str
    line: int
    code: str
    preamble: str  # the statements of its file that it needs, if the book has `show_code`
    description: list[Text]  # the docstring, which may be empty
    panels: list[Panel]
    controls: list[str]


class Saying(TypedDict):
    """A phrase of the catalogue, with what fills its blanks."""

    word: str
    numbers: dict[str, str]  # as Python writes them
    names: dict[str, str]


class Claim(TypedDict):
    tag: str
    file: str
    line: int
    statement: str  # inline Markdown
    kind: Literal["exact", "numerical", "sampled", "cited"]
    condition: str  # its source text; empty for a claim that is only cited
    compared: list[
        tuple[Saying | str, Saying | str]
    ]  # pairs of an operand's source text and its value
    scope: Saying | str  # on the states that were checked; empty if nothing is live
    sources: list[str]  # BibTeX keys


class Item(TypedDict):
    """One of the outputs of a notebook's cell."""

    kind: Literal["text", "result", "html", "plots", "controls"]
    texts: list[Text]  # for the kind `html` alone, they are markup
    plots: list[Panel]
    controls: list[str]


class Output(TypedDict):
    """What one `python run` block gave."""

    printed: list[Text]
    value: list[Text]  # of its last expression
    plots: list[Panel]
    controls: list[str]  # those that the plots depend on
    items: NotRequired[list[Item]]  # a cell has these, and none of the above


class Part(TypedDict):
    """Some lines that follow the controls, and how they reach the reader."""

    file: str
    lines: list[int]  # the first and the last
    rung: str  # traced, compiled, table or frames
    why: str  # it is not traced
    controls: list[str]
    states: int
    bytes: int


class Results(TypedDict):
    values: list[Text]  # these three lists answer the page's Requests, item for item
    outputs: list[Output]
    links: list[str]  # each as a query string: <a href="?w=2&amp;b=1" data-set>
    figures: list[Figure]
    claims: list[Claim]
    controls: list[Control]  # those that something on the page depends on
    graph: str  # JSON that is safe inside <script>; empty if nothing is live
    files: dict[str, str]  # the tables that are fetched when needed, by their paths in the site
    parts: list[Part]
    uncached: str  # where the code did something that no later build can check, if it did


def no_results() -> Results:
    return Results(
        values=[],
        outputs=[],
        links=[],
        figures=[],
        claims=[],
        controls=[],
        graph="",
        files={},
        parts=[],
        uncached="",
    )
