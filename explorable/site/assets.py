"""The theme's files, and the styles, scripts, fonts and images that a site gets from them."""

import os
from pathlib import Path

from explorable.cache import Cache, digest
from explorable.faults import BuildFailed, Fault, misnamed
from explorable.litter import is_litter
from explorable.site.bundle import bundle_scripts, bundle_styles

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = _PACKAGE / "templates"
BUILT_IN = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "templates"

COPIED = ("fonts/", "images/")
# Of the bundles that a page loads only if it needs them:
WITH_STYLES, STYLES_ONLY = ("course", "embed", "readouts"), ("course",)


class Theme:
    """The built-in files, each replaced by the project's own of the same name."""

    def __init__(self, project: Path) -> None:
        own = _listing(project / "templates")
        if faults := [fault for name, path in own.items() if (fault := _fault(name, path))]:
            raise BuildFailed(faults)
        files = _listing(BUILT_IN) | own
        self.copied = {name: path for name, path in files.items() if name.startswith(COPIED)}
        self._sources = {
            name: files[name].read_bytes() for name in sorted(files) if name not in self.copied
        }
        self.templates = [name for name in self._sources if name.endswith(".html")]
        self.has_own_templates = any(name.endswith((".html", ".xml")) for name in own)
        self.key = digest(repr([(n, digest(data)) for n, data in self._sources.items()]).encode())

    def text(self, name: str) -> str | None:
        if name not in self._sources:
            return None
        try:
            return self._sources[name].decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError:
            fault = Fault(f"templates/{name}", 0, "this file is not UTF-8; save it as UTF-8")
            raise BuildFailed([fault]) from None


def assets(theme: Theme, cache: Cache, needs: list[str]) -> dict[str, bytes | Path]:
    def bundle() -> dict[str, str]:
        made = {"style.css": bundle_styles("styles/main.css", theme.text)}
        for name in ("page", "finding", *needs):
            if name in WITH_STYLES:
                made[f"{name}.css"] = bundle_styles(f"styles/{name}/main.css", theme.text)
            if name not in STYLES_ONLY:
                scripts = bundle_scripts(f"scripts/{name}/main.js", theme.text)
                made |= {f"{part or name}.js": code for part, code in scripts.items()}
        return made

    bundles = cache.remember("bundles", [theme.key, needs], bundle)
    files = {name: text.encode() for name, text in bundles.items()} | theme.copied
    return {f"assets/{name}": content for name, content in files.items()}


def _fault(name: str, path: Path) -> Fault | None:
    file = f"templates/{name}"
    if not (path.is_file() and os.access(path, os.R_OK)):
        return Fault(file, 0, "the file cannot be read; check its permissions, or its link")
    return misnamed(file)


def _listing(folder: Path) -> dict[str, Path]:
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        inside = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in names:
            if not is_litter(name):
                files[inside + name] = Path(parent, name)
    return files
