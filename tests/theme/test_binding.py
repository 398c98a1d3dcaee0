import pytest

from explorable.site.binding import binder

PREFIXES = {"index.html": "p0", "04%20my%20notes.html": "p1", "notes.html": "p2"}


@pytest.mark.parametrize(
    ("html", "bound"),
    [
        ('<h2 id="huber">', '<h2 id="p1-huber">'),
        ("<a id='x' href='#y'>", "<a id='p1-x' href='#p1-y'>"),
        ('<a href="notes.html#CL-005">', '<a href="#p2-CL-005">'),
        ('<a href="index.html">', '<a href="#p0">'),
        ('<svg aria-labelledby="a b">', '<svg aria-labelledby="p1-a p1-b">'),
        ('<path fill="url(#fade)"/>', '<path fill="url(#p1-fade)"/>'),
        ('<a class="set" href="?w=2">', '<a class="set">'),
    ],
)
def test_ids_and_links_get_their_pages_prefix(html, bound):
    assert binder("04%20my%20notes.html", PREFIXES)(html) == bound


@pytest.mark.parametrize(
    "html",
    [
        '<a href="https://example.org/index.html#top">',
        '<a href="data/table.csv">',
        '<code>&lt;a id="x" href="#y" fill="url(#z)"&gt;</code>',
    ],
)
def test_other_links_and_code_samples_are_left_alone(html):
    assert binder("index.html", PREFIXES)(html) == html
