"""Choosing how each live step reaches the reader: traced, compiled, as a table, or as frames."""
