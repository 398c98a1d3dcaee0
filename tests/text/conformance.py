"""Counts the CommonMark examples that come out right: python -m tests.text.conformance spec.txt"""

import re
import sys
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from explorable.placeholders import MARK
from explorable.site.prose.drafting import draft_page
from explorable.sources.scan import scan

OPENING = "# Title\n\nSummary.\n\n"
EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.DOTALL | re.MULTILINE)
AROUND_BLOCKS = re.compile(r" ?(</?(?:p|li|[uo]l|h.|blockquote|pre|div|br|t[a-z]+)\b[^>]*>) ?")


class Canonical(HTMLParser):
    """Spells each tag and entity one way."""

    text = ""

    def handle_starttag(self, tag, attributes):
        self.text += (
            f"<{tag}{[(name, unquote(value or '')) for name, value in sorted(attributes)]}>"
        )

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag):
        self.text += f"</{tag}>"

    def handle_data(self, data):
        self.text += escape(data)

    handle_comment = handle_decl = handle_pi = unknown_decl = handle_data


def comparable(html):
    """Leave out the theme's additions, and space that does not show."""
    html = re.sub(
        r'<a class="heading-link".*?</a>|(?<=<h\d) id="[^"]*"| class="language-.*?"', "", html
    )
    html = re.sub(
        r'(?s)<div class="code">(.*?)</div>', lambda m: re.sub("</?span.*?>", "", m[1]), html
    )
    html = re.sub(r'(?s)<div class="scroll table">(.*?</table>)</div>', r"\1", html)
    parser = Canonical()
    parser.feed(re.sub("(</?)h1", r"\1h2", html))  # only a page's title is an <h1>
    parser.close()
    parts = re.split(r"(?s)<pre\[\]><code\[\]>(.*?)\n?</code></pre>", parser.text)
    parts[::2] = (AROUND_BLOCKS.sub(r"\1", re.sub(r"[ \t\n]+", " ", p)).strip() for p in parts[::2])
    return parts


def ours(text):
    """Return the HTML, to compare, and the faults."""
    problems = []
    scan(OPENING + text, {}, problems)
    draft = draft_page(OPENING + text, {})

    def filled(found):
        slot = draft["slots"][int(found[1])]
        key = escape(slot["key"])
        return {"reference": f'<a href="{key}"></a>', "link-class": ""}.get(slot["kind"], key)

    html = MARK.sub(filled, "\n".join(draft["blocks"]))
    return comparable(html), problems + draft["problems"]


if __name__ == "__main__":
    examples = EXAMPLE.findall(Path(sys.argv[1]).read_text(encoding="utf-8").replace("→", "\t"))
    misses = [
        n for n, (text, html) in enumerate(examples, 1) if ours(text) != (comparable(html), [])
    ]
    print(f"{len(examples) - len(misses)} of {len(examples)}; the others:", *misses)
