"""Choosing how each live step reaches the reader: traced, as a table, or as frames."""
