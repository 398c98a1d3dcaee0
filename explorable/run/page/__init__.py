"""One page: the functions that its author calls, its first run, and its results."""
