"""A line of Markdown, as the blocks around it take their markers and indents off its start."""

TAB = 4


class Line:
    def __init__(self, text: str, number: int, column: int = 0) -> None:
        self.text = text
        self.number = number
        self.column = column  # where `text` starts, which sets the width of its tabs
        self.words = text.lstrip(" \t")
        self.blank = not self.words or self.words.isspace()
        self.indent = len(text) - len(self.words)
        if "\t" in text:
            lead = column % TAB
            self.indent = len((" " * lead + text[: self.indent]).expandtabs(TAB)) - lead

    def dedented(self, columns: int) -> Line:
        """Return the line without so many columns of its indent. Later tabs stay tabs."""
        index, reached = 0, self.column
        goal = reached + min(columns, self.indent)
        while reached < goal:
            reached += TAB - reached % TAB if self.text[index] == "\t" else 1
            index += 1
        return Line(" " * (reached - goal) + self.text[index:], self.number, goal)

    def after(self, count: int) -> Line:
        """Return what follows the indent and the next `count` characters."""
        return Line(self.words[count:], self.number, self.column + self.indent + count)
