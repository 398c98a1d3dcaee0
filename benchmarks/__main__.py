import sys
from importlib import import_module

PARTS = (
    "peers",
    "scaling",
    "preview",
    "features",
    "pages",
    "reading",
    "figures",
    "compiled",
    "notebooks",
    "estimates",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no benchmark {min(unknown)}; choose from {', '.join(PARTS)}")
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n", flush=True)
    import_module(f"benchmarks.{part}").main()
