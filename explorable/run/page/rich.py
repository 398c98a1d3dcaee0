"""Values that are shown as more than words: tables of pandas, and SymPy's expressions."""

import re
import sys
from typing import Any, Literal, NamedTuple

from explorable.live.formatting import MINUS, format_entry
lazy from explorable.site.prose.mathml import typeset
lazy from explorable.sources.latex import BadLatex

MOST_ROWS, MOST_COLUMNS = 1_000, 100  # past these, pandas leaves out the middle, and says so


class Rich(NamedTuple):
    form: Literal["table", "math"]
    markup: str  # HTML, or what goes inside <math>


def rich(value: Any, spec: str, in_math: bool, bracket: bool) -> Rich | None:
    """A library that is not loaded has made no value."""
    pandas, sympy = sys.modules.get("pandas"), sys.modules.get("sympy")
    if pandas and isinstance(value, pandas.DataFrame | pandas.Series) and not in_math:
        return Rich("table", _table(value, spec))
    if sympy and isinstance(value, sympy.Basic | sympy.MatrixBase) and not spec:
        latex = sympy.latex(value)
        if bracket and (getattr(value, "is_Add", False) or latex.startswith("-")):
            latex = rf"\left({latex}\right)"
        try:
            return Rich("math", re.sub(r"^<math[^>]*>|</math>$", "", typeset(latex, False, ())))
        except BadLatex:
            return None
    return None


def _table(value: Any, spec: str) -> str:
    frame = value.to_frame(value.name or "") if value.ndim == 1 else value
    html: str = frame.to_html(
        border=0,
        max_rows=MOST_ROWS,
        max_cols=MOST_COLUMNS,
        show_dimensions="truncate",
        float_format=(lambda x: format_entry(x, spec)) if spec else None,
    )
    html = re.sub(r"<td>-(?=\d[\d.e+-]*</td>)", f"<td>{MINUS}", re.sub(r">\n\s*<", "><", html))
    # A heading must have words.
    return html.replace("<th></th>", "<td></td>").replace(' style="text-align: right;"', "")
