"""Catching what the author's code prints."""

import io

from explorable.refusal import Refusal

MAX_CHARACTERS = 1_000_000


class Printed(io.StringIO):
    encoding = "utf-8"
    flooded = False

    def write(self, text: str) -> int:
        if self.tell() + len(text) > MAX_CHARACTERS:
            self.flooded = True
            raise Refusal(
                f"the code prints more than {MAX_CHARACTERS:,} characters; look for a print "
                "inside a long loop"
            )
        return super().write(text)

    def close(self) -> None:
        """Stay open, since the text is read after the code is done."""
