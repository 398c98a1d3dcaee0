"""The files that nobody means to be read."""

import re

# Hidden files, caches, and what editors leave beside a file that is open.
_LITTER = re.compile(r"^[.#~]|^__pycache__$|^4913$|(~|\.sw[a-px]|\.tmp|___jb_\w+___)$")


def is_litter(name: str) -> bool:
    return bool(_LITTER.search(name))
