"""Reads and writes small books, with handmade results in place of the compute step."""

from explorable.cache import Cache
from explorable.site.prose import write_prose
from explorable.sources import read

BIB = """@article{huber1964, author = {Huber, Peter J.}, title = {Robust Estimation}, year = 1964,
  journal = {Ann. Math. Stat.}, volume = 35, number = 1, pages = {73--101}, doi = {10.1214/a_b}}
"""


def value(text, slot=None, **more):
    plain = {"width": 0, "number": True, "drags": None, "controls": []}
    return {"text": text, "slot": slot, **plain, **more}


def figure(tag, **more):
    plain = {
        "file": "content/1-a.py",
        "line": 7,
        "code": "",
        "preamble": "",
        "description": [],
        "panels": [],
    }
    return {"tag": tag, **plain, "controls": [], **more}


def claim(tag, **more):
    plain = {"file": "content/1-a.py", "line": 3, "statement": "True.", "kind": "exact"}
    return {
        "tag": tag,
        **plain,
        "condition": "",
        "compared": [],
        "scope": "",
        "sources": [],
        **more,
    }


def control(name, label=""):
    slider = {"min": "0", "max": "9", "step": "1", "starts": ["1"], "readouts": [], "play": False}
    place = {"file": "content/1-a.py", "line": 1}
    return {
        "name": name,
        "label": label or name,
        "options": [],
        "widget": "slider",
        "labels": [],
        **place,
        **slider,
    }


def answers(page, **given):
    """A value is its own source, unless it is `w`, which is a live slider."""
    live = value("0.5", 0, width=4.5, drags="w", controls=["w"])
    requests = page.requests
    return {
        "values": [live if v.source == "w" else value(v.source) for v in requests.values],
        "outputs": [{"printed": [value("<2>")], "value": [], "plots": []} for _ in requests.blocks],
        "links": [link.assignments.replace(",", "&") for link in requests.links],
        "figures": [],
        "claims": [],
        "controls": [],
        "graph": "",
        **given,
    }


class Written:
    """A book of `files`. Its first chapter's results hold `given`, or are None if it `failed`."""

    def __init__(self, project, files, failed=False, drafts=False, **given):
        for name, data in {"book.toml": 'title = "Book"\n', **files}.items():
            path = project / "content" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        cache, faults = Cache(project / ".cache", "test"), []
        self.book = read(project, cache, faults, drafts=drafts)
        results = {page.name: answers(page) for page in self.book.pages}
        for page in self.book.pages[1:2]:
            results[page.name] = None if failed else answers(page, **given)
        self.prose = write_prose(self.book, results, cache, faults)
        self.faults = [str(fault).removeprefix("content/") for fault in sorted(set(faults))]
        self.article = self.prose.articles[min(1, len(self.book.pages) - 1)]

    def html(self, index=1):
        assert self.faults == []
        body = self.prose.articles[index].body
        return "".join(part for part in body if isinstance(part, str)).strip()

    def fault(self):
        assert len(self.faults) == 1, self.faults
        return self.faults[0]
