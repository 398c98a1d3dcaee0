"""sources.bib, in the forms that reference managers and databases write."""

import random
import re
from html import unescape

import pytest

from explorable.site.prose.plain import text_of
from explorable.sources.bibtex import parse_bibtex


@pytest.fixture
def cite(chapter):
    """Return an entry's citation and its line in the bibliography, as text."""

    def read(bib, key="a"):
        written = chapter(f"[@{key}]", {"sources.bib": bib})
        citation = unescape(re.sub("<.*?>", "", written.html()))
        return citation, text_of(written.prose.sources[0][1])

    return read


ZOTERO = r"""
@book{garcia_samples_2019,
	address = {Leiden},
	edition = {2},
	title = {Samples with n {\textgreater} 30: {CO}$_{\textrm{2}}$ in {\textless}i{\textgreater}{Zea}{\textless}/i{\textgreater}},
	url = {https://example.org/~g/a_b--c},
	abstract = {Up 5\% on mail@example.org
% of which {some} were lost},
	publisher = {Pond \& {Reed}},
	author = {García, Inés and van den Berg, Jan},
	month = jun,
	year = {2019},
	note = {Series: Tests {\textbar} Trials},
	file = {PDF:C\:\\Users\\g\\a.pdf:application/pdf},
}"""
SCHOLAR = r"""@inproceedings{garcia2019fast,
  title={$\{$FastFit$\}$: $$\backslash$ell\_1 $ paths},
  author={Garc{\'\i}a, In{\'e}s and Nowak, {\L}ukasz and others},
  booktitle={3rd $\{$ABC$\}$ Symposium},
  pages={5--9},
  year={2019},
  organization={ABC}
}"""
DBLP = r"""@inproceedings{DBLP:conf/abc/GarciaL19,
  author       = {In{\'{e}}s Garc{\'{\i}}a and
                  Min{-}Ji L{\"{u}}},
  title        = {Fit\({}^{\mbox{2}}\): What{\unicode{8217}}s in an {\(\alpha\)}-Path?},
  pages        = {5--9},
  crossref     = {DBLP:conf/abc/2019},
  doi          = {10.1000/1-2\_3},
  timestamp    = {Mon, 01 Jul 2019 10:00:00 +0200}
}
@proceedings{DBLP:conf/abc/2019,
  editor       = {Ann Lee},
  title        = {Fits {\&} Starts, {ABC} 2019},
  year         = {2019}
}"""
ANTHOLOGY = r"""@inproceedings{nguyen-kowalski-2019-good,
    title = "{\textquotedblleft}Good{\textquotedblright} {NMT} isn{'}t {``}cheap{''}: {\$}5 or 9{\%}",
    author = "Nguy{\~{\^e}}n, Th{\d{i}}  and
      Kowalski, Pawe{\l}",
    booktitle = "Proceedings ({V}olume 1)",
    month = jul # "--" # aug,
    year = "2019",
    pages = "5--9"
}"""


@pytest.mark.parametrize(
    ("bib", "citation", "reference"),
    [
        (
            ZOTERO,
            "(García and van den Berg, 2019)",
            "Inés García and Jan van den Berg (2019). Samples with n > 30: CO₂ in Zea. 2nd edition. "
            "Pond & Reed. Series: Tests | Trials. https://example.org/~g/a_b--c",
        ),
        (
            SCHOLAR,
            "(García et al., 2019)",
            "Inés García, Łukasz Nowak et al. (2019). FastFit: ℓ₁ paths. 3rd ABC Symposium, 5–9. ABC.",
        ),
        (
            DBLP,
            "(García and Lü, 2019)",
            "Inés García and Min-Ji Lü (2019). Fit²: What’s in an α-Path? "
            "Fits & Starts, ABC 2019, 5–9. doi:10.1000/1-2_3",
        ),
        (
            ANTHOLOGY,
            "(Nguyễn and Kowalski, 2019)",
            "Thị Nguyễn and Paweł Kowalski (2019). “Good” NMT isn't “cheap”: $5 or 9%. "
            "Proceedings (Volume 1), 5–9.",
        ),
    ],
    ids=["Zotero", "Google Scholar", "DBLP", "ACL Anthology"],
)
def test_exports(cite, bib, citation, reference):
    assert cite(bib, re.search(r"\{(.*),", bib)[1]) == (citation, reference)


@pytest.mark.parametrize(
    ("typed", "full", "surname"),
    [
        (r"Garc{\'{\i}}a, Ana", "Ana García", "García"),
        (r"Ana Garc\'\i a", "Ana García", "García"),
        (r"Kowalski, Pawe\l", "Paweł Kowalski", "Kowalski"),
        (r"Pawe\l Jan Kowalski", "Paweł Jan Kowalski", "Kowalski"),
        (r"\L ukasz Nowak", "Łukasz Nowak", "Nowak"),
        (r"Fran\c cois \v Simon", "François Šimon", "Šimon"),
        ("family=Berg, given=Jan, prefix=van den", "Jan van den Berg", "van den Berg"),
        ("given={Jo A}, family=Lee, suffix=Jr., useprefix=true", "Jo A Lee Jr.", "Lee"),
        ("{Pond and Reed, Inc.} and", "Pond and Reed, Inc.", "Pond and Reed, Inc."),
    ],
)
def test_names(cite, typed, full, surname):
    bib = f"@misc{{a, author={{{typed}}}, year=2000}}"
    assert cite(bib) == (f"({surname}, 2000)", f"{full} (2000).")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"n \textgreater{} 30", "n > 30"),
        (r"\${\textbackslash}ell\_1\$ at \$5 or \$6", "ℓ₁ at $5 or $6"),
        (r"{\textdollar}n{\^{}}2{\textdollar} steps", "n² steps"),
        (r"CO\textsubscript{2} per m\textsuperscript{2}", "CO₂ per m²"),
        (r"\enquote{A} \href{https://a.b}{\texttt{b}} \LaTeX\ c\-d", "“A” b LaTeX cd"),
        (r"50% of \{a\}, \~{}b and \odd c", r"50% of {a}, ~b and \odd c"),
    ],
)
def test_titles(cite, typed, shown):
    assert cite(f"@misc{{a, title={{{typed}}}, year=2000}}")[1] == f"(2000). {shown}."


@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("edition=2", "2nd edition."),
        ("edition={1.}", "1st edition."),
        ("edition={13 edition}", "13th edition."),
        ("edition={Second}", "Second edition."),
        ("edition={2nd ed.}", "2nd ed."),
        (r"journal={$\pi$ for \$2}", "π for $2."),
        (r"url={\url{https://a.b/{\textasciitilde}c}}", "https://a.b/~c"),
        (r"note={At https://a.b/~c\_d}", "At https://a.b/~c_d."),
        ("% note={old},\n note={N}, % from me@example.org\n", "N."),
        ("month=June, keywords={a}, keywords={b}, Year={2000}, note={N}", "N."),
    ],
)
def test_other_fields(cite, field, shown):
    assert cite(f"@misc{{a, year=2000, {field}}}")[1] == f"(2000). {shown}"


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("@misc{b, journal=jmlr}", "2: the journal jmlr is an undefined string; write it in"),
        ("@string{J = jmlr}\n@misc{b, journal=j # {!}}", "3: the journal jmlr is an undefined"),
        ("@misc{b, title={A}, Title={B}}", "2: b gives Title twice; keep only one"),
        ("@misc{b, title={A}}\n@misc{b, title={B}}", "3: the key b is also that of another entry"),
        ("@misc{b, author={A B, C D, E F, G H}}", "2: the name A B, C D, E F, G H has too many"),
        ("@misc{b,\n title = {B}\n year = 1}", "4: this is not valid BibTeX"),
    ],
)
def test_a_flawed_entry_is_a_fault_only_once_it_is_cited(chapter, entry, fault):
    files = {"sources.bib": f"@misc{{a, title={{T}}}}\n{entry}"}
    assert chapter("[@a]", files).faults == []
    assert chapter("[@b]", files).fault().startswith(f"sources.bib:{fault}")


@pytest.mark.parametrize(
    "broken",
    [
        "@misc{b, title={B} year=1}",
        "@misc{b, title={{B}",
        '@misc{b, title="B}',
        "@misc{b,",
        "@misc b",
        "@string{c}",
    ],
)
def test_a_broken_entry_is_noted_and_costs_no_other(chapter, cite, broken):
    bib = f"@misc{{z, title={{Z}}}}\n{broken}\n@misc{{a, title={{T}}, year=2000}}\n"
    assert cite(bib)[0] == "(T, 2000)"
    [note] = chapter("[@a]", {"sources.bib": bib}).book.skipped
    assert str(note).startswith("content/sources.bib:2: note: this is not valid BibTeX")


def test_an_unknown_source_may_be_an_entry_whose_key_cannot_be_read(chapter):
    fault = chapter("[@b]", {"sources.bib": "\n@misc b, title={B}}"}).fault()
    assert fault.endswith("add it to content/sources.bib, or mend the entry at line 2")


@pytest.mark.parametrize("before", ["@misc{a, title={T}}", "@Comment My sources"])
def test_what_bibtex_passes_over(cite, before):
    assert cite(before + "\n@misc{a, title={T}}")[0] == "(T, n.d.)"


def test_random_fields_neither_crash_nor_lose_words():
    signs = [
        *"\\\\$$%~,-=' i",
        "{}",
        "{x}",
        r"\'",
        r"\c",
        r"\(",
        r"\)",
        r"\url",
        " and ",
        "family=",
    ]
    for seed in range(2000):
        rng = random.Random(seed)
        field = "".join(rng.choices(signs, k=5)) + " 語 " + "".join(rng.choices(signs, k=5))
        [source] = parse_bibtex(f"@misc{{a, author={{{field}}}, title={{{field}}}}}", [])
        assert "語" in source.fields["title"], field
