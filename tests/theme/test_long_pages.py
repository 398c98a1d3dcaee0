"""Very long text is cut into stretches, which must change nothing that a reader sees."""

import pytest
from books import Project, move
from playwright.sync_api import expect

PROSE = "\n\n".join(
    f"Paragraph {k} has {{{{ w + {k} }}}}."
    + ("\n\n## A heading\n\n- an item\n\n$$x^2$$" if k % 70 == 0 else "")
    + ("\n\nA note.[^n]" if k == 200 else "")
    for k in range(400)
)
BLOCKS = """
```python run
for k in range(700):
    print(k, w)
```

```python run
print("\\n".join(str(k % (w + 1)) for k in range(700)))
```
"""
TOPS = "all => all.map(element => element.getBoundingClientRect().top + scrollY)"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    text = f"{PROSE}\n{BLOCKS}\nThe end.\n\n[^n]: In the margin."
    return Project(tmp_path_factory.mktemp("long"), text, "w = slider(1, 0, 3, step=1)").url()


def test_every_line_follows_and_keeps_its_place(page, url):
    page.goto(url)
    move(page, w=3)
    printed = [[f"{k} 3" for k in range(700)], [f"{k % 4}" for k in range(700)]]
    for output, lines in zip(page.locator(".output").all(), printed, strict=True):
        expect(output.locator(".stretch").nth(5)).to_be_attached()
        assert output.text_content().splitlines() == lines
    expect(page.locator(".stretch > p").get_by_text("Paragraph 390 has 393.")).to_be_attached()
    assert page.locator(".stretch .sidenote").count() == 0

    page.evaluate("document.fonts.ready")
    page.add_style_tag(
        content=".stretch { content-visibility: visible !important; contain: content }"
    )
    cut = page.locator("main :is(p, h2, pre)").evaluate_all(TOPS)
    page.locator(".stretch").evaluate_all("all => all.forEach(s => s.replaceWith(...s.childNodes))")
    assert page.locator("main :is(p, h2, pre)").evaluate_all(TOPS) == pytest.approx(cut, abs=1)
