"""Build this repository's guide: content/ becomes site/."""

import os
import platform
import sys
from pathlib import Path

from explorable.cli import main

if __name__ == "__main__":
    if platform.machine() == "x86_64":
        # With AVX-512, NumPy's exp and log round otherwise, and site/ would differ by machine.
        os.environ["NPY_DISABLE_CPU_FEATURES"] = "X86_V4 AVX512_ICL AVX512_SPR"
    sys.exit(main(["build", str(Path(__file__).parent), *sys.argv[1:]]))
